#include "core/values/month.h"
#include "gui/screens/common.h"
#include "gui/screens/pages.h"
#include "gui/screens/printing.h"
#include "gui/screens/trial_balance.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace counterfoil::gui {
namespace {

/// Where a row's figures come from, within the dates that the list was asked for, or on the row's own day.
struct Source {
    Place place;
    /// The row's columns that become criteria.
    std::vector<std::string> keys;
};

std::function<void(const Record&)> openingSource(Desk& desk, std::function<Parameters()> filter, Source source) {
    return [&desk, filter = std::move(filter), source = std::move(source)](const Record& row) {
        Place place = source.place;
        place.filter.merge(criteriaOf(row, source.keys));
        if (row.has("date")) {
            place.filter.insert({{"from", row.key("date")}, {"to", row.key("date")}});
        }
        for (const auto& [name, value] : filter()) {
            if (name == "from" || name == "to" || name == "merchant") {
                place.filter.emplace(name, value);
            }
        }
        desk.go(place);
    };
}

/// `filter` is that of the list on show.
std::vector<ListSpec> reportLists(Desk& desk, const std::function<Parameters()>& filter) {
    const auto dated = [](std::vector<Criterion> more) {
        more.insert(more.begin(), {by::from(), by::to()});
        return more;
    };
    const auto opening = [&](Place place, std::vector<std::string> keys) {
        return openingSource(desk, filter, {std::move(place), std::move(keys)});
    };
    const auto chosenMonth = [filter] {
        const auto last = parseDate(filter()["to"]);
        return last ? std::optional(monthOf(*last)) : std::nullopt;
    };
    const auto forMerchants = [&](const QString& text, auto print, const QKeySequence& keys) {
        return ListAction{
            .text = text, .onList = [=, &desk] { print(desk, filter()["merchant"], chosenMonth()); }, .keys = keys};
    };
    const auto openAccount = opening({"reports", {{"report", "account-statement"}}}, {"account"});
    std::vector<ListSpec> lists{
        trialBalanceList(desk, filter),
        {.report = "journal",
         .criteria = dated({by::merchant(), by::account(), by::choice("kind", desk.session().kinds), by::minAmount(),
                            by::maxAmount(), by::currency()}),
         .columns = {"date", "voucher_no", "merchant", "order_no", "kind", "account", "debit", "credit", "memo"},
         .moreFormats = {"hledger"}},
        {.report = "account-statement",
         .criteria = dated({by::merchant(), by::account()}),
         .columns = {"date", "voucher_no", "order_no", "kind", "debit", "credit", "balance", "summary", "memo"},
         .whenEmpty = Tr::tr("Name an account above, and its merchant unless it is the platform's."),
         .needed = "account"},
        {.report = "merchant-statement",
         .criteria = dated({by::merchant()}),
         .columns = {"merchant", "date", "opening", "payments", "refunds", "fees", "payouts", "other", "closing",
                     "shares", "shares_returned", "held"},
         .actions = {forMerchants(Tr::tr("Print statements…"), printStatements, QKeySequence::Print),
                     forMerchants(Tr::tr("Print confirmation letters…"), printConfirmations,
                                  Qt::CTRL | Qt::SHIFT | Qt::Key_P)},
         .open = opening({"vouchers"}, {"merchant"})},
        {.report = "statement-lines",
         .criteria = dated({by::merchant()}),
         .columns = {"date", "kind", "from_merchant", "ref", "gross", "shares", "fees", "net", "held_change",
                     "held_until"},
         .whenEmpty = Tr::tr("Name a merchant above."),
         .needed = "merchant"},
        {.report = "gl-vouchers",
         .criteria = dated({by::merchant()}),
         .columns = {"日期", "凭证字", "凭证号", "摘要", "科目代码", "科目名称", "借方金额", "贷方金额", "审核人"},
         .actions = {{.text = Tr::tr("Print the month's vouchers…"),
                      .onList = [&desk, chosenMonth] { printMonthsVouchers(desk, chosenMonth()); },
                      .keys = QKeySequence::Print}}},
        {.report = "notable-vouchers",
         .criteria =
             dated({by::merchant(),
                    by::choice("state",
                               {"manual", "backdated", "reversed", "reversal", "operator_alone", "one_person", "large"},
                               titleOf("reason")),
                    Criterion("large", titleOf("large"), by::minAmount().makeInput)}),
         .columns = {"date", "seq", "merchant", "kind", "amount", "reason", "rule", "maker", "approver", "memo"},
         .actions = {printVouchersAction(desk)}},
        {.report = "coverage",
         .criteria = {by::to()},
         .open = openAccount,
         .dress =
             [](ListPage& page) {
                 page.table().rows().isSum = [](const Record& row) {
                     return !row.has("account") && row.key("item") != "owed_to_merchants";
                 };
             }},
        {.report = "fee-income",
         .criteria = dated({by::merchant()}),
         .open = opening({"reports", {{"report", "merchant-statement"}}}, {"merchant"})},
        {.report = "ageing", .open = openAccount},
        {.report = "daily-volume", .criteria = dated({by::merchant()}), .open = opening({"vouchers"}, {})},
        {.report = "stock",
         .criteria = dated({by::merchant(), by::sku()}),
         .open = opening({"reports", {{"report", "stock-movements"}}}, {"merchant", "sku"})},
        {.report = "stock-movements",
         .criteria = dated({by::merchant(), by::sku()}),
         .columns = {"merchant", "sku", "date", "order_no", "kind", "on_hand_change", "on_hand_after", "version_after",
                     "memo"}},
        {.report = "attempts",
         .criteria = dated({by::merchant()}),
         .columns = {"last_at", "merchant", "order_no", "kind", "outcome", "count", "amount", "code"},
         .open = opening({"attempts"}, {"merchant", "order_no"})},
        {.report = "exceptions",
         .criteria = dated({by::merchant()}),
         .columns = {"posted_at", "merchant", "code", "state", "amount", "ref", "trade_no", "detail"}},
    };
    if (desk.session().may(Need::Audit)) {
        lists.push_back({.report = "staff-log", .criteria = dated({})});
    }
    for (ListSpec& list : lists) {
        list.variant = "-report";
        list.open = list.open ? list.open : openVoucher(desk);
        list.whenEmpty = list.whenEmpty.isEmpty() ? Tr::tr("This report has no rows yet.") : list.whenEmpty;
    }
    return lists;
}

/// A choice of report and month, over the report itself. The criterion `report` picks one.
class Reports : public Page {
public:
    explicit Reports(Desk& desk) {
        for (ListSpec& spec : reportLists(desk, [this] { return list().filter(); })) {
            report_->offering(wordFor(spec.report), spec.report);
            auto* page = new ListPage(desk, std::move(spec));
            connect(page, &ListPage::filterChanged, this, [this] { showMonth(); });
            lists_->addWidget(page);
        }
        const Session& session = desk.session();
        for (Month month = monthOf(session.today); month >= monthOf(session.start); month -= std::chrono::months(1)) {
            month_->offering(qtext(formatMonth(month)), formatMonth(month));
        }
        month_->setPlaceholderText(Tr::tr("Other dates"));
        auto* choices = new QHBoxLayout;
        for (const auto& [name, choice] : {std::pair("report", report_), {"month", month_}}) {
            choice->setObjectName(name);
            choice->setAccessibleName(titleOf(name));
            choices->addWidget(choice);
        }
        choices->addStretch();
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addLayout(choices);
        layout->addWidget(lists_, 1);
        setFocusProxy(report_);

        report_->edited = [this] { openChosenReport(); };
        month_->edited = [this] { open(withMonth(filter())); };
    }

