#pragma once

#include "core/values/message.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>
#include <QString>

#include <string>

// Reading the server's answers by JSON Pointer. A member of the wrong type throws std::runtime_error.
namespace counterfoil::gui {

/// Null if it is missing.
QJsonValue memberAt(const QJsonValue& value, std::string_view pointer);
/// Empty if it is missing or null. What is not a string comes as JSON, and so an integer as all its digits.
std::string textAt(const QJsonValue& value, std::string_view pointer);
QString qtextAt(const QJsonValue& value, std::string_view pointer);
/// 0 if it is missing. Exact to 64 bits.
std::int64_t numberAt(const QJsonValue& value, std::string_view pointer);
/// The same for a sum, which comes as a string of digits where it may pass 64 bits.
WideSum sumAt(const QJsonValue& value, std::string_view pointer);
/// Empty if it is missing.
QJsonArray listAt(const QJsonValue& value, std::string_view pointer);
/// The message that stands beside the member X as X_message. With none, the member's text is verbatim.
Message messageAt(const QJsonValue& value, std::string_view pointer);

/// Undefined if it is malformed.
QJsonValue parseJson(const QByteArray& text);
/// Compact, with members in the order of their names.
QByteArray jsonText(const QJsonValue& value);

inline QString qtext(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

} // namespace counterfoil::gui
