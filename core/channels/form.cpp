#include "core/channels/form.h"

#include "core/values/problem.h"

#include <QByteArray>
#include <QList>

#include <functional>

namespace counterfoil::channels {
namespace {

std::string joinForm(const Form& form, auto spell) {
    std::string text;
    for (const auto& [name, value] : form) {
        text += (text.empty() ? "" : "&") + spell(name) + "=" + spell(value);
    }
    return text;
}

} // namespace

// QUrlQuery would take the bytes for UTF-8, and a signature may cover GBK.
Form parseForm(std::string_view text) {
    Form form;
    for (const QByteArray& field : QByteArray(text.data(), std::ssize(text)).replace('+', ' ').split('&')) {
        const qsizetype equals = field.indexOf('=');
        const std::string name = QByteArray::fromPercentEncoding(field.left(equals)).toStdString();
        if (equals > 0 &&
            !form.emplace(name, QByteArray::fromPercentEncoding(field.mid(equals + 1)).toStdString()).second) {
            throw Failure(Code::InvalidRequest, "The form repeats " + quote(name) + ".");
        }
    }
    return form;
}

std::string encodeForm(const Form& form) {
    return joinForm(form, [](const std::string& text) {
        return QByteArray::fromStdString(text).toPercentEncoding().toStdString();
    });
}

std::string signedContentOf(const Form& form) {
    return joinForm(form, std::identity());
}

} // namespace counterfoil::channels
