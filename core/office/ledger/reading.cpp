#include "core/office/ledger/reading.h"

#include "core/audit/pack_format.h"
#include "core/office/ledger/for_readers.h"
#include "core/office/ledger/summaries.h"
#include "core/reports/report.h"
#include "core/store/engine/damage.h"
#include "core/store/ledger/names.h"
#include "core/store/ledger/summaries.h"
#include "core/tables/paper_file.h"

#include <future>
#include <thread>

namespace counterfoil::office {
namespace {

const reports::Report& reportFor(const Actor& actor, std::string_view name) {
    const reports::Report& report = reports::findReport(name);
    actor.require(report.readers.permission);
    return report;
}

/// Makes the page's rows at once, since their names must be read while the connection is free.
reports::Fetched wordedPage(store::Connection& db, reports::Fetched page, const std::vector<Column>& columns,
                            const ForReaders& readers) {
    Table table{columns, page.rows()};
    table.names = store::namesOf(db, counterfoil::nameablesIn(table.rows, columns));
    readers.word(table);
    return {std::move(page.next), [rows = std::move(table.rows)]() mutable { return std::move(rows); }};
}

/// Rests for longer the busier the book is, and not at all when it is idle. A lower priority would not do, since much
/// of an export's work is done inside the database.
void giveWayToPosting(posting::Book& book, Seq& postedUpTo) {
    using namespace std::chrono_literals;
    const Seq before = std::exchange(postedUpTo, book.withConnection(store::lastSeqNow));
    std::this_thread::sleep_for(std::min<std::chrono::microseconds>(25us * (postedUpTo.value - before.value), 20ms));
}

Exported exportPaper(store::Snapshot& snapshot, const reports::Report& report, const ExportOrder& order,
                     const std::filesystem::path& file) {
    const layout::Paper paper =
        reports::paperOf(report, snapshot, order.filter, order.language.value_or(Language::English));
    tables::writePaper(
        paper, order.format == tables::Format::Pdf ? tables::PaperFormat::Pdf : tables::PaperFormat::Xlsx, file);
    Exported exported{.end = {snapshot.head.lastSeq, snapshot.head.lastHash}};
    for (const layout::Block& block : paper.body) {
        exported.rows += block.ruled ? std::ssize(block.lines) : 0;
    }
    return exported;
}

} // namespace

Table readReport(posting::Book& book, const Actor& actor, std::string_view name, const Filter& filter) {
    const reports::Report& report = reportFor(actor, name);
    Table page = book.read([&](store::Snapshot& snapshot) { return reports::run(report, snapshot, filter); });
    putDebitsFirst(page);
    return page;
}

void requireReport(const Actor& actor, std::string_view name) {
    reportFor(actor, name);
}

json::object toJson(const audit::Checkpoint& checkpoint) {
    return audit::packed(checkpoint);
}

json::object toJson(const Exported& exported) {
    json::object shown = toJson(exported.end);
    shown["rows"] = exported.rows;
    return shown;
}

Exported exportReport(posting::Book& book, const Actor& actor, const ExportOrder& order,
                      const std::filesystem::path& file, const audit::Progress& progress) {
    const reports::Report& report = reportFor(actor, order.report);
    const bool forPeople = order.format == tables::Format::Xlsx || order.format == tables::Format::Pdf;
    if (forPeople && report.paper != nullptr) {
        catchUpForReader(catchUpSummaries, book, progress);
        return book.read([&](store::Snapshot& snapshot) { return exportPaper(snapshot, report, order, file); });
    }
    if (report.summaries == reports::Summaries::Fresh) {
        catchUpForReader(catchUpSummaries, book, progress);
    }
    if (order.filter.text || order.filter.paidFrom || order.filter.paidTo) {
        catchUpForReader(catchUpIndex, book, progress);
    }
    const ForReaders readers(order.language, order.labels);
    const ForReaders around = forPeople ? readers : ForReaders({}, {});
    return book.read([&](store::Snapshot& snapshot) {
        Exported exported{.end = {snapshot.head.lastSeq, snapshot.head.lastHash}};
        std::vector<Nameable> inHeading = nameablesIn(order.filter);
        inHeading.push_back(Nameable::book());
        const Names names = forPeople ? store::namesOf(snapshot.db, inHeading) : Names();
        tables::Heading heading{
            .title = order.title.value_or(around.titleOf(report.name).value_or(std::string(report.title))),
            .subtitle = around.describe(order.filter, names),
            .zone = snapshot.book.zone,
            .labels = around.labelsAroundTable()};
        if (const Message company = names.of(Nameable::book()); !company.empty()) {
            heading.subtitle = company.english() + (heading.subtitle.empty() ? "" : " · ") + heading.subtitle;
        }
        heading.provenance =
            heading.worded("end", "ends at seq %1, hash %2", exported.end.seq.value, toHex(exported.end.hash));
        const auto pageAfter = [&](std::optional<std::string> cursor) {
            Filter filter = order.filter;
            filter.after = std::move(cursor);
            filter.limit = maxPageRows;
            reports::Fetched fetched = reports::fetch(report, snapshot, filter);
            return forPeople ? wordedPage(snapshot.db, std::move(fetched), report.columns, readers) : fetched;
        };
        Table empty{report.columns};
        around.word(empty);
        // Read before the file is opened, so that a filter which is refused prints no header.
        reports::Fetched page = pageAfter(std::nullopt);
        const auto output = tables::Export::open(order.format, file, heading, empty.columns);
        for (Seq postedUpTo = snapshot.head.lastSeq;;) {
            // The database finds the next page while this one is written.
            auto next =
                page.next ? std::async(std::launch::async, pageAfter, page.next) : std::future<reports::Fetched>();
            Table table{report.columns, page.rows()};
            readers.wordTitles(table);
            output->write(table.rows);
            exported.rows += std::ssize(table.rows);
            if (progress) {
                progress(exported.rows, 0);
            }
            if (!next.valid()) {
                break;
            }
            page = next.get();
            giveWayToPosting(book, postedUpTo);
        }
        output->finish();
        return exported;
    });
}

audit::Checkpoint verifyBook(posting::Book& book, const Actor& actor, const std::vector<audit::Checkpoint>& checkpoints,
                             const audit::Progress& progress) {
    actor.require(Permission::Audit);
    const store::Address address = book.withConnection([](store::Connection& db) { return db.address(); });
    if (const auto table = store::findDamagedTable(address, [&] { progress ? progress(0, 1) : void(); })) {
        throw Failure(
            Code::WrongState,
            Message::of("The table %1 is damaged on disk. Restore the book into a new folder: from a new backup "
                        "if one can still be made, and otherwise from the last.",
                        *table));
    }
    return book.read([&](store::Snapshot& snapshot) { return audit::verifyBook(snapshot, checkpoints, progress); });
}

} // namespace counterfoil::office
