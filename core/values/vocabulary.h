#pragma once

#include "core/values/message.h"
#include "core/values/tone.h"

#include <map>
#include <string_view>

// The English for each of the server's words. resources/translations has the other languages.
namespace counterfoil::vocabulary {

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

/// A text of these tables, whose context is `Column`, `Word` or `Problem`.
std::string translated(const char* context, const char* english, Language language);

// A word that is not in the tables is given back as it is spelt.

/// The heading of a column, or the caption of a criterion or fact.
std::string titleIn(Language language, std::string_view column);
/// A kind, state, role, action, report or problem code, in a column's own sense if it has one there.
std::string wordIn(Language language, std::string_view word, std::string_view sense = {});
/// For Message::worded.
Wording wordingIn(Language language);
/// An order number. Those that the platform makes, such as `payout_paid/W-1`, start with an English word.
std::string voucherKeyIn(Language language, std::string_view orderNo);
/// The same in a sentence, between quotation marks.
Message quotedVoucherKey(std::string_view orderNo);

} // namespace counterfoil::vocabulary
