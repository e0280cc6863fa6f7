#pragma once

#include "core/posting/book.h"

namespace counterfoil::office {

/// What the operator asked of a new book. An empty member takes its default, or whatever an existing book has.
struct BookChoices {
    std::optional<Zone> zone;
    std::optional<Currency> currency;
    std::optional<Date> start;
};

/// Creates the book and the platform's standard accounts, or finds them there. Throws a Failure if a book is there
/// with other settings than those asked for.
BookInfo setUpBook(const store::Address& address, const BookChoices& choices);

} // namespace counterfoil::office
