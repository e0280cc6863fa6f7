#include "gui/screens/common.h"
#include "gui/screens/pages.h"
#include "gui/screens/printing.h"
#include "gui/widgets/look/figure_card.h"
#include "gui/widgets/look/flow_layout.h"

#include <QBoxLayout>

namespace counterfoil::gui {
namespace {

/// Rows of a report that wait for a person. The page of the same name lists them.
struct MerchantsMatter {
    std::string report;
    std::string state;
    QString text;
};

std::vector<MerchantsMatter> merchantsMatters() {
    return {{"exceptions", "open", Tr::tr("Open payment exceptions")},
            {"payouts", "requested", Tr::tr("Payouts to confirm")},
            {"refunds", "pending", Tr::tr("Refunds under way")},
            {"drafts", "pending", Tr::tr("Manual vouchers to approve")},
            {"deliveries", "failed", Tr::tr("Webhooks that failed")}};
}

std::vector<ListsDetail::Tab> tradeOfMerchant(Desk& desk) {
    const auto recent = [&desk](std::string report, std::vector<std::string> columns) {
        const QString title = wordFor(report);
        return ListsDetail::Tab{title,
                                {.report = std::move(report),
                                 .variant = "-of-merchant",
                                 .columns = std::move(columns),
                                 .newestBy = "seq",
                                 .whenEmpty = Tr::tr("There are none yet."),
                                 .open = openVoucher(desk)}};
    };
    const auto openAccount = [&desk](const Record& row) {
        desk.go({"accounts", criteriaOf(row, {"merchant", "account"})});
    };
    return {recent("vouchers", {"date", "order_no", "kind", "amount", "state", "memo"}),
            recent("orders", {"posted_at", "order_no", "state", "amount", "refunded", "memo"}),
            recent("payouts", {"posted_at", "order_no", "state", "amount", "memo"}),
            recent("statement-lines",
                   {"date", "kind", "from_merchant", "ref", "gross", "shares", "fees", "net", "held_change"}),
            {wordFor("accounts"),
             {.report = "accounts",
              .variant = "-of-merchant",
              .columns = {"account", "balance", "held", "available", "overdraft", "state"},
              .open = openAccount}}};
}

/// One merchant: what it is owed, its terms, what waits for a person, and its latest trade.
class MerchantPage : public Page {
public:
    explicit MerchantPage(Desk& desk)
        : desk_(desk), picker_(new MerchantInput(desk)),
          trade_(new ListsDetail(desk, {"merchant"}, tradeOfMerchant(desk))) {
        picker_->setObjectName("merchant");
        picker_->setAccessibleName(titleOf("merchant"));
        picker_->hinting(Tr::tr("A merchant's name or code"))
            ->setMaximumWidth(50 * fontMetrics().horizontalAdvance('0'));
        picker_->edited = [this] { refresh(); };
        auto* top = new QHBoxLayout;
        top->addWidget(picker_, 100);
        top->addStretch(1);
        auto* links = new FlowLayout;
        auto* statement = makeLink(wordFor("merchant-statement"), [this] {
            desk_.go({"reports", {{"report", "merchant-statement"}, {"merchant", code_}}});
        });
        links->addWidget(makeButton(Tr::tr("Print statements…"), [this] { printStatements(desk_, code_); }));
        links->addWidget(
            makeButton(Tr::tr("Print confirmation letters…"), [this] { printConfirmations(desk_, code_); }));
        links->addWidget(statement);

        auto* cards = new QHBoxLayout;
        cards->addWidget(owed_, 2);
        addCard(*cards, Tr::tr("Terms"), 3)->addWidget(scrolling(terms_), 1);
        QBoxLayout* waiting = addCard(*cards, Tr::tr("Needs a person"), 2);
        waiting->addLayout(matters_);
        waiting->addStretch();

        auto* inside = new QVBoxLayout(body_);
        inside->setContentsMargins({});
        inside->addLayout(cards, 2);
        inside->addLayout(links);
        inside->addWidget(trade_, 3);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addLayout(top);
        layout->addWidget(banner_);
        layout->addWidget(body_, 100);
        layout->addStretch(1);
        setFocusProxy(picker_);
    }

    void open(const Parameters& filter) override {
        picker_->setValue(filter.contains("merchant") ? qtext(filter.at("merchant")) : QString());
        refresh();
    }

    Parameters filter() const override { return code_.empty() ? Parameters() : Parameters{{"merchant", code_}}; }

