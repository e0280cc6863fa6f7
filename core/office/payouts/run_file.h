#pragma once

#include "core/model/payout_run.h"
#include "core/office/engine/actor.h"
#include "core/office/engine/secrets.h"
#include "core/posting/book.h"

namespace counterfoil::office {

/// Throws the Failure `invalid_request`, listing the formats.
RunFormat parseRunFormat(const std::string& word);

/// The file of a save that noteSave has just noted for this actor. It is the only place where a payee's number is shown
/// whole, and is the same for every save of a run in one format.
std::string runFile(posting::Book& book, const Actor& actor, const SealingKey& key, RunId run, std::int64_t save);

} // namespace counterfoil::office
