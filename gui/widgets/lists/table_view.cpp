#include "gui/widgets/lists/table_view.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"
#include "gui/widgets/look/keys.h"
#include "gui/widgets/look/labels.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSettings>
#include <QStyledItemDelegate>
#include <QToolTip>

#include <algorithm>

namespace counterfoil::gui {
namespace {

/// Gives cells room at both sides, and never cuts a number short: half an amount would read as a smaller one.
class CellPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    /// The edge of the list would cut a number short too, so its cell is only the part that is in view.
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem inView = option;
        if ((index.data(Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0) {
            const int viewWidth = qobject_cast<const QAbstractItemView*>(option.widget)->viewport()->width();
            inView.rect.setLeft(std::max(option.rect.left(), 0));
            inView.rect.setRight(std::min(option.rect.right(), viewWidth - 1));
        }
        QStyledItemDelegate::paint(painter, inView, index);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->palette.setBrush(QPalette::HighlightedText, option->palette.text());
        const bool number = option->displayAlignment.testFlag(Qt::AlignRight);
        option->text = number ? option->text + numberMargin + ' ' : ' ' + option->text;
        if (number && option->fontMetrics.horizontalAdvance(option->text) > option->rect.width() - 6) {
            option->text = QString("###") + numberMargin + ' ';
        }
    }
};

const QKeySequence openMerchantKeys(Qt::CTRL | Qt::Key_G);
const QKeySequence copyCellKeys(Qt::CTRL | Qt::SHIFT | Qt::Key_C);

} // namespace

TableView::TableView(Desk& desk, const QString& name, std::vector<std::string> shown)
    : desk_(desk), model_(new TableModel(desk, this)), shown_(std::move(shown)) {
    setObjectName(name);
    setModel(model_);
    setItemDelegate(new CellPainter(this));
    setSelectionBehavior(SelectRows);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);

    QHeaderView* header = horizontalHeader();
    header->setHighlightSections(false);
    header->setStretchLastSection(true);
    // A click on a heading would otherwise select the column, which is to say every row.
    disconnect(header, &QHeaderView::sectionPressed, this, nullptr);
    disconnect(header, &QHeaderView::sectionEntered, this, nullptr);
    connect(header, &QHeaderView::sectionClicked, this, [this](int column) {
        if (model_->columns().at(column).sortable) {
            emit sortRequested(model_->columns().at(column).name);
        }
    });
    connect(header, &QHeaderView::sectionResized, this, [this](int column, int /*before*/, int width) {
        // A stretched column is sized by the window, not by the user.
        if (!arranging_ && width > 0 &&
            (!horizontalHeader()->stretchLastSection() || column != visibleColumns().back())) {
            QSettings().setValue(settingFor(column, "width"), width);
        }
    });
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header, &QWidget::customContextMenuRequested, this, [this, header](const QPoint& at) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        addColumnMenus(*menu);
        menu->popup(header->mapToGlobal(at));
    });

    connect(horizontalScrollBar(), &QScrollBar::valueChanged, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        const bool onMerchant = model_->columns().at(index.column()).shown == Shown::Merchant && currentMerchant();
        onMerchant ? openCurrentMerchant() : openCurrent();
    });
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, &TableView::noteSelection);
    connect(model_, &TableModel::dataChanged, this, &TableView::noteSelection);
    connect(model_, &TableModel::modelAboutToBeReset, this, [this] { arranging_ = true; });
    connect(model_, &TableModel::modelReset, this, [this] {
        arrangeColumns();
        arranging_ = false;
        restoreSelection();
    });
    connect(model_, &TableModel::rowsInserted, this, [this](const QModelIndex& /*parent*/, int first) {
        if (first == 0) {
            arrangeColumns();
            restoreSelection();
        } else {
            widenNumbers(first);
        }
    });
}

std::optional<Record> TableView::current() const {
    return model_->record(currentIndex().row());
}

std::set<int> TableView::selectedRows() const {
    std::set<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            rows.insert(rows.end(), row);
        }
    }
    return rows;
}

int TableView::selectedCount() const {
    return static_cast<int>(selectedRows().size());
}

std::vector<Record> TableView::selectedRecords(int most) const {
    std::vector<Record> records;
    for (const int row : selectedRows()) {
        auto record = model_->record(row);
        if (!record || std::ssize(records) == most) {
            return {};
        }
        records.push_back(std::move(*record));
    }
    return records;
}

void TableView::noteSelection() {
    if (std::exchange(selected_, current()) != selected_) {
        emit currentRecordChanged();
    }
}

void TableView::forgetSelection() {
    seeking_ = false;
    turn_.reset();
}

