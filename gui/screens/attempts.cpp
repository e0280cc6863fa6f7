#include "gui/screens/common.h"
#include "gui/screens/pages.h"
#include "gui/widgets/lists/request_view.h"

#include <QGridLayout>

namespace counterfoil::gui {
namespace {

QWidget* requestsSideBySide(const QJsonValue& attempt, const std::vector<std::string>& differences) {
    auto* sides = new QWidget;
    auto* grid = new QGridLayout(sides);
    grid->setContentsMargins({});
    int column = 0;
    const auto addSide = [&](const char* name, const QString& title, const std::string& request) {
        if (!request.empty()) {
            auto* view = new RequestView;
            view->setObjectName(name);
            view->setAccessibleName(title);
            view->showMarked(request, differences);
            grid->addWidget(new Label(title, Tone::Muted), 0, column);
            grid->addWidget(view, 1, column++);
        }
    };
    addSide("original", Tr::tr("The original, which was posted"), textAt(attempt, "/original/request"));
    addSide("attempt", Tr::tr("This attempt, which was not"), textAt(attempt, "/request"));
    grid->addWidget(new Label(Tr::tr("Requests give amounts in minor units: 1200 is 12.00 yuan."), Tone::Muted), 2, 0,
                    1, 2);
    return sides;
}

QWidget* layOutAttempt(Desk& desk, const QJsonValue& attempt) {
    using enum ColumnType;
    const std::string outcome = textAt(attempt, "/outcome");
    auto* card = new DetailCard(wordFor(outcome) + "  " + qtextAt(attempt, "/order_no"));
    if (const QJsonValue original = memberAt(attempt, "/original"); !original.isNull()) {
        card->addButton(Tr::tr("Open the voucher"), [&desk, place = placeOfVoucher(original)] { desk.go(place); });
    }
    std::vector<std::string> differences;
    for (const auto& pointer : listAt(attempt, "/differences")) {
        differences.push_back(textAt(pointer, ""));
    }
    if (outcome == "replayed") {
        card->say(Tr::tr("The same request came again and was given the first answer. Nothing was posted."),
                  Tone::Good);
    } else if (!differences.empty()) {
        card->say(
            Tr::tr("The number was used again with other content, so nothing was posted. The differences are marked."),
            Tone::Warning);
    } else {
        Trouble refusal{textAt(attempt, "/code"), messageAt(attempt, "/detail")};
        refusal.names = desk.session().names->mentionedIn(refusal.detail);
        card->say(explain(refusal), Tone::Warning);
    }
    card->fill(factsOf(attempt,
                       {{"merchant", Id, Shown::Merchant},
                        {"kind", Word},
                        {"amount", Amount},
                        {"count", Integer},
                        {"first_at", Instant},
                        {"last_at", Instant},
                        {"caller", Id, Shown::User}},
                       desk.session()),
               requestsSideBySide(attempt, differences));
    return card;
}

ListAction seenAction(Desk& desk) {
    const auto unseen = [](const Record& row) { return row.key("outcome") == "conflict" && !row.has("seen_by"); };
    return actionFor(
        desk, {.verb = Tr::tr("Mark as seen"),
               .need = Need::Prepare,
               .applies = unseen,
               .intro = Tr::tr(
                   "It leaves the overview. If the number comes again with yet other content, that is a new conflict."),
               .about = {"merchant", "order_no", "kind", "amount", "last_at"},
               .path = "/attempts/{id}/seen",
               .fields = asking("note", optional),
               .done = Tr::tr("Marked as seen.")});
}

} // namespace

Page* attemptsPage(Desk& desk) {
    ListSpec list{.report = "attempts",
                  .criteria = {by::name("order_no"), by::merchant(), by::from(), by::to(),
                               by::choice("state", {"replayed", "conflict", "unseen", "refused"}, titleOf("outcome")),
                               by::choice("kind", desk.session().kinds)},
                  .columns = {"last_at", "merchant", "order_no", "kind", "outcome", "count", "amount", "seen_by",
                              "seen_at", "caller", "code"},
                  .newestBy = "id",
                  .whenEmpty = Tr::tr("No request has been repeated or refused yet."),
                  .actions = {seenAction(desk)},
                  .open = [&desk](const Record& row) { desk.go(placeOfVoucher(row)); }};
    const auto path = [](const Record& row) { return pathOf({"attempts", row.key("id")}); };
    return new ListWithDetail(desk, std::move(list), new FetchedDetail(desk, path, layOutAttempt));
}

} // namespace counterfoil::gui
