#pragma once

#include "gui/client/answer.h"
#include "gui/widgets/look/theme.h"

// The server's words, in the reader's language. One that the desk has never heard of is shown as it is spelt.
namespace counterfoil::gui {

/// The heading of a column, or the caption of a criterion or fact.
QString titleOf(std::string_view column);
/// A kind, state, role, action, report or problem code, in a word or two.
QString wordFor(std::string_view word);
/// The same in a column's own sense, if it has one there: a month that is `closed` is not an order that is.
QString wordFor(std::string_view word, std::string_view sense);
Tone toneOf(std::string_view word);
/// What the server said, in the reader's language.
QString worded(const Message& message);
/// What went wrong and what to do about it.
QString explain(const Trouble& trouble);

} // namespace counterfoil::gui
