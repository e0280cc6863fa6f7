#include "core/office/ledger/imports.h"
#include "core/office/proposals/types.h"
#include "core/reports/report.h"
#include "core/store/staff/imports.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

WideSum forecastSum(const json::value& sum) {
    return sum.is_string() ? parseWideSum(stringOf(sum)) : sum.as_int64();
}

Table forecastTotals(const json::object& forecast) {
    namespace column = reports::column;
    Table table{{column::text("what"), column::integer("rows"), column::amount("amount")}};
    for (const auto& [fate, label] : {std::pair("posted", Message::of("To be posted")),
                                      {"replayed", Message::of("There already")},
                                      {"refused", Message::of("To be refused")},
                                      {"untried", Message::of("Read, but not tried")}}) {
        Cell rows = forecast.at(fate).as_int64();
        if (forecast.at(fate) == 0) {
            continue;
        }
        for (const json::value& total : forecast.at("totals").as_array()) {
            if (const WideSum sum = forecastSum(total.at(fate)); sum != 0) {
                table.rows.push_back(
                    {label, std::exchange(rows, {}), Amount(sum, Currency::stored(stringOf(total.at("currency"))))});
            }
        }
        if (rows != Cell()) {
            table.rows.push_back({label, rows, {}});
        }
    }
    return table;
}

Table forecastRows(const json::object& forecast) {
    namespace column = reports::column;
    Table table{{column::serial("line"), column::toned("outcome"), column::merchant("merchant"),
                 column::voucherKey("order_no"), column::id("date"), column::account("debit_account"),
                 column::account("credit_account"), column::amount("amount"), column::text("memo")}};
    for (const json::value& one : forecast.at("first_rows").as_array()) {
        const json::object& row = one.as_object();
        const auto text = [&](const char* name) { return row.contains(name) ? Cell(stringOf(row.at(name))) : Cell(); };
        const Cell amount =
            row.contains("amount")
                ? Cell(Amount(Money(row.at("amount").as_int64()), Currency::stored(stringOf(row.at("currency")))))
                : Cell();
        table.rows.push_back({row.at("line").as_int64(), "to_be_" + stringOf(row.at("outcome")), text("merchant"),
                              text("order_no"), text("date"), text("debit_account"), text("credit_account"), amount,
                              text("memo")});
    }
    return table;
}

std::vector<TitledTable> tablesOfImport(posting::Book& book, const Actor& reader, const json::object& terms) {
    const Import import = readImport(book, reader, idAmong<JobId>(terms, "id"));
    const Message title = Message::of("What the file would do");
    if (!import.forecast) {
        return {{title, {{reports::column::text("what")}, {{Message::of("The file is still being checked.")}}}}};
    }
    return {{title, forecastTotals(*import.forecast)}, {Message::of("Its first rows"), forecastRows(*import.forecast)}};
}

Plan planImport(const Planning& planning) {
    const Import import = store::requireImport(planning.db, std::nullopt, planning.id<JobId>("id"));
    return {.subject = subjectOf(proposed::import, import.job.id),
            .about = Message::verbatim(import.order.fileName),
            .merchant = import.order.merchant.value_or(MerchantCode()),
            .act = [id = import.job.id](const Deed& deed) {
                approveImport(deed, id);
                return Done{{{"id", id.value}}};
            }};
}

} // namespace

extern const ProposalType importProposal{
    .name = proposed::import,
    .maker = Permission::Prepare,
    .plan = planImport,
    .tables = tablesOfImport,
    .dropped = [](const Deed& deed, const json::object& terms) { cancelImport(deed, idAmong<JobId>(terms, "id")); }};

} // namespace counterfoil::office
