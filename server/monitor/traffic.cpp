#include "server/monitor/traffic.h"

#include "core/values/problem.h"

namespace counterfoil::monitor {

void Traffic::count(int status, std::chrono::microseconds took) {
    if (status < Code::InvalidRequest.status) {
        ok.add();
    } else if (status < Code::Internal.status) {
        (status == Code::Overloaded.status ? overloaded : refused).add();
    } else {
        (status == Code::Unavailable.status ? unavailable : failed).add();
    }
    microseconds.add(took.count());
}

} // namespace counterfoil::monitor
