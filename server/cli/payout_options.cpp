#include "server/cli/payout_options.h"

#include "core/office/payouts/bank_details.h"
#include "core/office/payouts/schedules.h"

namespace counterfoil::cli {
namespace {

BankDetails sealAndSet(const office::Deed& deed, const office::SealingKey& key, const office::NamedAccount& account,
                       const office::TypedBankDetails& typed) {
    BankDetails details = office::sealBankDetails(deed.db(), key, account, typed);
    office::setBankDetails(deed, account, details);
    return details;
}

std::string termsInWords(const SettlementTerms& terms, Currency currency) {
    if (terms.period == SettlePeriod::Manual) {
        return "The merchant asks for its own payouts.";
    }
    return "A running server asks for its payout " + std::string(wordOf(terms.period)) + ": all but " +
           formatMoney(terms.keep, currency) + ", if that is at least " + formatMoney(terms.minimum, currency) + ".";
}

} // namespace

std::vector<Option> withSettlementOptions(std::vector<Option> options) {
    options.insert(
        options.end(),
        {{"--payee-name", "TEXT", "Who holds the bank account that its payouts go to"},
         {"--payee-account", "TEXT", "That account's IBAN or number; it is stored encrypted, and shown masked"},
         {"--payee-bank", "TEXT", "Its bank's BIC or clearing number"},
         {"--no-payee", "", "Take its payee away, so that no new run pays it", Option::Use::Flag},
         {"--settle", "PERIOD", "manual, daily, weekly or monthly: how often the platform asks for its payout"},
         {"--minimum", "N", "The smallest payout that the platform asks for, in minor units"},
         {"--keep", "N", "The reserve that such a payout leaves behind, in minor units"}});
    return options;
}

std::vector<Option> withBankAccountOptions(std::vector<Option> options) {
    options.insert(options.end(), {{"--bank-number", "TEXT", "The IBAN or number of a bank account of the platform's"},
                                   {"--bank-code", "TEXT", "Its bank's BIC or clearing number"}});
    return options;
}

Setter settlementSetter(Invocation& call, const MerchantCode& merchant) {
    const office::TypedBankDetails payee{call.text("--payee-name"), call.text("--payee-account"),
                                         call.text("--payee-bank")};
    const bool remove = call.flag("--no-payee");
    if (remove && payee.any()) {
        throw Failure(Code::InvalidRequest, "Give either --no-payee or a payee.");
    }
    const auto money = [&](std::string_view option) {
        const auto minor = call.integer(option);
        return minor ? std::optional(Money(*minor)) : std::nullopt;
    };
    const auto period = call.parsed("--settle", "manual, daily, weekly or monthly", [](std::string_view word) {
        return enumOf<SettlePeriod>(storedWords<SettlePeriod>, word);
    });
    const office::SettlementChange change{period, money("--minimum"), money("--keep")};
    return [=, key = payee.any() ? call.sealingKey() : office::SealingKey()](const office::Deed& deed) {
        Said said;
        if (remove) {
            office::removePayee(deed, merchant);
            said.sentences.emplace_back("It has no payee now.");
        }
        if (payee.any()) {
            const BankDetails set = sealAndSet(deed, key, office::payeeAccountOf(merchant), payee);
            said.members = {{"payee_name", set.holder}, {"payee_account", set.masked}, {"payee_bank", set.bank}};
            said.sentences.push_back("New runs pay it at " + set.shown() + ".");
        }
        if (change.any()) {
            const SettlementTerms terms = office::setSettlement(deed, merchant, change);
            said.members.insert(
                {{"settle", wordOf(terms.period)}, {"minimum", terms.minimum.minor()}, {"keep", terms.keep.minor()}});
            said.sentences.push_back(termsInWords(terms, deed.group.book().currency));
        }
        return said;
    };
}

Setter bankAccountSetter(Invocation& call, const office::NamedAccount& account) {
    const office::TypedBankDetails typed{.number = call.text("--bank-number"), .bank = call.text("--bank-code")};
    if (typed.any() && account.merchant) {
        throw Failure(Code::InvalidRequest, "A merchant's bank account is its payee: see `merchant set`.");
    }
    return [=, key = typed.any() ? call.sealingKey() : office::SealingKey()](const office::Deed& deed) -> Said {
        if (!typed.any()) {
            return {};
        }
        const BankDetails set = sealAndSet(deed, key, account, typed);
        return {{{"bank_number", set.masked}, {"bank_code", set.bank}}, {"At the bank it is " + set.shown() + "."}};
    };
}

} // namespace counterfoil::cli
