#include "core/model/kinds.h"
#include "core/office/ledger/merchants.h"
#include "core/office/ledger/naming.h"
#include "core/office/payouts/bank_details.h"
#include "core/office/payouts/schedules.h"
#include "core/store/ledger/merchants.h"
#include "core/store/payouts/bank_details.h"
#include "server/demo/stage.h"

namespace counterfoil::demo {
namespace {

constexpr int stalls = 40;
constexpr int payoutsOfAStall = 5;

MerchantCode codeOfStall(int number) {
    return MerchantCode("stall" + std::to_string(101 + number));
}

std::string nameOfStall(int number) {
    static constexpr std::array towns{"杭州", "苏州", "成都", "厦门", "青岛"};
    static constexpr std::array trades{"果园", "花店", "陶坊", "布行", "米铺", "文具", "咖啡", "竹艺"};
    return std::string(towns.at(number % towns.size())) + trades.at(number / towns.size());
}

/// Small sellers who came over from the platform's last system with their balances, and have drawn on them all week.
class Market {
public:
    Market(const office::Deed& deed, office::SealingKey key) : deed_(deed), key_(std::move(key)) {}

    void openStall(int number) {
        static constexpr std::array banks{"102100099996", "103100000026", "104100000004", "308584000013"};
        const MerchantCode code = codeOfStall(number);
        const std::string name = nameOfStall(number);
        // Two have changed their accounts just now, which a run points out.
        setDetails(office::payeeAccountOf(code),
                   {name + "有限公司", std::to_string(6'222'020'200'110'000'000 + std::int64_t{7919} * number),
                    banks.at(number % banks.size())},
                   number % (stalls / 2) == 7);

        const MerchantId merchant = store::requireMerchant(deed_.db(), code).id;
        std::array<Money, payoutsOfAStall> amounts;
        Money balance(5000);
        for (int turn = 0; turn < payoutsOfAStall; ++turn) {
            balance += amounts.at(turn) = Money(20'000 + (number * 7793 + turn * 31'337) % 130'000);
        }
        open(balanceAccountOf(merchant), balance);
        owed_ += balance;
        for (int turn = 0; turn < payoutsOfAStall; ++turn) {
            const Date day = deed_.group.today() - std::chrono::days(payoutsOfAStall - turn + number % 2);
            const json::object payout{{"order_no", "TX" + std::to_string(1001 + turn)},
                                      {"kind", kinds::payout},
                                      {"amount", amounts.at(turn).minor()},
                                      {"date", formatDate(day)},
                                      {"memo", "提现 Payout"}};
            deed_.group.post(rules::parseRequest(merchant, json::serialize(payout)), {merchant}).require();
        }
        if (number % 4 == 0) {
            office::setSettlement(deed_, code, {SettlePeriod::Weekly, Money(10'000), Money(5000)});
        }
    }

    /// With the money that the stalls are owed, and some of the platform's own.
    void openBank() {
        const AccountKey bank = platformAccount("bank");
        setDetails({std::nullopt, bank.name}, {.number = bankNumber, .bank = "102331002122"}, false);
        open(bank, -owed_ - Money(1'000'000));
    }

private:
    void setDetails(const office::NamedAccount& account, const office::TypedBankDetails& typed, bool lately) const {
        BankDetails details = office::sealBankDetails(deed_.db(), key_, account, typed);
        office::setBankDetails(deed_, account, details);
        if (!lately) {
            details.changedAt = deed_.group.book().zone.startOf(deed_.group.book().start);
            store::saveBankDetails(deed_.db(), account.key(deed_.db()), details);
        }
    }

    void open(const AccountKey& account, Money balance) const {
        const BookInfo& book = deed_.group.book();
        deed_.group
            .post(rules::platformRequest({account.merchant, OrderNo("opening/" + account.name.value)}, kinds::opening,
                                         {{"account", account.name.value},
                                          {"against", "opening"},
                                          {"currency", book.currency.code()},
                                          {"balance", balance.minor()},
                                          {"date", formatDate(book.start)}}),
                  {})
            .require();
    }

    const office::Deed& deed_;
    office::SealingKey key_;
    Money owed_;
};

} // namespace

void playPayouts(Stage& stage) {
    const office::SealingKey key(stage.home.secret(office::sealingKeyName));
    // A payee's account must be in the database, which it is only once its transaction has ended.
    office::perform(stage.book, office::operatorActor(), [](const office::Deed& deed) {
        for (int number = 0; number < stalls; ++number) {
            office::addMerchant(deed, codeOfStall(number), 60);
            office::setName(deed, Nameable::merchant(codeOfStall(number)), nameOfStall(number));
        }
    });
    office::perform(stage.book, office::operatorActor(), [&](const office::Deed& deed) {
        Market market(deed, key);
        for (int number = 0; number < stalls; ++number) {
            market.openStall(number);
        }
        market.openBank();
    });
}

} // namespace counterfoil::demo
