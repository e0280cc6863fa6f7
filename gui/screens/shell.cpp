#include "gui/screens/shell.h"

#include "gui/client/desk_tokens.h"
#include "gui/screens/common.h"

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
        return Tr::tr("The CA file holds no PEM certificate.");
    default:
        return Tr::tr("Type the server's address, such as https://ledger.example.com:8470.");
    }
}

Call signingIn(const std::string& user, const QJsonValue& password) {
    QJsonObject body{{"name", qtext(user)}, {"password", password}};
    if (const QJsonArray tokens = deskTokensOf(user); !tokens.empty()) {
        body["desk_tokens"] = tokens;
    }
    return posting("/sign-in", body);
}

/// Signing in changes nothing in the book, so after any trouble the form is simply open again.
bool showSignInTrouble(Form& form, const Trouble& trouble) {
    form.banner().say(trouble.status == 401 ? Tr::tr("The user name or the password is wrong.") : explain(trouble),
                      Tone::Bad);
    form.findChild<QLineEdit*>("password")->selectAll();
    return true;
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
    LineInput* authority =
        fileInput("*.pem *.crt")->with(caFile_)->hinting(Tr::tr("Only if your company issues its own certificates"));
    const auto call = [this](const QJsonObject& values) {
        connectTo(qtextAt(values, "/server"), qtextAt(values, "/ca_file"));
        return signingIn(textAt(values, "/name"), values.value("password"));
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
                                      {"server", Tr::tr("Server"), nameInput()->with(server_)},
                                      {"ca_file", Tr::tr("CA file"), authority, optional}},
                           .submit = Tr::tr("Sign in"),
                           .call = call,
                           .done = done,
                           .refused = showSignInTrouble,
                           .loss = QString()});
    form->banner().say(complaint, Tone::Bad);
    (name->text().isEmpty() ? name : password)->setFocus();
    form->show();
    signIn_ = form;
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
                  .fields = {{"password", Tr::tr("Password"), passwordInput()}},
                  .submit = Tr::tr("Sign in"),
                  .call = [user](const QJsonObject& values) { return signingIn(user, values.value("password")); },
                  .done = done,
                  .refused = showSignInTrouble,
                  .loss = lossIn(*window_)});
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
