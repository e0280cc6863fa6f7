#include "core/office/ledger/reading.h"
#include "core/office/ledger/totals.h"
#include "core/reports/report.h"
#include "server/cli/command.h"
#include "server/cli/meter.h"

#include <iostream>

namespace counterfoil::cli {
namespace {

/// Each is named after the filter's parameter, with dashes.
const std::vector<Option> filterOptions{
    {"--from", "DATE", "The first day, inclusive"},
    {"--to", "DATE", "The last day, inclusive"},
    {"--merchant", "CODE", "Only this merchant's"},
    {"--account", "NAME", "Only this account: the merchant's or, without --merchant, the platform's"},
    {"--search", "TEXT", "A number to look for, such as a trade number; for import-errors, the import's id"},
    {"--text", "WORDS", "Words to find in memos, metadata values and any part of a number"},
    {"--min-amount", "N", "At least this, in minor units of --currency"},
    {"--max-amount", "N", "At most this, in minor units of --currency"},
    {"--currency", "CODE", "Only this currency [all; with an amount, the book's]"},
    {"--paid-from", "DATE", "Only orders that were paid on this day or later"},
    {"--paid-to", "DATE", "Only orders that were paid on this day or earlier"},
    {"--sku", "SKU", "Only this item"},
    {"--order-no", "NUMBER", "Only this order number"},
    {"--kind", "KIND", "Only vouchers of this kind"},
    {"--state", "STATE", "Only this state or outcome, such as conflict"},
    {"--channel", "NAME", "Only this payment channel"},
    {"--view", "VIEW", "For trial-balance: grouped, with subtotals, or merchants, for their accounts alone"},
    {"--empty-rows", "show|hide", "For trial-balance: accounts with no figure [hidden in a view, xlsx and PDF]"},
    {"--large", "AMOUNT", "For notable-vouchers: what is large, in minor units [10 times the average]"},
    {"--seed", "TEXT", "For audit-sample: any words or digits; the same seed draws the same sample"},
    {"--sample-size", "N", "For audit-sample: how many vouchers [25]"},
};

Filter filterOf(const Invocation& call) {
    Parameters parameters;
    for (const Option& option : filterOptions) {
        if (auto value = call.text(option.name)) {
            std::string name = option.name.substr(2);
            std::ranges::replace(name, '-', '_');
            parameters[name] = std::move(*value);
        }
    }
    return filterFromParameters(parameters);
}

/// Under --json, whatever goes to standard output is JSON: the rows, or with --out what was written.
tables::Format formatOf(const Invocation& call, bool toStandardOutput) {
    const bool asJson = toStandardOutput && call.flag("--json");
    const tables::Format format = tables::parseFormat(call.text("--format").value_or(asJson ? "json" : "csv"));
    if (asJson && format != tables::Format::Json && format != tables::Format::Jsonl) {
        throw Failure(Code::InvalidRequest, "--json prints JSON, so another --format needs a file, named with --out.");
    }
    return format;
}

int runTotals(Invocation& call) {
    const ListTotals totals =
        office::totalReport(call.book(), call.actor(), call.text("NAME").value(), filterOf(call), Meter().progress());
    json::array shown;
    std::string text = "Rows: " + std::to_string(totals.rows());
    for (const auto& [currency, figures] : totals.byCurrency()) {
        if (!currency) {
            continue;
        }
        json::object sums;
        text.append("\n").append(currency->code());
        for (std::size_t at = 0; at < figures.sums.size(); ++at) {
            const std::string& name = totals.summed()[at].name;
            sums[name] = formatDecimal(figures.sums[at], 0);
            text.append("  ").append(name).append(" ").append(formatDecimal(figures.sums[at], currency->decimals()));
        }
        shown.push_back(json::object{{"currency", currency->code()}, {"rows", figures.rows}, {"sums", sums}});
    }
    call.print({{"rows", totals.rows()}, {"currencies", shown}}, text);
    return 0;
}

int runReport(Invocation& call) {
    const std::string file = call.text("--out").value_or("-");
    const office::ExportOrder order{.report = std::string(reports::findReport(call.text("NAME").value()).name),
                                    .filter = filterOf(call),
                                    .format = formatOf(call, file == "-"),
                                    .language = call.parsed("--language", "en or zh_CN", parseLanguage)};
    if (order.format == tables::Format::Xlsx || order.format == tables::Format::Pdf) {
        call.outputFile();
    }

    const office::Exported exported = office::exportReport(call.book(), call.actor(), order, file, Meter().progress());
    const auto& [rows, end] = exported;
    const std::string summary = std::to_string(rows) + (rows == 1 ? " row" : " rows") + "; the book ends at seq " +
                                std::to_string(end.seq.value) + ", hash " + toHex(end.hash);
    if (file == "-") {
        std::cerr << summary << '\n';
    } else {
        json::object result = office::toJson(exported);
        result["report"] = order.report;
        call.print(result, "Wrote " + file + ": " + summary);
    }
    return 0;
}

} // namespace

void addReportCommand(Commands& commands) {
    std::string names;
    for (const reports::Report* report : reports::allReports()) {
        names += (names.empty() ? "" : ", ") + std::string(report->name);
    }
    std::vector<Option> options{
        {"NAME", "", names, Option::Use::Required},
        {"--format", "FORMAT", "csv, xlsx, pdf, json, jsonl or, for the journal, hledger [csv]"},
        {"--out", "FILE", "Where to write it [standard output]"},
        {"--language", "LANGUAGE",
         "en or zh_CN: headings, words and titles for people, in xlsx and pdf [their codes]"}};
    options.insert(options.end(), filterOptions.begin(), filterOptions.end());
    commands.push_back({"report", "Export a report from one consistent state of the book", options, runReport});
    std::vector<Option> ofTotals{options.front()};
    ofTotals.insert(ofTotals.end(), filterOptions.begin(), filterOptions.end());
    commands.push_back(
        {"totals", "Count a report's rows, and add up its amounts in each currency", ofTotals, runTotals});
}

} // namespace counterfoil::cli
