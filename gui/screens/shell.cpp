#include "gui/screens/shell.h"

#include "gui/client/desk_tokens.h"
#include "gui/screens/common.h"
#include "gui/screens/credentials.h"
#include "gui/widgets/forms/app_setup.h"

#include <QApplication>
#include <QSettings>

namespace counterfoil::gui {
namespace {

QString explainFlaw(Endpoint::Flaw flaw) {
    switch (flaw) {
    case Endpoint::Flaw::PlainHttpOffLoopback:
        return Tr::tr(
            "Plain http would send your password unprotected, so it is only for a server on this computer. Use https.");
    case Endpoint::Flaw::UnreadableCaFile:
        return Tr::tr("The CA file holds no certificate.");
    default:
        return Tr::tr("Type the server's address, such as https://ledger.example.com:8470.");
    }
}

Call signingIn(const std::string& user, const QJsonObject& values) {
    QJsonObject body{{"name", qtext(user)}, {"password", values.value("password")}};
    if (values.contains("code")) {
        body["code"] = values.value("code");
    }
    if (const QJsonArray tokens = deskTokensOf(user); !tokens.empty()) {
        body["desk_tokens"] = tokens;
    }
    return posting("/sign-in", body);
}

/// Signing in changes nothing in the book, so after any trouble the form is simply open again.
bool showSignInTrouble(Form& form, const Trouble& trouble) {
    const bool mustSetUp = trouble.code == "second_factor_required";
    const bool asksForCode = mustSetUp || trouble.code == "code_needed";
    if (asksForCode) {
        dynamic_cast<Input&>(*form.findChild<QWidget*>("setup")).setValue(trouble.facts.value("setup"));
        form.showField("setup", mustSetUp);
        form.showField("code", true);
    }
    form.banner().say(trouble.status == 401 ? Tr::tr("The user name or the password is wrong.") : explain(trouble),
                      asksForCode ? Tone::Accent : Tone::Bad);
    auto* next = form.findChild<QLineEdit*>(asksForCode || trouble.code == "wrong_code" ? "code" : "password");
    next->setFocus();
    next->selectAll();
    return true;
}

/// The fields of the second factor stay hidden until the server asks for it.
void hideSecondFactor(Form& form) {
    form.showField("setup", false);
    form.showField("code", false);
    form.findChild<QLineEdit*>("code")->clear();
}

Field appSetupField() {
    return {"setup", {}, new AppSetup, optional};
}

Field serverField(const QString& server) {
    return {"server", Tr::tr("Server"), nameInput()->with(server)};
}

Field authorityField(const QString& caFile) {
    return {"ca_file", Tr::tr("CA file"),
            fileInput("*.pem *.crt *.cer")
                ->with(caFile)
                ->hinting(Tr::tr("Only if your company issues its own certificates")),
            optional};
}

QLineEdit& lineOf(const QWidget& form, const char* name) {
    return *form.findChild<QLineEdit*>(name);
}

} // namespace

Shell::Shell(const Start& start)
    : server_(start.server.isEmpty() ? QSettings().value("server", "http://127.0.0.1:8470").toString() : start.server),
      caFile_(start.server.isEmpty() && start.caFile.isEmpty() ? QSettings().value("ca-file").toString()
                                                               : start.caFile) {
    if (start.token.empty()) {
        askToSignIn();
        return;
    }
    try {
        connectTo(server_, caFile_);
    } catch (const BadInput& bad) {
        askToSignIn(bad.what());
        return;
    }
    api_->setToken(start.token);
    pending_ = api_->send({"/session"}, [this](const Answer& answer) {
        if (answer.trouble) {
            askToSignIn(explain(*answer.trouble));
        } else {
            openWindow(sessionFromJson(answer.body), {"overview"});
        }
    });
}

Shell::~Shell() {
    delete signIn_;
    delete window_;
}

void Shell::connectTo(const QString& server, const QString& caFile) {
    try {
        api_ = std::make_shared<Api>(Endpoint(server, caFile));
    } catch (const Endpoint::Refused& refused) {
        throw BadInput(explainFlaw(refused.flaw));
    }
    server_ = server;
    caFile_ = caFile;
    connect(api_.get(), &Api::sessionEnded, this, &Shell::askToSignInAgain);
}

void Shell::askToSignIn(const QString& complaint) {
    LineInput* name = nameInput()->with(QSettings().value("user").toString());
    LineInput* password = passwordInput();
    const auto call = [this](const QJsonObject& values) {
        connectTo(qtextAt(values, "/server"), qtextAt(values, "/ca_file"));
        return signingIn(textAt(values, "/name"), values);
    };
    const auto done = [this](const QJsonValue& answer) {
        api_->setToken(textAt(answer, "/token"));
        keepDeskToken(sessionFromJson(answer), answer);
        QSettings settings;
        settings.setValue("server", server_);
        settings.setValue("ca-file", caFile_);
        settings.setValue("user", qtextAt(answer, "/user"));
        openWindow(sessionFromJson(answer), {"overview"});
    };
    auto* form = new Form(nullptr, [this]() -> Api& { return *api_; },
                          {.title = Tr::tr("Sign in to Counterfoil"),
                           .fields = {{"name", titleOf("user"), name},
                                      {"password", Tr::tr("Password"), password},
                                      appSetupField(),
                                      appCodeField(),
                                      serverField(server_),
                                      authorityField(caFile_)},
                           .submit = Tr::tr("Sign in"),
                           .call = call,
                           .done = done,
                           .refused = showSignInTrouble,
                           .loss = QString()});
    hideSecondFactor(*form);
    name->edited = [form] { hideSecondFactor(*form); };
    QPushButton* byCode = makeLink(Tr::tr("I have a one-time code") + "…", [this, form] { askToSetPassword(*form); });
    form->add(byCode);
    form->banner().say(complaint, Tone::Bad);
    (name->text().isEmpty() ? name : password)->setFocus();
    form->show();
    signIn_ = form;
}

void Shell::askToSetPassword(Form& signIn) {
    const auto call = [this](QJsonObject values) {
        connectTo(values.take("server").toString(), values.take("ca_file").toString());
        return posting("/set-password", values);
    };
    const auto done = [this, &signIn](const QJsonValue& answer) {
        lineOf(signIn, "name").setText(qtextAt(answer, "/user"));
        lineOf(signIn, "server").setText(server_);
        lineOf(signIn, "ca_file").setText(caFile_);
        lineOf(signIn, "password").clear();
        lineOf(signIn, "password").setFocus();
        hideSecondFactor(signIn);
        signIn.banner().say(Tr::tr("Your password is set. Sign in with it."), Tone::Good);
    };
    // There is no form token before signing in. The code itself works once.
    const auto refused = [](Form& form, const Trouble& trouble) {
        const QString doubt = Tr::tr("If the password was set all the same, you can sign in with it.");
        form.banner().say(trouble.outcomeUnknown() ? explain(trouble) + '\n' + doubt : explain(trouble), Tone::Bad);
        return true;
    };
    FormSpec spec{
        .title = Tr::tr("Set your password"),
        .intro = Tr::tr("A one-time code has two halves, which you get from two people. Type both, in either order."),
        .fields = {{"name", titleOf("user"), nameInput()->with(lineOf(signIn, "name").text())},
                   {"code", Tr::tr("One-time code"),
                    textInput()->takingLines()->hinting("XXXX-XXXX-XXXX XXXX-XXXX-XXXX")}},
        .submit = Tr::tr("Set your password"),
        .call = call,
        .done = done,
        .refused = refused,
        .loss = QString()};
    askForNewPassword(spec);
    spec.fields.push_back(serverField(lineOf(signIn, "server").text()));
    spec.fields.push_back(authorityField(lineOf(signIn, "ca_file").text()));
    (new Form(&signIn, [this]() -> Api& { return *api_; }, std::move(spec)))->QDialog::open();
}

void Shell::askToSignInAgain() {
    if (window_.isNull()) {
        return;
    }
    window_->setLocked(true);
    const std::string user = window_->session().user;
    const auto done = [this](const QJsonValue& answer) {
        api_->setToken(textAt(answer, "/token"));
        keepDeskToken(window_->session(), answer);
        window_->setLocked(false);
    };
    QWidget* top = QApplication::activeModalWidget();
    auto* form =
        new Form(top != nullptr ? top : window_.data(), [this]() -> Api& { return *api_; },
                 {.title = Tr::tr("Your session has ended"),
                  .intro = Tr::tr("Sign in again to carry on where you were, or cancel to sign out."),
                  .facts = {{titleOf("user"), qtext(user)}},
                  .fields = {{"password", Tr::tr("Password"), passwordInput()}, appSetupField(), appCodeField()},
                  .submit = Tr::tr("Sign in"),
                  .call = [user](const QJsonObject& values) { return signingIn(user, values); },
                  .done = done,
                  .refused = showSignInTrouble,
                  .loss = lossIn(*window_)});
    hideSecondFactor(*form);
    connect(form, &QDialog::rejected, this, &Shell::signOut);
    form->QDialog::open();
}

void Shell::openWindow(Session session, const Place& place) {
    auto* window = new Window(api_, std::move(session));
    if (!window_.isNull()) {
        window->restoreGeometry(window_->saveGeometry());
        window_->deleteLater();
    }
    window_ = window;
    connect(window, &Window::signOutRequested, this, &Shell::signOut);
    connect(window, &Window::outdated, this, [this] { openWindow(window_->session(), window_->place()); });
    window->go(place);
    window->show();
}

void Shell::signOut() {
    Call call = posting("/sign-out");
    call.formToken = newFormToken();
    pending_ = api_->send(call, [](const Answer& /*answer*/) {});
    api_->setToken({});
    askToSignIn();
    std::exchange(window_, nullptr)->deleteLater();
}

} // namespace counterfoil::gui
