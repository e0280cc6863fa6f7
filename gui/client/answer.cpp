#include "gui/client/answer.h"

#include "core/model/problem.h"

namespace counterfoil::gui {

bool Trouble::refusesTheForm() const {
    const bool judged = status == 400 || status == 403 || status == 404 || status == 409 || status == 422;
    return judged && code != fault::badAnswer && code != Code::Forbidden.word;
}

const json::value& memberAt(const json::value& value, std::string_view pointer) {
    static const json::value missing;
    json::error_code error;
    const json::value* found = value.find_pointer(pointer, error);
    return found != nullptr ? *found : missing;
}

std::string textAt(const json::value& value, std::string_view pointer) {
    const json::value& member = memberAt(value, pointer);
    if (member.is_null()) {
        return {};
    }
    return member.is_string() ? stringOf(member) : json::serialize(member);
}

QString qtextAt(const json::value& value, std::string_view pointer) {
    return qtext(textAt(value, pointer));
}

std::int64_t numberAt(const json::value& value, std::string_view pointer) {
    const json::value& member = memberAt(value, pointer);
    return member.is_null() ? 0 : member.to_number<std::int64_t>();
}

const json::array& listAt(const json::value& value, std::string_view pointer) {
    static const json::array missing;
    const json::value& member = memberAt(value, pointer);
    return member.is_null() ? missing : member.as_array();
}

} // namespace counterfoil::gui
