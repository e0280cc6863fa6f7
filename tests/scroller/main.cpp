// The real desk with no hands on it, for the benchmark: it opens each list, scrolls through the vouchers, and prints
// what that took. A program of its own, so that its memory is the desk's alone.
//
//   COUNTERFOIL_DESK_TOKEN=... desk-scroller URL ROWS ORDER_NO

#include "gui/screens/shell.h"
#include "gui/widgets/lists/list_page.h"
#include "gui/widgets/lists/table_view.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QSettings>
#include <QTemporaryDir>

#include <iostream>

namespace counterfoil::gui {
namespace {

void runUntil(const std::function<bool()>& condition) {
    const QDeadlineTimer patience(std::chrono::minutes(5));
    while (!condition()) {
        if (patience.hasExpired()) {
            throw std::runtime_error("The desk stopped making progress.");
        }
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

/// The page's own list, not one of its detail pane, once its first rows have come; null if it has none.
TableView* loadedList(Window& window) {
    for (ListPage* page : window.findChildren<ListPage*>()) {
        if (page->isVisible()) {
            TableView* table = &page->table();
            runUntil([table] { return !table->rows().loading(); });
            if (const auto& trouble = table->rows().trouble()) {
                throw std::runtime_error(table->objectName().toStdString() + ": " + trouble->detail.english());
            }
            return table;
        }
    }
    return nullptr;
}

/// Seconds from the key to the painted rows.
double timeToShow(Window& window, const Place& place) {
    runUntil([&] { return !window.api().busy(); });
    QElapsedTimer clock;
    clock.start();
    window.go(place);
    if (loadedList(window) == nullptr) {
        runUntil([&] { return !window.api().busy(); });
    }
    window.repaint();
    return static_cast<double>(clock.nsecsElapsed()) / 1e9;
}

QJsonObject measure(Window& window, int rows, const std::string& orderNo) {
    QJsonObject pages;
    for (const Section& section : sectionsFor(window.session())) {
        for (const PageEntry& page : section.pages) {
            pages[qtext(page.name)] = timeToShow(window, {page.name});
        }
    }
    const double search = timeToShow(window, {"vouchers", {{"search", orderNo}}});

    window.go({"vouchers"});
    TableView& table = *loadedList(window);
    while (table.rows().rowCount() < rows && !table.rows().complete()) {
        const int before = table.rows().rowCount();
        table.scrollToBottom();
        table.viewport()->repaint();
        runUntil([&] { return loadedList(window)->rows().rowCount() > before || table.rows().complete(); });
    }
    return {{"pages", pages}, {"search", search}, {"rows", table.rows().rowCount()}};
}

} // namespace
} // namespace counterfoil::gui

int main(int argc, char** argv) {
    using namespace counterfoil::gui;
    try {
        const QApplication application(argc, argv);
        const QStringList arguments = QApplication::arguments();
        const QTemporaryDir settings;
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
        useScheme("light");
        Shell shell({arguments.value(1), {}, qgetenv("COUNTERFOIL_DESK_TOKEN").toStdString()});
        runUntil([&] { return shell.window() != nullptr; });
        shell.window()->resize(1360, 860);
        const QJsonObject figures =
            measure(*shell.window(), arguments.value(2).toInt(), arguments.value(3).toStdString());
        std::cout << jsonText(figures).toStdString() << '\n' << std::flush;
        // The benchmark reads this process's peak memory, and then ends it.
        return QApplication::exec();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
