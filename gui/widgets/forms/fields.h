#pragma once

#include "gui/widgets/forms/inputs.h"

#include <QFormLayout>

namespace counterfoil::gui {

struct Field {
    enum class Use { Required, Optional };

    /// The member of the request that it fills.
    std::string name;
    /// With none, the input takes the whole width.
    QString caption;
    Input* input = nullptr;
    Use use = Use::Required;
};

/// The part of a form that the user fills in.
class Fields : public QWidget {
public:
    explicit Fields(std::vector<Field> fields);

    const QFormLayout& rows() const { return *rows_; }
    void showField(const std::string& name, bool shown);
    /// Those that are filled and on show. Throws BadInput, and puts the cursor in the one that is wrong.
    QJsonObject values();
    /// Whether any text differs from what the form opened with.
    bool hasTyping() const { return texts() != initialTexts_; }

private:
    QStringList texts() const;

    std::vector<Field> fields_;
    QFormLayout* rows_;
    QStringList initialTexts_;
};

} // namespace counterfoil::gui
