#include "core/rules/payments/apportion.h"
#include "tests/runner/suite.h"
#include "tests/support/dice.h"
#include "tests/unit/rules_steps.h"

#include <set>
#include <span>

namespace counterfoil::test {
namespace {

/// A shop, its two receivers, a provider, staff and the clock, which act on a book in memory in an order of the dice's.
class RandomMarket {
public:
    explicit RandomMarket(std::uint32_t seed) : dice_(seed, 0) {
        book_.shop.terms = {.feeFixed = Money(dice_.between(0, 3)), .maySplit = true};
        for (Merchant* merchant : {&book_.shop, &book_.seller}) {
            merchant->terms.delay = std::chrono::days(dice_.oneIn(3) ? 2 : 0);
        }
        deposit("wallet", 300);
    }

    /// Throws a std::logic_error that names the invariant which the event broke.
    void step() {
        static constexpr std::array acts{&RandomMarket::sell,     &RandomMarket::sell,      &RandomMarket::pay,
                                         &RandomMarket::pay,      &RandomMarket::refund,    &RandomMarket::refund,
                                         &RandomMarket::refund,   &RandomMarket::endRefund, &RandomMarket::endRefund,
                                         &RandomMarket::takeBack, &RandomMarket::end,       &RandomMarket::cashIn,
                                         &RandomMarket::cashIn,   &RandomMarket::passTime,  &RandomMarket::intervene};
        (this->*(orders_.empty() ? acts.front() : any(acts)))();
        requireHoldsExplained();
    }

    /// Opens and pays an order, and refunds all of it in pieces. False if the order was refused.
    bool undoesASaleInPieces() {
        auto before = book_.accounts;
        sell();
        if (orders_.empty()) {
            return false;
        }
        const Order order = orders_.back();
        if (order.due > 0) {
            tell({PaymentSucceeded, order.due, order.name.c_str(), order.name.c_str()});
        }
        // The fee may have left the shop unable to bear its part.
        deposit("balance", 20);
        before.at(balanceAccountOf(book_.shop.id)).balance += Money(20);
        before.at(platformAccount("bank")).balance -= Money(20);
        for (std::int64_t left = order.amount; left > 0;) {
            const std::int64_t piece = dice_.between(1, dice_.oneIn(4) ? left : std::min<std::int64_t>(left, 9));
            require(askRefund(order, {{"amount", piece}}), "a refund in proportion was refused");
            left -= piece;
        }
        for (const Refund& made : refunds_) {
            tell({RefundSucceeded, made.due, order.name.c_str(), order.name.c_str(), made.name.c_str()});
        }
        for (const auto& [key, account] : book_.accounts) {
            require(account.balance == before.at(key).balance && account.held == Money(), "refunds left something");
        }
        return true;
    }

    /// Frees all that is held, as the server would in time.
    void windUp() {
        book_.head.lastTime += std::chrono::days(30);
        passTime();
        for (const auto& [key, account] : book_.accounts) {
            require(account.held == Money(), "money is held for good");
        }
    }

    const std::vector<Posted>& journal() const { return book_.journal; }

private:
    using enum ProviderEvent::Type;

    struct Order {
        std::string name;
        std::int64_t amount;
        std::int64_t due;
        bool paid = false;
    };

    struct Refund {
        std::string name;
        std::string order;
        std::int64_t due;
    };

    static void require(bool holds, const char* fault) {
        if (!holds) {
            throw std::logic_error(fault);
        }
    }

    template <class Choices>
    const Choices::value_type& any(const Choices& choices) {
        return choices.at(dice_.between(0, std::ssize(choices) - 1));
    }

    const char* anAccount() { return any(std::array{"balance", "wallet", "funding"}); }
    std::string nextNumber() { return "N" + std::to_string(++numbers_); }

    json::array someSplits(std::int64_t most) {
        json::array splits;
        for (const char* receiver : {"seller", "courier"}) {
            const std::int64_t amount = dice_.oneIn(4) ? most : dice_.between(0, most);
            if (!dice_.oneIn(3)) {
                splits.push_back(json::object{{"merchant", receiver}, {"amount", amount}});
                most -= amount;
            }
        }
        return splits;
    }

