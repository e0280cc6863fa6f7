#include "core/office/ledger/summaries.h"
#include "core/reports/papers/merchant_papers.h"
#include "core/reports/report.h"
#include "core/reports/statement_lines.h"
#include "core/store/ledger/merchants.h"
#include "core/tables/export.h"
#include "core/tables/paper_file.h"
#include "server/api/answers.h"
#include "server/api/merchant_api.h"

#include <QFile>
#include <QTemporaryDir>

namespace counterfoil::api {
namespace {

constexpr std::chrono::days longestStatement(3660);

struct StatementOrder {
    Merchant merchant;
    Date from;
    Date to;
    tables::Format format;
    Language language;
};

std::string takeChoice(Parameters& query, const char* name, const std::vector<std::string_view>& choices) {
    const auto given = query.extract(name);
    const std::optional<std::string> choice(given ? given.mapped() : std::string(choices.front()));
    requireOneOf(name, choice, choices);
    return *choice;
}

StatementOrder statementOrderOf(const MerchantCall& call, store::Snapshot& snapshot) {
    allowParameters(call.request, {"from", "to", "format", "language"});
    Parameters query = call.request.query;
    const tables::Format format = tables::parseFormat(takeChoice(query, "format", {"json", "csv", "xlsx", "pdf"}));
    const Language language = parseLanguage(takeChoice(query, "language", {"en", "zh_CN"})).value();
    const Filter dates = filterFromParameters(query);
    // A statement must not vouch for a day that has not come.
    const Date to = std::min(dates.to.value_or(snapshot.today()), snapshot.today());
    const Date from = std::max(dates.from.value_or(snapshot.book.start), std::min(snapshot.book.start, to));
    if (from > to) {
        throw Failure(Code::InvalidRequest, "The parameter \"from\" is after the book's date, " + formatDate(to) + ".");
    }
    if (to - from >= longestStatement) {
        throw Failure(Code::InvalidRequest, "A statement covers at most " + std::to_string(longestStatement.count()) +
                                                " days. Ask for it in parts, with \"from\" and \"to\".");
    }
    return {store::findMerchant(snapshot.db, call.caller.merchant).value(), from, to, format, language};
}

/// People get the paper that staff would send them, and programs the rows of the staff's report.
void writeStatement(store::Snapshot& snapshot, const StatementOrder& order, const std::filesystem::path& file) {
    if (order.format == tables::Format::Xlsx || order.format == tables::Format::Pdf) {
        tables::writePaper(papers::merchantStatement(snapshot, order.merchant, order.from, order.to, order.language),
                           order.format == tables::Format::Pdf ? tables::PaperFormat::Pdf : tables::PaperFormat::Xlsx,
                           file);
        return;
    }
    const Table table = reports::run(reports::findReport("merchant-statement"), snapshot,
                                     {.from = order.from, .to = order.to, .merchant = order.merchant.code});
    const auto output = tables::Export::open(order.format, file, {.zone = snapshot.book.zone}, table.columns);
    output->write(table.rows);
    output->finish();
}

std::string statementBytes(store::Snapshot& snapshot, const StatementOrder& order) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("statement"));
    if (folder.isValid()) {
        writeStatement(snapshot, order, file.filesystemFileName());
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("A statement could not be written under " + QDir::tempPath().toStdString() + '.');
    }
    return file.readAll().toStdString();
}

std::string mediaTypeOfStatement(tables::Format format) {
    switch (format) {
    case tables::Format::Csv:
        return "text/csv; charset=utf-8";
    case tables::Format::Xlsx:
        return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    default:
        return "application/pdf";
    }
}

http::Response statementResponse(const StatementOrder& order, std::string bytes) {
    const std::string from = formatDate(order.from);
    const std::string to = formatDate(order.to);
    if (order.format == tables::Format::Json) {
        // Joined as text, since a sum can pass 64 bits.
        std::string body =
            json::serialize(json::object{{"merchant", order.merchant.code.value}, {"from", from}, {"to", to}});
        body.insert(body.size() - 1, R"(,"data":)" + bytes);
        return {.body = std::move(body)};
    }
    const std::string name = "statement-" + from + '-' + to + '.' + std::string(tables::extensionOf(order.format));
    return {.body = std::move(bytes),
            .contentType = mediaTypeOfStatement(order.format),
            .headers = {{"Content-Disposition", "attachment; filename=\"" + name + '"'}}};
}

http::Response getStatement(MerchantCall& call) {
    office::catchUpForReader(office::catchUpSummaries, call.book);
    return call.book.read([&](store::Snapshot& snapshot) {
        const StatementOrder order = statementOrderOf(call, snapshot);
        return statementResponse(order, statementBytes(snapshot, order));
    });
}

std::string showStatementLine(const reports::ExplainedVoucher& line) {
    const Voucher& voucher = line.voucher;
    json::object shown{{"seq", voucher.seq.value},
                       {"date", formatDate(voucher.date)},
                       {"voucher_no", voucher.number()},
                       {"order_no", voucher.key.name.value},
                       {"kind", voucher.kind},
                       {"currency", voucher.currency.code()},
                       {"gross", Money::checked(line.gross()).minor()},
                       {"shares", Money::checked(line.shares).minor()},
                       {"fees", Money::checked(line.fees).minor()},
                       {"net", Money::checked(line.change).minor()},
                       {"held_change", Money::checked(line.heldChange).minor()}};
    if (!line.about.value.empty()) {
        shown["ref"] = line.about.value;
    }
    if (!line.fromMerchant.value.empty()) {
        shown["from_merchant"] = line.fromMerchant.value;
    }
    if (line.heldUntil) {
        shown["held_until"] = formatInstant(*line.heldUntil);
    }
    return json::serialize(shown);
}

http::Response getStatementLines(const MerchantCall& call, store::Snapshot& snapshot) {
    const auto list = [&](const Filter& page) {
        return reports::explainedVouchersOf(snapshot.db, call.caller.merchant, page);
    };
    return listResponse(listFilter(call.request, {"from", "to"}), list, showStatementLine);
}

} // namespace

void addStatementRoutes(MerchantApi& api, Workers& workers) {
    api.slow("GET", "/v1/statement", workers, getStatement);
    api.read("/v1/statement/lines", getStatementLines);
}

} // namespace counterfoil::api
