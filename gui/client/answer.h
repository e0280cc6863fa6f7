#pragma once

#include "core/model/json.h"

#include <QString>

#include <optional>
#include <string>

namespace counterfoil::gui {

/// Codes for what goes wrong on this side of the wire. The server's are in core/model/problem.h.
namespace fault {
inline constexpr std::string_view disconnected = "disconnected";
inline constexpr std::string_view untrusted = "untrusted_server";
inline constexpr std::string_view badAnswer = "bad_answer";
} // namespace fault

/// Why a call did not succeed.
struct Trouble {
    std::string code;
    /// In English, from the server or the system.
    QString detail;
    json::object facts;
    /// 0 if no answer came.
    int status = 0;

    /// The server may have done the work all the same, so only the same request may be sent again.
    bool outcomeUnknown() const { return code != fault::untrusted && (status < 400 || status >= 500); }
    /// The server looked at the form's token and refused the form, so no earlier sending of it was done either. A
    /// request that is turned away before that, for its session, its role or the load, says nothing of earlier ones.
    bool refusesTheForm() const;
};

struct Answer {
    json::value body;
    std::optional<Trouble> trouble;
    QByteArray file;
};

/// The member that a JSON Pointer names, as text: empty if it is missing or null.
std::string textAt(const json::value& value, std::string_view pointer);
QString qtextAt(const json::value& value, std::string_view pointer);
/// 0 if it is missing.
std::int64_t numberAt(const json::value& value, std::string_view pointer);
/// Empty if it is missing.
const json::array& listAt(const json::value& value, std::string_view pointer);
/// Null if it is missing.
const json::value& memberAt(const json::value& value, std::string_view pointer);

inline QString qtext(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

} // namespace counterfoil::gui