    void deposit(const char* account, std::int64_t amount) {
        const json::array lines{json::object{{"account", "bank"}, {"platform", true}, {"debit", amount}},
                                json::object{{"account", account}, {"credit", amount}}};
        rule_cases::act(account, "manual", rule_cases::approved({{"currency", "CNY"}, {"lines", lines}}))(book_);
    }

    Money owedTo(const Merchant& merchant) { return Money::checked(book_.holding(merchant.id, Currency()).total); }

    /// What the platform owes a merchant, less the proceeds that must stay for its delay.
    Money beyondDelay(const Merchant& merchant) {
        Money free = owedTo(merchant);
        for (const Posted& posted : book_.journal) {
            const auto proceeds = book_.standing(posted.voucher->seq).proceeds;
            if (posted.voucher->key.merchant == merchant.id && proceeds && proceeds->earliest > book_.head.lastTime) {
                free -= proceeds->held();
            }
        }
        return free;
    }

    /// False if it is refused.
    bool post(MerchantId merchant, const std::string& number, const char* kind, const json::object& members,
              rules::Origin origin) {
        try {
            book_.post(rules::parseRequest(merchant, rule_cases::requestText(number.c_str(), kind, members), origin));
        } catch (const Failure&) {
            return false;
        }
        return true;
    }

    /// A merchant's own request, which may be backdated, and may deepen nobody's debt.
    bool ask(const Merchant& merchant, const std::string& number, const char* kind, json::object members) {
        if (backdates_ && dice_.oneIn(5)) {
            members["date"] = formatDate(book_.info.zone.dateOf(book_.head.lastTime) - std::chrono::days(1));
        }
        std::map<const Merchant*, Money> floors;
        for (const Merchant* each : {&book_.shop, &book_.seller, &book_.courier}) {
            floors[each] = std::min(owedTo(*each), Money());
        }
        const bool posted = post(merchant.id, number, kind, members, rules::Origin::Merchant);
        for (const auto& [each, floor] : floors) {
            require(owedTo(*each) >= floor, "a merchant's request made a debt");
        }
        return posted;
    }

    /// No event of a provider's is refused, and none gives the receivers money that the shop does not have.
    void tell(const rule_cases::Told& told) {
        const std::size_t before = book_.journal.size();
        const Money floor = std::min(owedTo(book_.shop), Money()) + feesEarned();
        told(book_);
        for (const Posted& posted : std::span(book_.journal).subspan(before)) {
            require(posted.voucher->key.name.value.find("_refused") == std::string::npos, "an event was refused");
        }
        if (told.type == PaymentSucceeded || told.type == RefundFailed) {
            require(owedTo(book_.shop) + feesEarned() >= floor, "unbacked money was shared");
        }
    }

    Money feesEarned() const { return book_.accounts.at(platformAccount("fees")).balance; }

    void sell() {
        const std::int64_t amount = dice_.oneIn(15) ? 0 : dice_.between(1, 300);
        json::object members{{"currency", "CNY"}, {"amount", amount}, {"splits", someSplits(amount)}};
        std::int64_t due = amount;
        json::array funding;
        while (dice_.oneIn(2)) {
            const std::int64_t part = dice_.oneIn(5) ? due : dice_.between(0, due);
            funding.push_back(json::object{{"account", anAccount()}, {"amount", part}});
            due -= part;
        }
        members["funding"] = funding;
        members["account"] = dice_.oneIn(2) ? "balance" : anAccount();
        members["release_after"] = dice_.oneIn(2) ? 0 : 86'400 * dice_.between(1, 4);
        if (const std::string name = nextNumber(); ask(book_.shop, name, "order", members)) {
            orders_.push_back({name, amount, due});
        }
    }

    /// An order's own trade has its name. Others come twice, late, or for the wrong amount.
    void pay() {
        Order& order =
            orders_.at(dice_.between(std::max<std::int64_t>(std::ssize(orders_) - 2, 0), std::ssize(orders_) - 1));
        const bool stray = order.due == 0 || dice_.oneIn(8);
        const std::string trade = stray ? nextNumber() : order.name;
        tell({PaymentSucceeded, order.due + (stray ? 1 : 0), trade.c_str(), order.name.c_str()});
        order.paid = order.paid || !stray;
    }

