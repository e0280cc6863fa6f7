#include "gui/screens/entry_grid.h"

#include "gui/screens/common.h"
#include "gui/widgets/look/keys.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QScrollArea>

#include <algorithm>

namespace counterfoil::gui {

bool EntryGrid::Line::blank() const {
    return (account->text() + debit->text() + credit->text()).trimmed().isEmpty();
}

bool EntryGrid::Line::readable() const {
    return std::ranges::all_of(std::array{debit, credit}, [](const LineInput* amount) {
        return amount->text().trimmed().isEmpty() || !typedIn(*amount).empty();
    });
}

WideSum EntryGrid::Line::net() const {
    return parseWideSum(typedIn(*debit)) - parseWideSum(typedIn(*credit));
}

EntryGrid::EntryGrid(Desk& desk, Input& merchant, Input& currency)
    : desk_(desk), merchant_(merchant), currency_(currency) {
    auto* sheet = new QWidget;
    auto* onSheet = new QVBoxLayout(sheet);
    onSheet->setContentsMargins({});
    cells_ = new QGridLayout;
    cells_->setSpacing(4);
    onSheet->addLayout(cells_);
    onSheet->addStretch();
    for (int column = 0; const char* name : {"owner", "account", "debit", "credit"}) {
        cells_->addWidget(new Label(titleOf(name), Tone::Muted), 0, column,
                          column < 2 ? Qt::AlignLeft : Qt::AlignRight);
        cells_->setColumnStretch(column, column == 0 ? 0 : column == 1 ? 2 : 1);
        ++column;
    }
    area_ = scrolling(sheet);
    area_->setFocusPolicy(Qt::NoFocus);
    area_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    area_->setMinimumSize(88 * fontMetrics().horizontalAdvance('0'), 14 * fontMetrics().height());

    auto* foot = new QHBoxLayout;
    foot->addWidget(imbalance_->enlarged(1), 1);
    foot->addWidget(totals_);
    imbalance_->setObjectName("imbalance");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(area_);
    layout->addLayout(foot);
    layout->addWidget(refusal_);

    addLine();
    addLine();
    merchant_.edited = currency_.edited = [this] { recount(); };
    recount();
}

void EntryGrid::addLine() {
    const auto currency = [this] { return currencyTypedIn(currency_); };
    const auto scope = [this, at = lines_.size()] {
        return Parameters{{"merchant", ofPlatform(lines_.at(at)) ? "" : typedIn(merchant_)}};
    };
    QWidget* previous = lines_.empty() ? nullptr : lines_.back().credit;
    const Line& line = lines_.emplace_back(Line{new ChoiceInput({"merchant", "platform"}),
                                                suggestingInput(desk_, "accounts", "account", scope),
                                                amountInput(currency), amountInput(currency)});
    const auto row = static_cast<int>(lines_.size());
    const std::array<std::pair<const char*, Input*>, 4> cells{
        {{"owner", line.owner}, {"account", line.account}, {"debit", line.debit}, {"credit", line.credit}}};
    for (int column = 0; const auto& [name, input] : cells) {
        QWidget* cell = input->widget();
        cell->setObjectName(name + QString::number(row));
        cell->setAccessibleName(titleOf(name) + ' ' + QString::number(row));
        cell->installEventFilter(this);
        cells_->addWidget(cell, row, column++);
        if (previous != nullptr) {
            setTabOrder(previous, cell);
        }
        previous = cell;
        input->edited = [this] { recount(); };
    }
    for (std::size_t column = 0; LineInput * input : line.typed()) {
        input->spread = [this, at = lines_.size() - 1, column](const PastedCells& pasted) {
            paste(pasted, at, column);
        };
        ++column;
    }
}

void EntryGrid::paste(const PastedCells& cells, std::size_t firstLine, std::size_t firstColumn) {
    constexpr qsizetype mostRows = 200;
    const auto fits = [room = std::ssize(lines_.front().typed()) - static_cast<qsizetype>(firstColumn)](
                          const QStringList& row) { return row.size() <= room; };
    if (cells.size() > mostRows || !std::ranges::all_of(cells, fits)) {
        refusal_->say(Tr::tr("Nothing was pasted. The grid takes at most %1 rows at once, and no column to the right "
                             "of the credit.")
                          .arg(mostRows),
                      Tone::Bad);
        return;
    }
    refusal_->say({});
    for (std::size_t at = firstLine; const QStringList& row : cells) {
        if (at == lines_.size()) {
            addLine();
        }
        for (std::size_t column = firstColumn; const QString& cell : row) {
            lines_.at(at).typed().at(column++)->enter(cell.trimmed());
        }
        ++at;
    }
}

bool EntryGrid::ofPlatform(const Line& line) const {
    return typedIn(merchant_).empty() || typedIn(*line.owner) == "platform";
}

void EntryGrid::recount() {
    if (!lines_.back().blank()) {
        addLine();
    }
    WideSum debits = 0;
    WideSum credits = 0;
    const bool hasMerchant = !typedIn(merchant_).empty();
    for (const Line& line : lines_) {
        debits += parseWideSum(typedIn(*line.debit));
        credits += parseWideSum(typedIn(*line.credit));
        // With no merchant every account is the platform's, and there is nothing to choose.
        line.owner->setEnabled(hasMerchant);
        line.owner->setItemText(0, wordFor(hasMerchant ? "merchant" : "platform"));
    }
    difference_ = debits - credits;
    const int decimals = currencyTypedIn(currency_).decimals();
    totals_->setText(
        Tr::tr("Debits %1    Credits %2").arg(showNumber(debits, decimals), showNumber(credits, decimals)));
    // An amount that cannot be read is in neither total, so they prove nothing.
    const auto unread = std::ranges::find_if_not(lines_, &Line::readable);
    imbalance_->setText(
        unread != lines_.end() ? Tr::tr("Line %1 has an amount that cannot be read").arg(unread - lines_.begin() + 1)
        : difference_ > 0      ? Tr::tr("Debits exceed credits by %1").arg(showNumber(difference_, decimals))
        : difference_ < 0      ? Tr::tr("Credits exceed debits by %1").arg(showNumber(-difference_, decimals))
        : debits != 0          ? Tr::tr("Balanced")
                               : "");
    imbalance_->setTone(difference_ == 0 && unread == lines_.end() ? Tone::Good : Tone::Bad);
}

void EntryGrid::balanceOn(const Line& line) {
    const WideSum wanted = line.net() - difference_;
    const auto side = [](WideSum units) { return units > 0 ? qtext(formatDecimal(units, 0)) : QJsonValue(); };
    line.debit->setValue(side(wanted));
    line.credit->setValue(side(-wanted));
    recount();
}

bool EntryGrid::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusIn) {
        area_->ensureWidgetVisible(static_cast<QWidget*>(watched));
    }
    if (event->type() != QEvent::KeyPress) {
        return false;
    }
    const auto& key = static_cast<const QKeyEvent&>(*event);
    if (isEnter(key) && !key.modifiers().testFlag(Qt::ControlModifier)) {
        focusNextChild();
        return true;
    }
    for (const Line& line : lines_) {
        if ((watched == line.debit || watched == line.credit) && (key.text() == "=" || key.text() == "＝")) {
            balanceOn(line);
            return true;
        }
    }
    return false;
}