void TableView::moveTo(int row) {
    // The view's own setCurrentIndex would extend the selection while Ctrl is down, as it is after Ctrl+Enter.
    selectionModel()->setCurrentIndex(model_->index(row, visibleColumns().front()),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void TableView::endTurn() {
    if (const auto next = turn_ ? std::exchange(turn_, {})->nextRow(*model_) : std::nullopt) {
        moveTo(*next);
    }
}

std::optional<int> TableView::rowToStartOn() {
    if (std::exchange(seeking_, true) && selected_) {
        const bool done = turn_ && turn_->hasDealtWith(*model_, *selected_);
        const auto next = done ? std::exchange(turn_, {})->nextRow(*model_) : std::nullopt;
        return next ? next : rowOf(*model_, *selected_);
    }
    for (int row = 0; startAt && row < model_->rowCount(); ++row) {
        if (const auto record = model_->record(row); record && startAt(*record)) {
            return row;
        }
    }
    return std::nullopt;
}

void TableView::restoreSelection() {
    const int row = rowToStartOn().value_or(0);
    // A short table within a detail has no use for a current row until the user picks one.
    if (model_->rowCount() > 0 && selectionMode() == ExtendedSelection) {
        moveTo(row);
    }
    noteSelection();
}

QString TableView::settingFor(int column, const char* what) const {
    return QString("columns/%1/%2-%3").arg(objectName(), qtext(model_->columns().at(column).name), what);
}

int TableView::fittingWidth(int column, int firstRow) const {
    const QFontMetrics metrics = fontMetrics();
    const Column& shape = model_->columns().at(column);
    const int letter = metrics.horizontalAdvance('0');
    int width = metrics.horizontalAdvance(titleOf(shape.name)) + (shape.sortable ? 2 * letter : 0);
    for (int row = firstRow; row < std::min(model_->rowCount(), firstRow + TableModel::pageRows); ++row) {
        width = std::max(width, metrics.horizontalAdvance(model_->index(row, column).data().toString()));
    }
    return std::clamp(width, (shape.type == ColumnType::Amount ? 9 : 6) * letter,
                      (isNumber(shape)      ? 48
                       : isShortened(shape) ? 13
                                            : 30) *
                          letter) +
           3 * letter + (isNumber(shape) ? letter / 2 : 0);
}

bool TableView::inNarrowWindow() const {
    return window()->width() < 95 * fontMetrics().horizontalAdvance('0');
}

bool TableView::isShortened(const Column& column) const {
    return narrow_ &&
           (column.type == ColumnType::Text || (column.type == ColumnType::Id && column.shown != Shown::Plain));
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (std::exchange(narrow_, inNarrowWindow()) != narrow_) {
        arrangeColumns();
    }
}

void TableView::widenNumbers(int firstRow) {
    const QScopedValueRollback arranging(arranging_, true);
    for (const int column : visibleColumns()) {
        if (isNumber(model_->columns().at(column))) {
            setColumnWidth(column, std::max(columnWidth(column), fittingWidth(column, firstRow)));
        }
    }
}

void TableView::arrangeColumns() {
    const QScopedValueRollback arranging(arranging_, true);
    const QSettings settings;
    QHeaderView* header = horizontalHeader();
    const auto& columns = model_->columns();
    header->setStretchLastSection(false);
    for (int place = 0; const std::string& name : shown_) {
        if (const auto found = std::ranges::find(columns, name, &Column::name); found != columns.end()) {
            header->moveSection(header->visualIndex(static_cast<int>(found - columns.begin())), place++);
        }
    }
    for (int column = 0; column < model_->columnCount(); ++column) {
        const bool usual = shown_.empty() || std::ranges::find(shown_, columns.at(column).name) != shown_.end();
        const bool visible = settings.value(settingFor(column, "shown"), usual).toBool();
        setColumnHidden(column, !visible);
        if (visible) {
            const int remembered = settings.value(settingFor(column, "width")).toInt();
            setColumnWidth(column, remembered > 0 ? remembered : fittingWidth(column, 0));
        }
    }
    // The last column takes what room is left, unless it is a number, which would then stand far from its row.
    if (const std::vector<int> visible = visibleColumns(); !visible.empty()) {
        const Column& last = columns.at(visible.back());
        if (last.type == ColumnType::Text) {
            setColumnWidth(visible.back(), 14 * fontMetrics().horizontalAdvance('0'));
        }
        header->setStretchLastSection(!isNumber(last));
    }
}

void TableView::fitHeight() {
    constexpr int mostRows = 12;
    ensurePolished();
    const int rows = std::clamp(model_->rowCount(), 1, mostRows);
    setFixedHeight(horizontalHeader()->sizeHint().height() + rows * verticalHeader()->defaultSectionSize() +
                   horizontalScrollBar()->sizeHint().height() + 2 * frameWidth());
}

std::vector<int> TableView::visibleColumns() const {
    std::vector<int> columns;
    for (int place = 0; place < model_->columnCount(); ++place) {
        if (const int column = horizontalHeader()->logicalIndex(place); !isColumnHidden(column)) {
            columns.push_back(column);
        }
    }
    return columns;
}

void TableView::addColumnMenus(QMenu& menu) {
    QMenu* sorts = menu.addMenu(Tr::tr("Sort by"));
    QMenu* toggles = menu.addMenu(Tr::tr("Columns"));
    for (int column = 0; column < model_->columnCount(); ++column) {
        const Column& shape = model_->columns().at(column);
        if (shape.sortable) {
            sorts->addAction(titleOf(shape.name), this, [this, name = shape.name] { emit sortRequested(name); });
        }
        QAction* toggle = toggles->addAction(titleOf(shape.name), this, [this, column](bool shown) {
            QSettings().setValue(settingFor(column, "shown"), shown);
            arrangeColumns();
        });
        toggle->setCheckable(true);
        toggle->setChecked(!isColumnHidden(column));
        toggle->setEnabled(visibleColumns() != std::vector{column});
    }
    sorts->setEnabled(!sorts->isEmpty());
    toggles->addSeparator();
    toggles->addAction(Tr::tr("Reset columns"), this, [this] {
        QSettings().remove("columns/" + objectName());
        arrangeColumns();
    });
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
    openMenu(event->globalPos());
}

void TableView::openMenu(const QPoint& at) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    emit menuOpening(menu);
    if (currentMerchant()) {
        menu->addAction(Tr::tr("Open the merchant"), openMerchantKeys, this, &TableView::openCurrentMerchant);
    }
    menu->addSeparator();
    menu->addAction(Tr::tr("Copy rows"), QKeySequence::Copy, this, &TableView::copyRows);
    menu->addAction(Tr::tr("Copy cell"), copyCellKeys, this, &TableView::copyCurrentCell);
    menu->addSeparator();
    addColumnMenus(*menu);
    menu->popup(at);
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copyRows();
    } else if (event->keyCombination() == openMerchantKeys[0]) {
        openCurrentMerchant();
    } else if (event->keyCombination() == copyCellKeys[0]) {
        copyCurrentCell();
    } else if (event->keyCombination() == (Qt::SHIFT | Qt::Key_F10)) {
        openMenu(viewport()->mapToGlobal(visualRect(currentIndex()).bottomLeft()));
    } else if (event->matches(QKeySequence::SelectAll)) {
        selectAll();
    } else if (isEnter(*event)) {
        openCurrent();
    } else if (event->text().isEmpty() || !event->text().front().isPrint()) {
        // Qt's search by typing is left out, since it would walk through every page.
        QTableView::keyPressEvent(event);
    }
}

