#include "server/cli/import_text.h"

#include "core/values/money.h"
#include "core/values/problem.h"

#include <map>

namespace counterfoil::cli {
namespace {

std::string figureIn(const json::value& object, std::string_view member) {
    const json::value& figure = object.at(member);
    return figure.is_string() ? stringOf(figure) : json::serialize(figure);
}

std::string moneyIn(const json::value& object, std::string_view member) {
    const Currency currency = Currency::stored(stringOf(object.at("currency")));
    return formatDecimal(parseWideSum(figureIn(object, member)), currency.decimals()) + ' ' +
           std::string(currency.code());
}

std::string describeRow(const json::object& row) {
    std::string text = "  line " + figureIn(row, "line") + ':';
    for (const char* member : {"outcome", "order_no", "date", "debit_account", "credit_account", "amount", "sku",
                               "counted", "on_hand_change"}) {
        if (!row.contains(member) || row.at(member) == "") {
            continue;
        }
        static const std::map<std::string_view, std::string> leads{{"debit_account", "from "},
                                                                   {"credit_account", "to "},
                                                                   {"counted", "counted "},
                                                                   {"on_hand_change", "changed by "}};
        text += ' ' + (leads.contains(member) ? leads.at(member) : "") +
                (member == std::string_view("amount") ? moneyIn(row, member) : figureIn(row, member));
    }
    return text;
}

std::string describeForecast(const json::object& forecast) {
    std::string text;
    for (const auto& [fate, caption] :
         {std::pair{"posted", "would be posted"},
          {"replayed", "were posted before"},
          {"skipped", "are zero or totals"},
          {"refused", "would be refused"},
          {"untried", "can be read, but are too far down to be tried against the book"}}) {
        if (forecast.at(fate) == 0 && fate == std::string_view("untried")) {
            continue;
        }
        text += "\n  " + figureIn(forecast, fate) + ' ' + caption;
        for (const json::value& total : forecast.at("totals").as_array()) {
            if (total.as_object().contains(fate) && total.at(fate) != 0) {
                text += ", " + moneyIn(total, fate);
            }
        }
    }
    if (forecast.at("stock_in") != 0 || forecast.at("stock_out") != 0) {
        text += "\nStock would rise by " + figureIn(forecast, "stock_in") + " and fall by " +
                figureIn(forecast, "stock_out") + '.';
    }
    if (forecast.contains("from")) {
        text +=
            "\nThe new vouchers would be dated " + figureIn(forecast, "from") + " to " + figureIn(forecast, "to") + '.';
    }
    const json::array& rows = forecast.at("first_rows").as_array();
    text += rows.empty() ? "" : "\nThe first rows would be:";
    for (const json::value& row : rows) {
        text += '\n' + describeRow(row.as_object());
    }
    return text;
}

} // namespace

std::string describeImport(const Import& import, const std::vector<BadRow>& badRows) {
    const auto& [job, order, counts, ignoredColumns, approvedBy, forecast] = import;
    const std::string rows = std::to_string(job.progress.total) + " rows";
    const std::string start = order.dryRun
                                  ? "Dry run: nothing was posted."
                                  : "Import " + std::to_string(job.id.value) + " is " + std::string(wordOf(job.state));
    std::string text;
    if (forecast && (order.dryRun || job.state == JobState::Held)) {
        text = start + (order.dryRun ? " Of " : ". Of ") + rows + ':' + describeForecast(*forecast);
    } else if (order.dryRun) {
        text = start;
    } else {
        text = start + ": " + std::to_string(counts.posted) + " posted, " + std::to_string(counts.replayed) +
               " posted before, " + std::to_string(counts.skipped) + " zero or totals and " +
               std::to_string(counts.refused) + " refused, of " + rows + '.';
    }
    if (job.error) {
        text += '\n' + job.error->english();
    }
    for (const std::string& column : ignoredColumns) {
        text += "\nThe column " + quote(column) + " is not one that is imported.";
    }
    for (const BadRow& row : badRows) {
        text += "\nLine " + std::to_string(row.line) + ": " + row.detail.english();
    }
    return text;
}

} // namespace counterfoil::cli
