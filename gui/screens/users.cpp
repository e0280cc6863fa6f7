#include "gui/screens/common.h"
#include "gui/screens/credentials.h"
#include "gui/screens/naming.h"
#include "gui/screens/pages.h"

namespace counterfoil::gui {
namespace {

Field roleField(const std::string& role) {
    auto* choice = new ChoiceInput({});
    for (const auto& [name, duty] : {std::pair("viewer", Tr::tr("reads the book")),
                                     {"clerk", Tr::tr("prepares vouchers, adjusts stock, imports")},
                                     {"approver", Tr::tr("also approves what others propose")},
                                     {"auditor", Tr::tr("reads, verifies, makes audit packs")},
                                     {"admin", Tr::tr("manages merchants and users; cannot post")}}) {
        choice->offering(Tr::tr("%1: %2").arg(wordFor(name), duty), name);
    }
    choice->setValue(qtext(role));
    return field("role", choice);
}

QString adviceOnCodes() {
    return Tr::tr("Once it is approved, you and the approver are each shown half of a one-time code, under Approvals. "
                  "With both halves the user sets their own password.");
}

} // namespace

Page* usersPage(Desk& desk) {
    const auto add = [&desk] {
        Form::open(desk, {.title = Tr::tr("New user"),
                          .intro = adviceOnCodes(),
                          .fields = {field("user", nameInput()), nameField("name"), roleField("viewer")},
                          .submit = Tr::tr("Add the user"),
                          .call = postTo("/users"),
                          .done = revealing(desk, Tr::tr("The book's first approver is added."), "secret")});
    };
    const QString saved = Tr::tr("Saved.");
    return new ListPage(
        desk,
        {.report = "users",
         .actions = {
             {Tr::tr("New user") + "…", Need::Administer, add},
             {Tr::tr("Require a second factor") + "…", Need::Administer,
              [&desk] { openSecondFactorRequirement(desk); }},
             actionFor(desk, {.verb = Tr::tr("Change the role"),
                              .need = Need::Administer,
                              .about = {"user"},
                              .path = "/users/{user}/role",
                              .fields = [](const Record& row) { return std::vector{roleField(row.key("role"))}; },
                              .done = saved}),
             actionFor(desk, {.verb = Tr::tr("Reset the password"),
                              .need = Need::Administer,
                              .intro = adviceOnCodes(),
                              .about = {"user", "role"},
                              .path = "/users/{user}/password"}),
             actionFor(desk,
                       {.verb = Tr::tr("Disable"),
                        .need = Need::Administer,
                        .applies = inState({"active"}),
                        .intro = Tr::tr("The user is signed out everywhere, and cannot sign in until enabled again."),
                        .about = {"user", "role"},
                        .path = "/users/{user}/disable",
                        .done = saved}),
             namingAction(desk, Tr::tr("Set the name"), "user"),
             actionFor(desk, {.verb = Tr::tr("Enable"),
                              .need = Need::Administer,
                              .applies = inState({"disabled"}),
                              .about = {"user", "role"},
                              .path = "/users/{user}/enable",
                              .done = saved})}});
}

Page* sessionsPage(Desk& desk) {
    return new ListPage(desk, {.report = "sessions",
                               .criteria = {by::search(titleOf("user"))},
                               .newestBy = "id",
                               .actions = {actionFor(desk, {.verb = Tr::tr("End the session"),
                                                            .need = Need::Administer,
                                                            .about = {"user", "address", "created_at"},
                                                            .path = "/sessions/{id}/revoke",
                                                            .done = Tr::tr("Revoked.")})}});
}

Page* staffLogPage(Desk& desk) {
    return new ListPage(desk, {.report = "staff-log",
                               .criteria = {by::search(Tr::tr("User or subject")), by::from(), by::to()},
                               .columns = {"at", "actor", "action", "subject", "details"},
                               .newestBy = "id"});
}

} // namespace counterfoil::gui
