#include "gui/screens/manual_voucher.h"

#include "gui/screens/attachments.h"
#include "gui/screens/common.h"
#include "gui/screens/entry_grid.h"
#include "gui/screens/template_bar.h"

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

/// The parts of a manual voucher that a template keeps.
struct VoucherInputs {
    Input* merchant;
    LineInput* currency;
    LineInput* memo;
    EntryGrid* grid;

    QJsonObject forTemplate(bool withAmounts) const {
        QJsonObject members{{"lines", grid->linesForTemplate(withAmounts)}};
        for (const auto& [name, input] : {std::pair("merchant", merchant), {"currency", currency}, {"memo", memo}}) {
            if (const QJsonValue value = input->value(); !value.isNull()) {
                members[name] = value;
            }
        }
        return members;
    }

    void fill(const QJsonValue& saved) const {
        merchant->setValue(memberAt(saved, "/merchant"));
        currency->setValue(memberAt(saved, "/currency"));
        memo->setValue(memberAt(saved, "/memo"));
        grid->setValue(memberAt(saved, "/lines"));
    }
};

/// Asks before it replaces lines that no template put there.
TemplateBar::FillVoucher fillingFromTemplate(const VoucherInputs& inputs) {
    return [inputs, untouched = std::make_shared<QString>()](const QJsonValue& saved) {
        const auto fill = [inputs, untouched, saved] {
            inputs.fill(saved);
            *untouched = inputs.grid->typing();
        };
        if (inputs.grid->typing() == *untouched) {
            fill();
            return;
        }
        auto* question = new Dialog(inputs.grid->window(), Tr::tr("Use the template?"),
                                    Tr::tr("It replaces the lines that you have typed."));
        question->addButton(Tr::tr("Use the template"), [question, fill] {
            question->accept();
            fill();
        });
        question->addMainButton(Tr::tr("Keep my lines"), [question] { question->reject(); })->setFocus();
        question->open();
    };
}

Call postManualVoucher(QJsonObject values) {
    if (!values.contains("memo")) {
        const QString summary = qtextAt(values, "/lines/0/summary");
        if (summary.isEmpty()) {
            throw BadInput(Tr::tr("Write a memo, or a summary on the first line."));
        }
        values["memo"] = summary;
    }
    return posting("/drafts", values);
}

} // namespace

void openManualVoucher(Desk& desk, const QJsonValue& like, const QJsonArray& lines) {
    const Field merchant = ownerField(desk, textAt(like, "/merchant"));
    LineInput* currency = currencyInput(currencyIn(like, desk.session().currency));
    auto* grid = new EntryGrid(desk, *merchant.input, *currency);
    grid->setValue(lines);
    LineInput* memo = textInput()->with(memberAt(like, "/memo"))->hinting(Tr::tr("As the first line's summary"));
    const VoucherInputs inputs{merchant.input, currency, memo, grid};
    auto* templates =
        new TemplateBar(desk, std::bind_front(&VoucherInputs::forTemplate, inputs), fillingFromTemplate(inputs));
    auto* attachments = new AttachmentsInput(desk);
    // A receipt that is on the book does not support another voucher, but one that was turned down still may.
    attachments->setValue(numberAt(like, "/seq") == 0 ? memberAt(like, "/attachments") : QJsonValue());
    Form::open(desk,
               {.title = Tr::tr("New manual voucher"),
                .intro = Tr::tr("Type the lines, or paste them from Excel. Enter goes to the next cell, = fills in the "
                                "amount that balances, and Ctrl+Enter sends the voucher for approval."),
                .fields = {{"template", Tr::tr("Template"), templates, optional},
                           merchant,
                           draftDateField(desk.session()),
                           field("currency", currency),
                           field("memo", memo, optional),
                           {"lines", {}, grid},
                           {"attachments", {}, attachments, optional}},
                .submit = Tr::tr("Send for approval"),
                .call = postManualVoucher,
                .done = goingToDraft(desk)});
    merchant.input->widget()->setFocus();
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
