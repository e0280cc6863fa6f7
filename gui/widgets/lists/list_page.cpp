#include "gui/widgets/lists/list_page.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"
#include "gui/widgets/lists/exporting.h"
#include "gui/widgets/lists/search_progress.h"
#include "gui/widgets/look/flow_layout.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QMenu>

#include <algorithm>

namespace counterfoil::gui {
namespace {

/// Empty if the action can be done. `rows` are the `count` that are selected, or none if those are too many.
QString obstacleTo(const ListAction& action, const std::vector<Record>& rows, int count) {
    if (count > 1 && !action.onRows) {
        return Tr::tr("This is done one row at a time.");
    }
    if (rows.empty()) {
        return Tr::tr("Select at most %1 rows.").arg(ListPage::mostRowsActedOn);
    }
    if (action.applies && !std::ranges::all_of(rows, action.applies)) {
        return Tr::tr("This does not apply to every selected row.");
    }
    const auto likeTheFirst = [&](const Record& row) {
        return row.cell(action.alikeIn) == rows.front().cell(action.alikeIn);
    };
    return std::ranges::all_of(rows, likeTheFirst)
               ? QString()
               : Tr::tr("The selected rows differ in: %1").arg(titleOf(action.alikeIn));
}

} // namespace

std::function<bool(const Record&)> inState(std::vector<std::string> states) {
    return [states = std::move(states)](const Record& row) {
        return std::ranges::find(states, row.key("state")) != states.end();
    };
}

ListPage::ListPage(Desk& desk, ListSpec spec)
    : desk_(desk), spec_(std::move(spec)), sort_(spec_.newestBy), descending_(!sort_.empty()),
      bar_(new FilterBar(desk, spec_.criteria)),
      table_(new TableView(desk, qtext(spec_.report + spec_.variant), spec_.columns)),
      totals_(new TotalsLine(desk, table_->rows())), otherReach_(makeLink({}, [this] {
          reach_ = searchesText() ? Reach::Numbers : Reach::Text;
          refresh();
      })) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(bar_);
    layout->addWidget(banner_);
    layout->addWidget(otherReach_, 0, Qt::AlignLeft);
    layout->addWidget(new SearchProgress(table_->rows()));
    layout->addWidget(table_, 1);
    layout->addWidget(totals_);
    layout->addLayout(makeFooter());
    otherReach_->hide();
    // A search also finds the longer numbers that start with the one that was asked for.
    table_->startAt = spec_.startAt ? spec_.startAt : [this](const Record& row) {
        return filter_.contains("search") && row.key(spec_.searched) == filter_.at("search");
    };
    // Over the table and not its viewport, whose children scroll.
    (new QVBoxLayout(table_))->addWidget(makeNotice(), 0, Qt::AlignCenter);
    table_->setAccessibleName(wordFor(spec_.report));
    bar_->setHidden(spec_.criteria.empty());
    setFocusProxy(table_);

    connect(bar_, &FilterBar::changed, this, &ListPage::applyFilter);
    connect(bar_, &FilterBar::confirmed, this, [this] {
        if (insistOnFilter()) {
            table_->setFocus();
        }
    });
    connect(&table_->rows(), &TableModel::stateChanged, this, &ListPage::showState);
    connect(&table_->rows(), &TableModel::stateChanged, this, &ListPage::showSelection);
    connect(&table_->rows(), &TableModel::dataChanged, this, &ListPage::showSelection);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ListPage::showSelection);
    showSelection();
    connect(table_, &TableView::sortRequested, this, &ListPage::sortBy);
    connect(table_, &TableView::menuOpening, this, [this](QMenu* menu) { menu->addActions(menuActions_); });
    connect(totals_, &TotalsLine::counted, this, &ListPage::showCount);
    if (spec_.busy) {
        auto* timer = new QTimer(this);
        connect(timer, &QTimer::timeout, this, &ListPage::refreshIfBusy);
        timer->start(std::chrono::seconds(1));
    }
    if (spec_.open) {
        connect(table_, &TableView::opened, this, spec_.open);
    }
    if (spec_.dress) {
        spec_.dress(*this);
    }
}

QWidget* ListPage::makeNotice() {
    auto* box = new QWidget;
    auto* layout = new QVBoxLayout(box);
    notice_->wrapped()->setAlignment(Qt::AlignCenter);
    notice_->setObjectName("notice");
    notice_->setFixedWidth(56 * fontMetrics().horizontalAdvance('0'));
    remedy_ = makeButton({}, [this] { failed_ ? refresh() : open({}); });
    remedy_->setObjectName("remedy");
    elsewhere_ = makeLink(spec_.searchElsewhere.link, [this] {
        desk_.go({spec_.searchElsewhere.page, {{spec_.searchElsewhere.criterion, filter_.at("search")}}});
    });
    layout->addWidget(notice_);
    layout->addWidget(elsewhere_, 0, Qt::AlignCenter);
    layout->addWidget(remedy_, 0, Qt::AlignCenter);
    return box;
}

