#include "core/office/ledger/setup.h"

namespace counterfoil::office {
namespace {

struct StandardAccount {
    const char* name;
    AccountType type;
    /// From the chart of China's Accounting Standards for Business Enterprises; staff can change it.
    const char* glCode;
};

constexpr std::array standardAccounts{
    StandardAccount{"bank", AccountType::Asset, "1002"},
    StandardAccount{"suspense", AccountType::Liability, "2241"},
    StandardAccount{"refunds_payable", AccountType::Liability, "2241"},
    StandardAccount{"payouts_payable", AccountType::Liability, "2241"},
    StandardAccount{"opening", AccountType::Equity, "4104"},
    StandardAccount{"fees", AccountType::Income, "6001"},
    StandardAccount{"channel_costs", AccountType::Expense, "6603"},
    StandardAccount{"bank_charges", AccountType::Expense, "6603"},
};

void requireSame(std::string_view setting, std::string_view stored, std::string_view asked) {
    if (stored != asked) {
        throw Failure(Code::AlreadyExists, "There is a book here already, and its " + std::string(setting) + " is " +
                                               std::string(stored) + ", not " + std::string(asked) + ".");
    }
}

} // namespace

BookInfo setUpBook(const store::Address& address, const BookChoices& choices) {
    const Zone zone = choices.zone ? *choices.zone : Zone::parse("Asia/Shanghai").value();
    const Date today = zone.dateOf(now());
    if (choices.start > today) {
        throw Failure(Code::InvalidRequest, "A book cannot start after today, " + formatDate(today) + ".");
    }
    posting::Book::create(address, zone, choices.currency.value_or(Currency()), choices.start.value_or(today));

    posting::Book book(address);
    const BookInfo& info = book.info();
    requireSame("zone", info.zone.name(), choices.zone.value_or(info.zone).name());
    requireSame("currency", info.currency.code(), choices.currency.value_or(info.currency).code());
    requireSame("first day", formatDate(info.start), formatDate(choices.start.value_or(info.start)));
    book.transact([&](posting::Group& group) {
        for (const auto& [name, type, glCode] : standardAccounts) {
            group.openAccount({.key = platformAccount(name),
                               .currency = info.currency,
                               .type = type,
                               .glCode = glCode,
                               .overdraft = unlimitedOverdraft});
        }
    });
    return info;
}

} // namespace counterfoil::office
