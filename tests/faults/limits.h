#pragma once

#include "core/model/json.h"
#include "tests/faults/checker.h"

#include <set>
#include <unordered_map>

namespace counterfoil::faults {

/// Adds up one merchant's vouchers in order, from their answers alone, and notes each limit that one passes.
class Limits {
public:
    explicit Limits(Violations& found) : found_(found) {}

    /// Nothing can hold up a payout whose order number is `atTheBank`.
    void take(const json::object& voucher, const std::set<std::string>& atTheBank);
    /// No account is the merchant itself.
    void setFrozen(const std::string& account, bool frozen);

private:
    using Figures = std::map<std::string, std::int64_t>;

    /// What later vouchers can still do to an earlier one.
    struct Earlier {
        std::string kind;
        std::string ref;
        std::string heldAccount;
        std::int64_t amount = 0;
        std::int64_t givenBack = 0;
        /// By SKU, less what has been given back.
        Figures quantities;
        bool ended = false;
        bool paid = false;
    };

    void require(bool holds, const char* check, const std::string& about = "");
    void reserve(const Earlier& reservation, std::int64_t sign);
    void actOn(Earlier& original, const Earlier& voucher, bool paysOrder);
    void takeBack(Earlier& original, const json::object& voucher);
    void moveMoney(const json::array& lines, const std::string& kind);
    void moveStock(const json::array& items);
    void requireNotFrozen(const json::object& voucher);
    /// For what a payout or an order's refund takes out of the merchant's accounts. Confirming a payout takes nothing
    /// more, and holds do not stop it.
    void requireCover(std::int64_t cashOut, bool holdsCount);
    void requireOnEarlierDays(const std::string& date, const std::string& kind, bool takesCash);

    Violations& found_;
    std::string orderNo_;
    std::unordered_map<std::string, Earlier> earlier_;
    /// By chargeback number.
    Figures opened_;
    Figures won_;
    Figures balances_;
    Figures held_;
    Figures onHand_;
    Figures reserved_;
    std::set<std::string> frozen_;
    /// What the voucher at hand does to the money available in accounts, their sum, and the stock available.
    Figures moneyChanges_;
    std::int64_t totalChange_ = 0;
    Figures stockChanges_;
    /// The same for all vouchers, by date.
    std::map<std::string, Figures> moneyDays_;
    Figures totalDays_;
    std::map<std::string, Figures> stockDays_;
};

} // namespace counterfoil::faults
