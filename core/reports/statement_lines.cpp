#include "core/reports/statement_lines.h"

#include "core/reports/report.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/vouchers.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::reports {
namespace {

ExplainedVoucher explained(Voucher voucher) {
    const Posting posting = decodePosting(voucher.posting);
    const Details& details = posting.details;
    const MerchantId merchant = voucher.key.merchant;
    ExplainedVoucher line{.fromMerchant = details.fromMerchant,
                          .about = !details.fromOrderNo.value.empty() ? details.fromOrderNo
                                   : posting.ref                      ? posting.ref->orderNo
                                                                      : OrderNo(),
                          .change = posting.merchantsGain(),
                          .heldUntil = details.heldUntil};
    for (const Line& entry : posting.lines) {
        line.shares -= entry.key(merchant) == sharesAccount() ? entry.change.minor() : 0;
        line.fees -= entry.key(merchant) == platformAccount("fees") ? entry.change.minor() : 0;
    }
    for (const Line& hold : posting.holds) {
        line.heldChange += hold.key(merchant) == balanceAccountOf(merchant) ? hold.change.minor() : 0;
    }
    line.voucher = std::move(voucher);
    return line;
}

store::Page<Row> statementLinesPage(store::Snapshot& snapshot, const Filter& filter) {
    if (!filter.merchant) {
        throw Failure(Code::InvalidRequest, Message::of("A statement's lines are one merchant's: give its code."));
    }
    const MerchantId merchant = store::requireMerchant(snapshot.db, *filter.merchant).id;
    return rowsOf(explainedVouchersOf(snapshot.db, merchant, filter), [](const ExplainedVoucher& line) {
        const Voucher& voucher = line.voucher;
        const Currency currency = voucher.currency;
        return Row{voucher.seq.value,
                   voucher.date,
                   voucher.number(),
                   voucher.key.name.value,
                   voucher.kind,
                   line.fromMerchant.value.empty() ? Cell() : Cell(line.fromMerchant.value),
                   line.about.value,
                   std::string(currency.code()),
                   Amount(line.gross(), currency),
                   Amount(line.shares, currency),
                   Amount(line.fees, currency),
                   Amount(line.change, currency),
                   Amount(line.heldChange, currency),
                   cellOf(line.heldUntil)};
    });
}

} // namespace

store::Page<ExplainedVoucher> explainedVouchersOf(store::Connection& db, MerchantId merchant, const Filter& filter) {
    store::Page<Voucher> vouchers = store::listVouchers(db, merchant, filter, store::Raw::Without);
    store::Page<ExplainedVoucher> page{.next = std::move(vouchers.next), .searched = vouchers.searched};
    for (Voucher& voucher : vouchers.rows) {
        ExplainedVoucher line = explained(std::move(voucher));
        if (line.change != 0 || line.shares != 0 || line.fees != 0 || line.heldChange != 0 || line.heldUntil) {
            page.rows.push_back(std::move(line));
        }
    }
    return page;
}

extern const Report statementLinesReport{
    "statement-lines",
    "Lines of a merchant's statement",
    Permission::Read,
    {"merchant", "from", "to", "descending"},
    {column::sortable(column::identifying(column::serial("seq"))), column::date("date"), column::id("voucher_no"),
     column::voucherKey("order_no"), column::word("kind"), column::merchant("from_merchant"), column::voucherKey("ref"),
     column::id("currency"), column::totalled(column::amount("gross")), column::totalled(column::amount("shares")),
     column::totalled(column::amount("fees")), column::totalled(column::amount("net")),
     column::totalled(column::amount("held_change")), column::instant("held_until")},
    statementLinesPage};

} // namespace counterfoil::reports
