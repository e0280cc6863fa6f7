#pragma once

#include "core/model/json.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace counterfoil::test {

/// One merchant's ledger, and the balances of those it shares with, in the plainest terms, written from the manual and
/// sharing no code with core/rules. It is a value: to try something, copy it.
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

    /// A merchant that only takes shares.
    struct Receiver {
        bool delayed = false;
        bool frozen = false;
        std::int64_t balance = 0;
        std::int64_t held = 0;
    };

    struct Fee {
        std::int64_t bps = 0;
        std::int64_t fixed = 0;
    };

    /// "posted", "replayed", or the problem's code. A refund that staff make has the member `forced`.
    std::string post(const json::object& request);
    std::vector<std::string> postBatch(const std::vector<json::object>& requests, bool atomic);
    /// "voided" or "already_posted".
    std::string voidNumber(const std::string& orderNo);

    /// A provider's word on an order, and on a refund of one. A payment has its `result`, and a refund that has failed
    /// can still succeed.
    std::string takePayment(const std::string& orderNo, std::int64_t amount, const std::string& channel = "");
    void endRefund(const std::string& orderNo, bool succeeded);
    /// The bank's word on a payout: "confirm", "fail" or "return". Returns the payout's state, or "refused".
    std::string endPayout(const std::string& orderNo, const std::string& word);
    /// What a provider does to a paid order unasked. It refunds no more than it still holds.
    void refundAtProvider(const std::string& orderNo, std::int64_t amount);
    void hearOfChargeback(const std::string& orderNo, const std::string& chargebackNo, std::int64_t amount, bool won);
    std::int64_t heldByProvider(const std::string& orderNo) const;
    std::int64_t chargedBack(const std::string& orderNo) const { return vouchers_.at(orderNo).chargedBack(); }
    /// The part of an order or a refund that goes through the provider.
    std::int64_t dueOf(const std::string& orderNo) const { return vouchers_.at(orderNo).due; }
    /// What the provider has not been asked to refund of an order, nor has refunded.
    std::int64_t unrefunded(const std::string& orderNo) const;
    /// An order's `release_after` has passed, and no delay has.
    void passReleaseTime(const std::string& orderNo);
    /// Each order's state, paid and refunded, as in "paid 100 40".
    std::map<std::string, std::string> orders() const;

    /// Puts all that has changed since `before` on a past date. A request with a `date` does so itself.
    void dateBack(const LedgerModel& before, const std::string& date);
    std::int64_t mayPayOut() const;

    /// Those so far. Where only a finer rule stood in the way, it follows the code, as in "insufficient_funds: held
    /// money".
    std::set<std::string> refusals;
    /// The rarer turns that orders have taken so far, as "odd fen".
    std::set<std::string> turns;
    bool frozen = false;
    bool maySplit = false;
    bool delayed = false;
    Fee fee;
    std::map<std::string, Fee> channelFees;
    std::set<std::string> barredChannels;
    std::map<std::string, Receiver> receivers;
    std::map<std::string, Account> accounts;
    std::map<std::string, Item> items;

private:
    using Changes = std::map<std::string, std::int64_t>;

    /// What a payment or a share has credited, while that is held.
    struct Proceeds {
        bool isHeld = false;
        bool delayed = false;
        std::string account;
        std::int64_t net = 0;

        /// Each returns the change in what is held.
        std::int64_t add(std::int64_t amount);
        std::int64_t release();
    };

    /// A funding account's or a receiver's, of an order or of what goes back.
    struct Part {
        std::string name;
        std::int64_t amount = 0;
        std::int64_t back = 0;
        Proceeds proceeds;

        std::int64_t left() const { return std::max<std::int64_t>(amount - back, 0); }
    };
    using Parts = std::vector<Part>;

    struct Chargeback {
        std::int64_t opened = 0;
        std::int64_t won = 0;
        Parts borne;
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
        /// What can be refunded in all, and what has been. An order's funding is counted apart.
        std::int64_t paid = 0;
        std::int64_t refunded = 0;
        std::int64_t confirmed = 0;
        /// Charged for an order, or returned by a refund.
        std::int64_t fee = 0;
        std::int64_t feeReturned = 0;
        std::map<std::string, Chargeback> chargebacks;
        std::int64_t due = 0;
        Parts funding;
        Parts shares;
        Proceeds proceeds;

        bool isPaid() const { return state == "paid" || state == "refunded"; }
        std::int64_t providersLeft() const { return std::max<std::int64_t>(paid - refunded - chargedBack(), 0); }
        std::int64_t fundingLeft() const;
        /// Marks an order refunded once all of it has gone back.
        void noteRefunded();
        /// What these changes to the merchant's accounts do to the money that an order holds.
        Changes holdsFollowing(const Changes& changes);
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
    std::string refund(Voucher& voucher, Voucher& original);

    // In ledger_model_orders.cpp.
    std::string openOrder(Voucher& order) const;
    std::string objectionTo(const Voucher& order, std::int64_t amount, const std::string& channel) const;
    void pay(Voucher& order, const Fee& charged);
    std::string confirm(Voucher& voucher, Voucher& order);
    Changes release(Voucher& order);
    std::string refundOrder(Voucher& refund, Voucher& order);
    std::string takeFromReceivers(const Voucher& refund);
    void undoRefund(const Voucher& refund, Voucher& order);
    /// Moves an order's money whatever the limits.
    void force(Voucher& order, const Changes& changes);
    /// Has the shares bear these parts of an amount and the order's account the rest or, with a sign of -1, get them.
    void takeBack(Voucher& order, std::int64_t amount, const Parts& borne, int sign, std::int64_t feeReturned);

    // In ledger_model_parts.cpp.
    static Parts partsIn(const json::object& request, std::string_view list, std::string_view whose);
    static std::int64_t sumOf(const Parts& parts);
    static Part& partOf(Parts& parts, const std::string& name);
    /// The others' parts of an amount, when it is divided among the first and them.
    Parts divide(std::int64_t amount, const Part& first, const Parts& others);
    Parts sharesOf(std::int64_t amount, const Voucher& order);
    void bear(Voucher& order, const Parts& borne, int sign);

    // In ledger_model_limits.cpp.
    std::string checkFreezes(const Voucher& voucher) const;
    std::string moveStock(const Voucher& voucher);
    std::string moveMoney(const Voucher& voucher, std::int64_t cashOut);
    std::string checkCover(const Voucher& voucher, std::int64_t cashOut) const;
    /// Below zero if more is frozen and held than there is.
    std::int64_t freeMoney() const;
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
