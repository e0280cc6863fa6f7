#pragma once

#include "gui/widgets/lists/filter_bar.h"
#include "gui/widgets/lists/table_view.h"
#include "gui/widgets/lists/totals_line.h"
#include "gui/widgets/look/labels.h"
#include "gui/widgets/page.h"

namespace counterfoil::gui {

/// A button under a list, and an entry in its menu. Those that the user's role cannot do are left out.
struct ListAction {
    QString text;
    Need need = Need::Read;
    /// For an action on the list as a whole. The first of them that has no keys is Ctrl+N.
    std::function<void()> onList;
    /// For an action on one selected row.
    std::function<void(const Record&)> onRow;
    /// Which rows it applies to; all if empty.
    std::function<bool(const Record&)> applies;
    QKeySequence keys;
    /// For the same on several. Without it, the action is off while several are selected.
    std::function<void(const std::vector<Record>&)> onRows;
    /// A column in which several rows must agree, as in `currency` where an amount is typed.
    std::string alikeIn;
};

class ListPage;

struct ListSpec {
    std::string report;
    /// Tells apart two lists of one report, for their column widths.
    std::string variant;
    std::vector<Criterion> criteria;
    /// On show at first; the others are in the menu.
    std::vector<std::string> columns;
    /// Always part of the filter.
    Parameters fixed;
    /// Part of it unless the user chooses otherwise.
    Parameters defaults;
    /// The column that the report is ordered by, if the list is to show the newest first. Such a list is a queue:
    /// after an action it moves to the next row that the action applies to.
    std::string newestBy;
    /// What to say when there are no rows and no filter.
    QString whenEmpty;
    std::vector<ListAction> actions;
    /// Enter, or a double click.
    std::function<void(const Record&)> open;
    /// The row to start on, in place of the first.
    std::function<bool(const Record&)> startAt;
    /// The column that a search is mostly for. The list starts on the row that has just what was typed there.
    std::string searched;
    /// A criterion without which there is nothing to ask for; `whenEmpty` then says so.
    std::string needed;
    /// While this holds for a row of the first page, the list refreshes itself.
    std::function<bool(const Record&)> busy;
    /// A page that may know what a search of this list does not find.
    struct {
        std::string page;
        /// Its criterion that takes what was typed.
        std::string criterion;
        QString link;
    } searchElsewhere;
    /// What to warn of, if the first rows that a search found may not be what was meant.
    std::function<QString(const std::vector<Record>& found, const std::string& search)> caution;
    /// Whether a search that finds no number goes on to the report's `text`: memos, metadata and parts of numbers.
    bool searchesText = false;
    /// Whether none of the rows that a search found has just that number, so that it goes on likewise.
    std::function<bool(const std::vector<Record>& found, const std::string& search)> byChance;
    /// What it can be exported as, beside the formats of every list.
    std::vector<std::string> moreFormats;
    /// For a list with a look of its own, once it is made.
    std::function<void(ListPage&)> dress;
};

/// Every list of the desk: filters, rows, actions and export.
class ListPage : public Page {
    Q_OBJECT

public:
    static constexpr int mostRowsActedOn = 500;

    ListPage(Desk& desk, ListSpec spec);

    void open(const Parameters& filter) override;
    void refresh() override;
    Parameters filter() const override { return filter_; }
    /// Shows the rows that belong to something, such as an account. The user cannot widen this.
    void openWithin(Parameters scope);
    TableView& table() { return *table_; }
    bool hasCriterion(const std::string& name) const;

signals:
    void filterChanged();

private:
    struct RowAction {
        ListAction action;
        QAction* entry;
        QPushButton* button;
    };

    /// What `search` is matched with. At first the list decides, and then the user may.
    enum class Reach { NumbersFirst, TextInstead, Numbers, Text };

    QLayout* makeFooter();
    void addAction(const ListAction& action, bool isFirstOnList, QLayout& buttons);
    void act(const ListAction& action);
    void showSelection();
    void exportAsFiltered();
    QWidget* makeNotice();
    Parameters query() const;
    bool lacksCriterion() const;
    /// Throws BadInput.
    void readFilter();
    /// The same, but says what cannot be read, and returns false.
    bool insistOnFilter();
    void applyFilter();
    bool searchesText() const { return reach_ == Reach::TextInstead || reach_ == Reach::Text; }
    /// The first rows of a search by number. Empty while they are not known to be the closest.
    std::optional<std::vector<Record>> closestFound() const;
    bool foundNoNumber() const;
    QString cautionOnSearch() const;
    void showReach();
    void sortBy(const std::string& column);
    void showState();
    void showCount();
    void refreshIfBusy();

    Desk& desk_;
    ListSpec spec_;
    Parameters filter_;
    Parameters scope_;
    std::string sort_;
    bool descending_;
    bool failed_ = false;
    Reach reach_ = Reach::NumbersFirst;
    FilterBar* bar_;
    TableView* table_;
    TotalsLine* totals_;
    QPushButton* otherReach_;
    Banner* banner_ = new Banner;
    Label* notice_ = new Label({}, Tone::Muted);
    QPushButton* remedy_ = nullptr;
    QPushButton* elsewhere_ = nullptr;
    Label* count_ = new Label({}, Tone::Muted);
    Label* selection_ = new Label;
    QList<QAction*> menuActions_;
    std::vector<RowAction> rowActions_;
};

/// A test for ListAction::applies.
std::function<bool(const Record&)> inState(std::vector<std::string> states);

} // namespace counterfoil::gui