QLayout* ListPage::makeFooter() {
    auto* footer = new QHBoxLayout;
    auto* buttons = new FlowLayout;
    footer->addLayout(buttons, 1);
    bool seenOnList = false;
    for (const ListAction& action : spec_.actions) {
        const bool first = action.onList && action.keys.isEmpty() && !std::exchange(seenOnList, true);
        addAction(action, first, *buttons);
    }
    footer->addWidget(selection_);
    footer->addWidget(count_);
    addAction({.text = Tr::tr("Export…"), .onList = [this] { exportAsFiltered(); }, .keys = Qt::CTRL | Qt::Key_E},
              false, *footer);
    return footer;
}

void ListPage::addAction(const ListAction& action, bool isFirstOnList, QLayout& buttons) {
    if (!desk_.session().may(action.need)) {
        return;
    }
    auto* entry = new QAction(action.text, this);
    entry->setShortcut(isFirstOnList ? QKeySequence(QKeySequence::New) : action.keys);
    entry->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    QWidget::addAction(entry);
    menuActions_ << entry;

    QPushButton* button = makeButton(action.text, [entry] { entry->trigger(); });
    button->setProperty("primary", isFirstOnList);
    button->setToolTip(entry->shortcut().toString(QKeySequence::NativeText));
    buttons.addWidget(button);
    if (action.onList) {
        connect(entry, &QAction::triggered, this, action.onList);
        return;
    }
    connect(entry, &QAction::triggered, this, [this, action] { act(action); });
    rowActions_.push_back({action, entry, button});
}

void ListPage::act(const ListAction& action) {
    const std::vector<Record> rows = table_->selectedRecords(mostRowsActedOn);
    if (rows.empty() || (rows.size() > 1 && !action.onRows)) {
        return;
    }
    if (!spec_.newestBy.empty() && action.applies) {
        table_->beginTurn(action.applies);
    }
    rows.size() == 1 ? action.onRow(rows.front()) : action.onRows(rows);
    if (const auto* form = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
        connect(form, &QDialog::accepted, table_, &TableView::endTurn);
    }
}

/// An action is for every selected row or for none.
void ListPage::showSelection() {
    const int count = table_->selectedCount();
    const std::vector<Record> rows = table_->selectedRecords(mostRowsActedOn);
    selection_->setText(count > 1 ? Tr::tr("Selected: %1").arg(showNumber(count)) : QString());
    for (const auto& [action, entry, button] : rowActions_) {
        const QString obstacle = obstacleTo(action, rows, count);
        entry->setEnabled(obstacle.isEmpty());
        button->setEnabled(entry->isEnabled());
        button->setToolTip(count <= 1 || entry->isEnabled() ? entry->shortcut().toString(QKeySequence::NativeText)
                                                            : obstacle);
    }
}

bool ListPage::insistOnFilter() {
    try {
        readFilter();
        return true;
    } catch (const BadInput& bad) {
        banner_->say(Tr::tr("A filter cannot be read. Correct it before you rely on this list or export it.") + '\n' +
                         bad.what(),
                     Tone::Bad);
        return false;
    }
}

/// The filter is read first, or one that was typed a moment ago would be left out of the file.
void ListPage::exportAsFiltered() {
    if (insistOnFilter()) {
        exportList(desk_, spec_.report, query(), spec_.moreFormats);
    }
}

bool ListPage::hasCriterion(const std::string& name) const {
    return std::ranges::find(spec_.criteria, name, &Criterion::name) != spec_.criteria.end();
}

void ListPage::open(const Parameters& filter) {
    bar_->setFilter(filter);
    filter_ = bar_->filter();
    reach_ = Reach::NumbersFirst;
    table_->forgetSelection();
    emit filterChanged();
    refresh();
}

void ListPage::openWithin(Parameters scope) {
    table_->forgetSelection();
    scope_ = std::move(scope);
    refresh();
}

void ListPage::readFilter() {
    if (std::exchange(filter_, bar_->filter()) != filter_) {
        reach_ = Reach::NumbersFirst;
        table_->forgetSelection();
        emit filterChanged();
    }
}

void ListPage::applyFilter() {
    try {
        readFilter();
        refresh();
    } catch (const BadInput& bad) {
        // A date or amount is unreadable for as long as it is half typed.
        count_->setText(bad.what());
    }
}

Parameters ListPage::query() const {
    Parameters query = scope_;
    query.insert(spec_.fixed.begin(), spec_.fixed.end());
    query.insert(filter_.begin(), filter_.end());
    query.insert(spec_.defaults.begin(), spec_.defaults.end());
    if (const auto search = searchesText() ? query.extract("search") : Parameters::node_type()) {
        query["text"] = search.mapped();
    }
    if (sort_ != spec_.newestBy) {
        query["sort"] = sort_;
    }
    if (descending_) {
        query["descending"] = "true";
    }
    return query;
}

