#pragma once

#include "gui/widgets/lists/list_page.h"

class QBoxLayout;
class QTabWidget;

namespace counterfoil::gui {

/// What stands under a list and tells more of its current row.
class Detail : public QWidget {
public:
    virtual void present(const Record& row) = 0;
};

/// A list with a detail under it. The user's split is remembered.
class ListWithDetail : public Page {
public:
    ListWithDetail(Desk& desk, ListSpec spec, Detail* detail);

    void open(const Parameters& filter) override { list_->open(filter); }
    void refresh() override { list_->refresh(); }
    Parameters filter() const override { return list_->filter(); }

private:
    ListPage* list_ = nullptr;
};

/// A detail that is fetched as one JSON object and laid out anew for each row.
class FetchedDetail : public Detail {
public:
    using PathOf = std::function<std::string(const Record&)>;
    using LayOut = std::function<QWidget*(Desk&, const QJsonValue&)>;

    FetchedDetail(Desk& desk, PathOf pathOf, LayOut layOut);
    void present(const Record& row) override;

private:
    void put(QWidget* content);

    Desk& desk_;
    PathOf pathOf_;
    LayOut layOut_;
    QJsonValue shown_;
    Pending pending_;
};

/// A detail of further lists, each in a tab, which hold what belongs to the row.
class ListsDetail : public Detail {
public:
    struct Tab {
        QString title;
        ListSpec spec;
    };

    /// `keys` are the row's columns that become the lists' criteria.
    ListsDetail(Desk& desk, std::vector<std::string> keys, std::vector<Tab> tabs);
    void present(const Record& row) override;

private:
    void loadCurrentTab();

    Desk& desk_;
    std::vector<std::string> keys_;
    Parameters scope_;
    QTabWidget* tabs_;
    Label* subject_;
};

/// The row's values in the named columns, as criteria of the same names. Empty ones are left out.
Parameters criteriaOf(const Record& row, const std::vector<std::string>& columns);
/// The same as captions and values.
Facts::List factsOf(const Record& row, const std::vector<std::string>& columns, const Session& session);

} // namespace counterfoil::gui