    bool askRefund(const Order& order, json::object members, bool forced = false) {
        const std::string name = nextNumber();
        members["ref"] = order.name;
        if (forced) {
            members["forced"] = true;
        }
        if (forced ? !post(book_.shop.id, name, "refund", members, rules::Origin::Platform)
                   : !ask(book_.shop, name, "refund", members)) {
            return false;
        }
        const auto voucher = book_.voucher({book_.shop.id, OrderNo(name)});
        if (const Money due = decodePosting(voucher->posting).details.due.value_or(voucher->amount); due != Money()) {
            refunds_.push_back({name, order.name, due.minor()});
        }
        return true;
    }

    void refund() {
        const Order order = any(orders_);
        const std::int64_t amount = dice_.between(1, order.amount / dice_.between(1, 3) + 1);
        json::object members{{"amount", amount}};
        if (dice_.oneIn(3)) {
            members["splits"] = someSplits(amount);
        }
        askRefund(order, members, dice_.oneIn(6));
    }

    /// Whatever was said of it before. Staff may take back a result of their own.
    void endRefund() {
        if (refunds_.empty()) {
            return;
        }
        const auto& [name, order, due] = any(refunds_);
        const bool pending =
            book_.standing(book_.voucher({book_.shop.id, OrderNo(name)})->seq).state == RefundState::Pending;
        const bool byStaff = pending && dice_.oneIn(3);
        const std::size_t result = book_.journal.size();
        tell({.type = dice_.oneIn(2) ? RefundSucceeded : RefundFailed,
              .amount = due,
              .trade = order.c_str(),
              .order = order.c_str(),
              .refund = name.c_str(),
              .source = byStaff ? ProviderEvent::Source::Staff : ProviderEvent::Source::Provider});
        if (byStaff) {
            post(book_.shop.id, nextNumber(), "correction",
                 rule_cases::approved({{"ref", book_.journal.at(result).voucher->key.name.value}}),
                 rules::Origin::Platform);
        }
    }

    /// The book has one number for chargebacks, so only the first order has one.
    void takeBack() {
        const bool disputed = dice_.oneIn(2);
        const Order& order = disputed ? orders_.front() : any(orders_);
        if (!order.paid) {
            return;
        }
        const std::string number = nextNumber();
        const auto type = !disputed ? RefundSucceeded : dice_.oneIn(2) ? ChargebackOpened : ChargebackWon;
        const std::int64_t amount = !disputed               ? dice_.between(1, order.due)
                                    : type == ChargebackWon ? (order.due + 1) / 2
                                                            : order.due;
        tell({type, amount, order.name.c_str(), order.name.c_str(), number.c_str()});
    }

    void end() {
        const char* kind = dice_.oneIn(3) ? "close" : "confirm";
        ask(book_.shop, nextNumber(), kind, {{"ref", any(orders_).name}});
    }

    /// Takes out all that it can, by way of the overdraft.
    void cashIn() {
        const Merchant& merchant = *any(std::array{&book_.shop, &book_.shop, &book_.seller, &book_.courier});
        if (&merchant == &book_.shop && dice_.oneIn(2)) {
            ask(merchant, nextNumber(), "transfer", rule_cases::moving("funding", "balance", dice_.between(1, 600)));
        }
        const Funds funds{merchant, book_.holding(merchant.id, Currency()),
                          *book_.account(balanceAccountOf(merchant.id))};
        const bool inDebt = book_.accounts.at({book_.shop.id, AccountName("wallet")}).available() < Money();
        if (ask(merchant, nextNumber(), "payout", {{"amount", funds.mayBePaidOut().minor()}})) {
            require(inDebt || beyondDelay(merchant) >= Money(), "delayed money was paid out");
        }
    }

    void passTime() {
        backdates_ = true;
        book_.head.lastTime += std::chrono::hours(dice_.between(1, 30));
        for (std::size_t at = 0, count = book_.journal.size(); at < count; ++at) {
            const auto voucher = book_.journal[at].voucher;
            const Standing standing = book_.standing(voucher->seq);
            if (const auto due = standing.dueAt(); due && *due <= book_.head.lastTime) {
                require(post(voucher->key.merchant, nextNumber(), standing.proceeds ? "proceeds_freed" : "expiry",
                             {{"ref", voucher->key.name.value}}, rules::Origin::Platform),
                        "what was due was refused");
            }
        }
    }

