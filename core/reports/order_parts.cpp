#include "core/reports/order_parts.h"

#include "core/model/kinds.h"
#include "core/values/mention.h"

namespace counterfoil::reports {
namespace {

/// An order's timeline has a row for each share, so a sentence need not name them all.
constexpr std::size_t mostPartsNamed = 10;

template <class Whose, class Name>
Message partsListed(const std::vector<counterfoil::Part<Whose>>& parts, Currency currency, Name name) {
    std::vector<Message> listed;
    for (const auto& [whose, amount] : parts) {
        if (listed.size() == mostPartsNamed) {
            listed.push_back(Message::of("and %1 more", parts.size() - mostPartsNamed));
            break;
        }
        listed.push_back(Message::list({name(whose), Message::of("%1", Amount(amount, currency))}, " "));
    }
    return Message::list(std::move(listed));
}

Message merchantNamed(const MerchantCode& code) {
    return mention(Nameable::Kind::Merchant, code.value);
}

bool paysOrder(const Voucher& voucher) {
    return voucher.kind == kinds::order || voucher.kind == kinds::payment;
}

bool undoesRefund(const Voucher& voucher) {
    return voucher.kind == kinds::refundFailed || voucher.kind == kinds::chargebackWon;
}

Message fundingInWords(const Voucher& voucher, const Details& details) {
    const Message accounts = partsListed(details.funding, voucher.currency, [&](const AccountName& name) {
        return mention(Nameable::Kind::Account, voucher.merchantCode.value + '/' + name.value);
    });
    return paysOrder(voucher)      ? Message::of("From accounts: %1.", accounts)
           : undoesRefund(voucher) ? Message::of("Taken again from: %1.", accounts)
                                   : Message::of("Back to accounts: %1.", accounts);
}

Message splitsInWords(const Voucher& voucher, const Details& details) {
    const Message receivers = partsListed(details.splits, voucher.currency, merchantNamed);
    return paysOrder(voucher)      ? Message::of("Shares: %1.", receivers)
           : undoesRefund(voucher) ? Message::of("Given back to: %1.", receivers)
                                   : Message::of("Borne by: %1.", receivers);
}

Message shareInWords(const Voucher& voucher, const Details& details) {
    const Message order = Message::of("order %1 of %2", details.fromOrderNo.value, merchantNamed(details.fromMerchant));
    if (voucher.kind == kinds::shareReturned) {
        return details.chargeback ? Message::of("Its part of a chargeback of %1.", order)
                                  : Message::of("Its part of a refund of %1.", order);
    }
    if (voucher.kind == kinds::shareRestored) {
        return Message::of("It gets back what it bore of %1.", order);
    }
    return Message::of("Its share of %1.", order);
}

/// The change in held money that is proceeds, and not an order's funding.
Money proceedsHeldBy(const Voucher& voucher, const Posting& posting) {
    const bool frees = voucher.kind == kinds::confirm || voucher.kind == kinds::proceedsFreed;
    Money change;
    for (const Line& hold : posting.holds) {
        const bool ofProceeds = std::ranges::any_of(posting.standings, [&](const Standing& standing) {
            return standing.proceeds && standing.proceeds->account == hold.name;
        });
        // A payment frees its funding, which may be in the same account.
        change += frees || (ofProceeds && (!paysOrder(voucher) || hold.change > Money())) ? hold.change : Money();
    }
    return change;
}

} // namespace

Message partsInWords(const Voucher& voucher, const Posting& posting, const Zone& zone) {
    const Details& details = posting.details;
    std::vector<Message> sentences;
    if (!details.fromMerchant.value.empty()) {
        sentences.push_back(shareInWords(voucher, details));
    }
    if (!details.funding.empty()) {
        sentences.push_back(fundingInWords(voucher, details));
        if (details.due > Money()) {
            sentences.push_back(Message::of("Through the provider: %1.", Amount(*details.due, voucher.currency)));
        }
    }
    if (!details.splits.empty()) {
        sentences.push_back(splitsInWords(voucher, details));
    }
    if (details.releaseAfter) {
        sentences.push_back(Message::of("Once it is paid, the money is held until delivery is confirmed."));
    }
    const Money held = proceedsHeldBy(voucher, posting);
    const Amount size(held < Money() ? -held : held, voucher.currency);
    if (details.heldUntil) {
        const std::string until = zone.format(*details.heldUntil);
        sentences.push_back(held > Money() ? Message::of("%1 is held until %2.", size, until)
                                           : Message::of("The money stays held until %1.", until));
    } else if (held > Money()) {
        sentences.push_back(Message::of("%1 is held again.", size));
    } else if (held < Money()) {
        sentences.push_back(posting.lines.empty() ? Message::of("%1 is now free.", size)
                                                  : Message::of("%1 came from held money.", size));
    }
    return sentences.empty() ? Message() : Message::list(std::move(sentences), " ");
}

} // namespace counterfoil::reports
