#include "gui/widgets/lists/table_model.h"

#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"
#include "gui/widgets/look/labels.h"

#include <algorithm>

namespace counterfoil::gui {
namespace {

int alignmentOf(const Column& column) {
    return ((isNumber(column) ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

} // namespace

void TableModel::load(std::string report, Parameters filter) {
    outdated_ = outdated_ || report != report_ || filter != filter_;
    report_ = std::move(report);
    filter_ = std::move(filter);
    trouble_.reset();
    stopped_ = false;
    searched_ = 0;
    refills_.clear();
    next_ = request(std::nullopt, [this](Table table) { setTable(std::move(table)); });
    emit stateChanged();
}

void TableModel::stop() {
    if (outdated_) {
        setTable({columns_});
    }
    next_ = {};
    stopped_ = true;
    emit stateChanged();
}

void TableModel::goOn() {
    stopped_ = false;
    after_ ? fetchMore({}) : load(report_, filter_);
}

void TableModel::setTable(Table table) {
    beginResetModel();
    stopped_ = false;
    next_ = {};
    refills_.clear();
    pages_.clear();
    outdated_ = false;
    columns_ = std::move(table.columns);
    after_ = std::move(table.next);
    if (!table.rows.empty()) {
        pages_.push_back({.rowCount = static_cast<int>(table.rows.size()), .rows = std::move(table.rows)});
    }
    endResetModel();
    if (rowCount() < pageRows / 2) {
        fetchMore({});
    }
    emit stateChanged();
}

Pending TableModel::request(const std::optional<std::string>& after, std::function<void(Table)> use) {
    Call call{pathOf({"reports", report_}), filter_};
    call.query["limit"] = std::to_string(pageRows);
    if (after) {
        call.query["after"] = *after;
    }
    return desk_.api().send(call, [this, use = std::move(use)](const Answer& answer) {
        if (!answer.trouble) {
            Table table = tableFromWire(answer.body);
            searched_ = std::max(searched_, table.searched.value_or(0));
            use(std::move(table));
            return;
        }
        trouble_ = answer.trouble;
        if (outdated_) {
            setTable({columns_});
        }
        emit stateChanged();
    });
}

bool TableModel::canFetchMore(const QModelIndex& parent) const {
    return !parent.isValid() && after_ && !loading() && !trouble_ && !stopped_;
}

void TableModel::fetchMore(const QModelIndex& parent) {
    if (canFetchMore(parent)) {
        next_ = request(after_, [this](Table table) { append(std::move(table)); });
        emit stateChanged();
    }
}

void TableModel::append(Table table) {
    const int first = rowCount();
    const auto count = static_cast<int>(table.rows.size());
    auto cursor = std::exchange(after_, std::move(table.next));
    if (count > 0) {
        beginInsertRows({}, first, first + count - 1);
        keep(pages_.emplace_back(Page{std::move(cursor), first, count}), std::move(table.rows));
        endInsertRows();
    }
    // A search may answer with few rows or none before it ends, and then no scrolling would ask for the rest.
    if (count == 0 || rowCount() < pageRows / 2) {
        fetchMore({});
    }
    emit stateChanged();
}

void TableModel::keep(Page& page, std::vector<Row> rows) {
    // The book may have changed since the page was first read, but the rows around it must not move.
    rows.resize(page.rowCount, Row(columns_.size()));
    page.rows = std::move(rows);
    page.lastUse = ++uses_;

    std::vector<Page*> held;
    for (Page& other : pages_) {
        // The first page has no cursor that would find the same rows again, so it stays.
        if (other.after && !other.rows.empty()) {
            held.push_back(&other);
        }
    }
    if (std::ssize(held) >= cachedPages) {
        (*std::ranges::min_element(held, {}, &Page::lastUse))->rows = std::vector<Row>();
    }
}

void TableModel::refill(std::size_t page) {
    std::erase_if(refills_, [](const auto& other) { return !other.second.waiting(); });
    if (trouble_ || outdated_ ||
        std::ranges::any_of(refills_, [page](const auto& other) { return other.first == page; })) {
        return;
    }
    // Dragging the scroll bar passes many pages, of which only the last few are still wanted.
    constexpr std::size_t mostAtOnce = 3;
    if (refills_.size() == mostAtOnce) {
        refills_.pop_front();
    }
    refills_.emplace_back(page, request(pages_.at(page).after, [this, page](Table table) {
                              Page& filled = pages_.at(page);
                              keep(filled, std::move(table.rows));
                              emit dataChanged(index(filled.firstRow, 0),
                                               index(filled.firstRow + filled.rowCount - 1, columnCount() - 1));
                          }));
}

std::size_t TableModel::pageOf(int row) const {
    return std::ranges::upper_bound(pages_, row, {}, &Page::firstRow) - pages_.begin() - 1;
}

const Row* TableModel::rowAt(int row) const {
    if (row < 0 || row >= rowCount()) {
        return nullptr;
    }
    const Page& page = pages_.at(pageOf(row));
    page.lastUse = ++uses_;
    return page.rows.empty() ? nullptr : &page.rows.at(row - page.firstRow);
}

std::optional<Record> TableModel::record(int row) const {
    const Row* cells = rowAt(row);
    if (cells == nullptr || *cells == Row(columns_.size())) {
        return std::nullopt;
    }
    return Record(columns_, *cells);
}

int TableModel::rowsInMemory() const {
    std::size_t rows = 0;
    for (const Page& page : pages_) {
        rows += page.rows.size();
    }
    return static_cast<int>(rows);
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() || pages_.empty() ? 0 : pages_.back().firstRow + pages_.back().rowCount;
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

bool TableModel::isSumAt(int row) const {
    const auto cells = isSum ? record(row) : std::nullopt;
    return cells && isSum(*cells);
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    const Column& column = columns_.at(index.column());
    const Row* row = rowAt(index.row());
    if (row == nullptr) {
        // Qt reads through a const function, and reading is what tells which page is wanted.
        const_cast<TableModel*>(this)->refill(pageOf(index.row()));
        return role == Qt::DisplayRole ? "…" : QVariant();
    }
    const Cell& cell = row->at(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return showCell(*row, columns_, index.column(), desk_.session());
    case Qt::ToolTipRole: {
        const auto thing = nameableIn(*row, columns_, index.column());
        const QString text = thing ? showNamed(*thing, desk_.session()) : fullTextOf(cell, column, desk_.session());
        return text.isEmpty() ? QVariant() : plainTip(text);
    }
    case Qt::ForegroundRole:
        return colourOf(toneOfCell(cell, column));
    case Qt::BackgroundRole:
        return isSumAt(index.row()) ? QColor(128, 140, 160, 48) : QVariant();
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || section >= columnCount()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return alignmentOf(columns_.at(section));
    }
    const std::string& name = columns_.at(section).name;
    const char* arrow = name != sort_.first ? "" : sort_.second ? " ↓" : " ↑";
    return role == Qt::DisplayRole ? titleOf(name) + arrow + (isNumber(columns_.at(section)) ? numberMargin : "")
                                   : QVariant();
}

} // namespace counterfoil::gui
