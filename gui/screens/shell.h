#pragma once

#include "gui/screens/window.h"
#include "gui/widgets/forms/form.h"

#include <QDialog>

namespace counterfoil::gui {

/// Takes the user from signing in to the window, and back again when the session ends.
class Shell : public QObject {
public:
    struct Start {
        /// Empty for those last used.
        QString server;
        QString caFile;
        /// A session that is already open. Without one, or if it has ended, the user signs in.
        std::string token;
    };

    explicit Shell(const Start& start);
    ~Shell() override;

    /// Null while nobody is signed in.
    Window* window() { return window_; }

private:
    /// Throws BadInput.
    void connectTo(const QString& server, const QString& caFile);
    void askToSignIn(const QString& complaint = {});
    void askToSetPassword(Form& signIn);
    void askToSignInAgain();
    void openWindow(Session session, const Place& place);
    void signOut();

    QString server_;
    QString caFile_;
    std::shared_ptr<Api> api_;
    QPointer<Window> window_;
    QPointer<QDialog> signIn_;
    Pending pending_;
};

} // namespace counterfoil::gui
