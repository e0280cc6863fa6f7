#include "core/office/ledger/reading.h"

#include "core/audit/pack_format.h"
#include "core/office/ledger/summaries.h"
#include "core/reports/report.h"
#include "core/store/engine/damage.h"
#include "core/store/ledger/summaries.h"

#include <future>
#include <thread>

namespace counterfoil::office {
namespace {

const reports::Report& reportFor(const Actor& actor, std::string_view name) {
    const reports::Report& report = reports::findReport(name);
    actor.require(report.readers.permission);
    return report;
}

Wording wordingOf(const ExportOrder& order) {
    return {order.language, [labels = order.labels](std::string_view word) {
                const auto label = labels.find(word);
                return label != labels.end() ? label->second : std::string(word);
            }};
}

std::string inWords(const Filter& filter, const Wording& wording) {
    std::string words;
    for (const auto& [name, value] : toParameters(filter)) {
        const bool fixedWord = name == "kind" || name == "state" || name == "sort";
        words.append(words.empty() ? "" : ", ")
            .append(wording.labelOf(name))
            .append(" ")
            .append(fixedWord ? wording.labelOf(value) : value);
    }
    return words;
}

void putInWords(Table& page, const Wording& wording) {
    for (std::size_t at = 0; at < page.columns.size(); ++at) {
        Column& column = page.columns[at];
        column.name = wording.labelOf(column.name);
        for (Row& row : page.rows) {
            if (const auto* message = std::get_if<Message>(&row[at])) {
                row[at] = message->worded(wording);
            } else if (auto* word = std::get_if<std::string>(&row[at]);
                       word != nullptr && column.type == ColumnType::Word) {
                *word = wording.labelOf(*word);
            }
        }
    }
}

/// Rests for longer the busier the book is, and not at all when it is idle. A lower priority would not do, since much
/// of an export's work is done inside the database.
void giveWayToPosting(posting::Book& book, Seq& postedUpTo) {
    using namespace std::chrono_literals;
    const Seq before = std::exchange(postedUpTo, book.withConnection(store::lastSeqNow));
    std::this_thread::sleep_for(std::min<std::chrono::microseconds>(25us * (postedUpTo.value - before.value), 20ms));
}

} // namespace

Table readReport(posting::Book& book, const Actor& actor, std::string_view name, const Filter& filter) {
    const reports::Report& report = reportFor(actor, name);
    return book.read([&](store::Snapshot& snapshot) { return reports::run(report, snapshot, filter); });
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
    if (report.summaries == reports::Summaries::Fresh) {
        catchUpSummaries(book, progress);
    }
    const bool forPeople = order.format == tables::Format::Xlsx || order.format == tables::Format::Pdf;
    const Wording wording = wordingOf(forPeople ? order : ExportOrder());
    return book.read([&](store::Snapshot& snapshot) {
        Exported exported{.end = {snapshot.head.lastSeq, snapshot.head.lastHash}};
        tables::Heading heading{.title = order.title.value_or(std::string(report.title)), .zone = snapshot.book.zone};
        if (forPeople) {
            heading.labels = {order.labels.begin(), order.labels.end()};
        }
        heading.subtitle = inWords(order.filter, wording);
        heading.provenance =
            heading.worded("end", "ends at seq %1, hash %2", exported.end.seq.value, toHex(exported.end.hash));
        const auto pageAfter = [&](std::optional<std::string> cursor) {
            Filter filter = order.filter;
            filter.after = std::move(cursor);
            filter.limit = maxPageRows;
            return reports::fetch(report, snapshot, filter);
        };
        const auto labelled = [&](std::vector<Row> rows) {
            Table table{report.columns, std::move(rows)};
            if (forPeople) {
                putInWords(table, wording);
            }
            return table;
        };
        // Read before the file is opened, so that a filter which is refused prints no header.
        reports::Fetched page = pageAfter(std::nullopt);
        const auto output = tables::Export::open(order.format, file, heading, labelled({}).columns);
        for (Seq postedUpTo = snapshot.head.lastSeq;;) {
            // The database finds the next page while this one is written.
            auto next =
                page.next ? std::async(std::launch::async, pageAfter, page.next) : std::future<reports::Fetched>();
            const Table table = labelled(page.rows());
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
