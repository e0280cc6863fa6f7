#include "core/office/ledger/documents.h"

#include "core/model/stored_request.h"
#include "core/model/wire.h"
#include "core/reports/ledger_month.h"
#include "core/store/ledger/vouchers.h"
#include "core/tables/voucher_slip.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

Voucher voucherNumbered(store::Connection& db, const std::string& number) {
    const auto bare = parseInteger(number);
    const auto seq = bare ? std::optional(Seq(*bare)) : seqOfNumber(number);
    auto voucher = seq ? store::findVoucher(db, *seq) : std::nullopt;
    if (!voucher || (!bare && voucher->number() != number)) {
        throw Failure(Code::NotFound, Message::of("No voucher has the voucher_no or seq %1.", quote(number)));
    }
    return std::move(*voucher);
}

tables::VoucherSlip slipOf(store::Connection& db, const Voucher& voucher) {
    const std::string& merchant = voucher.merchantCode.value;
    const std::string& orderNo = voucher.key.name.value;
    const StoredRequest request = storedRequestOf(voucher);
    const std::string sender = isName(orderNo) ? merchant : "Counterfoil";
    tables::VoucherSlip slip{.number = voucher.number(),
                             .date = voucher.date,
                             .source = merchant + ' ' + orderNo,
                             .summary = voucher.memo.empty() ? voucher.kind : voucher.memo,
                             .currency = voucher.currency,
                             .preparedBy = request.maker.empty() ? sender : request.maker,
                             .approvedBy = request.approver,
                             .provenance =
                                 "seq " + std::to_string(voucher.seq.value) + ", hash " + toHex(voucher.hash)};
    const auto accounts = reports::platformAccounts(db);
    for (const Line& line : decodePosting(voucher.posting).lines) {
        const std::string owner = line.ofPlatform ? accounts.at(line.account).glCode + ' ' : merchant + '/';
        slip.lines.push_back({owner + line.name.value, -line.change});
    }
    if (slip.lines.empty()) {
        throw Failure(Code::WrongState, Message::of("Voucher %1 moves no money, so it has no 记账凭证.", slip.number));
    }
    std::ranges::stable_partition(slip.lines, [](const auto& line) { return line.debit > Money(); });
    return slip;
}

} // namespace

audit::PackFacts makePack(posting::Book& book, const Actor& actor, const audit::PackDates& dates,
                          std::string_view signingSeed, const std::filesystem::path& file,
                          const audit::Progress& progress) {
    actor.require(Permission::Audit);
    if (dates.from && dates.to && *dates.from > *dates.to) {
        throw Failure(Code::InvalidRequest, Message::of("The pack's first day is after its last."));
    }
    return book.read(
        [&](store::Snapshot& snapshot) { return audit::writePack(snapshot, dates, signingSeed, file, progress); });
}

json::object toJson(const audit::PackFacts& facts) {
    json::object shown{{"vouchers", facts.vouchers()},          {"start_seq", facts.start.seq.value},
                       {"start_hash", toHex(facts.start.hash)}, {"seq", facts.end.seq.value},
                       {"hash", toHex(facts.end.hash)},         {"opening_proven", !facts.partial()},
                       {"fingerprint", facts.fingerprint}};
    for (const auto& [name, date] : toParameters({.from = facts.dates.from, .to = facts.dates.to})) {
        shown[name] = date;
    }
    return shown;
}

json::object toJson(const audit::Fault& fault) {
    return {{"ok", false}, {"seq", fault.seq().value}, {"detail", fault.what()}};
}

json::object toStaffJson(const audit::Fault& fault) {
    json::object shown = toJson(fault);
    putMessage(shown, "detail", fault.message());
    return shown;
}

void printVoucher(posting::Book& book, const Actor& actor, const std::string& number,
                  const std::filesystem::path& file) {
    actor.require(Permission::Read);
    tables::printSlip(
        book.read([&](store::Snapshot& snapshot) { return slipOf(snapshot.db, voucherNumbered(snapshot.db, number)); }),
        file);
}

} // namespace counterfoil::office
