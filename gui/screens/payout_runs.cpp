#include "gui/screens/common.h"
#include "gui/screens/pages.h"
#include "gui/screens/payout_forms.h"

namespace counterfoil::gui {
namespace {

/// The payouts of the current run.
class RunDetail : public Detail {
public:
    explicit RunDetail(Desk& desk)
        : payouts_(
              new ListPage(desk, {.report = "run-payouts",
                                  .criteria = {by::choice("state", {"requested", "paid_out", "failed", "returned"})},
                                  .columns = {"merchant", "amount", "state", "payee_name", "payee_account",
                                              "payee_bank", "payout_reference"},
                                  .whenEmpty = Tr::tr("Its payouts were freed for another run."),
                                  .actions = payoutResultActions(desk),
                                  .open = openVoucher(desk)})) {
        auto* rows = new QVBoxLayout(this);
        rows->setContentsMargins({});
        rows->addWidget(payouts_);
    }

    void present(const Record& row) override {
        if (std::exchange(run_, row.key("id")) == run_) {
            payouts_->refresh();
        } else {
            payouts_->openWithin({{"search", run_}});
        }
    }

private:
    ListPage* payouts_;
    std::string run_;
};

std::vector<Field> banksWordFields(Field::Use use, Field::Use memoUse) {
    return {{"date", Tr::tr("The bank's date"), dateInput(), use},
            {"reference", Tr::tr("The bank's reference"), textInput(), use},
            {"memo", Tr::tr("Note to the merchant"), textInput(), memoUse}};
}

ListAction runResultAction(Desk& desk, const QString& verb, const QString& intro, std::string path,
                           Field::Use memoUse) {
    return actionFor(desk,
                     {.verb = verb,
                      .need = Need::Prepare,
                      .applies = inState({"saved"}),
                      .intro = intro,
                      .about = {"id", "account", "without_result"},
                      .path = std::move(path),
                      .fields = [memoUse](const Record&) { return banksWordFields(Field::Use::Required, memoUse); },
                      .done = Tr::tr("Posted."),
                      .oneAtATime = true});
}

void openResumption(Desk& desk) {
    Form::open(desk, {.title = Tr::tr("Resume after a restore"),
                      .intro = Tr::tr("A restored book has forgotten the runs since its backup. Resume only when the "
                                      "bank holds no unpaid file, and every payout on its statements is booked."),
                      .submit = Tr::tr("Resume payouts"),
                      .call = postTo("/payout-runs/resume"),
                      .done = reporting(desk, Tr::tr("Saved."))});
}

} // namespace

ListAction gatheringAction(Desk& desk) {
    return {Tr::tr("Gather a run") + "…", Need::Prepare, [&desk] { openGathering(desk); }};
}

std::vector<ListAction> payoutResultActions(Desk& desk) {
    const auto action = [&desk](const QString& verb, const char* state, const QString& intro, std::string path,
                                Field::Use memoUse) {
        return actionFor(desk, {.verb = verb,
                                .need = Need::Prepare,
                                .applies = inState({state}),
                                .intro = intro,
                                .about = {"merchant", "order_no", "amount", "memo"},
                                .path = std::move(path),
                                .fields = [memoUse](const Record&) { return banksWordFields(optional, memoUse); },
                                .done = Tr::tr("Posted.")});
    };
    return {action(Tr::tr("Confirm as paid"), "requested", Tr::tr("Do this once the bank has paid the merchant."),
                   "/payouts/{seq}/confirm", optional),
            action(Tr::tr("Mark as failed"), "requested", Tr::tr("The money goes back to the merchant's balance."),
                   "/payouts/{seq}/fail", Field::Use::Required),
            action(Tr::tr("Mark as returned"), "paid_out",
                   Tr::tr("The bank has sent all of it back. The money returns to the merchant's balance."),
                   "/payouts/{seq}/return", Field::Use::Required)};
}

Page* payoutRunsPage(Desk& desk) {
    ListSpec list{
        .report = "payout-runs",
        .criteria = {by::choice("state", {"approved", "saved", "done", "cancelled"})},
        .columns = {"id", "approved_at", "payout_count", "amount", "state", "without_result", "saved_at", "saved_by"},
        .newestBy = "id",
        .whenEmpty = Tr::tr("A run pays all waiting payouts through one file for the bank. None has been "
                            "approved yet.")};
    list.actions = {
        gatheringAction(desk),
        {.text = Tr::tr("Save the file") + "…",
         .need = Need::Prepare,
         .onRow = [&desk](const Record& run) { openRunFile(desk, run); },
         .applies = inState({"approved", "saved", "done"})},
        runResultAction(desk, Tr::tr("The rest is paid"),
                        Tr::tr("Each payout that has no result yet is booked as paid, so mark any failures first. "
                               "Importing the bank's statement does this too."),
                        "/payout-runs/{id}/confirm", optional),
        runResultAction(desk, Tr::tr("The rest is refused"),
                        Tr::tr("Each payout that has no result yet goes back to its merchant's balance. Be sure that "
                               "the bank will never pay them."),
                        "/payout-runs/{id}/fail", Field::Use::Required),
        actionFor(desk, {.verb = Tr::tr("Cancel the run"),
                         .need = Need::Prepare,
                         .applies = inState({"approved"}),
                         .intro = Tr::tr("Its payouts go on waiting, for another run."),
                         .about = {"id", "payout_count", "amount"},
                         .path = "/payout-runs/{id}/cancel",
                         .done = Tr::tr("Saved.")}),
        {Tr::tr("Resume after a restore") + "…", Need::Prepare, [&desk] { openResumption(desk); }}};
    return new ListWithDetail(desk, std::move(list), new RunDetail(desk));
}

} // namespace counterfoil::gui
