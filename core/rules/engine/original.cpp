#include "core/rules/engine/original.h"

#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

/// Once a restock is undone, the voucher that it gave stock back for may be given back again.
Standing withoutReturn(const Context& context, const Posting& restock) {
    Standing standing = context.rows.standing(restock.ref->seq);
    for (const StockMove& move : restock.moves) {
        standing.itemsReturned[move.sku] -= move.onHandChange;
    }
    std::erase_if(standing.itemsReturned, [](const auto& item) { return item.second == 0; });
    return standing;
}

} // namespace

bool partlyGivenBack(const Standing& standing) {
    return !standing.itemsReturned.empty() || standing.refunded != Money();
}

Original Original::find(const Context& context, const OrderNo& ref) {
    const auto voucher = context.rows.voucher({context.key.merchant, ref});
    if (!voucher) {
        throw Failure(Code::UnknownRef, Message::of("No voucher has the order number %1.", quote(ref.value)),
                      {{"ref", ref.value}});
    }
    return of(context, voucher);
}

Original Original::of(const Context& context, std::shared_ptr<const Voucher> voucher) {
    Original original{.posting = decodePosting(voucher->posting), .standing = context.rows.standing(voucher->seq)};
    original.voucher = std::move(voucher);
    return original;
}

void Original::requireState(std::initializer_list<LifeState> allowed, Code code) const {
    if (std::ranges::find(allowed, standing.state) == allowed.end()) {
        const std::string& ref = voucher->key.name.value;
        throw Failure(
            code,
            Message::of("The state of %1 %2 is %3.", Word(voucher->kind), quote(ref), Word(standing.state.word())),
            {{"ref", ref}, {"state", standing.state.word()}});
    }
}

void Original::requireAtMost(Money amount, Money left, const Word& verb) const {
    if (amount > left) {
        const std::string& ref = voucher->key.name.value;
        throw Failure(Code::ExceedsOriginal,
                      Message::of("Voucher %1 has %2 left to %3.", quote(ref), Amount(left, voucher->currency), verb),
                      {{"ref", ref}, {"remaining", left.minor()}});
    }
}

void Original::requireOpenException() const {
    if (!standing.exception || standing.exception->state != ExceptionState::Open) {
        throw Failure(Code::WrongState, Message::of("Voucher %1 has no open exception.", voucher->number()));
    }
}

void Original::end(const Context& context, LifeState state, Message reason) {
    standing.state = state;
    standing.endedBy = context.key.name;
    standing.reason = std::move(reason);
    standing.expiresAt.reset();
}

void Original::refuseAsNot(const Message& wanted) const {
    const std::string& ref = voucher->key.name.value;
    throw Failure(Code::UnknownRef,
                  Message::of("Voucher %1, of kind %2, is not %3.", quote(ref), Word(voucher->kind), wanted),
                  {{"ref", ref}});
}

void Original::requireNotReversed() const {
    if (standing.state == VoucherState::Reversed) {
        const std::string& ref = voucher->key.name.value;
        throw Failure(Code::AlreadyReversed, Message::of("Voucher %1 has been reversed.", quote(ref)), {{"ref", ref}});
    }
}

std::map<Sku, Quantity> Original::stockTaken() const {
    std::map<Sku, Quantity> taken;
    for (const StockMove& move : posting.moves) {
        if (move.onHandChange < 0) {
            taken[move.sku] = -move.onHandChange;
        } else if (move.reservedChange > 0 && standing.isPaid()) {
            // An order's payment takes what the order reserved.
            taken[move.sku] = move.reservedChange;
        }
    }
    return taken;
}

void Original::giveBack(const std::vector<StockChange>& stock) {
    std::map<Sku, Quantity> taken = stockTaken();
    for (const StockChange& change : stock) {
        Quantity& returned = standing.itemsReturned[change.sku];
        const Quantity left = taken[change.sku] - returned;
        if (change.onHand > left) {
            const std::string& ref = voucher->key.name.value;
            throw Failure(
                Code::ExceedsOriginal,
                Message::of("Voucher %1 has %2 of %3 left to give back.", quote(ref), left, quote(change.sku.value)),
                {{"ref", ref}, {"sku", change.sku.value}, {"remaining", left}});
        }
        returned += change.onHand;
    }
}

Effects Original::reverse(const Context& context) {
    requireNotReversed();
    if (partlyGivenBack(standing)) {
        const std::string& ref = voucher->key.name.value;
        throw Failure(Code::ExceedsOriginal,
                      Message::of("Part of voucher %1 has been given back, so it cannot be reversed.", quote(ref)),
                      {{"ref", ref}});
    }

    standing.state = VoucherState::Reversed;
    Effects undone = effects();
    undone.currency = voucher->currency;
    for (const Line& line : posting.lines) {
        undone.legs.push_back({line.key(context.key.merchant), -line.change});
    }
    for (const StockMove& move : posting.moves) {
        undone.stock.push_back({.sku = move.sku, .onHand = -move.onHandChange});
    }
    if (posting.ref && !posting.moves.empty()) {
        undone.standings.push_back(withoutReturn(context, posting));
    }
    return undone;
}

} // namespace counterfoil::rules
