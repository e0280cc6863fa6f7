#pragma once

#include "gui/widgets/look/theme.h"

#include <map>
#include <string_view>

// The English for each of the server's words. resources/translations has the other languages.
namespace counterfoil::gui {

template <class Entry>
using Vocabulary = std::map<std::string_view, Entry>;

struct WordEntry {
    const char* text;
    Tone tone = Tone::Plain;
};

/// Whether the server's own sentence names something that ours cannot.
enum class ServersDetail { Useful, Needless };

struct ProblemEntry {
    const char* word;
    const char* explanation;
    ServersDetail detail = ServersDetail::Useful;
};

extern const Vocabulary<const char*> columnTitles;
/// For the screen only. A general ledger finds these columns of a file by their names, which must stay.
extern const Vocabulary<const char*> generalLedgerTitles;
extern const Vocabulary<WordEntry> fixedWords;
/// By code.
extern const Vocabulary<ProblemEntry> problemTexts;

} // namespace counterfoil::gui
