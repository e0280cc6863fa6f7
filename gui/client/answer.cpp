#include "gui/client/answer.h"

#include "core/values/problem.h"

namespace counterfoil::gui {

bool Trouble::refusesTheForm() const {
    const bool judged = status == 400 || status == 403 || status == 404 || status == 409 || status == 422;
    return judged && code != fault::badAnswer && code != Code::Forbidden.word;
}

} // namespace counterfoil::gui
