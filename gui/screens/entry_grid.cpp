#include "gui/screens/entry_grid.h"

#include "core/values/voucher_limits.h"
#include "gui/screens/common.h"
#include "gui/widgets/forms/pickers.h"
#include "gui/widgets/look/keys.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QScrollArea>

#include <algorithm>
#include <limits>

namespace counterfoil::gui {

bool EntryGrid::Line::blank() const {
    return (summary->text() + account->text() + debit->text() + credit->text()).trimmed().isEmpty();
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
    : desk_(desk), merchant_(merchant), currency_(currency), finder_(desk) {
    auto* sheet = new QWidget;
    auto* onSheet = new QVBoxLayout(sheet);
    onSheet->setContentsMargins({});
    cells_ = new QGridLayout;
    cells_->setSpacing(4);
    onSheet->addLayout(cells_);
    onSheet->addStretch();
    const std::array<std::pair<const char*, int>, 5> stretches{
        {{"summary", 5}, {"owner", 0}, {"account", 7}, {"debit", 3}, {"credit", 3}}};
    for (int column = 0; const auto& [name, stretch] : stretches) {
        auto* title = new Label(titleOf(name), Tone::Muted);
        ownerTitle_ = column == 1 ? title : ownerTitle_;
        cells_->addWidget(title, 0, column, column < 3 ? Qt::AlignLeft : Qt::AlignRight);
        cells_->setColumnStretch(column++, stretch);
    }
    area_ = scrolling(sheet);
    area_->setFocusPolicy(Qt::NoFocus);
    area_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    area_->setMinimumSize(60 * fontMetrics().horizontalAdvance('0'), 11 * fontMetrics().height());

    auto* foot = new QHBoxLayout;
    foot->addWidget(imbalance_->enlarged(1), 1);
    foot->addWidget(totals_);
    imbalance_->setObjectName("imbalance");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(area_);
    layout->addLayout(foot);
    layout->addWidget(banner_);

    addLine();
    addLine();
    merchant_.edited = currency_.edited = [this] { recount(); };
    recount();
}

QSize EntryGrid::sizeHint() const {
    return QWidget::sizeHint().expandedTo({80 * fontMetrics().horizontalAdvance('0'), 0});
}

void EntryGrid::addLine() {
    const auto currency = [this] { return currencyTypedIn(currency_); };
    const auto owner = [this, at = lines_.size()] { return ofPlatform(lines_.at(at)) ? "" : typedIn(merchant_); };
    auto* summary = new LineInput([](const QString& text) { return text.simplified(); },
                                  [](const QJsonValue& text) { return text.toString(); });
    QWidget* previous = lines_.empty() ? nullptr : lines_.back().credit;
    const Line& line =
        lines_.emplace_back(Line{summary, new ChoiceInput({"merchant", "platform"}), new AccountInput(desk_, owner),
                                 amountInput(currency), amountInput(currency)});
    for (LineInput* amount : {line.debit, line.credit}) {
        amount->setMinimumWidth(fontMetrics().horizontalAdvance("000,000,000.00"));
    }
    const auto row = static_cast<int>(lines_.size());
    const std::array<std::pair<const char*, Input*>, 5> cells{{{"summary", line.summary},
                                                               {"owner", line.owner},
                                                               {"account", line.account},
                                                               {"debit", line.debit},
                                                               {"credit", line.credit}}};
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
            paste(pasted, at, static_cast<VoucherColumn>(column));
        };
        // A pasted block passes through the cell, which must not cut it short.
        input->setMaxLength(std::numeric_limits<int>::max());
        ++column;
    }
}

void EntryGrid::paste(const PastedCells& cells, std::size_t firstLine, VoucherColumn cursor) {
    remarks_.clear();
    try {
        const PastedVoucher pasted = readPastedVoucher(cells, cursor, currencyTypedIn(currency_));
        for (std::size_t at = firstLine; const PastedVoucher::Line& row : pasted.lines) {
            if (at == lines_.size()) {
                addLine();
            }
            for (const VoucherColumn column : {SummaryColumn, DebitColumn, CreditColumn}) {
                if (const auto& text = row.at(column)) {
                    lines_.at(at).typed().at(column)->enter(*text);
                }
            }
            if (const auto& account = row.at(AccountColumn)) {
                findAccount(at, *account);
            }
            ++at;
        }
        if (!pasted.passedOver.empty()) {
            remarks_ << Tr::tr("Columns that are not read: %1.").arg(pasted.passedOver.join(", ").left(200));
        }
        checkPastedTotal(pasted, firstLine);
    } catch (const BadInput& bad) {
        remarks_ << bad.what();
    }
    recount();
}

void EntryGrid::checkPastedTotal(const PastedVoucher& pasted, std::size_t firstLine) {
    for (const VoucherColumn column : {DebitColumn, CreditColumn}) {
        const QString stated = pasted.total ? pasted.total->at(column).value_or("") : "";
        WideSum sum = 0;
        for (std::size_t at = 0; at < pasted.lines.size(); ++at) {
            sum += parseWideSum(typedIn(*lines_.at(firstLine + at).typed().at(column)));
        }
        const Currency currency = currencyTypedIn(currency_);
        if (!stated.isEmpty() && pastedFigure(stated, currency) != sum) {
            remarks_ << Tr::tr("The pasted total is %1, but its lines come to %2.")
                            .arg(stated.left(40), showNumber(sum, currency.decimals()));
        }
    }
}

