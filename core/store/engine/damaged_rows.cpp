#include "core/store/engine/damaged_rows.h"

#include "core/store/engine/connection.h"
#include "core/values/problem.h"

namespace counterfoil::store {

bool mayBeDamage(const std::exception& error) {
    if (const auto* const ofDatabase = dynamic_cast<const DatabaseError*>(&error)) {
        return ofDatabase->cause() == DatabaseError::Cause::Damaged;
    }
    return dynamic_cast<const Failure*>(&error) == nullptr;
}

} // namespace counterfoil::store