void TableView::openCurrent() {
    if (const auto record = current()) {
        emit opened(*record);
    }
}

std::optional<std::string> TableView::currentMerchant() const {
    const auto record = current();
    const auto column = std::ranges::find(model_->columns(), Shown::Merchant, &Column::shown);
    const bool has = record && column != model_->columns().end() && record->has(column->name);
    return has ? std::optional(record->key(column->name)) : std::nullopt;
}

void TableView::openCurrentMerchant() {
    if (const auto merchant = currentMerchant()) {
        desk_.go({"merchant", {{"merchant", *merchant}}});
    }
}

void TableView::copyRows() {
    const std::set<int> rows = selectedRows();
    const auto lineOf = [columns = visibleColumns()](const auto& textOf) {
        QStringList cells;
        for (const int column : columns) {
            cells << textOf(column);
        }
        return cells.join('\t') + '\n';
    };
    QString text =
        rows.size() > 1 ? lineOf([this](int column) { return titleOf(model_->columns().at(column).name); }) : "";
    for (const int row : rows) {
        const Row* cells = model_->rowAt(row);
        if (cells == nullptr) {
            QToolTip::showText(mapToGlobal(rect().center()),
                               plainTip(Tr::tr("That is too many rows to copy. Export the list instead.")));
            return;
        }
        text += lineOf(
            [&](int column) { return copyCell(cells->at(column), model_->columns().at(column), desk_.session()); });
    }
    QGuiApplication::clipboard()->setText(text);
}

void TableView::copyCurrentCell() {
    if (const Row* cells = model_->rowAt(currentIndex().row())) {
        const int column = currentIndex().column();
        QGuiApplication::clipboard()->setText(
            copyCell(cells->at(column), model_->columns().at(column), desk_.session()));
    }
}

} // namespace counterfoil::gui
