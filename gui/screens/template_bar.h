#pragma once

#include "gui/widgets/forms/inputs.h"
#include "gui/widgets/look/labels.h"

namespace counterfoil::gui {

/// Picks, saves and deletes the department's templates for the manual voucher that it stands above.
class TemplateBar : public QWidget, public Input {
public:
    /// Whether to keep the amounts. Throws BadInput.
    using ReadVoucher = std::function<QJsonObject(bool withAmounts)>;
    using FillVoucher = std::function<void(const QJsonValue& saved)>;

    TemplateBar(Desk& desk, ReadVoucher read, FillVoucher fill);

    QWidget* widget() override { return this; }
    /// It adds nothing to the voucher's request.
    QJsonValue value() const override { return {}; }
    /// Lists the templates anew, and shows the one with this id as chosen.
    void setValue(const QJsonValue& id) override;

private:
    void use();
    void askToSave();
    void askToDelete();

    Desk& desk_;
    ReadVoucher read_;
    FillVoucher fill_;
    ChoiceInput* choice_;
    QPushButton* delete_;
    Banner* banner_ = new Banner;
    Pending listing_;
    Pending fetching_;
};

} // namespace counterfoil::gui
