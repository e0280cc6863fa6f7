#include "core/office/ledger/conflicts.h"
#include "server/cli/command.h"

namespace counterfoil::cli {
namespace {

int runConflictSeen(Invocation& call) {
    const store::Sighting sighting =
        call.perform(office::markConflictSeen, call.integer("ID").value(), call.text("--note").value_or(""));
    call.print(office::toJson(sighting), "Seen by " + sighting.by + '.');
    return 0;
}

} // namespace

void addConflictCommands(Commands& commands) {
    commands.insert(
        commands.end(),
        {{"conflict", "Requests that reused an order number; `report attempts --state unseen` lists the new ones"},
         {"conflict seen",
          "Mark one as seen, which takes it off the overview",
          {{"ID", "", "Its id in `report attempts`", Option::Use::Required}, {"--note", "TEXT", "What was found"}},
          runConflictSeen}});
}

} // namespace counterfoil::cli
