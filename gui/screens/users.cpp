#include "gui/client/desk_tokens.h"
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
                                     {"approver", Tr::tr("also approves, pays out, closes periods")},
                                     {"auditor", Tr::tr("reads, verifies, makes audit packs")},
                                     {"admin", Tr::tr("manages merchants and users; cannot post")}}) {
        choice->offering(Tr::tr("%1: %2").arg(wordFor(name), duty), name);
    }
    choice->setValue(qtext(role));
    return field("role", choice);
}

/// Adds a new password to a form, to be typed twice.
void openWithNewPassword(Desk& desk, FormSpec spec, const std::string& path) {
    spec.fields.push_back(
        {"password", Tr::tr("New password"), passwordInput()->hinting(Tr::tr("At least 8 characters"))});
    spec.fields.push_back({"again", Tr::tr("Once more"), passwordInput()});
    spec.submit = spec.submit.isEmpty() ? spec.title : spec.submit;
    spec.call = [path](QJsonObject values) {
        if (values.value("password") != values.value("again")) {
            throw BadInput(Tr::tr("The two passwords differ."));
        }
        values.remove("again");
        return posting(path, values);
    };
    spec.done = [&desk](const QJsonValue& answer) {
        keepDeskToken(desk.session(), answer);
        desk.report(Tr::tr("Saved."));
    };
    Form::open(desk, std::move(spec));
}

} // namespace

Page* usersPage(Desk& desk) {
    const auto add = [&desk] {
        openWithNewPassword(desk,
                            {.title = Tr::tr("New user"),
                             .fields = {field("user", nameInput()), nameField("name"), roleField("viewer")},
                             .submit = Tr::tr("Add the user")},
                            "/users");
    };
    const auto reset = [&desk](const Record& row) {
        openWithNewPassword(desk,
                            {.title = Tr::tr("Reset the password"),
                             .intro = Tr::tr("The user is signed out everywhere."),
                             .facts = factsOf(row, {"user", "role"}, desk.session())},
                            pathOf({"users", row.key("user"), "password"}));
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
             {.text = Tr::tr("Reset the password") + "…", .need = Need::Administer, .onRow = reset},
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
