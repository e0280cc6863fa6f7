#include "gui/widgets/forms/batch_form.h"

#include "gui/widgets/forms/form.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"
#include "gui/widgets/lists/detail_card.h"

#include <algorithm>
#include <array>
#include <map>

namespace counterfoil::gui {
namespace {

std::vector<Column> columnsAbout(const BatchSpec& spec) {
    const std::vector<Column>& known = spec.rows.front().columns();
    std::vector<Column> columns;
    for (const std::string& name : spec.about) {
        if (const auto column = std::ranges::find(known, name, &Column::name); column != known.end()) {
            columns.push_back(*column);
            columns.back().sortable = false;
        }
    }
    return columns;
}

/// How many rows there are, and what their amounts come to in each currency. Rows with several kinds of amount, or only
/// a balance, have no one total.
Facts::List sumsOfBatch(const BatchSpec& spec) {
    std::vector<Column> amounts = columnsAbout(spec);
    std::erase_if(amounts, [](const Column& column) {
        return column.type != ColumnType::Amount || column.shown != Shown::Plain;
    });
    std::map<Currency, WideSum> sums;
    for (const Record& row : spec.rows) {
        if (const auto* amount = amounts.size() == 1 ? std::get_if<Amount>(&row.cell(amounts.front().name)) : nullptr) {
            sums[amount->currency] += amount->minor;
        }
    }
    Facts::List facts{{Tr::tr("Rows selected"), showNumber(std::ssize(spec.rows))}};
    for (const auto& [currency, sum] : sums) {
        facts.emplace_back(Tr::tr("Their total"), showMoney({sum, currency}));
    }
    return facts;
}

} // namespace

Record commonTo(const std::vector<Record>& rows) {
    const Record& first = rows.front();
    Row cells;
    cells.reserve(first.columns().size());
    for (const Column& column : first.columns()) {
        const Cell& cell = first.cell(column.name);
        const bool alike = std::ranges::all_of(rows, [&](const Record& row) { return row.cell(column.name) == cell; });
        cells.push_back(alike ? cell : Cell());
    }
    return {first.columns(), std::move(cells)};
}

void BatchForm::open(Desk& desk, BatchSpec spec) {
    (new BatchForm(desk, std::move(spec)))->QDialog::open();
}

BatchForm::BatchForm(Desk& desk, BatchSpec spec)
    : Dialog(desk.frame(), spec.title, spec.intro), desk_(desk), spec_(std::move(spec)),
      fields_(new Fields(spec_.fields)), table_(tableView(desk, "batch", {})),
      leave_(addButton(Tr::tr("Cancel"), [this] { reject(); })),
      submit_(addMainButton(spec_.title, [this] { submit(); })) {
    for (const Record& row : spec_.rows) {
        items_.push_back({row});
    }
    auto* sums = new Facts(sumsOfBatch(spec_));
    sums->alignWith(fields_->rows());
    add(table_);
    add(sums);
    add(fields_);
    showRows();
    table_->setMinimumWidth(60 * fontMetrics().horizontalAdvance('0'));
    table_->fitHeight();
    addSendingKeys(*this, [this] { submit(); });
    // Leaving may cut a row short, which the list behind must then show as it is.
    connect(this, &QDialog::rejected, this, [this] {
        if (pending_.waiting()) {
            desk_.report({});
        }
    });
    (spec_.fields.empty() ? submit_ : spec_.fields.front().input->widget())->setFocus();
}

std::ptrdiff_t BatchForm::countOf(Result result) const {
    return std::ranges::count(items_, result, &Item::result);
}

bool BatchForm::anyHas(QString Item::* text) const {
    return std::ranges::any_of(items_, [text](const Item& item) { return !(item.*text).isEmpty(); });
}

void BatchForm::done(int result) {
    Dialog::done(isFinished() ? Accepted : result);
}

QString BatchForm::loss() const {
    if (pending_.waiting() || (isCommitted() && hasRowsToSend())) {
        return Tr::tr("Some rows may be done and others not. If you leave now, look at the list before you go on.");
    }
    return !isCommitted() && fields_->hasTyping() ? lossOfTyping() : QString();
}

void BatchForm::submit() {
    if (!submit_->isEnabled()) {
        return;
    }
    if (!isCommitted()) {
        try {
            values_ = fields_->values();
        } catch (const BadInput& bad) {
            banner().say(bad.what(), Tone::Bad);
            return;
        }
        for (Item& item : items_) {
            item = {item.row, item.token};
        }
    }
    // Disabling the widget that has the focus would pass it to Cancel, under a second press of Enter.
    setFocus();
    fields_->setEnabled(false);
    submit_->setEnabled(false);
    sendFrom(0);
}

void BatchForm::sendFrom(std::size_t first) {
    for (std::size_t at = first; at < items_.size(); ++at) {
        if (const Item& item = items_[at]; item.result == Result::Unsent || item.result == Result::InDoubt) {
            Call call = spec_.call(item.row, values_);
            call.formToken = item.token;
            banner().say(Tr::tr("Sending %1 of %2…").arg(at + 1).arg(items_.size()));
            pending_ = desk_.api().send(call, [this, at](const Answer& answer) { take(at, answer); });
            return;
        }
    }
    stop();
}

void BatchForm::take(std::size_t at, const Answer& answer) {
    Item& item = items_.at(at);
    item.detail = answer.trouble ? explain(*answer.trouble) : QString();
    const bool forbidden = answer.trouble && answer.trouble->status == 403 && item.result != Result::InDoubt;
    if (answer.trouble && !answer.trouble->refusesTheForm() && !forbidden) {
        // What stopped this row would stop the next.
        item.result = answer.trouble->outcomeUnknown() ? Result::InDoubt : item.result;
        stop();
        return;
    }
    item.result = answer.trouble ? Result::Refused : Result::Done;
    if (!answer.trouble) {
        item.outcome = spec_.outcome ? spec_.outcome(answer.body) : waitingNotice(answer.body);
        item.secret = spec_.secret.empty() ? QString() : qtextAt(answer.body, '/' + spec_.secret);
    }
    sendFrom(at + 1);
}

void BatchForm::stop() {
    showRows();
    const bool allDone = countOf(Result::Done) == std::ssize(items_);
    QStringList sentences{Tr::tr("Done: %1 of %2.").arg(countOf(Result::Done)).arg(items_.size())};
    if (countOf(Result::Refused) > 0) {
        sentences << Tr::tr("Refused: %1.").arg(countOf(Result::Refused));
    }
    if (hasRowsToSend()) {
        sentences << Tr::tr("Send again for the rest: no row can be done twice.");
    }
    if (anyHas(&Item::secret)) {
        sentences << Tr::tr("Copy the rows now and hand each over safely. They are not shown again.");
    }
    const auto troubled = std::ranges::find_if(items_, [](const Item& item) { return !item.detail.isEmpty(); });
    banner().say(joinSentences(sentences) + (troubled == items_.end() ? "" : '\n' + troubled->detail),
                 allDone ? Tone::Good : Tone::Warning);

    const bool finished = isFinished();
    fields_->setEnabled(!isCommitted());
    submit_->setText(hasRowsToSend() ? Tr::tr("Send again") : spec_.title);
    submit_->setEnabled(!finished);
    submit_->setHidden(finished);
    leave_->setText(finished ? Tr::tr("Close") : Tr::tr("Cancel"));
    (finished ? leave_ : submit_)->setFocus();
    desk_.report({});
}

void BatchForm::showRows() {
    constexpr std::array resultWords{"unsent", "in_doubt", "done", "refused"};
    Table table{.columns = columnsAbout(spec_)};
    table.columns.insert(table.columns.begin(), {"result", ColumnType::Word, Shown::Toned});
    for (const Item& item : items_) {
        Row& row = table.rows.emplace_back(Row{std::string(resultWords.at(static_cast<std::size_t>(item.result)))});
        for (std::size_t column = 1; column < table.columns.size(); ++column) {
            row.push_back(item.row.cell(table.columns[column].name));
        }
    }
    const auto addIfAny = [&](const std::string& name, QString Item::* text) {
        if (anyHas(text)) {
            table.columns.push_back({name, ColumnType::Text});
            for (std::size_t at = 0; at < items_.size(); ++at) {
                table.rows[at].emplace_back((items_[at].*text).toStdString());
            }
        }
    };
    addIfAny("outcome", &Item::outcome);
    addIfAny("reason", &Item::detail);
    addIfAny(spec_.secret, &Item::secret);
    table_->rows().setTable(std::move(table));
}

} // namespace counterfoil::gui