void ListPage::refresh() {
    table_->rows().markSort(sort_, descending_);
    if (lacksCriterion()) {
        table_->rows().setTable({});
    } else {
        table_->rows().load(spec_.report, query());
    }
}

bool ListPage::lacksCriterion() const {
    return !spec_.needed.empty() && !filter_.contains(spec_.needed);
}

void ListPage::refreshIfBusy() {
    const TableModel& rows = table_->rows();
    for (int row = 0; isVisible() && !rows.loading() && row < std::min(rows.rowCount(), TableModel::pageRows); ++row) {
        if (const auto record = rows.record(row); record && spec_.busy(*record)) {
            refresh();
        }
    }
}

void ListPage::sortBy(const std::string& column) {
    descending_ = column != sort_ || !descending_;
    sort_ = column;
    table_->forgetSelection();
    refresh();
}

std::optional<std::vector<Record>> ListPage::closestFound() const {
    const TableModel& rows = table_->rows();
    const bool allOnShow = rows.complete() && rows.rowCount() <= TableModel::pageRows;
    // Only in the search's own order are the closest rows sure to be on the first page.
    if (!filter_.contains("search") || searchesText() || rows.outdated() || rows.trouble() ||
        (!allOnShow && (sort_ != spec_.newestBy || rows.rowCount() == 0))) {
        return std::nullopt;
    }
    std::vector<Record> found;
    for (int row = 0; row < std::min(rows.rowCount(), TableModel::pageRows); ++row) {
        found.push_back(rows.record(row).value_or(Record({}, {})));
    }
    return found;
}

bool ListPage::foundNoNumber() const {
    const auto found = spec_.searchesText && reach_ == Reach::NumbersFirst ? closestFound() : std::nullopt;
    return found && (found->empty() || (spec_.byChance && spec_.byChance(*found, filter_.at("search"))));
}

QString ListPage::cautionOnSearch() const {
    if (reach_ == Reach::TextInstead && !table_->rows().outdated() && table_->rows().rowCount() > 0) {
        return Tr::tr(
            "Nothing has exactly this number. These have what you typed in a memo, in metadata or within a number.");
    }
    const auto found = spec_.caution ? closestFound() : std::nullopt;
    return found && !found->empty() ? spec_.caution(*found, filter_.at("search")) : QString();
}

void ListPage::showReach() {
    otherReach_->setVisible(spec_.searchesText && filter_.contains("search"));
    otherReach_->setText(searchesText() ? Tr::tr("Search by number only")
                                        : Tr::tr("Search memos, metadata and parts of numbers too"));
}

void ListPage::showCount() {
    const TableModel& rows = table_->rows();
    const auto all = rows.complete() ? rows.rowCount() : totals_->count();
    count_->setText(rows.loading() ? Tr::tr("Loading…")
                    : all          ? Tr::tr("Rows: %1").arg(showNumber(*all))
                                   : Tr::tr("Rows: %1, more as you scroll").arg(showNumber(rows.rowCount())));
}

void ListPage::showState() {
    if (foundNoNumber()) {
        reach_ = Reach::TextInstead;
        table_->forgetSelection();
        refresh();
        return;
    }
    showReach();
    showCount();
    const TableModel& rows = table_->rows();
    // A name that the server does not know, such as a merchant's that is half typed, is no failure.
    const auto trouble =
        rows.trouble() && rows.trouble()->status == 404 && !filter_.empty() ? std::nullopt : rows.trouble();
    failed_ = trouble.has_value();
    const int count = rows.rowCount();
    // The window has a banner of its own for a lost connection.
    const bool stale = trouble && count > 0 && trouble->code != fault::disconnected;
    if (stale) {
        banner_->say(explain(*trouble) + ' ' + Tr::tr("Press F5 to try again."), Tone::Bad);
    } else {
        banner_->say(cautionOnSearch(), Tone::Warning);
    }

    const bool narrowed = !filter_.empty() && !lacksCriterion();
    notice_->parentWidget()->setVisible(count == 0);
    notice_->setText(trouble          ? explain(*trouble)
                     : rows.loading() ? Tr::tr("Loading…")
                     : rows.stopped() ? Tr::tr("Nothing was found before the search was stopped.")
                     : !narrowed      ? spec_.whenEmpty
                                      : Tr::tr("Nothing matches. Check the spelling, or widen the filters."));
    elsewhere_->setVisible(!trouble && !rows.loading() && filter_.contains("search") && !elsewhere_->text().isEmpty());
    remedy_->setText(trouble ? Tr::tr("Try again") : Tr::tr("Clear filters"));
    remedy_->setVisible(trouble || (!rows.loading() && narrowed));
}

} // namespace counterfoil::gui
