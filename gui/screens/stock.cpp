#include "gui/screens/common.h"
#include "gui/screens/pages.h"
#include "gui/widgets/forms/batch_form.h"

#include <QHeaderView>

namespace counterfoil::gui {
namespace {

constexpr std::array stockFigures{"on_hand", "reserved", "available", "version"};

/// The item as the user saw it, with what it has become beside each figure that moved.
Facts::List stockFacts(const Record& seen, const QJsonValue& now, const Session& session) {
    Facts::List facts = factsOf(seen, {"merchant", "sku", "name"}, session);
    for (const std::string figure : stockFigures) {
        const std::int64_t before = seen.integer(figure);
        const std::int64_t after = now.isNull() ? before : numberAt(now, '/' + figure);
        facts.emplace_back(titleOf(figure), showNumber(before) + (after == before ? "" : "  →  " + showNumber(after)));
    }
    return facts;
}

std::string pathOfAdjustment(const Record& item) {
    return pathOf({"merchants", item.key("merchant"), "items", item.key("sku"), "adjust"});
}

std::vector<Field> adjustmentFields() {
    return {field("change", numberInput(0)->hinting(Tr::tr("5 adds five, -5 takes five away"))),
            {"memo", titleOf("reason"), textInput()}};
}

void openAdjustments(Desk& desk, const std::vector<Record>& items) {
    const auto call = [](const Record& item, QJsonObject values) {
        return postTo(pathOfAdjustment(item), {{"if_version", qint64{item.integer("version")}}})(std::move(values));
    };
    BatchForm::open(desk, {Tr::tr("Adjust stock"),
                           Tr::tr("It is posted only if the item is still at the version shown here."),
                           items,
                           {"merchant", "sku", "name", "on_hand", "version"},
                           adjustmentFields(),
                           call});
}

void openAdjustment(Desk& desk, const Record& item) {
    // The version that the user has seen. It moves on only when the form has shown them what happened.
    const auto version = std::make_shared<qint64>(item.integer("version"));
    const std::string path = pathOfAdjustment(item);

    const auto showWhatMoved = [&desk, item, version](Form& form, const Trouble& trouble) {
        using enum ColumnType;
        if (trouble.code != "version_conflict") {
            return false;
        }
        const QJsonValue facts = trouble.facts;
        *version = numberAt(facts, "/item/version");
        form.setFacts(stockFacts(item, memberAt(facts, "/item"), desk.session()));
        delete form.findChild<TableView*>();
        TableView* moves = tableView(desk, "moved",
                                     tableOf(listAt(facts, "/moves"),
                                             {{"order_no", ColumnType::Id, Shown::VoucherKey},
                                              {"kind", Word},
                                              {"on_hand_change", Integer, Shown::Change},
                                              {"reserved_change", Integer, Shown::Change}},
                                             {}));
        form.add(moves);
        moves->fitHeight();
        moves->setMinimumWidth(std::min(moves->horizontalHeader()->length() + 2 * moves->frameWidth(),
                                        60 * moves->fontMetrics().horizontalAdvance('0')));
        form.banner().say(
            Tr::tr("The stock moved while you were typing, so nothing was posted. What you typed is kept: "
                   "check it against the new figures, then adjust again."),
            Tone::Warning);
        form.holdBack();
        return true;
    };
    Form::open(desk,
               {.title = Tr::tr("Adjust stock"),
                .intro = Tr::tr("It is posted only if the item is still at the version shown here."),
                .facts = stockFacts(item, {}, desk.session()),
                .fields = adjustmentFields(),
                .submit = Tr::tr("Adjust stock"),
                .call = [path, version](
                            QJsonObject values) { return postTo(path, {{"if_version", *version}})(std::move(values)); },
                .done = reporting(desk, Tr::tr("The stock is adjusted.")),
                .refused = showWhatMoved});
}

} // namespace

Page* stockPage(Desk& desk) {
    const auto adjust = [&desk](const Record& item) { openAdjustment(desk, item); };
    ListSpec items{.report = "stock",
                   .criteria = {by::search(Tr::tr("SKU starts with")), by::merchant()},
                   .columns = {"merchant", "sku", "name", "on_hand", "reserved", "available", "version"},
                   .whenEmpty = Tr::tr("There are no items yet. Merchants add them through the API or an import."),
                   .actions = {{.text = Tr::tr("Adjust stock") + "…",
                                .need = Need::Prepare,
                                .onRow = adjust,
                                .keys = Qt::Key_F2,
                                .onRows = std::bind_front(openAdjustments, std::ref(desk))}}};
    ListSpec movements{.report = "stock-movements",
                       .columns = {"date", "order_no", "kind", "on_hand_change", "reserved_change", "on_hand_after",
                                   "version_before", "version_after", "memo"},
                       .newestBy = "seq",
                       .whenEmpty = Tr::tr("This item has not moved yet."),
                       .open = openVoucher(desk)};
    ListSpec lost{
        .report = "attempts",
        .variant = "-of-item",
        .columns = {"last_at", "order_no", "kind", "code", "count", "caller", "detail"},
        .newestBy = "id",
        .whenEmpty = Tr::tr("No request for this item has lost on version or quantity."),
        .open = [&desk](const Record& row) { desk.go({"attempts", criteriaOf(row, {"merchant", "order_no"})}); }};
    return new ListWithDetail(
        desk, std::move(items),
        new ListsDetail(desk, {"merchant", "sku"},
                        {{Tr::tr("Movements"), movements}, {Tr::tr("Lost on version or quantity"), lost}}));
}

} // namespace counterfoil::gui
