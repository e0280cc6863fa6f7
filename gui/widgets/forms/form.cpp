#include "gui/widgets/forms/form.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"

#include <QApplication>
#include <QTimer>

namespace counterfoil::gui {

void addSendingKeys(QWidget& form, const std::function<void()>& send) {
    for (const auto key : {Qt::Key_Return, Qt::Key_Enter}) {
        form.addAction({}, Qt::CTRL | key, &form, send);
    }
}

QString waitingNotice(const QJsonValue& answer) {
    const QString id = qtextAt(answer, "/proposal/id");
    return id.isEmpty() ? id : Tr::tr("Proposal %1 is waiting for a second person's approval.").arg(id);
}

QString lossOfTyping() {
    return Tr::tr("What you typed in the form has not been saved, and will be lost.");
}

std::function<Call(QJsonObject)> postTo(std::string path, QJsonObject fixed) {
    return [path = std::move(path), fixed = std::move(fixed)](QJsonObject values) {
        for (const QString& name : fixed.keys()) {
            if (!values.contains(name)) {
                values[name] = fixed[name];
            }
        }
        return posting(path, values);
    };
}

Form* Form::open(Desk& desk, FormSpec spec) {
    spec.done = [&desk, done = std::move(spec.done)](const QJsonValue& answer) {
        if (const QString waits = waitingNotice(answer); !waits.isEmpty()) {
            desk.report(waits);
        } else {
            done(answer);
        }
    };
    auto* form = new Form(desk.frame(), [&desk]() -> Api& { return desk.api(); }, std::move(spec));
    // A refusal or a lost answer may mean that the page behind is out of date.
    connect(form, &QDialog::rejected, form, [&desk, form] {
        if (!form->sent_.path.empty()) {
            desk.report({});
        }
    });
    form->QDialog::open();
    return form;
}

Form::Form(QWidget* parent, std::function<Api&()> api, FormSpec spec)
    : Dialog(parent, spec.title, spec.intro), api_(std::move(api)), spec_(std::move(spec)),
      facts_(new Facts(spec_.facts)), fields_(new Fields(spec_.fields)) {
    add(facts_);
    add(fields_);
    facts_->setHidden(spec_.facts.empty());
    if (!spec_.facts.empty()) {
        facts_->alignWith(fields_->rows());
    }
    addButton(Tr::tr("Cancel"), [this] { reject(); });
    submit_ = addMainButton(spec_.submit, [this] { submit(); });
    addSendingKeys(*this, [this] { submit(); });
    (spec_.fields.empty() ? submit_ : spec_.fields.front().input->widget())->setFocus();
}

void Form::holdBack() {
    submit_->setEnabled(false);
    QTimer::singleShot(QApplication::doubleClickInterval(), submit_, [this] { submit_->setEnabled(true); });
}

void Form::submit() {
    if (!submit_->isEnabled()) {
        return;
    }
    try {
        if (state_ == State::Editing) {
            sent_ = spec_.call(fields_->values());
            sent_.formToken = token_;
        }
        pending_ = api_().send(sent_, [this](const Answer& answer) { take(answer); });
    } catch (const BadInput& bad) {
        banner().say(bad.what(), Tone::Bad);
        return;
    }
    banner().say({});
    enter(State::Waiting);
}

void Form::take(const Answer& answer) {
    if (!answer.trouble) {
        // It stays Waiting, so a click that is already on its way finds nothing to do.
        spec_.done(answer.body);
        accept();
        return;
    }
    const Trouble& trouble = *answer.trouble;
    const QString doubt = Tr::tr("No clear answer came, so this may or may not have been done. Send it again to find "
                                 "out: it cannot be done twice.");
    if (inDoubt_ && !trouble.refusesTheForm()) {
        enter(State::InDoubt);
        banner().say(trouble.outcomeUnknown() ? doubt : doubt + '\n' + explain(trouble), Tone::Warning);
        return;
    }
    inDoubt_ = false;
    enter(State::Editing);
    if (spec_.refused && spec_.refused(*this, trouble)) {
        return;
    }
    if (trouble.outcomeUnknown()) {
        inDoubt_ = true;
        enter(State::InDoubt);
        banner().say(doubt, Tone::Warning);
    } else {
        banner().say(explain(trouble), Tone::Bad);
    }
}

void Form::enter(State state) {
    state_ = state;
    // Disabling the widget that has the focus would pass it to Cancel, under a second press of Enter.
    if (state == State::Waiting) {
        setFocus();
    }
    fields_->setEnabled(state == State::Editing);
    submit_->setEnabled(state != State::Waiting);
    submit_->setText(state == State::Editing   ? spec_.submit
                     : state == State::Waiting ? Tr::tr("Sending…")
                                               : Tr::tr("Send again"));
    if (state != State::Waiting) {
        QWidget* last = fields_->focusWidget();
        (state == State::Editing && last != nullptr ? last : submit_)->setFocus();
    }
}

QString Form::loss() const {
    if (spec_.loss) {
        return *spec_.loss;
    }
    if (state_ != State::Editing) {
        return Tr::tr("This may already have been done. If you leave now, look at the list before you enter it again.");
    }
    return fields_->hasTyping() ? lossOfTyping() : QString();
}

} // namespace counterfoil::gui
