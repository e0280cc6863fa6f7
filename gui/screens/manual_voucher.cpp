#include "gui/screens/manual_voucher.h"

#include "gui/screens/common.h"
#include "gui/screens/entry_grid.h"

namespace counterfoil::gui {
namespace {

Field draftDateField(const Session& session) {
    return field("date", dateInput()->with(qtext(formatDate(session.today))));
}

std::function<void(const QJsonValue&)> goingToDraft(Desk& desk) {
    return [&desk](const QJsonValue& draft) {
        desk.go({"drafts", {{"state", "pending"}}});
        desk.report(Tr::tr("Draft %1 is waiting for a second person's approval.").arg(qtextAt(draft, "/id")));
    };
}

} // namespace

void openManualVoucher(Desk& desk, const QJsonValue& like, const QJsonArray& lines) {
    const Field merchant = ownerField(desk, textAt(like, "/merchant"));
    LineInput* currency = currencyInput(currencyIn(like, desk.session().currency));
    auto* grid = new EntryGrid(desk, *merchant.input, *currency);
    grid->setValue(lines);
    Form::open(desk,
               {.title = Tr::tr("New manual voucher"),
                .intro = Tr::tr("In the grid, Enter goes to the next cell and = fills in the amount that balances. "
                                "Ctrl+Enter sends the voucher for approval."),
                .fields = {merchant,
                           draftDateField(desk.session()),
                           field("currency", currency),
                           field("memo", textInput()->with(memberAt(like, "/memo"))),
                           {"lines", {}, grid}},
                .submit = Tr::tr("Send for approval"),
                .call = postTo("/drafts"),
                .done = goingToDraft(desk)});
}

void openReversal(Desk& desk, const QJsonValue& voucher) {
    using enum ColumnType;
    Form::open(
        desk, {.title = Tr::tr("Reverse a voucher"),
               .intro = Tr::tr("A voucher is never edited. Once a second person approves, a new one undoes its entries "
                               "and its stock. To post the right figures, copy it to a manual voucher afterwards."),
               .facts = factsOf(voucher,
                                {{"merchant", Id, Shown::Merchant}, {"order_no"}, {"kind", Word}, {"amount", Amount}},
                                desk.session()),
               .fields = {{"memo", titleOf("reason"), textInput()}, draftDateField(desk.session())},
               .submit = Tr::tr("Send for approval"),
               .call = postTo("/drafts", {{"reverse", memberAt(voucher, "/seq")}}),
               .done = goingToDraft(desk)});
}

} // namespace counterfoil::gui
