#pragma once

#include "core/model/json.h"
#include "tests/faults/checker.h"

#include <unordered_map>

namespace counterfoil::faults {

/// Adds up one merchant's vouchers in order, from their answers alone, and notes each limit that one passes.
class Limits {
public:
    explicit Limits(Violations& found) : found_(found) {}

    void take(const json::object& voucher);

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
};

} // namespace counterfoil::faults
