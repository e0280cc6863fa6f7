#include "gui/screens/common.h"
#include "gui/screens/drafts.h"
#include "gui/screens/manual_voucher.h"
#include "gui/screens/pages.h"

namespace counterfoil::gui {
namespace {

bool holdsSecretFor(const QJsonValue& proposal, const Session& session) {
    return listAt(proposal, "/secret_for").contains(qtext(session.user));
}

QString adviceOnSecrets() {
    return Tr::tr("It is shown once, and to you alone. If it is half of a user's one-time code, give it to that user "
                  "yourself, and never to whoever has the other half.");
}

void openSecretOf(Desk& desk, const QJsonValue& proposal) {
    Form::open(desk, {.title = Tr::tr("Show the secret"),
                      .intro = adviceOnSecrets(),
                      .submit = Tr::tr("Show the secret"),
                      .call = postTo(pathOf({"proposals", textAt(proposal, "/id"), "secret"})),
                      .done = revealing(desk, {}, "secret")});
}

std::pair<QString, Tone> standingOfProposal(const QJsonValue& proposal, const Session& session) {
    const std::string state = textAt(proposal, "/state");
    const QString decider = showCell(textAt(proposal, "/decider"), {"decider", ColumnType::Id, Shown::User}, session);
    const QString reason = worded(messageAt(proposal, "/reason"));
    if (holdsSecretFor(proposal, session)) {
        return {Tr::tr("Approved by %1. A secret waits for you: press Show the secret.").arg(decider), Tone::Warning};
    }
    if (state == "approved") {
        return {Tr::tr("Approved by %1, and carried out.").arg(decider), Tone::Good};
    }
    if (state == "rejected") {
        return {Tr::tr("Rejected by %1: %2").arg(decider, reason), Tone::Bad};
    }
    if (state == "withdrawn") {
        return {Tr::tr("Withdrawn by its maker. Nothing was changed."), Tone::Plain};
    }
    if (state == "lapsed") {
        return {Tr::tr("It no longer waits. %1").arg(reason), Tone::Plain};
    }
    return {textAt(proposal, "/maker") == session.user
                ? Tr::tr("You proposed this, so someone else must approve it. Nothing changes until then.")
                : Tr::tr("Waiting for an approver. Nothing changes until then."),
            Tone::Warning};
}

QWidget* tablesOfProposal(Desk& desk, const QJsonValue& proposal) {
    auto* stack = new QWidget;
    auto* layout = new QVBoxLayout(stack);
    layout->setContentsMargins({});
    for (const auto& titled : listAt(proposal, "/tables")) {
        Table table = tableFromWire(memberAt(titled, "/table"));
        // Tables of the same columns share their widths.
        QStringList name{"proposed"};
        for (const Column& column : table.columns) {
            name << qtext(column.name);
        }
        TableView* view = tableView(desk, name.join('-'), std::move(table));
        layout->addWidget((new Label(worded(messageAt(titled, "/title")), Tone::Muted))->wrapped());
        layout->addWidget(view);
        view->fitHeight();
    }
    layout->addStretch();
    return scrolling(stack);
}

QWidget* layOutProposal(Desk& desk, const QJsonValue& proposal) {
    using enum ColumnType;
    const Session& session = desk.session();
    auto* card = new DetailCard(Tr::tr("Proposal %1").arg(qtextAt(proposal, "/id")) + "  ·  " +
                                wordFor(textAt(proposal, "/action"), "proposals"));
    // The file itself, and the rows that would be refused, are there.
    if (textAt(proposal, "/action") == "import" && textAt(proposal, "/state") == "pending") {
        card->addButton(Tr::tr("Open the import"), [&desk] { desk.go({"imports", {{"state", "held"}}}); });
    }
    if (const std::string seq = textAt(proposal, "/seq"); !seq.empty()) {
        card->addButton(Tr::tr("Open the voucher"), [&desk, seq] { desk.go({"vouchers", {{"seq", seq}}}); });
    }
    const auto [standing, tone] = standingOfProposal(proposal, session);
    card->say(standing, tone);
    card->fill(factsOf(proposal,
                       {{"about", Text},
                        {"merchant", Id, Shown::Merchant},
                        {"date", Date, Shown::Plain, "/terms/date"},
                        {"amount", Amount},
                        {"memo", Text},
                        {"maker", Id, Shown::User},
                        {"made_at", Instant},
                        {"decided_at", Instant}},
                       session),
               tablesOfProposal(desk, proposal));
    return card;
}

ListAction approvalAction(Desk& desk, const RowForm& form) {
    ListAction action = actionFor(desk, form);
    action.onRow = [&desk, form](const Record& row) {
        const auto done = [&desk](const QJsonValue& proposal) {
            desk.report(Tr::tr("Approved and carried out."));
            if (holdsSecretFor(proposal, desk.session())) {
                openSecretOf(desk, proposal);
            }
        };
        Form::open(desk, {.title = form.verb,
                          .intro = form.intro,
                          .facts = factsOf(row, form.about, desk.session()),
                          .submit = form.verb,
                          .call = postTo(pathOf({"proposals", row.key("id"), "approve"})),
                          .done = done});
    };
    return action;
}

std::vector<ListAction> proposalActions(Desk& desk) {
    const auto pendingAnd = [&desk](bool own) {
        return [&desk, own](const Record& row) {
            return row.key("state") == "pending" && (row.key("maker") == desk.session().user) == own;
        };
    };
    const auto secretNotice = [&desk](const QJsonValue& proposal) {
        return holdsSecretFor(proposal, desk.session()) ? Tr::tr("A secret waits for you") : QString();
    };
    const std::vector<std::string> about{"id", "action", "about", "merchant", "amount", "memo", "maker"};
    return {{Tr::tr("New manual voucher") + "…", Need::Prepare, [&desk] { openManualVoucher(desk); }},
            approvalAction(desk, {.verb = Tr::tr("Approve"),
                                  .need = Need::Approve,
                                  .applies = pendingAnd(false),
                                  .intro = Tr::tr("It is carried out at once, in its maker's name and yours."),
                                  .about = about,
                                  .path = "/proposals/{id}/approve",
                                  .outcome = secretNotice,
                                  .keys = Qt::Key_F2}),
            actionFor(desk, {.verb = Tr::tr("Reject"),
                             .need = Need::Approve,
                             .applies = pendingAnd(false),
                             .about = about,
                             .path = "/proposals/{id}/reject",
                             .fields = asking("reason"),
                             .done = Tr::tr("Rejected.")}),
            actionFor(desk, {.verb = Tr::tr("Withdraw"),
                             .applies = pendingAnd(true),
                             .about = about,
                             .path = "/proposals/{id}/withdraw",
                             .done = Tr::tr("Withdrawn.")}),
            actionFor(desk, {.verb = Tr::tr("Show the secret"),
                             .applies =
                                 [&desk](const Record& row) {
                                     return row.text("secret_for").split(' ').contains(qtext(desk.session().user));
                                 },
                             .intro = adviceOnSecrets(),
                             .about = {"id", "action", "about", "merchant"},
                             .path = "/proposals/{id}/secret",
                             .secret = "secret"})};
}

} // namespace

Page* proposalsPage(Desk& desk) {
    ListSpec list{
        .report = "proposals",
        .criteria = {by::choice("state", {"pending", "secret_waiting", "approved", "rejected", "withdrawn", "lapsed"},
                                {}, "proposals"),
                     by::merchant(), by::from(), by::to()},
        .columns = {"id", "state", "action", "about", "amount", "merchant", "maker", "made_at", "decider", "memo"},
        .newestBy = "id",
        .whenEmpty = Tr::tr("Nothing has been proposed yet. Whatever moves money, or gives the means to, waits here "
                            "for a second person."),
        .actions = proposalActions(desk),
        .startAt = inState({"pending"})};
    // A voucher that staff wrote is shown as it was written, with its summaries and attachments.
    const auto path = [](const Record& row) {
        const bool isDraft = row.key("action") == "manual" || row.key("action") == "correction";
        return pathOf({isDraft ? "drafts" : "proposals", row.key("id")});
    };
    const auto layOut = [](Desk& shownOn, const QJsonValue& shown) {
        return memberAt(shown, "/action").isNull() ? layOutDraft(shownOn, shown) : layOutProposal(shownOn, shown);
    };
    return new ListWithDetail(desk, std::move(list), new FetchedDetail(desk, path, layOut));
}

} // namespace counterfoil::gui
