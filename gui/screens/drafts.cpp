#include "gui/screens/drafts.h"

#include "gui/screens/common.h"
#include "gui/screens/effects.h"
#include "gui/screens/manual_voucher.h"
#include "gui/screens/pages.h"

namespace counterfoil::gui {
namespace {

std::pair<QString, Tone> standingOfDraft(const QJsonValue& draft, const Session& session) {
    const std::string state = textAt(draft, "/state");
    const QString decider = qtextAt(draft, "/decider");
    if (state == "posted") {
        return {Tr::tr("Approved by %1 and posted.").arg(decider), Tone::Good};
    }
    if (state == "rejected") {
        return {Tr::tr("Rejected by %1: %2").arg(decider, qtextAt(draft, "/reason")), Tone::Bad};
    }
    if (state == "withdrawn") {
        return {Tr::tr("Withdrawn by its maker. Nothing was posted."), Tone::Plain};
    }
    return {textAt(draft, "/maker") == session.user
                ? Tr::tr("You made this draft, so someone else must approve it. Nothing is posted until then.")
                : Tr::tr("Waiting for an approver. Nothing is posted until then."),
            Tone::Warning};
}

std::vector<ListAction> draftActions(Desk& desk) {
    const auto pendingAnd = [&desk](bool own) {
        return [&desk, own](const Record& row) {
            return row.key("state") == "pending" && (row.key("maker") == desk.session().user) == own;
        };
    };
    const std::vector<std::string> about{"id", "kind", "merchant", "amount", "memo", "maker"};
    return {{Tr::tr("New manual voucher") + "…", Need::Prepare, [&desk] { openManualVoucher(desk); }},
            actionFor(desk, {.verb = Tr::tr("Approve and post"),
                             .need = Need::Approve,
                             .applies = pendingAnd(false),
                             .intro = Tr::tr("It is posted at once, with your name as its approver."),
                             .about = about,
                             .path = "/drafts/{id}/approve",
                             .done = Tr::tr("Approved and posted."),
                             .keys = Qt::Key_F2}),
            actionFor(desk, {.verb = Tr::tr("Reject"),
                             .need = Need::Approve,
                             .applies = pendingAnd(false),
                             .about = about,
                             .path = "/drafts/{id}/reject",
                             .fields = asking("reason"),
                             .done = Tr::tr("Rejected.")}),
            actionFor(desk, {.verb = Tr::tr("Withdraw"),
                             .need = Need::Prepare,
                             .applies = pendingAnd(true),
                             .about = about,
                             .path = "/drafts/{id}/withdraw",
                             .done = Tr::tr("Withdrawn.")})};
}

} // namespace

QWidget* layOutDraft(Desk& desk, const QJsonValue& draft) {
    using enum ColumnType;
    const Session& session = desk.session();
    auto* card =
        new DetailCard(Tr::tr("Draft %1").arg(qtextAt(draft, "/id")) + "  ·  " + wordFor(textAt(draft, "/kind")));
    const auto addLink = [&](const QString& text, const QJsonValue& voucher) {
        card->addButton(text, [&desk, place = placeOfVoucher(voucher)] { desk.go(place); });
    };
    if (const QJsonValue ref = memberAt(draft, "/ref"); !ref.isNull()) {
        addLink(Tr::tr("Open the original"), ref);
    } else if (session.may(Need::Prepare)) {
        card->addButton(Tr::tr("Copy to a manual voucher…"),
                        [&desk, draft] { openManualVoucher(desk, draft, listAt(draft, "/lines")); });
    }
    if (numberAt(draft, "/seq") != 0) {
        addLink(Tr::tr("Open the voucher"), draft);
    }
    const auto [standing, tone] = standingOfDraft(draft, session);
    card->say(standing, tone);
    card->fill(factsOf(draft,
                       {{"merchant", Id, Shown::Merchant},
                        {"ref", Id, Shown::VoucherKey, "/ref/order_no"},
                        {"date", Date},
                        {"amount", Amount},
                        {"memo", Text},
                        {"maker", Id, Shown::User},
                        {"made_at", Instant},
                        {"decided_at", Instant}},
                       session),
               effectsOf(desk, draft, listAt(draft, "/lines")));
    return card;
}

Page* draftsPage(Desk& desk) {
    ListSpec list{.report = "drafts",
                  .criteria = {by::choice("state", {"pending", "posted", "rejected", "withdrawn"}, {}, "drafts"),
                               by::merchant(), by::from(), by::to()},
                  .columns = {"id", "made_at", "state", "kind", "merchant", "amount", "maker", "decider", "memo"},
                  .newestBy = "id",
                  .whenEmpty =
                      Tr::tr("There are no manual vouchers yet. A clerk prepares one here, or reverses a voucher "
                             "from its detail, and a second person approves it."),
                  .actions = draftActions(desk)};
    const auto path = [](const Record& row) { return pathOf({"drafts", row.key("id")}); };
    return new ListWithDetail(desk, std::move(list), new FetchedDetail(desk, path, layOutDraft));
}

} // namespace counterfoil::gui
