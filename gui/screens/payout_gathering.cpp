#include "gui/screens/common.h"
#include "gui/screens/payout_forms.h"
#include "gui/widgets/forms/pickers.h"

#include <QTabWidget>
#include <QTimer>

namespace counterfoil::gui {
namespace {

/// What the run would be. Its value is where the book ended, so that the run takes no payout that was not shown.
class GatheringView : public QWidget, public Input {
public:
    GatheringView(Desk& desk, LineInput& account, LineInput& except) : desk_(desk), account_(account), except_(except) {
        auto* rows = new QVBoxLayout(this);
        rows->setContentsMargins({});
        rows->addWidget(facts_);
        rows->addWidget(banner_);
        rows->addWidget(lists_);
        lists_->setFixedHeight(13 * fontMetrics().height());
        lists_->hide();
        typing_.setSingleShot(true);
        typing_.setInterval(std::chrono::milliseconds(300));
        connect(&typing_, &QTimer::timeout, this, &GatheringView::ask);
        for (LineInput* input : {&account, &except}) {
            connect(input, &QLineEdit::textChanged, this, [this] {
                through_ = {};
                pending_ = {};
                typing_.start();
            });
        }
        ask();
    }

    QWidget* widget() override { return this; }
    void setValue(const QJsonValue& /*value*/) override {}
    QJsonValue value() const override {
        if (through_.isNull()) {
            throw BadInput(Tr::tr("Wait until the run's total is shown."));
        }
        return through_;
    }

private:
    void ask() {
        const Call call{"/payout-runs/gathering", {{"account", typedIn(account_)}, {"except", typedIn(except_)}}};
        pending_ = desk_.api().send(call, [this](const Answer& answer) {
            facts_->setFacts({});
            lists_->hide();
            if (answer.trouble) {
                banner_->say(explain(*answer.trouble), Tone::Bad);
            } else {
                present(answer.body);
            }
        });
    }

    void present(const QJsonValue& gathering) {
        using enum ColumnType;
        facts_->setFacts(factsOf(gathering,
                                 {{"payout_count", Integer, Shown::Plain, "/count"},
                                  {"amount", Amount},
                                  {"bank_balance", Amount},
                                  {"in_runs", Amount}},
                                 desk_.session()));
        warnOf(gathering);
        while (lists_->count() > 0) {
            delete lists_->widget(0);
        }
        const JsonColumn merchant{"merchant", Id, Shown::Merchant};
        addList(gathering, "new_payees", "/new_payee_count", Tr::tr("Payees changed lately: %1"),
                {merchant,
                 {"amount", Amount},
                 {"changed_at", Instant},
                 {"payee_name", Text},
                 {"payee_account", Id},
                 {"payee_bank", Id}});
        addList(gathering, "left_out", "/left_out_count", Tr::tr("Left out: %1"),
                {merchant, {"amount", Amount}, {"cause", Word, Shown::Toned}, {"order_no", Id, Shown::VoucherKey}});
        lists_->setVisible(lists_->count() > 0);
        through_ = memberAt(gathering, "/through");
    }

    void warnOf(const QJsonValue& gathering) {
        const std::int64_t lacking =
            numberAt(gathering, "/amount") + numberAt(gathering, "/in_runs") - numberAt(gathering, "/bank_balance");
        if (memberAt(gathering, "/paused").toBool()) {
            banner_->say(Tr::tr("The book was restored, so payouts are paused. Import the bank's statements, and then "
                                "resume them under Payout runs."),
                         Tone::Bad);
        } else if (numberAt(gathering, "/count") == 0) {
            banner_->say(Tr::tr("No waiting payout can go into a run."), Tone::Plain);
        } else if (lacking > 0) {
            banner_->say(Tr::tr("By the book, the account lacks %1 for this run.")
                             .arg(showMoney(Amount(Money(lacking), desk_.session().currency))),
                         Tone::Bad);
        } else {
            banner_->say({});
        }
    }

    void addList(const QJsonValue& gathering, const std::string& member, std::string_view count, const QString& title,
                 std::vector<JsonColumn> columns) {
        if (const QJsonArray rows = listAt(gathering, '/' + member); !rows.isEmpty()) {
            lists_->addTab(tableView(desk_, qtext(member), tableOf(rows, std::move(columns), desk_.session().currency)),
                           title.arg(showNumber(numberAt(gathering, count))));
        }
    }

    Desk& desk_;
    LineInput& account_;
    LineInput& except_;
    Facts* facts_ = new Facts;
    Banner* banner_ = new Banner;
    QTabWidget* lists_ = new QTabWidget;
    QTimer typing_;
    QJsonValue through_;
    Pending pending_;
};

} // namespace

void openGathering(Desk& desk) {
    LineInput* account = (new AccountInput(desk))->with("bank");
    LineInput* except = nameInput()->hinting(Tr::tr("Merchants' codes, with commas between"));
    Form::open(desk, {.title = Tr::tr("Gather a run"),
                      .intro = Tr::tr("It takes every waiting payout that can be paid. Approval fixes its payouts and "
                                      "payees, and then its file can be saved."),
                      .fields = {{"account", Tr::tr("Pay from"), account},
                                 {"except", Tr::tr("Leave out"), except, optional},
                                 {"through", {}, new GatheringView(desk, *account, *except)}},
                      .submit = Tr::tr("Propose the run"),
                      .call = postTo("/payout-runs"),
                      .done = reporting(desk, Tr::tr("Saved."))});
}

} // namespace counterfoil::gui
