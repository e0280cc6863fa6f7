#pragma once

#include "core/rules/engine/rule.h"
#include "core/values/problem.h"

namespace counterfoil::rules {

bool partlyGivenBack(const Standing& standing);

/// The earlier voucher that a `ref` names, with a standing that the rule may change.
struct Original {
    std::shared_ptr<const Voucher> voucher;
    Posting posting;
    Standing standing;

    /// Refuses with `unknown_ref` if the merchant has no such voucher.
    static Original find(const Context& context, const OrderNo& ref);

    static Original of(const Context& context, std::shared_ptr<const Voucher> voucher);

    /// Refuses with `unknown_ref`: the voucher is there, but is not what `wanted` describes.
    [[noreturn]] void refuseAsNot(const Message& wanted) const;
    void requireNotReversed() const;

    /// Refuses with `code` unless it is in one of these states.
    void requireState(std::initializer_list<LifeState> allowed, Code code) const;
    /// Refuses with `exceeds_original` if `amount` is more than is `left` to refund or capture.
    void requireAtMost(Money amount, Money left, const Word& verb) const;
    /// Refuses with `wrong_state` unless it has an exception that needs a person.
    void requireOpenException() const;
    /// The merchant's account that one of its details names.
    AccountKey account(AccountName Details::* detail) const { return {voucher->key.merchant, posting.details.*detail}; }
    /// The voucher being decided ends this one, which then no longer expires.
    void end(const Context& context, LifeState state, Message reason = {});

    std::map<Sku, Quantity> stockTaken() const;
    /// Counts stock as given back, and refuses with `exceeds_original` past what was taken.
    void giveBack(const std::vector<StockChange>& stock);

    /// Effects that undo it whole. Refuses if it has been reversed, or any of it given back.
    Effects reverse(const Context& context);

    /// Effects that refer to this voucher and store its standing.
    Effects effects() const { return {.standings = {standing}, .original = voucher}; }
};

} // namespace counterfoil::rules
