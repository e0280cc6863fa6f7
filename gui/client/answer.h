#pragma once

#include "core/values/names.h"
#include "gui/client/json.h"

#include <optional>
#include <string>

namespace counterfoil::gui {

/// Codes for what goes wrong on this side of the wire. The server's are in core/values/problem.h.
namespace fault {
inline constexpr std::string_view disconnected = "disconnected";
inline constexpr std::string_view untrusted = "untrusted_server";
inline constexpr std::string_view badAnswer = "bad_answer";
} // namespace fault

/// Why a call did not succeed.
struct Trouble {
    std::string code;
    Message detail;
    QJsonObject facts;
    /// 0 if no answer came.
    int status = 0;
    /// Of what the detail mentions.
    Names names;

    /// The server may have done the work all the same, so only the same request may be sent again.
    bool outcomeUnknown() const { return code != fault::untrusted && (status < 400 || status >= 500); }
    /// The server looked at the form's token and refused the form, so no earlier sending of it was done either. A
    /// request that is turned away before that, for its session, its role or the load, says nothing of earlier ones.
    bool refusesTheForm() const;
};

struct Answer {
    QJsonValue body;
    std::optional<Trouble> trouble;
    QByteArray file;
};

} // namespace counterfoil::gui
