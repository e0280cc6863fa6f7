#include "tests/desk/workplace.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"

#include <QApplication>
#include <QSettings>
#include <QTcpSocket>

namespace counterfoil::test {

void useFreshSettings(const std::filesystem::path& folder) {
    QCoreApplication::setOrganizationName("counterfoil");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, QString::fromStdString(folder.string()));
    // Qt's file dialog keeps settings too.
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, QString::fromStdString(folder.string()));
    gui::useLanguage("en");
    gui::useScheme("light");
}

Seat::Seat(const std::string& url, const QString& user, const QString& password)
    : shell_({QString::fromStdString(url)}) {
    QDialog& form = dialog(gui::Tr::tr("Sign in to Counterfoil"));
    fill(form, "name", user);
    fill(form, "password", password);
    submit(form);
    shell_.window()->resize(1280, 800);
    shell_.window()->activateWindow();
    await([this] { return QApplication::activeWindow() == shell_.window(); }, "the window");
}

Wire::Wire(int serverPort) {
    listener_.listen(QHostAddress::LocalHost);
    connect(&listener_, &QTcpServer::newConnection, this, [this, serverPort] {
        QTcpSocket* desk = listener_.nextPendingConnection();
        auto* server = new QTcpSocket(desk);
        server->connectToHost(QHostAddress::LocalHost, static_cast<quint16>(serverPort));
        connect(desk, &QTcpSocket::readyRead, server, [this, desk, server] {
            const QByteArray bytes = desk->readAll();
            forms_ += bytes.startsWith("POST") ? 1 : 0;
            if (losesFromForm != 0 && forms_ == losesFromForm) {
                losesFromForm = 0;
                state = State::LosingAnswers;
            }
            if (state == State::Overloaded) {
                if (bytes.contains("\r\n\r\n")) {
                    desk->write("HTTP/1.1 429 Too Many Requests\r\nContent-Length: 21\r\nConnection: close\r\n\r\n"
                                R"({"code":"overloaded"})");
                }
                return;
            }
            state == State::Dead ? desk->close() : void(server->write(bytes));
        });
        connect(server, &QTcpSocket::readyRead, desk,
                [this, desk, server] { state == State::Sound ? void(desk->write(server->readAll())) : desk->close(); });
        connect(server, &QTcpSocket::disconnected, desk, &QTcpSocket::close, Qt::QueuedConnection);
        connect(desk, &QTcpSocket::disconnected, desk, &QObject::deleteLater);
    });
}

void approveNewest(Seat& desk, const std::filesystem::path& book, int count) {
    const json::object listed = runProgram(counterfoilProgram(), {"proposal", "list", "--data", book, "--json"}).json();
    const json::array& waiting = listed.at("data").as_array();
    Arguments command{"proposal", "approve", "--data", book};
    for (std::size_t at = waiting.size() - count; at < waiting.size(); ++at) {
        command.push_back(json::serialize(waiting.at(at).at("id")));
    }
    if (const Ran ran = runProgram(counterfoilProgram(), command); !ran.ok()) {
        throw std::runtime_error(ran.describe());
    }
    desk->report({});
}

QDialog& secretShown(Seat& desk) {
    desk->go({"proposals", {{"state", "secret_waiting"}}});
    list(*desk, "proposals", 1);
    click(*desk, gui::Tr::tr("Show the secret"));
    submit(dialog(gui::Tr::tr("Show the secret")));
    return dialog(gui::titleOf("secret"));
}

Workplace::Workplace(const std::vector<std::string>& roles, const Arguments& initArguments)
    : book(initArguments), server(book) {
    useFreshSettings(book.scratch("settings"));
    for (const std::string& role : roles) {
        addUser(role, role);
    }
}

void Workplace::addUser(const std::string& name, const std::string& role) const {
    book.must({"user", "add", name, "--role", role}, {.input = staffPassword});
}

} // namespace counterfoil::test