/// The cell stays empty until the text is known to mean one account.
void EntryGrid::findAccount(std::size_t at, const QString& text) {
    const Line& line = lines_.at(at);
    line.account->setValue({});
    line.account->setPlaceholderText(text);
    doubts_.erase(at);
    if (text.isEmpty()) {
        return;
    }
    finder_.find(typedIn(merchant_), text, [this, at, &line](const auto& account, const QString& doubt) {
        if (!account) {
            doubts_[at] = doubt;
            setStyleProperty(*line.account, "wrong", line.account->text().isEmpty());
        } else {
            line.owner->setValue(account->merchant.empty() ? "platform" : "merchant");
            line.account->setValue(qtext(account->code));
            line.account->setPlaceholderText({});
        }
        recount();
    });
}

void EntryGrid::showRemarks() {
    constexpr qsizetype mostShown = 4;
    std::erase_if(doubts_, [this](const auto& doubt) { return !lines_.at(doubt.first).account->text().isEmpty(); });
    QStringList remarks = remarks_;
    for (const auto& [at, doubt] : doubts_) {
        remarks << Tr::tr("Line %1: %2").arg(at + 1).arg(doubt);
    }
    banner_->say(remarks.mid(0, mostShown).join('\n') + (remarks.size() > mostShown ? "\n…" : ""), Tone::Warning);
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
        line.owner->setVisible(hasMerchant);
    }
    ownerTitle_->setVisible(hasMerchant);
    showRemarks();
    difference_ = debits - credits;
    const int decimals = currencyTypedIn(currency_).decimals();
    totals_->setText(
        Tr::tr("Debits %1    Credits %2").arg(showNumber(debits, decimals), showNumber(credits, decimals)));
    // An amount that cannot be read is in neither total, so they prove nothing.
    const auto unread = std::ranges::find_if_not(lines_, &Line::readable);
    imbalance_->setText(
        finder_.busy()           ? Tr::tr("Finding the accounts…")
        : unread != lines_.end() ? Tr::tr("Line %1 has an amount that cannot be read").arg(unread - lines_.begin() + 1)
        : difference_ > 0        ? Tr::tr("Debits exceed credits by %1").arg(showNumber(difference_, decimals))
        : difference_ < 0        ? Tr::tr("Credits exceed debits by %1").arg(showNumber(-difference_, decimals))
        : debits != 0            ? Tr::tr("Balanced")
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

QJsonObject EntryGrid::entryOf(const Line& line, bool withAmount) const {
    if (line.account->value().isNull()) {
        throw BadInput(Tr::tr("Name the account."));
    }
    QJsonObject entry{{"account", line.account->value()}};
    if (withAmount) {
        const std::int64_t debited = numberAt(line.debit->value(), "");
        const std::int64_t credited = numberAt(line.credit->value(), "");
        if (debited < 0 || credited < 0 || (debited > 0) == (credited > 0)) {
            throw BadInput(Tr::tr("Give either a debit or a credit, above zero."));
        }
        entry[debited > 0 ? "debit" : "credit"] = qint64{debited + credited};
    }
    const std::string summary = textAt(line.summary->value(), "");
    if (summary.size() > maxLineSummaryBytes) {
        throw BadInput(Tr::tr("The summary is too long: it may have %1 letters, or %2 Chinese characters.")
                           .arg(maxLineSummaryBytes)
                           .arg(maxLineSummaryBytes / 3));
    }
    if (!summary.empty()) {
        entry["summary"] = qtext(summary);
    }
    if (ofPlatform(line)) {
        entry["platform"] = true;
    }
    return entry;
}

template <class WithAmount>
QJsonArray EntryGrid::entries(WithAmount withAmount) const {
    if (finder_.busy()) {
        throw BadInput(Tr::tr("Finding the accounts…"));
    }
    QJsonArray entries;
    for (int number = 1; const Line& line : lines_) {
        try {
            if (!line.blank()) {
                entries.push_back(entryOf(line, withAmount(line)));
            }
        } catch (const BadInput& bad) {
            line.account->setFocus();
            throw BadInput(Tr::tr("Line %1: %2").arg(number).arg(bad.what()));
        }
        ++number;
    }
    return entries;
}

QJsonValue EntryGrid::value() const {
    QJsonArray lines = entries([](const Line& /*line*/) { return true; });
    if (lines.empty() || difference_ != 0) {
        throw BadInput(Tr::tr("A voucher needs debits and credits that are equal."));
    }
    return lines;
}

QJsonArray EntryGrid::linesForTemplate(bool withAmounts) const {
    const QJsonArray lines = entries([withAmounts](const Line& line) {
        return withAmounts && !(line.debit->text() + line.credit->text()).trimmed().isEmpty();
    });
    if (lines.empty()) {
        throw BadInput(Tr::tr("Fill in the voucher's lines first."));
    }
    return lines;
}

QString EntryGrid::typing() const {
    QString typing;
    for (const Line& line : lines_) {
        for (const LineInput* input : line.typed()) {
            typing += input->text();
        }
    }
    return typing;
}

void EntryGrid::setValue(const QJsonValue& lines) {
    const QJsonArray given = lines.toArray();
    finder_.cancel();
    doubts_.clear();
    remarks_.clear();
    while (std::ssize(lines_) < given.size()) {
        addLine();
    }
    for (qsizetype at = 0; const Line& line : lines_) {
        const QJsonObject entry = given.at(at++).toObject();
        line.summary->setValue(memberAt(entry, "/summary"));
        line.owner->setValue(memberAt(entry, "/platform") == true ? "platform" : "merchant");
        line.account->setValue(memberAt(entry, "/account"));
        line.account->setPlaceholderText({});
        for (const auto& [input, side] : {std::pair(line.debit, "/debit"), {line.credit, "/credit"}}) {
            input->setValue(numberAt(entry, side) == 0 ? QJsonValue() : memberAt(entry, side));
        }
    }
    recount();
}

} // namespace counterfoil::gui
