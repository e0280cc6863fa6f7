#include "gui/screens/import_forecast.h"

namespace counterfoil::gui {

Facts::List factsOfForecast(const QJsonValue& forecast) {
    const auto rowsAndTotals = [&](const std::string& fate) {
        QStringList parts{showNumber(sumAt(forecast, '/' + fate))};
        for (const auto& total : listAt(forecast, "/totals")) {
            if (const WideSum sum = sumAt(total, '/' + fate); sum != 0) {
                parts << showMoney({sum, Currency::stored(textAt(total, "/currency"))});
            }
        }
        return parts.join("  ·  ");
    };
    const auto unlessZero = [&](const std::string& member) {
        return sumAt(forecast, '/' + member) == 0 ? QString() : rowsAndTotals(member);
    };
    const QString from = qtextAt(forecast, "/from");
    const QString to = qtextAt(forecast, "/to");
    return {{Tr::tr("Rows to be posted"), rowsAndTotals("posted")},
            {Tr::tr("Rows there already"), unlessZero("replayed")},
            {Tr::tr("Rows to be refused"), rowsAndTotals("refused")},
            {Tr::tr("Rows of zeros or totals"), unlessZero("skipped")},
            {Tr::tr("Further rows, read but not tried"), unlessZero("untried")},
            {Tr::tr("Stock coming in"), unlessZero("stock_in")},
            {Tr::tr("Stock going out"), unlessZero("stock_out")},
            {titleOf("date"), from == to ? from : from + " – " + to}};
}

TableView* firstRowsOfForecast(Desk& desk, const QJsonValue& forecast) {
    using enum ColumnType;
    QJsonArray rows;
    for (const auto& row : listAt(forecast, "/first_rows")) {
        // Nothing has happened to them yet.
        QJsonObject members = row.toObject();
        members["outcome"] = "to_be_" + qtextAt(row, "/outcome");
        rows.append(members);
    }
    return tableView(desk, "first-rows",
                     tableOf(rows,
                             {{"line", Integer},
                              {"outcome", Word, Shown::Toned},
                              {"merchant", Id, Shown::Merchant},
                              {"order_no", Id, Shown::VoucherKey},
                              {"date", Date},
                              {"debit_account", Id, Shown::Account},
                              {"credit_account", Id, Shown::Account},
                              {"amount", Amount},
                              {"sku"},
                              {"counted", Integer},
                              {"on_hand_change", Integer, Shown::Change},
                              {"on_hand_after", Integer},
                              {"kind", Word},
                              {"memo", Text}},
                             desk.session().currency));
}

} // namespace counterfoil::gui
