#include "gui/widgets/lists/filter_bar.h"

#include "gui/widgets/forms/pickers.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"
#include "gui/widgets/look/flow_layout.h"
#include "gui/widgets/look/labels.h"

#include <algorithm>
#include <ranges>

namespace counterfoil::gui {
namespace {

using MerchantTyped = std::function<std::string()>;

constexpr int dateLetters = 15;
constexpr int pickerLetters = 22;
constexpr int searchLetters = 24;

Input* dateCriterionInput(Desk& /*desk*/, const MerchantTyped& /*merchant*/) {
    return dateInput();
}

Criterion amountCriterion(std::string parameter) {
    Criterion criterion(std::move(parameter), {}, [](Desk& desk, const std::function<std::string()>& currency) {
        return amountInput([&desk, currency] { return Currency::parse(currency()).value_or(desk.session().currency); });
    });
    criterion.basedOn = "currency";
    return criterion;
}

Input* nameCriterionInput(Desk& /*desk*/, const MerchantTyped& /*merchant*/) {
    return nameInput();
}

std::function<Parameters()> scopeOfMerchant(MerchantTyped merchant) {
    return [merchant = std::move(merchant)] {
        return merchant().empty() ? Parameters() : Parameters{{"merchant", merchant()}};
    };
}

} // namespace

Criterion::Criterion(std::string parameter, const QString& title, MakeInput make, int width)
    : name(std::move(parameter)), caption(title.isEmpty() ? titleOf(name) : title), makeInput(std::move(make)),
      letters(width) {}

Criterion by::search(const QString& caption) {
    return {"search", caption, nameCriterionInput, searchLetters};
}

Criterion by::from() {
    return {"from", {}, dateCriterionInput, dateLetters};
}

Criterion by::to() {
    return {"to", {}, dateCriterionInput, dateLetters};
}

Criterion by::paidFrom() {
    return {"paid_from", {}, dateCriterionInput, dateLetters};
}

Criterion by::paidTo() {
    return {"paid_to", {}, dateCriterionInput, dateLetters};
}

Criterion by::minAmount() {
    return amountCriterion("min_amount");
}

Criterion by::maxAmount() {
    return amountCriterion("max_amount");
}

Criterion by::currency() {
    constexpr int currencyLetters = 10;
    return {"currency",
            {},
            [](Desk& desk, const MerchantTyped& /*merchant*/) {
                return currencyInput(desk.session().currency)->with(QJsonValue());
            },
            currencyLetters};
}

Criterion by::merchant() {
    return {"merchant",
            {},
            [](Desk& desk, const MerchantTyped& /*merchant*/) { return new MerchantInput(desk); },
            pickerLetters};
}

Criterion by::account() {
    return {"account",
            {},
            [](Desk& desk, const MerchantTyped& owner) {
                return new AccountInput(desk,
                                        [owner] { return owner().empty() ? std::nullopt : std::optional(owner()); });
            },
            pickerLetters};
}

Criterion by::sku() {
    return {"sku", {}, [](Desk& desk, const MerchantTyped& owner) {
                return suggestingInput(desk, "stock", "sku", scopeOfMerchant(owner));
            }};
}

Criterion by::channel() {
    return {"channel", {}, [](Desk& desk, const MerchantTyped& /*merchant*/) {
                return channelInput(desk, Tr::tr("%1: all").arg(titleOf("channel")));
            }};
}

Criterion by::name(std::string parameter, const QString& caption) {
    return {std::move(parameter), caption, nameCriterionInput};
}

Criterion by::choice(std::string parameter, std::vector<std::string> words, const QString& caption, std::string sense) {
    Criterion criterion(std::move(parameter), caption, {});
    criterion.makeInput = [all = Tr::tr("%1: all").arg(criterion.caption), words = std::move(words),
                           sense = std::move(sense)](Desk& /*desk*/, const MerchantTyped& /*merchant*/) {
        auto* input = new ChoiceInput({}, all);
        for (const std::string& word : words) {
            input->offering(wordFor(word, sense), word);
        }
        return input;
    };
    return criterion;
}

FilterBar::FilterBar(Desk& desk, const std::vector<Criterion>& criteria) {
    new FlowLayout(this);
    pause_.setSingleShot(true);
    pause_.setInterval(250);
    connect(&pause_, &QTimer::timeout, this, &FilterBar::changed);

    const auto typedFor = [this](const std::string& name) {
        const auto found = std::ranges::find(inputs_, name, &decltype(inputs_)::value_type::first);
        return found == inputs_.end() ? "" : typedIn(*found->second);
    };
    for (const Criterion& criterion : criteria) {
        const QString& caption = criterion.caption;
        Input* input = criterion.makeInput(desk, std::bind_front(typedFor, criterion.basedOn));
        QWidget* widget = input->widget();
        widget->setObjectName(qtext(criterion.name));
        widget->setAccessibleName(caption);
        widget->setToolTip(plainTip(caption));
        input->edited = [this] { pause_.start(); };
        if (auto* line = qobject_cast<QLineEdit*>(widget)) {
            line->setPlaceholderText(caption);
            line->setFixedWidth(criterion.letters * fontMetrics().horizontalAdvance('0'));
            connect(line, &QLineEdit::returnPressed, this, [this] {
                pause_.stop();
                emit changed();
                emit confirmed();
            });
        }
        layout()->addWidget(widget);
        inputs_.emplace_back(criterion.name, input);
    }
    if (!inputs_.empty()) {
        setFocusProxy(inputs_.front().second->widget());
    }
}

Parameters FilterBar::filter() const {
    Parameters filter = chips_;
    for (const auto& [name, input] : inputs_) {
        if (const QJsonValue value = input->value(); !value.isNull()) {
            filter[name] = textAt(value, "");
        }
    }
    return filter;
}

void FilterBar::setFilter(Parameters filter) {
    pause_.stop();
    // From the last, since an amount is spelt in the currency that stands after it.
    for (const auto& [name, input] : inputs_ | std::views::reverse) {
        const auto found = filter.extract(name);
        input->setValue(found && !found.mapped().empty() ? qtext(found.mapped()) : QJsonValue());
    }
    for (QWidget* chip : findChildren<QWidget*>("chip")) {
        chip->hide();
        chip->deleteLater();
    }
    chips_ = std::move(filter);
    for (const auto& [name, value] : chips_) {
        QPushButton* chip = makeButton(Tr::tr("%1: %2").arg(titleOf(name), showVoucherKey(value)) + "  ×", [] {});
        chip->setObjectName("chip");
        connect(chip, &QPushButton::clicked, this, [this, chip, criterion = name] {
            chips_.erase(criterion);
            chip->hide();
            emit changed();
        });
        layout()->addWidget(chip);
    }
    setHidden(inputs_.empty() && chips_.empty());
}

} // namespace counterfoil::gui
