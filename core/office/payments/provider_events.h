#pragma once

#include "core/model/provider.h"
#include "core/posting/book.h"

namespace counterfoil::office {

// Books what a provider has said, once, however it was heard: by callback, by asking, or from a bill.
// `caller` is kept with a repeat.

/// Inside a change or a staff operation.
posting::Outcome postEvent(posting::Group& group, const ChannelName& channel, const ProviderEvent& event,
                           const std::string& caller);

/// Gets the outcome once it is on disk, or else an exception.
using EventDone = std::function<void(const posting::Outcome&, const std::exception_ptr&)>;

/// For Book::submit. It shares its transaction with whatever else is waiting.
posting::Change changeForEvent(const ChannelName& channel, ProviderEvent event, std::string caller, EventDone done);

/// Waits for the commit, and throws a refusal as a Failure.
void bookEvent(posting::Book& book, const ChannelName& channel, ProviderEvent event, std::string caller);

} // namespace counterfoil::office
