#include "gui/widgets/forms/fields.h"

#include "gui/widgets/language/tr.h"
#include "gui/widgets/look/labels.h"

namespace counterfoil::gui {

Fields::Fields(std::vector<Field> fields) : fields_(std::move(fields)), rows_(new QFormLayout(this)) {
    rows_->setContentsMargins({});
    rows_->setHorizontalSpacing(14);
    for (const Field& field : fields_) {
        QWidget* widget = field.input->widget();
        widget->setObjectName(qtext(field.name));
        if (auto* line = qobject_cast<QLineEdit*>(widget);
            line != nullptr && field.use == Field::Use::Optional && line->placeholderText().isEmpty()) {
            line->setPlaceholderText(Tr::tr("Optional"));
        }
        if (field.caption.isEmpty()) {
            rows_->addRow(widget);
        } else {
            widget->setAccessibleName(field.caption);
            rows_->addRow(new Label(field.caption), widget);
        }
    }
    if (fields_.empty()) {
        hide();
    }
    initialTexts_ = texts();
}

void Fields::showField(const std::string& name, bool shown) {
    rows_->setRowVisible(findChild<QWidget*>(qtext(name)), shown);
}

QJsonObject Fields::values() {
    QJsonObject values;
    for (const Field& field : fields_) {
        QWidget* widget = field.input->widget();
        try {
            if (widget->isHidden()) {
                continue;
            }
            if (const QJsonValue value = field.input->value(); !value.isNull()) {
                values[qtext(field.name)] = value;
            } else if (field.use == Field::Use::Required) {
                throw BadInput(Tr::tr("This cannot be empty."));
            }
        } catch (const BadInput& bad) {
            // An input of many parts knows better which of them is wrong.
            if (widget->focusPolicy() != Qt::NoFocus) {
                widget->setFocus();
            }
            throw BadInput(field.caption.isEmpty() ? bad.what() : Tr::tr("%1: %2").arg(field.caption, bad.what()));
        }
    }
    return values;
}

QStringList Fields::texts() const {
    QStringList texts;
    for (const QLineEdit* line : findChildren<QLineEdit*>()) {
        if (!line->text().isEmpty()) {
            texts << line->objectName() << line->text();
        }
    }
    return texts;
}

} // namespace counterfoil::gui
