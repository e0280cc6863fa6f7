#include "gui/screens/effects.h"

#include "gui/screens/attachments.h"
#include "gui/screens/common.h"

#include <algorithm>

namespace counterfoil::gui {

QWidget* effectsOf(Desk& desk, const QJsonValue& voucher, const QJsonArray& entries) {
    using enum ColumnType;
    const std::string merchant = textAt(voucher, "/merchant");
    const auto owned = [&merchant](const QJsonArray& lines) {
        QJsonArray withOwners;
        for (const auto& line : lines) {
            QJsonObject members = line.toObject();
            members["merchant"] = memberAt(line, "/platform") == true ? QString("") : qtext(merchant);
            withOwners.append(members);
        }
        return withOwners;
    };
    auto* stack = new QWidget;
    auto* layout = new QVBoxLayout(stack);
    layout->setContentsMargins({});
    const auto add = [&](const char* name, const QJsonArray& rows, const std::vector<JsonColumn>& columns) {
        if (rows.empty()) {
            return;
        }
        TableView* view = tableView(desk, name, tableOf(rows, columns, currencyIn(voucher, desk.session().currency)));
        layout->addWidget(view);
        view->fitHeight();
        QObject::connect(view, &TableView::opened, view, [&desk, merchant](const Record& row) {
            Place place{row.has("sku") ? "stock" : "accounts", criteriaOf(row, {"account", "sku"})};
            place.filter["merchant"] = row.cell("merchant") == Cell() ? merchant : row.key("merchant");
            desk.go(place);
        });
    };
    if (QWidget* attachments = attachmentsOf(desk, voucher)) {
        layout->addWidget(attachments);
    }
    QVariantList debitsFirst = entries.toVariantList();
    std::stable_partition(debitsFirst.begin(), debitsFirst.end(),
                          [](const QVariant& line) { return line.toMap().value("debit").toLongLong() > 0; });
    add("entries", owned(QJsonArray::fromVariantList(debitsFirst)),
        {{"summary", Text},
         {"account", Id, Shown::Account},
         {"debit", Amount, Shown::Debit},
         {"credit", Amount, Shown::Credit},
         {"balance_after", Amount, Shown::Balance},
         {"merchant", Id, Shown::Merchant}});
    add("holds", owned(listAt(voucher, "/holds")),
        {{"merchant", Id, Shown::Merchant},
         {"account", Id, Shown::Account},
         {"held_change", Amount, Shown::Plain, "/change"},
         {"held_after", Amount}});
    add("moves", listAt(voucher, "/moves"),
        {{"sku"},
         {"on_hand_change", Integer, Shown::Change},
         {"reserved_change", Integer, Shown::Change},
         {"on_hand_after", Integer},
         {"version_before", Integer, Shown::Serial},
         {"version_after", Integer, Shown::Serial}});
    if (layout->count() == 0) {
        layout->addWidget(new Label(Tr::tr("This voucher moves no money and no stock."), Tone::Muted));
    }
    layout->addStretch();
    return scrolling(stack);
}

} // namespace counterfoil::gui
