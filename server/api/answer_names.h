#pragma once

#include "core/model/json.h"
#include "core/office/engine/actor.h"
#include "core/store/engine/connection.h"

namespace counterfoil::api {

/// Adds `names`: those of the book, of the reader, and of the merchants, accounts and users in the answer.
void addNames(store::Connection& db, const office::Actor& reader, json::object& answer);

} // namespace counterfoil::api
