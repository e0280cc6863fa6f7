#include "tests/desk/demo_book.h"

#include <QRegularExpression>

#include <csignal>

namespace counterfoil::test {

DemoBook::DemoBook()
    : demo_(counterfoilProgram(), {"demo", "--data", scratch("demo"), "--listen", "127.0.0.1:0", "--no-desk"}, {},
            scratch("demo.log")) {
    useFreshSettings(scratch("settings"));
    const QRegularExpression login(R"(^(\w+) +([0-9a-f]{16})$)");
    for (QString line; !line.startsWith("Ctrl-C");) {
        if (!demo_.running()) {
            throw std::runtime_error("The demo ended: " + readFile(scratch("demo.log")));
        }
        line = QString::fromStdString(demo_.readLine());
        if (line.startsWith("listening on ")) {
            url_ = line.section(' ', -1).toStdString();
        } else if (const auto match = login.match(line); match.hasMatch()) {
            passwords_[match.captured(1)] = match.captured(2);
        }
    }
}

DemoBook::~DemoBook() {
    demo_.signal(SIGTERM);
    demo_.wait();
}

QString DemoBook::note(const char* name) const {
    return gui::qtextAt(gui::parseJson(QByteArray::fromStdString(readFile(scratch("demo") / "demo.json"))),
                        std::string("/") + name);
}

} // namespace counterfoil::test
