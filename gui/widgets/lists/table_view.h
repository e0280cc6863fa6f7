#pragma once

#include "gui/widgets/lists/queue_turn.h"

#include <QTableView>

#include <set>

class QMenu;

namespace counterfoil::gui {

/// Shows a TableModel. It remembers its columns' widths, and which are hidden, under its name.
class TableView : public QTableView {
    Q_OBJECT

public:
    /// `shown` are the columns on show at first, in their order; all if it is empty.
    TableView(Desk& desk, const QString& name, std::vector<std::string> shown = {});

    TableModel& rows() { return *model_; }
    std::optional<Record> current() const;
    int selectedCount() const;
    /// From the top. None if they are more than `most`, or not all in memory.
    std::vector<Record> selectedRecords(int most) const;
    /// The next rows that come start with the first selected, and not the one that is now.
    void forgetSelection();
    /// An action on the selection is starting. Once the list shows it done, or endTurn says so, the next row that
    /// `waits` is selected.
    void beginTurn(QueueTurn::Waits waits) { turn_.emplace(*model_, selectedRows(), std::move(waits)); }
    void endTurn();
    /// Makes it as tall as its rows, for a short table among others.
    void fitHeight();

    /// Picks the row to start on, in place of the first.
    std::function<bool(const Record&)> startAt;

signals:
    /// Enter, or a double click.
    void opened(const Record& record);
    void currentRecordChanged();
    void sortRequested(const std::string& column);
    /// The context menu is about to open, and may be added to.
    void menuOpening(QMenu* menu);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    std::set<int> selectedRows() const;
    void noteSelection();
    void moveTo(int row);
    std::optional<int> rowToStartOn();
    void restoreSelection();
    void arrangeColumns();
    /// For a page of rows.
    int fittingWidth(int column, int firstRow) const;
    void widenNumbers(int firstRow);
    std::vector<int> visibleColumns() const;
    QString settingFor(int column, const char* what) const;
    void addColumnMenus(QMenu& menu);
    void openMenu(const QPoint& at);
    void openCurrent();
    /// Empty for the platform, and for a row that has no merchant.
    std::optional<std::string> currentMerchant() const;
    void openCurrentMerchant();
    bool inNarrowWindow() const;
    /// In a narrow window, names and prose make way for the figures.
    bool isShortened(const Column& column) const;
    void copyRows();
    void copyCurrentCell();

    Desk& desk_;
    TableModel* model_;
    std::vector<std::string> shown_;
    std::optional<Record> selected_;
    std::optional<QueueTurn> turn_;
    bool seeking_ = true;
    bool narrow_ = false;
    bool arranging_ = false;
};

} // namespace counterfoil::gui
