#include "core/office/ledger/printing.h"

#include "core/office/ledger/reading.h"
#include "core/office/ledger/summaries.h"
#include "core/reports/papers/merchant_papers.h"
#include "core/reports/papers/voucher_slips.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/vouchers.h"

namespace counterfoil::office {
namespace {

constexpr std::string_view vouchersPaper = "vouchers";
constexpr std::string_view statementPaper = "statement";
constexpr std::string_view confirmationPaper = "confirmation";

void requireOfOrder(bool holds, const Message& otherwise) {
    if (!holds) {
        throw Failure(Code::InvalidRequest, otherwise);
    }
}

Filter filterToPrint(const PrintOrder& order) {
    Filter filter = order.filter;
    if (order.month) {
        filter.from = firstDayOf(*order.month);
        filter.to = lastDayOf(*order.month);
    }
    return filter;
}

Seq seqNumbered(store::Connection& db, const std::string& number) {
    const auto bare = parseInteger(number);
    const auto seq = bare ? std::optional(Seq(*bare)) : seqOfNumber(number);
    const auto found = seq ? store::findVouchers(db, {*seq}, store::Raw::Without) : std::vector<Voucher>();
    if (found.empty() || (!bare && found.front().number() != number)) {
        throw Failure(Code::NotFound, Message::of("No voucher has the voucher_no or seq %1.", quote(number)));
    }
    return found.front().seq;
}

std::int64_t printSlips(store::Snapshot& snapshot, const PrintOrder& order, const layout::PaperSink& sink) {
    if (order.month) {
        return papers::printMonth(snapshot, *order.month, order.items ? papers::Itemised::Yes : papers::Itemised::No,
                                  order.language, sink);
    }
    std::vector<Seq> seqs;
    seqs.reserve(order.vouchers.size());
    for (const std::string& number : order.vouchers) {
        seqs.push_back(seqNumbered(snapshot.db, number));
    }
    return papers::printVouchers(snapshot, seqs, order.language, sink);
}

std::int64_t printForMerchants(store::Snapshot& snapshot, const PrintOrder& order, const layout::PaperSink& sink) {
    const Filter filter = filterToPrint(order);
    const Date from = filter.from.value_or(snapshot.book.start);
    // A letter must not vouch for a day that has not come.
    const Date to = std::min(filter.to.value(), snapshot.today());
    requireOfOrder(from <= to, Message::of("The book has no day within those dates."));
    std::int64_t count = 0;
    const auto print = [&](const std::vector<Merchant>& merchants) {
        for (const Merchant& merchant : merchants) {
            sink(order.paper == statementPaper ? papers::merchantStatement(snapshot, merchant, from, to, order.language)
                                               : papers::confirmationLetter(snapshot, merchant, to, order.language));
            ++count;
        }
    };
    if (filter.merchant) {
        print({store::requireMerchant(snapshot.db, *filter.merchant)});
    } else {
        store::forEachPage({}, [&](const Filter& page) { return store::listMerchants(snapshot.db, page); }, print);
    }
    requireOfOrder(count > 0, Message::of("The book has no merchant yet."));
    return count;
}

} // namespace

void requirePrintable(const Actor& actor, const PrintOrder& order) {
    actor.require(Permission::Read);
    std::vector known{vouchersPaper, statementPaper, confirmationPaper};
    for (const reports::Report* report : reports::allReports()) {
        if (report->paper != nullptr) {
            known.push_back(report->name);
        }
    }
    requireOneOf("paper", order.paper, known);
    const Filter& filter = order.filter;
    if (order.paper == vouchersPaper) {
        requireOfOrder(order.vouchers.empty() == order.month.has_value() && filter == Filter() &&
                           (order.month || !order.items),
                       Message::of("Vouchers are printed either by their numbers or for a whole month."));
        return;
    }
    requireOfOrder(order.vouchers.empty() && !order.items,
                   Message::of("Only vouchers have numbers and items to print."));
    requireOfOrder(!order.month || (!filter.from && !filter.to), Message::of("Give a month or dates, not both."));
    if (order.paper == statementPaper || order.paper == confirmationPaper) {
        requireOfOrder((order.month || filter.to) &&
                           filter == Filter{.from = filter.from, .to = filter.to, .merchant = filter.merchant},
                       Message::of("A statement or letter takes a month or a last day, and may name a merchant."));
    } else {
        requireReport(actor, order.paper);
    }
}

std::int64_t printPapers(posting::Book& book, const Actor& actor, const PrintOrder& order,
                         const std::filesystem::path& file, const audit::Progress& progress) {
    requirePrintable(actor, order);
    if (order.vouchers.empty()) {
        catchUpForReader(catchUpSummaries, book, progress);
    }
    return book.read([&](store::Snapshot& snapshot) {
        const auto output = tables::PaperFile::open(order.format, file);
        std::int64_t written = 0;
        const layout::PaperSink sink = [&](const layout::Paper& paper) {
            output->write(paper);
            if (progress) {
                progress(++written, 0);
            }
        };
        std::int64_t count = 1;
        if (order.paper == vouchersPaper) {
            count = printSlips(snapshot, order, sink);
        } else if (order.paper == statementPaper || order.paper == confirmationPaper) {
            count = printForMerchants(snapshot, order, sink);
        } else {
            sink(reports::paperOf(reports::findReport(order.paper), snapshot, filterToPrint(order), order.language));
        }
        output->finish();
        return count;
    });
}

} // namespace counterfoil::office