QJsonObject EntryGrid::entryOf(const Line& line) const {
    const QJsonValue debit = line.debit->value();
    const QJsonValue credit = line.credit->value();
    if (line.account->value().isNull()) {
        throw BadInput(Tr::tr("Name the account."));
    }
    const std::int64_t debited = numberAt(debit, "");
    const std::int64_t credited = numberAt(credit, "");
    if (debited < 0 || credited < 0 || (debited > 0) == (credited > 0)) {
        throw BadInput(Tr::tr("Give either a debit or a credit, above zero."));
    }
    QJsonObject entry{{"account", line.account->value()},
                      {debited > 0 ? "debit" : "credit", qint64{debited + credited}}};
    if (ofPlatform(line)) {
        entry["platform"] = true;
    }
    return entry;
}

QJsonValue EntryGrid::value() const {
    QJsonArray entries;
    for (int number = 1; const Line& line : lines_) {
        try {
            if (!line.blank()) {
                entries.push_back(entryOf(line));
            }
        } catch (const BadInput& bad) {
            line.account->setFocus();
            throw BadInput(Tr::tr("Line %1: %2").arg(number).arg(bad.what()));
        }
        ++number;
    }
    if (entries.empty() || difference_ != 0) {
        throw BadInput(Tr::tr("A voucher needs debits and credits that are equal."));
    }
    return entries;
}

void EntryGrid::setValue(const QJsonValue& lines) {
    for (std::size_t at = 0; const auto& entry : lines.toArray()) {
        const Line& line = lines_.at(at++);
        line.owner->setValue(memberAt(entry, "/platform") == true ? "platform" : "merchant");
        line.account->setValue(memberAt(entry, "/account"));
        for (const auto& [input, side] : {std::pair(line.debit, "/debit"), {line.credit, "/credit"}}) {
            input->setValue(numberAt(entry, side) == 0 ? QJsonValue() : memberAt(entry, side));
        }
        recount();
    }
}

} // namespace counterfoil::gui
