#include "core/office/payments.h"

#include "core/model/phrase.h"
#include "core/office/provider_events.h"
#include "core/rules/kinds.h"
#include "core/rules/provider_numbers.h"
#include "core/store/channels.h"
#include "core/store/outbox.h"
#include "core/store/vouchers.h"

namespace counterfoil::office {
namespace {

/// Stands where a provider's message would. It is on the chain, but no part of the content that a repeat must match.
std::string enteredBy(const Deed& deed) {
    return Phrase::of("Entered by %1.", deed.actor.name);
}

Voucher logged(const Deed& deed, std::string action, const posting::Outcome& outcome) {
    const Voucher& voucher = outcome.require();
    if (!outcome.replayed) {
        deed.log(std::move(action), voucher.number(),
                 {{"order_no", voucher.key.name.value}, {"amount", voucher.amount.minor()}});
    }
    return voucher;
}

Voucher postForStaff(const Deed& deed, std::string action, const VoucherKey& key, const rules::Kind& kind,
                     json::object members, const std::string& memo) {
    if (!memo.empty()) {
        members["memo"] = memo;
    }
    rules::Request request = rules::platformRequest(key, kind.name, members);
    request.evidence = enteredBy(deed);
    return logged(deed, std::move(action), deed.group.post(request, {.label = deed.actor.name}));
}

/// Once staff have reversed a voucher, the same deed can be done anew, under its number with /2, /3 and so on.
VoucherKey unreversed(const Deed& deed, MerchantId owner, const std::string& number) {
    posting::WorkingRows& rows = deed.group.rows();
    for (int turn = 1;; ++turn) {
        VoucherKey key{owner, OrderNo(turn == 1 ? number : number + '/' + std::to_string(turn))};
        if (const auto earlier = rows.voucher(key); !earlier || rows.standing(earlier->seq).state != states::reversed) {
            return key;
        }
    }
}

Voucher resolve(const Deed& deed, Seq seq, const std::optional<AccountKey>& account, const std::string& memo) {
    const Voucher subject = requireVoucher(deed.db(), seq);
    json::object members{
        {"subject", {{"merchant_id", subject.key.merchant.value}, {"order_no", subject.key.name.value}}}};
    if (account) {
        members["account"] = account->name.value;
    }
    // An exception can open again, and each time has a revision of its own.
    const OrderNo number("resolution/" + subject.number() + '/' +
                         std::to_string(deed.group.rows().standing(seq).revision));
    return postForStaff(deed, account ? "exception_credited" : "exception_dismissed",
                        {account ? account->merchant : platform, number}, rules::resolutionKind, members, memo);
}

/// The refund as its provider would report it.
std::pair<ChannelName, ProviderEvent> providerRefund(const Deed& deed, Seq seq) {
    const Voucher refund = requireVoucher(deed.db(), seq);
    const Posting posting = decodePosting(refund.posting);
    if (refund.kind != rules::refundKind.name || posting.detail("channel").empty()) {
        throw Failure(Code::WrongState, Phrase::of("Voucher %1 is not a refund through a provider.", refund.number()));
    }
    return {ChannelName(posting.detail("channel")), refundEvent(refund, posting)};
}

void requirePending(const Standing& refund) {
    if (refund.state != states::pending) {
        throw Failure(Code::WrongState, Phrase::of("The refund has already %1.", refund.state));
    }
}

} // namespace

Voucher requireVoucher(store::Connection& db, Seq seq) {
    auto voucher = store::findVoucher(db, seq);
    if (!voucher) {
        throw Failure(Code::NotFound, Phrase::of("No voucher has the seq %1.", seq.value));
    }
    return std::move(*voucher);
}

Voucher endPayout(posting::Book& book, const Actor& actor, Seq payout, Result result, const std::string& memo) {
    return perform(book, actor, Permission::Approve, [&](Deed& deed) {
        const VoucherKey key = requireVoucher(deed.db(), payout).key;
        const rules::Kind& kind = result == Result::Succeeded ? rules::payoutPaidKind : rules::payoutFailedKind;
        return postForStaff(deed, std::string(kind.name),
                            unreversed(deed, key.merchant, std::string(kind.name) + '/' + key.name.value), kind,
                            {{"ref", key.name.value}}, memo);
    });
}

Voucher refundException(posting::Book& book, const Actor& actor, Seq payment, const std::string& memo) {
    return perform(book, actor, Permission::Approve, [&](Deed& deed) {
        const Voucher paid = requireVoucher(deed.db(), payment);
        const Standing standing = deed.group.rows().standing(payment);
        if (standing.state != states::inSuspense) {
            throw Failure(Code::WrongState, Phrase::of("Voucher %1 has no money waiting in suspense.", paid.number()));
        }
        return postForStaff(
            deed, "exception_refunded", {paid.key.merchant, rules::refundNumberOf(paid.key.name, standing.revision)},
            rules::refundKind, {{"ref", paid.key.name.value}, {"amount", standing.left(paid.amount).minor()}}, memo);
    });
}

Voucher creditException(posting::Book& book, const Actor& actor, Seq payment, const NamedAccount& account,
                        const std::string& memo) {
    return perform(book, actor, Permission::Approve,
                   [&](Deed& deed) { return resolve(deed, payment, account.key(deed.db()), memo); });
}

Voucher dismissException(posting::Book& book, const Actor& actor, Seq voucher, const std::string& memo) {
    return perform(book, actor, Permission::Prepare, [&](Deed& deed) {
        if (memo.empty()) {
            throw Failure(Code::InvalidRequest, Phrase::of("Say in the memo how the exception was dealt with."));
        }
        return resolve(deed, voucher, std::nullopt, memo);
    });
}

Voucher endRefund(posting::Book& book, const Actor& actor, Seq refund, Result result, const std::string& reason) {
    return perform(book, actor, Permission::Approve, [&](Deed& deed) {
        auto [channel, event] = providerRefund(deed, refund);
        const Standing standing = deed.group.rows().standing(refund);
        const bool failed = result == Result::Failed;
        if (standing.state != (failed ? states::failed : states::succeeded)) {
            requirePending(standing);
            if (failed && !standing.exception && store::requireChannel(deed.db(), channel).settings.type != "generic") {
                throw Failure(
                    Code::WrongState,
                    Phrase::of("The provider has reported no trouble with this refund, and may still pay it."));
            }
        }
        event.type = failed ? ProviderEvent::Type::RefundFailed : ProviderEvent::Type::RefundSucceeded;
        event.reason = input::Field(json::value(reason), "/reason").text(rules::maxMemoBytes);
        event.raw = enteredBy(deed);
        event.source = ProviderEvent::Source::Staff;
        return logged(deed, failed ? "refund_failed" : "refund_confirmed",
                      postEvent(deed.group, channel, event, actor.name));
    });
}

void retryRefund(posting::Book& book, const Actor& actor, Seq refund) {
    perform(book, actor, Permission::Prepare, [&](Deed& deed) {
        const auto [channel, event] = providerRefund(deed, refund);
        requirePending(deed.group.rows().standing(refund));
        store::enqueue(deed.db(), {std::string(topics::refund), channel.value}, refund, now());
        deed.log("refund_retried", event.outRefundNo.value);
    });
}

Voucher settleChannel(posting::Book& book, const Actor& actor, const ChannelName& channel, Money amount,
                      const std::string& reference, std::optional<Date> date) {
    return perform(book, actor, Permission::Approve, [&](Deed& deed) {
        store::requireChannel(deed.db(), channel);
        requireName(Phrase::of("A settlement's reference"), reference);
        json::object members{{"channel", channel.value}, {"amount", amount.minor()}};
        if (date) {
            members["date"] = formatDate(*date);
        }
        return postForStaff(deed, "channel_settled",
                            unreversed(deed, platform, "settlement/" + channel.value + '/' + reference),
                            rules::settlementKind, members, "");
    });
}

void pauseOutbox(posting::Book& book, const Actor& actor, bool paused) {
    perform(book, actor, Permission::Administer, [&](Deed& deed) {
        store::pauseOutbox(deed.db(), paused);
        deed.log(paused ? "outbox_paused" : "outbox_resumed", "");
    });
}

} // namespace counterfoil::office
