#include "core/office/ledger/setup.h"
#include "server/cli/command.h"
#include "server/cli/naming.h"

namespace counterfoil::cli {
namespace {

int runInit(Invocation& call) {
    const office::BookChoices choices{call.parsed("--zone", "an IANA time zone such as Asia/Shanghai", Zone::parse),
                                      call.currency("--currency"), call.date("--start")};
    std::optional<BookInfo> made;
    const home::Home home =
        home::Home::create(call.folder(), call.text("--db"), home::Maker::Init,
                           [&](const home::Home& folder) { made = office::setUpBook(folder.address(), choices); });
    const BookInfo& book = *made;
    call.print({{"book", book.id},
                {"zone", book.zone.name()},
                {"currency", book.currency.code()},
                {"start", formatDate(book.start)}},
               "The book in " + home.folder().string() + " is ready: " + std::string(book.currency.code()) + ", " +
                   book.zone.name() + ", from " + formatDate(book.start) + ".");
    return 0;
}

int runBookSet(Invocation& call) {
    const std::string name = call.perform(office::setName, Nameable::book(), call.text("--name").value());
    call.print({{"book", call.book().info().id}, {"name", name}}, nameSentence(name));
    return 0;
}

} // namespace

void addInitCommand(Commands& commands) {
    commands.push_back(
        {"init",
         "Create the book; harmless to repeat",
         {{"--zone", "ZONE", "The time zone of accounting dates, fixed for good [Asia/Shanghai]"},
          {"--currency", "CODE", "The currency of orders, fees and payouts, fixed for good [CNY]"},
          {"--start", "DATE", "The first day that vouchers may be dated [today]"},
          {"--db", "URL",
           "An outside database in place of a private one: mysql://USER@HOST:PORT/NAME?tls-ca=FILE (or ?tls=off) or "
           "mysql://USER@localhost/NAME?socket=PATH, with the password in COUNTERFOIL_DB_PASSWORD"}},
         runInit});
    Option name = nameOption("--name", "The company's name");
    name.use = Option::Use::Required;
    commands.insert(commands.end(),
                    {{"book", "The company whose book this is"},
                     {"book set", "Name the company, for the desk and every paper", {name}, runBookSet}});
}

} // namespace counterfoil::cli
