#include "gui/client/json.h"

#include <QJsonDocument>

#include <stdexcept>

namespace counterfoil::gui {

QJsonValue memberAt(const QJsonValue& value, std::string_view pointer) {
    QJsonValue member = value;
    for (const QString& step : qtext(pointer).split('/', Qt::SkipEmptyParts)) {
        bool isIndex = false;
        const int index = step.toInt(&isIndex);
        member = member.isArray() && isIndex ? member[index] : member[step];
    }
    return member.isUndefined() ? QJsonValue() : member;
}

std::string textAt(const QJsonValue& value, std::string_view pointer) {
    return qtextAt(value, pointer).toStdString();
}

QString qtextAt(const QJsonValue& value, std::string_view pointer) {
    const QJsonValue member = memberAt(value, pointer);
    return member.isNull() || member.isString() ? member.toString() : QString::fromUtf8(jsonText(member));
}

std::int64_t numberAt(const QJsonValue& value, std::string_view pointer) {
    const QJsonValue member = memberAt(value, pointer);
    // Qt keeps an integer as one, though it calls every number a double.
    if (!member.isNull() && member.toVariant().typeId() != QMetaType::LongLong) {
        throw std::runtime_error(std::string(pointer) + " is not an integer.");
    }
    return member.toInteger();
}

WideSum sumAt(const QJsonValue& value, std::string_view pointer) {
    return memberAt(value, pointer).isString() ? parseWideSum(textAt(value, pointer)) : numberAt(value, pointer);
}

QJsonArray listAt(const QJsonValue& value, std::string_view pointer) {
    const QJsonValue member = memberAt(value, pointer);
    if (!member.isNull() && !member.isArray()) {
        throw std::runtime_error(std::string(pointer) + " is not a list.");
    }
    return member.toArray();
}

Message messageAt(const QJsonValue& value, std::string_view pointer) {
    return Message::fromWire(memberAt(value, std::string(pointer) + "_message"))
        .value_or(Message::verbatim(textAt(value, pointer)));
}

QJsonValue parseJson(const QByteArray& text) {
    // Qt reads and writes only objects and arrays.
    const QJsonArray wrapped = QJsonDocument::fromJson('[' + text + ']').array();
    return wrapped.size() == 1 ? wrapped.first() : QJsonValue(QJsonValue::Undefined);
}

QByteArray jsonText(const QJsonValue& value) {
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

} // namespace counterfoil::gui
