#include "gui/screens/template_bar.h"

#include "gui/screens/common.h"

namespace counterfoil::gui {

TemplateBar::TemplateBar(Desk& desk, ReadVoucher read, FillVoucher fill)
    : desk_(desk), read_(std::move(read)), fill_(std::move(fill)), choice_(new ChoiceInput({}, Tr::tr("No template"))),
      delete_(makeLink(Tr::tr("Delete the template…"), [this] { askToDelete(); })) {
    choice_->setObjectName("templates");
    choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice_->edited = [this] { use(); };
    auto* row = new QHBoxLayout;
    row->addWidget(choice_, 1);
    row->addWidget(makeLink(Tr::tr("Save as a template…"), [this] { askToSave(); }));
    row->addWidget(delete_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(row);
    layout->addWidget(banner_);
    TemplateBar::setValue({});
}

void TemplateBar::setValue(const QJsonValue& id) {
    delete_->setHidden(id.isNull());
    listing_ = desk_.api().send({"/voucher-templates"}, [this, id](const Answer& answer) {
        while (choice_->count() > 1) {
            choice_->removeItem(1);
        }
        for (const auto& saved : listAt(answer.body, "/data")) {
            choice_->offering(qtextAt(saved, "/name"), textAt(saved, "/id"));
        }
        choice_->setCurrentIndex(std::max(choice_->findData(qtextAt(id, "")), 0));
    });
}

void TemplateBar::use() {
    const std::string id = typedIn(*choice_);
    delete_->setHidden(id.empty());
    banner_->say({});
    fetching_ =
        id.empty() ? Pending() : desk_.api().send({pathOf({"voucher-templates", id})}, [this](const Answer& answer) {
            if (answer.trouble) {
                banner_->say(explain(*answer.trouble), Tone::Bad);
            } else {
                fill_(answer.body);
            }
        });
}

void TemplateBar::askToSave() {
    const auto call = [this](QJsonObject values) {
        const QJsonObject voucher = read_(values.take("amounts").toBool());
        return postTo("/voucher-templates", voucher)(values);
    };
    const auto done = [this](const QJsonValue& saved) {
        setValue(memberAt(saved, "/id"));
        banner_->say(Tr::tr("The template is saved, for everyone to use."), Tone::Good);
    };
    auto* form = new Form(
        window(), [this]() -> Api& { return desk_.api(); },
        {.title = Tr::tr("Save as a template"),
         .intro = Tr::tr("A template keeps the merchant, the memo, and each line's summary and account."),
         .fields = {field("name", textInput()->with(choice_->currentIndex() > 0 ? choice_->currentText() : "")),
                    {"amounts", {}, new CheckInput(Tr::tr("Keep the amounts too"))},
                    {"replace", {}, new CheckInput(Tr::tr("Replace a template of the same name"))}},
         .submit = Tr::tr("Save the template"),
         .call = call,
         .done = done});
    form->QDialog::open();
}

void TemplateBar::askToDelete() {
    auto* form =
        new Form(window(), [this]() -> Api& { return desk_.api(); },
                 {.title = Tr::tr("Delete the template"),
                  .intro = Tr::tr("It is deleted for everyone. Vouchers that were made from it stay as they are."),
                  .facts = {{titleOf("name"), choice_->currentText()}},
                  .submit = Tr::tr("Delete the template"),
                  .call = postTo(pathOf({"voucher-templates", typedIn(*choice_), "delete"})),
                  .done = [this](const QJsonValue& /*deleted*/) {
                      banner_->say({});
                      setValue({});
                  }});
    form->QDialog::open();
}

} // namespace counterfoil::gui
