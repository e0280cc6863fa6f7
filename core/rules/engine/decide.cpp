#include "core/rules/engine/decide.h"

#include "core/input/strict_json.h"
#include "core/rules/engine/chain.h"
#include "core/rules/engine/freeze.h"
#include "core/rules/engine/proceeds.h"
#include "core/rules/engine/settle.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::rules {
namespace {

Date accountingDate(const Request& request, const Effects& effects, const Context& context) {
    const Date date = effects.date.value_or(request.date.value_or(context.today));
    if (date < context.head.firstOpenDay) {
        const std::string firstOpen = formatDate(context.head.firstOpenDay);
        throw Failure(Code::PeriodClosed,
                      Message::of("%1 is before the first open day, %2.", formatDate(date), firstOpen),
                      {{"first_open_date", firstOpen}});
    }
    if (date > context.today) {
        input::reject("/date", Message::of("is in the future: the book's date is %1", formatDate(context.today)));
    }
    if (effects.original && date < effects.original->date) {
        input::reject("/date", Message::of("is before that of its ref, %1", formatDate(effects.original->date)));
    }
    if (date < effects.notBefore) {
        input::reject("/date", Message::of("must be %1 or later", formatDate(*effects.notBefore)));
    }
    return date;
}

} // namespace

Decision decide(const Request& request, const Context& context) {
    Effects effects = request.rule->decide(context);
    followProceeds(context, effects);
    requireNotFrozen(request, effects, context);
    const Date date = accountingDate(request, effects, context);
    const Currency currency = effects.currency.value_or(context.book.currency);
    const std::optional<Money> amount = effects.amount;
    std::vector<OutboxChange> outbox = std::move(effects.outbox);
    std::vector<FollowOn> followOns = std::move(effects.followOns);
    for (FollowOn& followOn : followOns) {
        if (followOn.merchant && date != context.today) {
            followOn.members["date"] = formatDate(date);
        }
    }
    Posting posting = settle(std::move(effects), currency, date, context);

    auto voucher = std::make_shared<Voucher>(Voucher{.seq = context.seq,
                                                     .epoch = context.head.epoch,
                                                     .key = request.key,
                                                     .merchantCode = context.rows.merchant(request.key.merchant).code,
                                                     .kind = request.kind,
                                                     .date = date,
                                                     .postedAt = context.now,
                                                     .currency = currency,
                                                     .amount = amount.value_or(debitsOf(posting)),
                                                     .memo = request.memo,
                                                     .request = request.raw,
                                                     .evidence = request.evidence,
                                                     .posting = encode(posting)});
    voucher->hash = chainHash(context.head.lastHash, *voucher);
    return {{std::move(voucher), std::move(posting), std::move(outbox), request.wordedMemo}, std::move(followOns)};
}

Request requestOf(const FollowOn& followOn, const Request& cause) {
    return platformRequest({followOn.merchant.value_or(cause.key.merchant), followOn.orderNo}, followOn.kind,
                           followOn.members);
}

} // namespace counterfoil::rules
