#pragma once

#include "core/model/json.h"

#include <map>
#include <set>

namespace counterfoil::test {

/// One merchant's ledger in the plainest terms, written from the manual and sharing no code with core/rules.
/// It is a value: to try something, copy it.
class LedgerModel {
public:
    struct Account {
        std::int64_t overdraft = 0;
        std::int64_t balance = 0;
        std::int64_t held = 0;
        bool frozen = false;
    };

    struct Item {
        std::int64_t onHand = 0;
        std::int64_t version = 1;
        std::int64_t reserved = 0;
    };

    /// "posted", "replayed", or the problem's code.
    std::string post(const json::object& request);
    std::vector<std::string> postBatch(const std::vector<json::object>& requests, bool atomic);
    /// "voided" or "already_posted".
    std::string voidNumber(const std::string& orderNo);

    /// A provider's word on an order, and on a refund of one. False if the payment did not pay the order.
    bool takePayment(const std::string& orderNo, std::int64_t amount);
    void endRefund(const std::string& orderNo, bool succeeded);
    /// The bank's word on a payout: "confirm", "fail" or "return". Returns the payout's state, or "refused".
    std::string endPayout(const std::string& orderNo, const std::string& word);
    /// What a provider does to a paid order unasked. It refunds no more than it still holds.
    void refundAtProvider(const std::string& orderNo, std::int64_t amount);
    void hearOfChargeback(const std::string& orderNo, const std::string& chargebackNo, std::int64_t amount, bool won);
    std::int64_t heldByProvider(const std::string& orderNo) const;
    std::int64_t chargedBack(const std::string& orderNo) const { return vouchers_.at(orderNo).chargedBack(); }
    /// Each order's state, paid and refunded, as in "paid 100 40".
    std::map<std::string, std::string> orders() const;

    /// Puts all that has changed since `before` on a past date. A request with a `date` does so itself.
    void dateBack(const LedgerModel& before, const std::string& date);
    std::int64_t mayPayOut() const;

    /// Those so far. Where only a finer rule stood in the way, it follows the code, as in "insufficient_funds: held
    /// money".
    std::set<std::string> refusals;
    bool frozen = false;
    std::int64_t feeBps = 0;
    std::map<std::string, Account> accounts;
    std::map<std::string, Item> items;

private:
    using Changes = std::map<std::string, std::int64_t>;

    struct Chargeback {
        std::int64_t opened = 0;
        std::int64_t won = 0;
    };

    struct Voucher {
        json::object request;
        Changes money;
        Changes stock;
        Changes returned;
        bool reversed = false;
        Changes held;
        Changes reserved;
        /// The lines of a hold, or the accounts of an order, which move nothing yet.
        Changes promised;
        /// Empty while an order or hold is open.
        std::string state;
        /// What can be refunded in all, and what has been.
        std::int64_t paid = 0;
        std::int64_t refunded = 0;
        std::int64_t confirmed = 0;
        /// Charged for an order, or returned by a refund.
        std::int64_t fee = 0;
        std::int64_t feeReturned = 0;
        std::map<std::string, Chargeback> chargebacks;

        std::int64_t chargedBack() const;
        /// Counts the share of an order's fee that its refunds have made due, and returns it.
        std::int64_t returnFee();
        std::string text(std::string_view member) const { return stringOf(request.at(member)); }
        std::int64_t amount() const { return request.at("amount").as_int64(); }
        /// "today" sorts after any date.
        std::string date() const { return request.contains("date") ? text("date") : "today"; }
        std::string account() const { return request.contains("account") ? text("account") : "balance"; }
    };

    /// Empty if the number is free.
    std::string repeat(const json::object& request) const;
    /// Each returns a refusal, or nothing; a refusal may leave the model half changed.
    std::string followRef(Voucher& voucher);
    std::string move(const Voucher& voucher);
    static std::string giveBack(Voucher& original, const Changes& stock);

    // In ledger_model_payments.cpp.
    std::string open(Voucher& voucher) const;
    static std::string end(Voucher& voucher, Voucher& original);
    static std::string refund(Voucher& voucher, Voucher& original);

    // In ledger_model_limits.cpp.
    std::string checkFreezes(const Voucher& voucher) const;
    std::string moveStock(const Voucher& voucher);
    std::string moveMoney(const Voucher& voucher, std::int64_t cashOut);
    /// In each account, of each item, and in all accounts together.
    Changes available() const;
    /// The money in frozen accounts, or else what is held of the money in the others.
    std::int64_t moneyThatIs(bool inFrozenAccounts) const;
    bool lacksOnAnEarlierDay(const Voucher& voucher, const std::string& figure, std::int64_t change,
                             std::int64_t overdraft) const;

    std::map<std::string, Voucher> vouchers_;
    /// What each past date did to available().
    std::map<std::string, Changes> days_;
};

} // namespace counterfoil::test
