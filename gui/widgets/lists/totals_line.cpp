#include "gui/widgets/lists/totals_line.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"

#include <QBoxLayout>

namespace counterfoil::gui {

TotalsLine::TotalsLine(Desk& desk, TableModel& rows) : desk_(desk), rows_(rows) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(label_->enlarged(1)->wrapped()->selectable());
    label_->setObjectName("totals");
    label_->setAlignment(Qt::AlignRight);
    label_->hide();
    connect(&rows_, &TableModel::modelReset, this, [this] {
        pending_ = {};
        due_ = true;
    });
    connect(&rows_, &TableModel::stateChanged, this, &TotalsLine::follow);
}

void TotalsLine::showEvent(QShowEvent* /*event*/) {
    follow();
}

void TotalsLine::hideEvent(QHideEvent* /*event*/) {
    due_ = due_ || pending_.waiting();
    pending_ = {};
}

void TotalsLine::follow() {
    if (rows_.outdated() || (due_ && rows_.trouble())) {
        pending_ = {};
        totals_ = ListTotals();
        present(false);
    } else if (due_ && rows_.complete() && rows_.rowsInMemory() == rows_.rowCount()) {
        due_ = false;
        totals_ = ListTotals(rows_.columns());
        for (int row = 0; row < rows_.rowCount(); ++row) {
            totals_.add(*rows_.rowAt(row));
        }
        present(true);
        if (rows_.rowCount() > 0 && rows_.isSumAt(rows_.rowCount() - 1)) {
            label_->hide();
        }
    } else if (due_ && !rows_.loading() && !rows_.stopped() && isVisible()) {
        due_ = false;
        totals_ = ListTotals(rows_.columns());
        ask(std::nullopt);
    }
}

void TotalsLine::ask(const std::optional<std::string>& after) {
    Call call{.path = pathOf({"reports", rows_.report(), "totals"}), .query = rows_.filter(), .background = true};
    if (after) {
        call.query["after"] = *after;
    }
    pending_ = desk_.api().send(call, [this](const Answer& answer) {
        if (answer.trouble) {
            totals_ = ListTotals();
            present(false);
            label_->setText(Tr::tr("The totals did not come.") + ' ' + Tr::tr("Press F5 to try again."));
            label_->show();
            return;
        }
        const Table part = tableFromWire(answer.body);
        totals_.add(part);
        present(!part.next);
        if (part.next) {
            ask(part.next);
        }
    });
}

void TotalsLine::present(bool whole) {
    QStringList lines;
    for (const auto& [currency, figures] : totals_.byCurrency()) {
        QStringList sums;
        for (std::size_t at = 0; currency && at < figures.sums.size(); ++at) {
            const Column& column = totals_.summed()[at];
            if (const QString sum = showCell(Amount(figures.sums[at], *currency), column, desk_.session());
                !sum.isEmpty()) {
                sums << Tr::tr("%1: %2").arg(titleOf(column.name), sum);
            }
        }
        if (!sums.empty()) {
            sums.prepend(whole ? Tr::tr("Totals") : Tr::tr("Still adding up; so far"));
            lines << sums.join("     ");
        }
    }
    label_->setTone(whole ? Tone::Plain : Tone::Muted);
    label_->setText(lines.join('\n'));
    label_->setHidden(lines.empty());
    count_ = whole ? std::optional(totals_.rows()) : std::nullopt;
    emit counted();
}

} // namespace counterfoil::gui