    void open(const Parameters& filter) override {
        setAside_.clear();
        Parameters criteria = filter;
        if (const auto report = criteria.extract("report")) {
            report_->setValue(qtext(report.mapped()));
        }
        lists_->setCurrentIndex(report_->currentIndex());
        // So that Ctrl+E works while the keyboard is still on the choices.
        for (QAction* action : actions()) {
            removeAction(action);
        }
        addActions(list().actions());
        list().open(criteria);
    }

    void refresh() override { list().refresh(); }

    Parameters filter() const override {
        Parameters filter = list().filter();
        filter["report"] = typedIn(*report_);
        return filter;
    }

private:
    ListPage& list() const { return *qobject_cast<ListPage*>(lists_->currentWidget()); }

    /// With the criteria on show, as far as that report has them too. The others wait for the next that does.
    void openChosenReport() {
        const auto* chosen = qobject_cast<ListPage*>(lists_->widget(report_->currentIndex()));
        Parameters all = list().filter();
        all.insert(setAside_.begin(), setAside_.end());
        Parameters kept = all;
        std::erase_if(kept, [chosen](const auto& criterion) { return !chosen->hasCriterion(criterion.first); });
        open(kept);
        for (const char* shared : {"from", "to", "merchant"}) {
            if (!kept.contains(shared)) {
                setAside_.insert(all.extract(shared));
            }
        }
    }

    /// A month is named only while the dates are exactly its own.
    void showMonth() {
        Parameters dates = list().filter();
        const auto from = parseDate(dates["from"]);
        if (dates["from"].empty() && dates["to"].empty()) {
            month_->setValue({});
        } else if (from && from == firstDayOf(monthOf(*from)) && parseDate(dates["to"]) == lastDayOf(monthOf(*from))) {
            month_->setValue(qtext(formatMonth(monthOf(*from))));
        } else {
            month_->setCurrentIndex(-1);
        }
    }

    Parameters withMonth(Parameters filter) const {
        const auto month = parseMonth(typedIn(*month_));
        filter["from"] = month ? formatDate(firstDayOf(*month)) : "";
        filter["to"] = month ? formatDate(lastDayOf(*month)) : "";
        // A report of balances has only a last day.
        if (!list().hasCriterion("from")) {
            filter.erase("from");
        }
        if (!list().hasCriterion("to")) {
            filter.erase("to");
        }
        return filter;
    }

    ChoiceInput* report_ = new ChoiceInput({});
    ChoiceInput* month_ = new ChoiceInput({}, Tr::tr("%1: all").arg(titleOf("month")));
    QStackedWidget* lists_ = new QStackedWidget;
    Parameters setAside_;
};

} // namespace

Page* reportsPage(Desk& desk) {
    return new Reports(desk);
}

} // namespace counterfoil::gui
