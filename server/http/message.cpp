#include "server/http/message.h"

namespace counterfoil::http {
namespace {

constexpr int continueStatus = 100;

} // namespace

Response admission(Party party) {
    return {.status = continueStatus, .party = std::move(party)};
}

bool isAdmission(const Response& response) {
    return response.status == continueStatus;
}

} // namespace counterfoil::http
