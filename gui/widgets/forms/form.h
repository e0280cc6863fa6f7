#pragma once

#include "gui/widgets/forms/dialog.h"
#include "gui/widgets/forms/fields.h"

namespace counterfoil::gui {

class Form;

struct FormSpec {
    QString title;
    /// What will happen, in a sentence or two.
    QString intro;
    /// What the form is about.
    Facts::List facts;
    std::vector<Field> fields;
    /// The button's text.
    QString submit;
    /// Makes the request from the fields that are filled. It may throw BadInput.
    std::function<Call(QJsonObject values)> call;
    /// Goes to the result. Form::open leaves it out where the answer is a proposal, since nothing is done yet.
    std::function<void(const QJsonValue& answer)> done;
    /// Returns true if it has told the user itself.
    std::function<bool(Form&, const Trouble&)> refused;
    /// What cancelling loses, for a form whose own typing and sending do not matter.
    std::optional<QString> loss;
};

/// Posts the values as they are, with any others that are given.
std::function<Call(QJsonObject)> postTo(std::string path, QJsonObject fixed = {});

/// Ctrl+Enter.
void addSendingKeys(QWidget& form, const std::function<void()>& send);
/// What to say of an answer that is a proposal; empty for any other.
QString waitingNotice(const QJsonValue& answer);
/// For Dialog::loss.
QString lossOfTyping();

/// Every form of the desk. It has one token for its whole life, so however often it is sent, it acts once.
class Form : public Dialog {
public:
    /// Makes one and opens it.
    static Form* open(Desk& desk, FormSpec spec);
    /// `api` is asked for at each sending, and may throw BadInput.
    Form(QWidget* parent, std::function<Api&()> api, FormSpec spec);

    void setFacts(const Facts::List& facts) { facts_->setFacts(facts); }
    void showField(const std::string& name, bool shown) { fields_->showField(name, shown); }
    /// For when sending now means something else: the second half of a double click must not do it unread.
    void holdBack();
    QString loss() const override;

private:
    enum class State {
        Editing,
        Waiting,
        /// No answer came. The fields stay locked, since only the same request is safe to send.
        InDoubt,
    };

    void submit();
    void take(const Answer& answer);
    void enter(State state);

    std::function<Api&()> api_;
    FormSpec spec_;
    const std::string token_ = newFormToken();
    Facts* facts_;
    Fields* fields_;
    QPushButton* submit_;
    State state_ = State::Editing;
    /// Some sending got no clear answer, and none since has said what became of it.
    bool inDoubt_ = false;
    Call sent_;
    Pending pending_;
};

} // namespace counterfoil::gui
