#pragma once

#include "core/rules/engine/rule.h"
#include "core/values/problem.h"

namespace counterfoil::rules {

/// The voucher's merchant, with its money in the book's currency.
Funds fundsOf(const Context& context);

/// The limits on a voucher with some date. They hold at the end of that day and of every later one, and a refusal of a
/// backdated voucher names the first on which they would not. What is past its limit already may still be added to.
class Limits {
public:
    Limits(const Context& context, Date date) : context_(context), date_(date) {}

    /// Each takes the change in what is available.
    void requireStock(const Item& item, WideSum change) const;
    void requireFunds(const Account& account, WideSum change) const;
    void requireCover(const CashOut& cashOut) const;

private:
    struct Shortfall {
        Date day;
        /// The gauge's level on that day.
        std::int64_t available;
    };

    /// The first day before today that ends with less than is needed.
    std::optional<Shortfall> pastShortfall(const Reading& reading, WideSum needed) const;
    /// The same with today.
    std::optional<Shortfall> shortfall(const Reading& reading, WideSum needed) const;
    bool backdated() const { return date_ < context_.today; }
    /// Refuses, with the shortfall among the facts.
    [[noreturn]] void refuse(Code code, Message detail, ProblemFacts facts, const Shortfall& shortfall) const;

    const Context& context_;
    Date date_;
};

} // namespace counterfoil::rules
