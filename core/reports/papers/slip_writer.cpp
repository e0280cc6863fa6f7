#include "core/reports/papers/slip_writer.h"

#include "core/model/period.h"
#include "core/model/stored_request.h"
#include "core/reports/ledger_month.h"
#include "core/reports/papers/month_register.h"
#include "core/reports/signers.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/ledger/names.h"
#include "core/store/ledger/vouchers.h"

#include <algorithm>

namespace counterfoil::papers {
namespace {

void putDebitsFirst(std::vector<Slip::Line>& lines) {
    std::ranges::stable_partition(lines, [](const Slip::Line& line) { return line.change < 0; });
}

/// The merchant's number for it, or for what it acts on. The platform's own numbers mean nothing to a reader.
std::string outsideNumberOf(const Voucher& voucher, const Posting& posting) {
    if (!voucher.byPlatform()) {
        return voucher.key.name.value;
    }
    return posting.ref && isName(posting.ref->orderNo.value) ? posting.ref->orderNo.value : "";
}

Message sourceOf(const Voucher& voucher, const std::string& kind, const std::string& merchant,
                 const std::string& number) {
    std::vector<Message> parts{Message::of("Kind: %1", kind)};
    if (!number.empty()) {
        parts.push_back(Message::of("Order no.: %1", number));
    }
    if (voucher.key.merchant != platform) {
        parts.push_back(Message::of("Merchant: %1", merchant));
    }
    return Message::list(std::move(parts), "    ");
}

bool isSummedUp(std::string_view flowKind) {
    return !flowKind.starts_with(store::undoingPrefix) && std::ranges::count(kindsBoundSingly, flowKind) == 0;
}

} // namespace

SlipWriter::SlipWriter(store::Snapshot& snapshot, const Stationery& stationery)
    : snapshot_(snapshot), stationery_(stationery), accounts_(reports::platformAccounts(snapshot.db)) {
    accounts_[store::merchantsAccounts] = reports::merchantsLedgerAccount(snapshot.db);
    std::vector<Nameable> things;
    things.reserve(2 * accounts_.size());
    for (const auto& [id, account] : accounts_) {
        things.push_back(Nameable::account({}, account.key.name));
        things.push_back(Nameable::ledgerCode(account.glCode));
    }
    names_ = store::namesOf(snapshot.db, things);
}

std::string SlipWriter::underLedgerCode(AccountId account, const std::string& name) const {
    const std::string& code = accounts_.at(account).glCode;
    const std::string heading = stationery_.say(names_.of(Nameable::ledgerCode(code)));
    return code.empty() ? name : code + ' ' + (heading.empty() ? "" : heading + " — ") + name;
}

std::string SlipWriter::nameOfAccount(AccountId account) const {
    const Nameable thing = Nameable::account({}, accounts_.at(account).key.name);
    return underLedgerCode(account, account == store::merchantsAccounts
                                        ? names_.nameOrCode(thing, stationery_.language())
                                        : names_.withCode(thing, stationery_.language()));
}

Slip SlipWriter::ofVoucher(Seq seq, RunningNumber number) const {
    const Voucher voucher = store::findVoucher(snapshot_.db, seq).value();
    const Posting posting = decodePosting(voucher.posting);
    const StoredRequest request = storedRequestOf(voucher);
    const reports::Signers signers = reports::signersOf(snapshot_.db, {voucher}).at(seq);
    const Language language = stationery_.language();
    std::vector things{Nameable::merchant(voucher.merchantCode), Nameable::user(signers.maker),
                       Nameable::user(signers.approver)};
    for (const Line& line : posting.lines) {
        things.push_back(Nameable::account(voucher.merchantCode, line.name));
    }
    const Names names = store::namesOf(snapshot_.db, things);
    const std::string merchant = names.nameOrCode(Nameable::merchant(voucher.merchantCode), language);
    const std::string kind = stationery_.word(voucher.kind);
    const std::string outsideNumber = outsideNumberOf(voucher, posting);
    const std::string sender = voucher.byPlatform() ? stationery_.say(Message::of("The system")) : merchant;
    Slip slip{
        .number = number,
        .date = voucher.date,
        .source =
            sourceOf(voucher, kind, names.withCode(Nameable::merchant(voucher.merchantCode), language), outsideNumber),
        .attachments = request.attachments.size(),
        .maker = signers.maker.empty() ? sender : names.nameOrCode(Nameable::user(signers.maker), language),
        .approver = names.nameOrCode(Nameable::user(signers.approver), language),
        .provenance = Message::of("Voucher %1, seq %2, hash %3", voucher.number(), seq.value, toHex(voucher.hash))};

    const Message memo = voucher.memo.empty() ? Message::verbatim(kind + ' ' + outsideNumber)
                                              : store::KeptMessages(snapshot_.db, {seq}).memo(seq, voucher.memo);
    std::vector<Slip::Line>& lines = slip.lines[voucher.currency];
    lines.reserve(posting.lines.size());
    for (const Line& line : posting.lines) {
        const std::string summary = request.summaryOfLine(lines.size());
        std::string ofMerchant = merchant;
        ofMerchant.append(" — ").append(names.nameOrCode(Nameable::account(voucher.merchantCode, line.name), language));
        lines.push_back(
            {summary.empty() ? stationery_.say(memo) : summary,
             line.ofPlatform ? nameOfAccount(line.account) : underLedgerCode(store::merchantsAccounts, ofMerchant),
             line.change.minor()});
    }
    putDebitsFirst(lines);
    return slip;
}

Slip SlipWriter::ofDay(Date day, const store::Flows& flows, RunningNumber number) const {
    std::map<std::pair<Currency, std::string>, std::map<AccountId, store::Flow>> byKind;
    for (const auto& [key, flow] : flows) {
        if (key.day == day && isSummedUp(key.kind)) {
            byKind[{key.currency, key.kind}][key.ofPlatformAccount() ? key.account : store::merchantsAccounts] += flow;
        }
    }
    const auto closing = store::findVoucher(snapshot_.db, closingKeyOf(monthOf(day)));
    const Nameable closer = Nameable::user(closing ? storedRequestOf(*closing).approver : "");
    Slip slip{.number = number,
              .date = day,
              .source = closing
                            ? Message::of("Summary of the day's business")
                            : Message::of("Summary of the day's business. The month is still open, so it may grow."),
              .maker = stationery_.say(Message::of("The system")),
              .approver = store::namesOf(snapshot_.db, {closer}).nameOrCode(closer, stationery_.language())};
    for (const auto& [group, sums] : byKind) {
        const Message counted = Message::of("%1: the day's sum of %2", stationery_.word(group.second),
                                            sums.at(store::merchantsAccounts).vouchers);
        const std::string summary =
            stationery_.say(sums.size() > 1 ? counted : Message::of("%1, among merchants' own accounts", counted));
        std::vector<Slip::Line> lines;
        for (const auto& [account, flow] : sums) {
            for (const WideSum change : {-flow.debit, flow.credit}) {
                if (change != 0) {
                    lines.push_back({summary, nameOfAccount(account), change});
                }
            }
        }
        std::ranges::sort(lines, {}, &Slip::Line::account);
        putDebitsFirst(lines);
        if (!lines.empty()) {
            std::ranges::move(lines, std::back_inserter(slip.lines[group.first]));
        }
    }
    if (slip.lines.empty()) {
        // Vouchers whose lines are all zero have still taken a number.
        slip.lines[snapshot_.book.currency] = {};
    }
    return slip;
}

} // namespace counterfoil::papers
