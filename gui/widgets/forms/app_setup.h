#pragma once

#include "gui/widgets/forms/inputs.h"
#include "gui/widgets/look/labels.h"

namespace counterfoil::gui {

/// Shows what an authenticator app is set up with: the server's QR code, and the key for typing. It holds no value.
class AppSetup : public QWidget, public Input {
public:
    AppSetup();

    QWidget* widget() override { return this; }
    QJsonValue value() const override { return {}; }
    void setValue(const QJsonValue& setup) override;

private:
    Label* picture_ = new Label;
    Label* key_ = new Label;
};

} // namespace counterfoil::gui
