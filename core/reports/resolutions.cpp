#include "core/reports/resolutions.h"

#include "core/model/kinds.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/ledger/names.h"
#include "core/store/staff/proposals.h"

#include <ranges>

namespace counterfoil::reports {
namespace {

/// The evidence of a voucher that one person entered has this form on the chain, for good.
std::string personInEvidence(std::string_view evidence) {
    constexpr std::string_view opening = "Entered by ";
    if (!evidence.starts_with(opening) || !evidence.ends_with('.')) {
        return {};
    }
    return std::string(evidence.substr(opening.size(), evidence.size() - opening.size() - 1));
}

std::vector<Nameable> accountsCreditedBy(const Voucher& voucher) {
    std::vector<Nameable> accounts;
    for (const Line& line : decodePosting(voucher.posting).lines) {
        if (line.change > Money()) {
            accounts.push_back(Nameable::account(line.ofPlatform ? MerchantCode() : voucher.merchantCode, line.name));
        }
    }
    return accounts;
}

Message nameOrCodeOf(const Nameable& thing, const Names& names) {
    const Message name = names.of(thing);
    return name.empty() ? Message::verbatim(thing.code) : name;
}

Message whereMoneyWent(const Voucher& voucher, const Names& names) {
    std::vector<Message> accounts;
    for (const Nameable& account : accountsCreditedBy(voucher)) {
        const Message name = nameOrCodeOf(account, names);
        accounts.push_back(
            account.owner.empty()
                ? name
                : Message::of("%1 of %2", name, nameOrCodeOf(Nameable::merchant(voucher.merchantCode), names)));
    }
    if (accounts.empty()) {
        return noMoneyMoved();
    }
    if (voucher.kind == kinds::refund || voucher.kind == kinds::refundSucceeded ||
        voucher.kind == kinds::refundOutside) {
        return Message::of("Back to the buyer");
    }
    return voucher.kind == kinds::payoutPaid ? Message::of("To the merchant, from %1", Message::list(accounts))
                                             : Message::of("Credited to %1", Message::list(accounts));
}

} // namespace

Message noMoneyMoved() {
    return Message::of("No money moved");
}

std::map<Seq, Resolution> resolutionsBy(store::Connection& db, const std::map<Seq, Voucher>& endings) {
    std::vector<Nameable> named;
    std::vector<Seq> seqs;
    for (const auto& [subject, voucher] : endings) {
        std::ranges::copy(accountsCreditedBy(voucher), std::back_inserter(named));
        named.push_back(Nameable::merchant(voucher.merchantCode));
        seqs.push_back(voucher.seq);
    }
    const Names names = store::namesOf(db, named);
    const auto kept = store::KeptMessages::ofMemos(db, endings | std::views::values);
    const auto signatures = store::signaturesOfVouchers(db, seqs);
    std::map<Seq, Resolution> resolutions;
    for (const auto& [subject, voucher] : endings) {
        const auto both = signatures.find(voucher.seq);
        const bool byTwo = both != signatures.end();
        resolutions[subject] = {.proposedBy = byTwo ? both->second.maker : "",
                                .resolvedBy = byTwo ? both->second.approver : personInEvidence(voucher.evidence),
                                .at = voucher.postedAt,
                                .reason = kept.memo(voucher.seq, voucher.memo),
                                .moneyWent = whereMoneyWent(voucher, names)};
    }
    return resolutions;
}

std::vector<Column> withResolution(std::vector<Column> columns) {
    columns.insert(columns.end(), {column::user("proposed_by"), column::user("resolved_by"),
                                   column::instant("resolved_at"), column::text("reason"), column::text("money_went")});
    return columns;
}

Row withResolution(Row row, const Resolution& resolution) {
    row.insert(row.end(), {resolution.proposedBy, resolution.resolvedBy, cellOf(resolution.at),
                           cellOf(resolution.reason), cellOf(resolution.moneyWent)});
    return row;
}

} // namespace counterfoil::reports
