#include "core/rules/correction.h"

#include "core/model/phrase.h"
#include "core/rules/kinds.h"
#include "core/rules/original.h"
#include "core/rules/ref_rule.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

/// For a kind that ends an earlier voucher or its exception: gives that its standing from before again.
using Reopen = void (*)(const Voucher& ender, const Posting& posting, Standing& subject, Effects& effects);

void reopenPayout(const Voucher& result, const Posting& /*posting*/, Standing& payout, Effects& effects) {
    payout.state = states::requested;
    payout.endedBy.reset();
    if (result.kind == payoutFailedKind.name) {
        effects.cashOut = {result.amount, CashOut::Way::Payout};
    }
}

void reopenException(const Voucher& resolution, const Posting& posting, Standing& subject, Effects& effects) {
    subject.exception->state = states::open;
    // A resolution is found by its subject's number, and so is its reversal.
    effects.numbers = posting.numbers;
    if (!posting.lines.empty()) {
        subject.state = states::inSuspense;
        subject.endedBy.reset();
    }
    if (posting.merchantsGain() > 0) {
        effects.cashOut = {resolution.amount, CashOut::Way::Recall};
    }
}

struct CorrectableKind {
    const Kind* kind;
    Reopen reopen = nullptr;
};

/// The others are a merchant's to end, or tell what a provider did, which a reversal would not undo.
constexpr std::array<CorrectableKind, 11> correctableKinds{{
    {&transferKind},
    {&deductKind},
    {&restockKind},
    {&manualKind},
    {&adjustmentKind},
    {&openingKind},
    {&settlementKind},
    {&channelFeesKind},
    {&payoutPaidKind, reopenPayout},
    {&payoutFailedKind, reopenPayout},
    {&resolutionKind, reopenException},
}};

const CorrectableKind* correctableKindOf(const Voucher& voucher) {
    for (const CorrectableKind& correctable : correctableKinds) {
        if (correctable.kind->name == voucher.kind) {
            return &correctable;
        }
    }
    return nullptr;
}

/// Whether no later voucher has built on what this one did to an earlier one.
bool hadTheLastWord(const Posting& posting, const std::function<Standing(Seq)>& standingOf) {
    return std::ranges::all_of(
        posting.standings, [&](const Standing& left) { return standingOf(left.voucher).revision == left.revision; });
}

/// A reversal that staff made, which may also undo the vouchers of staff.
class Correction : public RefRule {
public:
    explicit Correction(Source& source) : RefRule(source) {
        source.members.required("maker");
        source.members.required("approver");
    }

    Effects decide(const Context& context) const override {
        Original original = Original::find(context, ref());
        const CorrectableKind* correctable = correctableKindOf(*original.voucher);
        if (correctable == nullptr) {
            original.refuseAsNot(Phrase::of("one that can be reversed; correct it with a manual voucher"));
        }
        Effects effects = original.reverse(context);
        if (correctable->reopen == nullptr) {
            return effects;
        }
        if (!hadTheLastWord(original.posting, [&](Seq seq) { return context.rows.standing(seq); })) {
            throw Failure(Code::WrongState,
                          Phrase::of("A later voucher has built on voucher %1, so correct it with a manual voucher.",
                                     quote(ref().value)));
        }
        Standing subject = original.posting.standings.front();
        correctable->reopen(*original.voucher, original.posting, subject, effects);
        effects.standings.push_back(std::move(subject));
        return effects;
    }
};

} // namespace

bool isCorrectable(const Voucher& voucher, const Posting& posting, const std::function<Standing(Seq)>& standingOf) {
    const CorrectableKind* correctable = correctableKindOf(voucher);
    const Standing standing = standingOf(voucher.seq);
    return correctable != nullptr && standing.state != reversedState && !partlyGivenBack(standing) &&
           (correctable->reopen == nullptr || hadTheLastWord(posting, standingOf));
}

const Kind correctionKind{"correction", Origin::Platform, parseAs<Correction>};

} // namespace counterfoil::rules
