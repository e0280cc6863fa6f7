#include "gui/screens/credentials.h"

#include "gui/client/desk_tokens.h"
#include "gui/screens/common.h"
#include "gui/widgets/forms/app_setup.h"

#include <memory>

namespace counterfoil::gui {
namespace {

Field ownPasswordField() {
    return {"password", Tr::tr("Your password"), passwordInput()};
}

void openAppSetup(Desk& desk, const QJsonValue& offered) {
    auto* setup = new AppSetup;
    setup->setValue(offered);
    const Field code = appCodeField();
    Form::open(desk, {.title = Tr::tr("Set up the app"),
                      .intro = Tr::tr("You will be signed out everywhere else."),
                      .fields = {{"setup", {}, setup, optional}, code},
                      .submit = Tr::tr("Add a second factor"),
                      .call = postTo("/second-factor/confirm"),
                      .done = [&desk](const QJsonValue&) { desk.report(Tr::tr("Your second factor is on.")); }});
    code.input->widget()->setFocus();
}

void openSecondFactorAddition(Desk& desk) {
    Form::open(desk, {.title = Tr::tr("Add a second factor"),
                      .intro = Tr::tr("Signing in will then take a code from an authenticator app on your phone, as "
                                      "well as your password."),
                      .fields = {ownPasswordField()},
                      .submit = Tr::tr("Continue"),
                      .call = postTo("/second-factor"),
                      .done = [&desk](const QJsonValue& offered) { openAppSetup(desk, offered); }});
}

void openSecondFactorRemoval(Desk& desk, bool required) {
    Form::open(desk, {.title = Tr::tr("Remove the second factor"),
                      .intro = required ? Tr::tr("This book requires one, so you will be signed out, and set up an app "
                                                 "again as you sign in. Do this to move to a new phone.")
                                        : Tr::tr("Your password alone will then sign you in."),
                      .fields = {ownPasswordField()},
                      .submit = Tr::tr("Remove the second factor"),
                      .call = postTo("/second-factor/remove"),
                      .done = [&desk](const QJsonValue&) { desk.report(Tr::tr("Your second factor is removed.")); }});
}

/// Asks the server how things stand. The window owns the call, so that no answer comes after it is gone.
void withSecondFactorState(Desk& desk, std::function<void(bool inUse, bool required)> next) {
    struct Asking : QObject {
        using QObject::QObject;
        Pending pending;
    };
    delete desk.frame()->findChild<QObject*>("second-factor-call");
    auto* asking = new Asking(desk.frame());
    asking->setObjectName("second-factor-call");
    asking->pending = desk.api().send({"/second-factor"}, [&desk, next = std::move(next)](const Answer& answer) {
        if (answer.trouble) {
            desk.report(explain(*answer.trouble));
        } else {
            next(answer.body["in_use"].toBool(), answer.body["required"].toBool());
        }
    });
}

} // namespace

void askForNewPassword(FormSpec& spec) {
    spec.fields.push_back({"password", Tr::tr("New password"),
                           passwordInput()->hinting(Tr::tr("At least 8 characters, and hard to guess"))});
    spec.fields.push_back({"again", Tr::tr("Once more"), passwordInput()});
    spec.call = [call = std::move(spec.call)](QJsonObject values) {
        if (values.value("password") != values.value("again")) {
            throw BadInput(Tr::tr("The two passwords differ."));
        }
        values.remove("again");
        return call(values);
    };
}

Field appCodeField() {
    return {"code", Tr::tr("Code from the app"), textInput()->hinting(Tr::tr("Six digits"))};
}

void openPasswordChange(Desk& desk) {
    FormSpec spec{.title = Tr::tr("Change password"),
                  .intro = Tr::tr("You stay signed in here, and are signed out everywhere else."),
                  .fields = {{"old_password", Tr::tr("Old password"), passwordInput()}},
                  .submit = Tr::tr("Change password"),
                  .call = postTo("/password"),
                  .done = [&desk](const QJsonValue& answer) {
                      keepDeskToken(desk.session(), answer);
                      desk.report(Tr::tr("Saved."));
                  }};
    askForNewPassword(spec);
    Form::open(desk, std::move(spec));
}

void openSecondFactor(Desk& desk) {
    withSecondFactorState(desk, [&desk](bool inUse, bool required) {
        inUse ? openSecondFactorRemoval(desk, required) : openSecondFactorAddition(desk);
    });
}

void openSecondFactorRequirement(Desk& desk) {
    withSecondFactorState(desk, [&desk](bool /*inUse*/, bool required) {
        if (required) {
            desk.report(Tr::tr("This book requires a second factor already."));
            return;
        }
        Form::open(desk, {.title = Tr::tr("Require a second factor"),
                          .intro = Tr::tr("Every user who has none, you included, is signed out and sets up an "
                                          "authenticator app at the next sign-in. Only whoever runs the server can "
                                          "undo this."),
                          .fields = {ownPasswordField()},
                          .submit = Tr::tr("Require a second factor"),
                          .call = postTo("/second-factor/require"),
                          .done = [&desk](const QJsonValue&) { desk.report(Tr::tr("Saved.")); }});
    });
}

} // namespace counterfoil::gui
