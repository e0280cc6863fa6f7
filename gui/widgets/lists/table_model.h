#pragma once

#include "gui/client/record.h"
#include "gui/widgets/desk.h"

#include <QAbstractTableModel>

#include <deque>

namespace counterfoil::gui {

/// The model behind every list. It reads a report a page at a time, by key. It keeps each page's cursor but only the
/// rows of the pages last looked at, and asks for the others again, so memory stays flat however far one scrolls.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int pageRows = 200;
    static constexpr int cachedPages = 25;

    TableModel(Desk& desk, QObject* parent) : QAbstractTableModel(parent), desk_(desk) {}

    /// The rows on show stay until the first page comes.
    void load(std::string report, Parameters filter);
    /// Shows rows that came some other way.
    void setTable(Table table);
    /// Gives up a search that is under way, and keeps what it has found. goOn takes it up from there.
    void stop();
    void goOn();
    /// Puts an arrow in a heading. The sorting itself is the server's work.
    void markSort(const std::string& column, bool descending) { sort_ = {column, descending}; }

    const std::string& report() const { return report_; }
    const Parameters& filter() const { return filter_; }
    const std::vector<Column>& columns() const { return columns_; }
    /// Null if its page is not in memory.
    const Row* rowAt(int row) const;
    std::optional<Record> record(int row) const;
    bool loading() const { return next_.waiting(); }
    /// The rows on show answer another question than the one now asked.
    bool outdated() const { return outdated_; }
    bool complete() const { return !after_ && !stopped_; }
    bool stopped() const { return stopped_; }
    /// How much of the book a text search has covered, in percent.
    int searched() const { return searched_; }
    const std::optional<Trouble>& trouble() const { return trouble_; }
    int rowsInMemory() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

    /// Picks the rows that add up others. They are shaded, and their list needs no other totals.
    std::function<bool(const Record&)> isSum;
    bool isSumAt(int row) const;

signals:
    void stateChanged();

private:
    struct Page {
        std::optional<std::string> after;
        int firstRow = 0;
        int rowCount = 0;
        /// Empty once evicted.
        std::vector<Row> rows;
        mutable std::uint64_t lastUse = 0;
    };

    Pending request(const std::optional<std::string>& after, std::function<void(Table)> use);
    void append(Table table);
    std::size_t pageOf(int row) const;
    void refill(std::size_t page);
    void keep(Page& page, std::vector<Row> rows);

    Desk& desk_;
    std::string report_;
    Parameters filter_;
    std::vector<Column> columns_;
    std::pair<std::string, bool> sort_;
    std::vector<Page> pages_;
    std::optional<std::string> after_;
    std::optional<Trouble> trouble_;
    bool outdated_ = false;
    bool stopped_ = false;
    int searched_ = 0;
    mutable std::uint64_t uses_ = 0;
    Pending next_;
    std::deque<std::pair<std::size_t, Pending>> refills_;
};

} // namespace counterfoil::gui
