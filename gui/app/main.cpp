#include "gui/screens/shell.h"
#include "gui/widgets/language/tr.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>
#include <QSysInfo>

#include <iostream>

int main(int argc, char** argv) {
    using namespace counterfoil::gui;
    // Taken out of the environment, so that no program that the desk starts inherits the session.
    const std::string token = qgetenv("COUNTERFOIL_DESK_TOKEN").toStdString();
    qunsetenv("COUNTERFOIL_DESK_TOKEN");

    // Qt aborts without a display, before it could even answer --help.
    const bool headless = QSysInfo::productType() != "windows" && qEnvironmentVariableIsEmpty("DISPLAY") &&
                          qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
                          qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
    if (headless) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("counterfoil");
    QApplication::setApplicationName("counterfoil-desk");
    QApplication::setApplicationVersion(COUNTERFOIL_VERSION);
    QApplication::setDesktopFileName("counterfoil-desk");
    QApplication::setWindowIcon(QIcon(":/icons/counterfoil-desk.png"));

    QCommandLineParser parser;
    parser.setApplicationDescription("The finance staff's desk for a Counterfoil book.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions(
        {{"server", "The server's address. Plain http is only for this computer.", "url"},
         {"ca-file", "Trust only the certificate authorities in this PEM or DER file.", "file"},
         {"language", "en or zh_CN, in place of the system's.", "name", QSettings().value("language").toString()}});
    parser.process(application);
    if (headless) {
        std::cerr << "counterfoil-desk needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set.\n";
        return 1;
    }
    useLanguage(parser.value("language"));
    useScheme(QSettings().value("scheme").toString());
    const Shell shell({parser.value("server"), parser.value("ca-file"), token});
    return QApplication::exec();
}
