#include "core/audit/replay.h"

#include "core/model/period.h"
#include "core/rules/engine/chain.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <span>

namespace counterfoil::audit {

Checkpoint Checkpoint::parse(std::string_view text) {
    const std::size_t colon = text.find(':');
    const auto seq = parseInteger(text.substr(0, colon));
    const auto hash = parseHash(text.substr(colon + 1));
    if (!seq || *seq < 1 || !hash) {
        throw Failure(
            Code::InvalidRequest,
            Message::of("A checkpoint is a voucher's seq, a colon and its 64-digit hash, not %1.", quote(text)));
    }
    return {Seq(*seq), *hash};
}

Fault::Fault(const Voucher& voucher, const Message& what)
    : WordedError(Message::of("Voucher %1 (seq %2, order %3) %4.", voucher.number(), voucher.seq.value,
                              quote(voucher.key.name.value), what)),
      seq_(voucher.seq) {}

Fault::Fault(Seq seq, const Message& what)
    : WordedError(Message::of("The voucher at seq %1 %2.", seq.value, what)), seq_(seq) {}

Replay::Replay(Checkpoint start, const std::vector<Checkpoint>& checkpoints) : last_(start) {
    for (const Checkpoint& checkpoint : checkpoints) {
        checkpoints_.emplace(checkpoint.seq, checkpoint.hash);
    }
}

Posting Replay::add(const Voucher& voucher, Posting (*decode)(std::string_view)) {
    if (const Seq expected(last_.seq.value + 1); voucher.seq != expected) {
        throw voucher.seq > expected ? Fault(expected, Message::of("is missing"))
                                     : Fault(voucher, Message::of("is out of order"));
    }
    if (rules::chainHash(last_.hash, voucher) != voucher.hash) {
        throw Fault(voucher, Message::of("was altered: it does not match its hash"));
    }
    for (auto [checkpoint, end] = checkpoints_.equal_range(voucher.seq); checkpoint != end; ++checkpoint) {
        if (checkpoint->second != voucher.hash) {
            throw Fault(voucher,
                        Message::of("does not have the checkpoint's hash: it or an earlier voucher was rewritten"));
        }
    }
    last_ = {voucher.seq, voucher.hash};
    numbers_.add(voucher);
    if (voucher.date <= closedThrough_) {
        throw Fault(voucher, Message::of("is dated in a month that had been closed"));
    }
    if (const auto month = monthClosedBy(voucher)) {
        closedThrough_ = std::max(closedThrough_, std::optional(lastDayOf(*month)));
    }

    Posting posting;
    try {
        posting = decode(voucher.posting);
    } catch (const std::exception&) {
        throw Fault(voucher, Message::of("has a posting that cannot be read"));
    }
    WideSum net = 0;
    for (const Line& line : posting.lines) {
        net += line.change.minor();
        followLine(voucher, line, &AccountState::balance);
    }
    if (net != 0) {
        throw Fault(voucher, Message::of("has debits that differ from its credits"));
    }
    // Opening figures do not say what was held.
    for (const Line& hold : fromTheStart_ ? std::span(posting.holds) : std::span<Line>()) {
        followLine(voucher, hold, &AccountState::held);
    }
    for (const StockMove& move : posting.moves) {
        followMove(voucher, move);
    }
    return posting;
}

void Replay::finish() {
    numbers_.finish();
    if (const auto beyond = checkpoints_.upper_bound(last_.seq); beyond != checkpoints_.end()) {
        throw Fault(
            Seq(last_.seq.value + 1),
            Message::of("is missing: there is a checkpoint at seq %1, after the last voucher", beyond->first.value));
    }
}

void Replay::followLine(const Voucher& voucher, const Line& line, Money AccountState::* figure) {
    const AccountKey key = line.key(voucher.key.merchant);
    AccountState& account = accounts_.try_emplace(line.account, AccountState{key, voucher.currency}).first->second;
    if (account.key != key || account.currency != voucher.currency ||
        WideSum{(account.*figure).minor()} + line.change.minor() != line.after.minor()) {
        throw Fault(voucher,
                    Message::of("does not follow from the earlier vouchers of account %1", quote(line.name.value)));
    }
    account.*figure = line.after;
    account.lastVoucher = voucher.seq;
}

void Replay::followMove(const Voucher& voucher, const StockMove& move) {
    const ItemKey key{voucher.key.merchant, move.sku};
    ItemState& item = items_.try_emplace(move.item, ItemState{key}).first->second;
    if (item.key != key || item.stock != move.before() || move.after.reserved < 0 || move.after.available() < 0) {
        throw Fault(voucher,
                    Message::of("does not follow from the earlier vouchers of item %1", quote(move.sku.value)));
    }
    item.stock = move.after;
    item.lastVoucher = voucher.seq;
}

} // namespace counterfoil::audit