    void refresh() override {
        // What is on show must never pass for another merchant's.
        if (std::exchange(code_, typedIn(*picker_)) != code_ || code_.empty()) {
            showNothing(code_.empty() ? Tr::tr("Choose a merchant by its name or code.") : QString(), Tone::Plain);
        }
        calls_.clear();
        if (code_.empty()) {
            return;
        }
        calls_.push_back(desk_.api().send({"/reports/merchants", filter()}, [this](const Answer& answer) {
            const Table table = answer.trouble ? Table() : tableFromWire(answer.body);
            if (answer.trouble) {
                showNothing(explain(*answer.trouble), Tone::Bad);
            } else if (table.rows.empty()) {
                showNothing(Tr::tr("Choose a merchant by its name or code."), Tone::Plain);
            } else {
                present({table.columns, table.rows.front()});
            }
        }));
    }

private:
    static constexpr int mostCounted = 100;

    static QBoxLayout* addCard(QBoxLayout& row, const QString& caption, int stretch) {
        QFrame* card = makeCard();
        auto* inside = new QVBoxLayout(card);
        inside->addWidget(new Label(caption, Tone::Muted));
        row.addWidget(card, stretch);
        return inside;
    }

    /// All that a report tells of the merchant, besides who it is and its money.
    Facts::List termsIn(const Record& row) const {
        std::vector<std::string> terms;
        for (const Column& column : row.columns()) {
            if (!column.totalled && !column.identifies) {
                terms.push_back(column.name);
            }
        }
        return factsOf(row, terms, desk_.session());
    }

    void showNothing(const QString& why, Tone tone) {
        terms_->setFacts({});
        emptyLayout(*matters_);
        banner_->say(why, tone);
        body_->hide();
    }

    void present(const Record& merchant) {
        banner_->say({});
        body_->show();
        const auto sumIn = [&merchant](const char* column) {
            return showMoney(std::get<Amount>(merchant.cell(column)));
        };
        owed_->setFigure(sumIn("owed"), Tr::tr("%1: %2").arg(titleOf("may_pay_out"), sumIn("may_pay_out")) + '\n' +
                                            Tr::tr("%1: %2").arg(titleOf("held"), sumIn("held")));
        calls_.push_back(desk_.api().send({"/reports/payees", filter()}, [this, merchant](const Answer& answer) {
            Facts::List terms = termsIn(merchant);
            if (const Table payees = answer.trouble ? Table() : tableFromWire(answer.body); !payees.rows.empty()) {
                std::ranges::copy(termsIn({payees.columns, payees.rows.front()}), std::back_inserter(terms));
            }
            terms_->setFacts(terms);
        }));
        trade_->present(merchant);
        picker_->update();

        counts_.clear();
        for (const MerchantsMatter& matter : merchantsMatters()) {
            Call call{pathOf({"reports", matter.report}), placeOf(matter).filter};
            call.query["limit"] = std::to_string(mostCounted);
            calls_.push_back(desk_.api().send(call, [this, report = matter.report](const Answer& answer) {
                const qsizetype rows = listAt(answer.body, "/rows").size();
                const bool more = !memberAt(answer.body, "/next").isNull();
                counts_[report] = answer.trouble ? "?"
                                  : more         ? showNumber(rows) + '+'
                                  : rows > 0     ? showNumber(rows)
                                                 : "";
                showMatters();
            }));
        }
    }

    Place placeOf(const MerchantsMatter& matter) const {
        return {matter.report, {{"merchant", code_}, {"state", matter.state}}};
    }

    void showMatters() {
        const std::vector<MerchantsMatter> matters = merchantsMatters();
        if (counts_.size() < matters.size()) {
            return;
        }
        emptyLayout(*matters_);
        for (const MerchantsMatter& matter : matters) {
            if (const QString count = counts_.at(matter.report); !count.isEmpty()) {
                matters_->addWidget(
                    makeLink(Tr::tr("%1: %2").arg(matter.text, count), [this, to = placeOf(matter)] { desk_.go(to); }));
            }
        }
        if (matters_->count() == 0) {
            matters_->addWidget(new Label(Tr::tr("Nothing is waiting."), Tone::Good));
        }
    }

    Desk& desk_;
    std::string code_;
    LineInput* picker_;
    ListsDetail* trade_;
    Banner* banner_ = new Banner;
    QWidget* body_ = new QWidget;
    FigureCard* owed_ = new FigureCard("owed", titleOf("owed"));
    Facts* terms_ = new Facts;
    QVBoxLayout* matters_ = new QVBoxLayout;
    /// By report; empty where nothing waits.
    std::map<std::string, QString> counts_;
    std::vector<Pending> calls_;
};

} // namespace

Page* merchantPage(Desk& desk) {
    return new MerchantPage(desk);
}

} // namespace counterfoil::gui
