#include "gui/widgets/lists/detail.h"

#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"

#include <QBoxLayout>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>

#include <algorithm>

namespace counterfoil::gui {

Parameters criteriaOf(const Record& row, const std::vector<std::string>& columns) {
    Parameters criteria;
    for (const std::string& column : columns) {
        if (row.has(column)) {
            criteria[column] = row.key(column);
        }
    }
    return criteria;
}

Facts::List factsOf(const Record& row, const std::vector<std::string>& columns, const Session& session) {
    Facts::List facts;
    for (const std::string& name : columns) {
        if (const auto column = std::ranges::find(row.columns(), name, &Column::name); column != row.columns().end()) {
            facts.emplace_back(titleOf(name),
                               showCell(row.cells(), row.columns(), column - row.columns().begin(), session));
        }
    }
    return facts;
}

ListWithDetail::ListWithDetail(Desk& desk, ListSpec spec, Detail* detail) {
    const bool opensDetail = !spec.open;
    list_ = new ListPage(desk, std::move(spec));
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(10);
    splitter->addWidget(list_);
    splitter->addWidget(detail);
    // Only the ratio counts.
    splitter->setSizes({5000, 5000});
    TableView& table = list_->table();
    const QString setting = "splits/" + table.objectName();
    splitter->restoreState(QSettings().value(setting).toByteArray());
    connect(splitter, &QSplitter::splitterMoved, this, [=] { QSettings().setValue(setting, splitter->saveState()); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);
    setFocusProxy(list_);
    if (detail->findChild<ListPage*>() == nullptr) {
        detail->addActions(list_->actions());
    }

    // Holding an arrow key down passes many rows, and only the last is worth asking about.
    auto* settle = new QTimer(this);
    settle->setObjectName("settle");
    settle->setSingleShot(true);
    settle->setInterval(40);
    connect(&table, &TableView::currentRecordChanged, settle, qOverload<>(&QTimer::start));
    connect(&table.rows(), &TableModel::modelReset, settle, qOverload<>(&QTimer::start));
    connect(settle, &QTimer::timeout, this, [&table, detail] {
        detail->setVisible(table.rows().rowCount() > 0);
        if (const auto row = table.current()) {
            detail->present(*row);
        }
    });
    // While a slow search runs, what was found for the last one must not pass for its answer.
    connect(&table.rows(), &TableModel::stateChanged, this, [&table, detail] {
        QTimer::singleShot(std::chrono::milliseconds(200), detail, [&table, detail] {
            if (table.rows().outdated()) {
                detail->hide();
            }
        });
    });
    detail->hide();
    if (opensDetail) {
        connect(&table, &TableView::opened, this, [detail] {
            const auto parts = detail->findChildren<QWidget*>();
            const auto first = std::ranges::find_if(parts, [](const QWidget* part) {
                return part->isVisible() && part->isEnabled() && (part->focusPolicy() & Qt::TabFocus) != 0;
            });
            if (first != parts.end()) {
                (*first)->setFocus(Qt::TabFocusReason);
            }
        });
    }
}

FetchedDetail::FetchedDetail(Desk& desk, PathOf pathOf, LayOut layOut)
    : desk_(desk), pathOf_(std::move(pathOf)), layOut_(std::move(layOut)) {
    setObjectName("detail");
    (new QVBoxLayout(this))->setContentsMargins({});
    // The split stays where the user put it, whatever is shown here.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumHeight(10 * fontMetrics().height());
}

void FetchedDetail::present(const Record& row) {
    // Until the answer comes, what is on show belongs to another row. A quick answer needs no flicker to say so.
    QTimer::singleShot(std::chrono::milliseconds(200), this, [this] { setEnabled(!pending_.waiting()); });
    pending_ = desk_.api().send({pathOf_(row)}, [this](const Answer& answer) {
        setEnabled(true);
        if (answer.trouble) {
            auto* why = new Label(explain(*answer.trouble), Tone::Muted);
            why->wrapped()->setAlignment(Qt::AlignCenter);
            put(why);
        } else if (answer.body != shown_) {
            put(layOut_(desk_, answer.body));
        }
        shown_ = answer.body;
    });
}

void FetchedDetail::put(QWidget* content) {
    const auto* oldTabs = findChild<QTabWidget*>();
    auto* newTabs = content->findChild<QTabWidget*>();
    // Someone who is reading through raw requests stays on them.
    if (oldTabs != nullptr && newTabs != nullptr) {
        newTabs->setCurrentWidget(newTabs->findChild<QWidget*>(oldTabs->currentWidget()->objectName()));
    }
    for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        delete old;
    }
    layout()->addWidget(content);
}

ListsDetail::ListsDetail(Desk& desk, std::vector<std::string> keys, std::vector<Tab> tabs)
    : desk_(desk), keys_(std::move(keys)), tabs_(new QTabWidget), subject_((new Label)->enlarged(1)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(tabs_);
    tabs_->setCornerWidget(subject_);
    subject_->setMaximumWidth(50 * fontMetrics().horizontalAdvance('0'));
    for (Tab& tab : tabs) {
        tabs_->addTab(new ListPage(desk, std::move(tab.spec)), tab.title);
    }
    connect(tabs_, &QTabWidget::currentChanged, this, &ListsDetail::loadCurrentTab);
}

void ListsDetail::present(const Record& row) {
    scope_ = criteriaOf(row, keys_);
    QStringList names;
    for (const auto& [caption, value] : factsOf(row, keys_, desk_.session())) {
        names << value;
    }
    names.removeAll("");
    subject_->setText(subject_->fontMetrics().elidedText(names.join(" / "), Qt::ElideLeft, subject_->maximumWidth()));
    loadCurrentTab();
}

void ListsDetail::loadCurrentTab() {
    qobject_cast<ListPage*>(tabs_->currentWidget())->openWithin(scope_);
}

} // namespace counterfoil::gui