    void intervene() {
        book_.seller.frozen = dice_.oneIn(4);
        book_.accounts.at({book_.shop.id, AccountName("wallet")}).frozen = dice_.oneIn(4);
    }

    void requireHoldsExplained() {
        std::map<AccountKey, Money> held;
        std::map<Date, Money> passing;
        for (const Posted& posted : book_.journal) {
            const MerchantId owner = posted.voucher->key.merchant;
            const Standing standing = book_.standing(posted.voucher->seq);
            if (standing.proceeds) {
                held[{owner, standing.proceeds->account}] += standing.proceeds->held();
            }
            for (const auto& [account, amount] : posted.posting.details.funding) {
                held[{owner, account}] += standing.state == OrderState::Created ? amount : Money();
            }
            for (const Line& line : posted.posting.lines) {
                passing[posted.voucher->date] += line.key(owner) == sharesAccount() ? line.change : Money();
            }
        }
        for (const auto& [day, sum] : passing) {
            require(sum == Money(), ".shares is not at zero");
        }
        for (const auto& [key, account] : book_.accounts) {
            require(account.held == held[key] && account.held >= Money(), "held money is not that of the open holds");
        }
    }

    Dice dice_;
    RulesBook book_;
    int numbers_ = 0;
    bool backdates_ = false;
    std::vector<Order> orders_;
    std::vector<Refund> refunds_;
};

} // namespace

class MarketInvariantsTest : public QObject {
    Q_OBJECT

private slots:
    void noOrderOfEventsMakesMoneyOrLosesAFen() {
        std::set<std::string> kinds;
        for (std::uint32_t seed = 1; seed <= 500; ++seed) {
            RandomMarket market(seed);
            try {
                for (int steps = 0; steps < 30; ++steps) {
                    market.step();
                }
                market.windUp();
            } catch (const std::exception& fault) {
                for (const Posted& posted : market.journal()) {
                    qInfo("%s %s", posted.voucher->request.c_str(), posted.voucher->posting.c_str());
                }
                QFAIL(qPrintable(QString("Seed %1: %2").arg(seed).arg(fault.what())));
            }
            for (const Posted& posted : market.journal()) {
                kinds.insert(posted.voucher->kind);
            }
        }
        for (const char* kind : {"share", "share_returned", "share_restored", "proceeds_freed", "confirm", "close",
                                 "expiry", "refund_succeeded", "refund_failed", "refund_outside", "chargeback_opened",
                                 "chargeback_won", "correction", "payout"}) {
            QVERIFY2(kinds.contains(kind), kind);
        }
    }

    void refundsInProportionUndoEverything() {
        int undone = 0;
        for (std::uint32_t seed = 1; seed <= 200; ++seed) {
            try {
                undone += RandomMarket(seed).undoesASaleInPieces() ? 1 : 0;
            } catch (const std::exception& fault) {
                QFAIL(qPrintable(QString("Seed %1: %2").arg(seed).arg(fault.what())));
            }
        }
        QVERIFY(undone > 100);
    }

    void noPartStraysFarFromItsProportion() {
        Dice dice(1, 0);
        for (int sale = 0; sale < 1000; ++sale) {
            std::vector<rules::Stake> stakes(dice.between(2, 6));
            std::int64_t whole = 0;
            for (rules::Stake& stake : stakes) {
                stake.left = stake.whole = Money(dice.between(0, dice.oneIn(2) ? 5 : 200));
                whole += stake.whole.minor();
            }
            for (std::int64_t left = whole; left > 0;) {
                const std::int64_t piece = dice.between(1, dice.oneIn(9) ? left : std::min<std::int64_t>(left, 7));
                const std::vector<Money> parts = rules::apportion(Money(piece), stakes);
                left -= piece;
                for (std::size_t at = 0; at < stakes.size(); ++at) {
                    stakes[at].left -= parts[at];
                    QVERIFY(parts[at] >= Money() && stakes[at].left >= Money());
                    QVERIFY(std::abs(stakes[at].left.minor() * whole - stakes[at].whole.minor() * left) < 2 * whole);
                }
            }
        }
    }
};

COUNTERFOIL_SUITE(MarketInvariantsTest)

} // namespace counterfoil::test

#include "market_invariants_test.moc"
