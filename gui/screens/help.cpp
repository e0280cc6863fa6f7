#include "gui/screens/help.h"

#include "gui/screens/common.h"

namespace counterfoil::gui {
namespace {

void showFacts(QWidget* parent, const QString& title, const QString& intro, const Facts::List& facts) {
    auto* dialog = new Dialog(parent, title, intro);
    dialog->add(new Facts(facts));
    dialog->addMainButton(Tr::tr("Close"), [dialog] { dialog->accept(); });
    dialog->open();
}

} // namespace

void showKeyboardHelp(QWidget* parent) {
    showFacts(parent, Tr::tr("Keyboard"),
              Tr::tr("Tab reaches every field and button. The Go menu has a key for each screen."),
              {{"F1", Tr::tr("The manual")},
               {"Ctrl+K", Tr::tr("Find a number")},
               {"Ctrl+F", Tr::tr("Filter this list")},
               {"Enter", Tr::tr("Open the row")},
               {"Ctrl+G", Tr::tr("Open the merchant")},
               {"Alt+Left", Tr::tr("Back")},
               {"Ctrl+PgDown", Tr::tr("Next tab")},
               {"Ctrl+N", Tr::tr("Add to this list")},
               {"F2", Tr::tr("Approve, or adjust stock")},
               {"Shift+F10", Tr::tr("The row's actions, sorting and columns")},
               {"Ctrl+C", Tr::tr("Copy rows")},
               {"Ctrl+Shift+C", Tr::tr("Copy cell")},
               {"Ctrl+E", Tr::tr("Export this list as filtered")},
               {"Ctrl+P", Tr::tr("Print the voucher")},
               {"F5", Tr::tr("Refresh")},
               {"Alt+Down", Tr::tr("Open a field's calendar or choices")},
               {"Ctrl+Enter", Tr::tr("Send a form")}});
}

void showAbout(Desk& desk) {
    const Session& session = desk.session();
    showFacts(desk.frame(), Tr::tr("About Counterfoil"), {},
              {{titleOf("version"), QCoreApplication::applicationVersion()},
               {Tr::tr("Server"), desk.api().endpoint().url().toString()},
               {titleOf("currency"), qtext(session.currency.code())},
               {Tr::tr("Time zone"), qtext(session.zone.name())},
               {Tr::tr("First open day"), qtext(formatDate(session.firstOpenDay))}});
}

} // namespace counterfoil::gui
