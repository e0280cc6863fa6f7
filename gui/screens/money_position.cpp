#include "gui/screens/money_position.h"

#include "gui/screens/common.h"

#include <QHBoxLayout>

namespace counterfoil::gui {

MoneyPosition::MoneyPosition(Desk& desk)
    : desk_(desk), held_(new FigureCard("held", Tr::tr("Money held"))),
      owed_(new FigureCard("owed", Tr::tr("Owed to merchants"))), margin_(new FigureCard("margin", Tr::tr("Surplus"))) {
    auto* cards = new QHBoxLayout(this);
    cards->setContentsMargins({});
    for (FigureCard* card : {held_, owed_, margin_}) {
        cards->addWidget(card, 1);
    }
    margin_->add(makeLink(wordFor("coverage"), [&desk] { desk.go({"reports", {{"report", "coverage"}}}); }));
}

void MoneyPosition::load(bool background) {
    pending_ = desk_.api().send({.path = "/reports/coverage", .background = background}, [this](const Answer& answer) {
        // The overview says what is wrong, but an old figure must not pass for the present one.
        present(answer.trouble ? Table() : tableFromWire(answer.body));
    });
}

void MoneyPosition::present(const Table& coverage) {
    std::map<std::string, QString> sums;
    for (const Row& row : coverage.rows) {
        const Record line(coverage.columns, row);
        if (const auto& sum = std::get<Amount>(line.cell("amount")); sum.currency == desk_.session().currency) {
            // The report gives a shortfall as a negative surplus.
            sums[line.key("item")] =
                showMoney({line.key("item") == "shortfall" ? -sum.minor : sum.minor, sum.currency});
        }
    }
    const auto figure = [&sums](const char* item) { return sums.contains(item) ? sums.at(item) : QString("…"); };
    held_->setFigure(figure("total_held"), Tr::tr("In banks, at providers, and other assets"));
    owed_->setFigure(figure("owed_to_merchants"), Tr::tr("All that is owed: %1").arg(figure("total_owed")));
    const bool isShort = sums.contains("shortfall");
    margin_->setCaption(isShort ? Tr::tr("Shortfall") : Tr::tr("Surplus"));
    margin_->setFigure(figure(isShort ? "shortfall" : "surplus"), {}, isShort ? Tone::Bad : Tone::Good);
}

} // namespace counterfoil::gui
