#include "gui/screens/common.h"
#include "gui/screens/pages.h"
#include "gui/screens/table_file.h"
#include "gui/widgets/forms/task_dialog.h"

namespace counterfoil::gui {
namespace {

Outcome outcomeOfBill(Desk& desk, const QJsonValue& bill) {
    using enum ColumnType;
    const std::int64_t differences =
        numberAt(bill, "/missing_in_book") + numberAt(bill, "/missing_in_bill") + numberAt(bill, "/amount_differs");
    desk.go(differences == 0 ? Place{"bills"}
                             : Place{"differences", {{"channel", textAt(bill, "/channel")}, {"state", "open"}}});
    desk.report({});
    const QString verdict =
        differences == 0 ? Tr::tr("The bill and the book agree.")
                         : Tr::tr("Differences found: %1. The open ones are in the list.").arg(showNumber(differences));
    const bool feesWait = !memberAt(bill, "/fees_waiting").isNull();
    return {feesWait ? joinSentences({verdict, Tr::tr("Its fees are posted when a second person approves them.")})
                     : verdict,
            differences == 0 ? Tone::Good : Tone::Warning,
            factsOf(bill,
                    {{"layout", Word},
                     {"from", Date},
                     {"to", Date},
                     {"matched", Integer},
                     {"missing_in_book", Integer},
                     {"missing_in_bill", Integer},
                     {"amount_differs", Integer},
                     {"passed_over", Integer},
                     {"fees_waiting", Amount}},
                    desk.session())};
}

ListAction reconcileAction(Desk& desk) {
    const QString title = Tr::tr("Reconcile a bill");
    const auto open = [&desk, title] {
        const QString asBilled = Tr::tr("As the bill's rows say");
        ChoiceInput* channel = channelInput(desk);
        Form::open(
            desk,
            {.title = title,
             .intro = Tr::tr("A WeChat Pay or Alipay bill as you downloaded it, or a plain one from another "
                             "provider, in xlsx or CSV. The same bill twice books nothing twice."),
             .fields =
                 aroundTableFile(desk, {field("channel", channel)}, {[] { return "bill"; }, channel},
                                 {field("from", dateInput()->hinting(asBilled), optional),
                                  field("to", dateInput()->hinting(asBilled), optional),
                                  field("ignore_columns",
                                        textInput()->hinting(Tr::tr("Headers, with commas between them")), optional)}),
             .submit = Tr::tr("Reconcile"),
             .call = uploadTo("/bills"),
             .done = following(desk, title, [&desk](const QJsonValue& bill) { return outcomeOfBill(desk, bill); })});
    };
    return {title + "…", Need::Prepare, open};
}

ListAction approveFeesAction(Desk& desk) {
    return actionFor(desk, {.verb = Tr::tr("Approve the fees"),
                            .need = Need::Approve,
                            .applies = [](const Record& row) { return row.has("fees_waiting"); },
                            .intro = Tr::tr("The fees on this bill are posted as a cost. Check the sum against the "
                                            "provider's own statement. Whoever brought the bill cannot approve them."),
                            .about = {"channel", "from", "to", "matched", "fees_waiting", "reconciled_by", "file_name"},
                            .path = "/bills/{id}/approve",
                            .done = Tr::tr("Posted.")});
}

ListAction proposeFeesAction(Desk& desk) {
    return actionFor(desk, {.verb = Tr::tr("Propose the fees again"),
                            .need = Need::Prepare,
                            .intro = Tr::tr("For fees that were rejected, or whose voucher was reversed."),
                            .about = {"channel", "from", "to", "fees_waiting", "file_name"},
                            .path = "/bills/{id}/fees"});
}

ListAction withdrawBillAction(Desk& desk) {
    return actionFor(desk,
                     {.verb = Tr::tr("Withdraw the bill"),
                      .need = Need::Prepare,
                      .intro = Tr::tr("Its days, differences and fees are taken back, and the file can be brought "
                                      "again. What was booked from it stays, as an open difference."),
                      .about = {"channel", "from", "to", "matched", "reconciled_by", "file_name"},
                      .path = "/bills/{id}/withdraw",
                      .fields = asking("note")});
}

} // namespace

Page* differencesPage(Desk& desk) {
    const std::vector<std::string> about{"outcome",      "channel",       "date",        "type",       "trade_no",
                                         "out_trade_no", "out_refund_no", "bill_amount", "book_amount"};
    return new ListPage(
        desk,
        {.report = "differences",
         .criteria = {by::search(Tr::tr("Trade or refund no.")), by::channel(),
                      by::choice("state", {"open", "cleared", "booked", "accepted"}),
                      by::choice("kind", {"missing_in_book", "missing_in_bill", "amount_differs"}, titleOf("outcome")),
                      by::from(), by::to()},
         .columns = {"date", "channel", "outcome", "state", "type", "trade_no", "bill_amount", "book_amount",
                     "money_went", "proposed_by", "resolved_by", "note"},
         .newestBy = "id",
         .whenEmpty =
             Tr::tr("No differences. When a clerk reconciles a provider's bill, what does not match is listed here."),
         .actions = {reconcileAction(desk),
                     actionFor(desk, {.verb = Tr::tr("Book it"),
                                      .need = Need::Prepare,
                                      .applies = [](const Record& row) { return row.key("bookable") == "yes"; },
                                      .intro = Tr::tr(
                                          "It is booked as if the provider's callback had come, so a late callback "
                                          "adds nothing."),
                                      .about = about,
                                      .path = "/differences/{id}/book",
                                      .fields = asking("note", optional)}),
                     actionFor(desk, {.verb = Tr::tr("Accept it"),
                                      .need = Need::Prepare,
                                      .applies = inState({"open"}),
                                      .intro = Tr::tr("No money moves. Say what was done about it."),
                                      .about = about,
                                      .path = "/differences/{id}/accept",
                                      .fields = asking("note")})},
         .open = openVoucher(desk)});
}

Page* billsPage(Desk& desk) {
    return new ListPage(
        desk,
        {.report = "bills",
         .criteria = {by::channel(), by::choice("state", {"pending", "done"}, titleOf("fees")), by::from(), by::to()},
         .columns = {"channel", "from", "to", "fees_waiting", "matched", "missing_in_book", "missing_in_bill",
                     "amount_differs", "reconciled_by", "file_name"},
         .newestBy = "id",
         .whenEmpty = Tr::tr("No bill has been reconciled yet."),
         .actions = {reconcileAction(desk), approveFeesAction(desk), proposeFeesAction(desk), withdrawBillAction(desk)},
         .open = [&desk](const Record& row) { desk.go({"differences", criteriaOf(row, {"channel", "from", "to"})}); }});
}

} // namespace counterfoil::gui
