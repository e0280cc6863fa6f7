#pragma once

#include "gui/screens/shell.h"
#include "tests/desk/hands.h"
#include "tests/support/staff.h"
#include "tests/support/vouchers.h"

#include <QTcpServer>

namespace counterfoil::test {

/// Gives the desk settings of its own, in English and light.
void useFreshSettings(const std::filesystem::path& folder);

/// A running desk, signed in through its own form.
class Seat {
public:
    Seat(const std::string& url, const QString& user, const QString& password = staffPassword.c_str());

    gui::Window& operator*() { return *shell_.window(); }
    gui::Window* operator->() { return shell_.window(); }

private:
    gui::Shell shell_;
};

/// Has the operator approve the last proposals, and the desk show what came of them.
void approveNewest(Seat& desk, const std::filesystem::path& book, int count = 1);
/// Goes to the one proposal whose secret waits, and gives the dialog that shows it.
QDialog& secretShown(Seat& desk);

/// Carries the desk's requests to a server, and can lose the answers, turn requests away as too many, or go dead.
class Wire : public QObject {
public:
    enum class State { Sound, LosingAnswers, Overloaded, Dead };

    explicit Wire(int serverPort);

    std::string url() const { return "http://127.0.0.1:" + std::to_string(listener_.serverPort()); }
    int formsCarried() const { return forms_; }

    State state = State::Sound;
    /// It starts to lose answers when it has carried this many forms.
    int losesFromForm = 0;

private:
    QTcpServer listener_;
    int forms_ = 0;
};

/// A book with a server, and users named after their roles.
struct Workplace {
    explicit Workplace(const std::vector<std::string>& roles, const Arguments& initArguments = {});
    void addUser(const std::string& name, const std::string& role) const;

    TestBook book;
    TestServer server;
};

} // namespace counterfoil::test
