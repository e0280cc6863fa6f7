#include "gui/widgets/server_text.h"

#include "gui/widgets/cells.h"
#include "gui/widgets/phrasebook.h"
#include "gui/widgets/tr.h"
#include "gui/widgets/words.h"

#include <algorithm>
#include <set>

namespace counterfoil::gui {
namespace {

ColumnType typeOfLogged(std::string_view name, const json::value& value) {
    static const std::set<std::string_view> amounts{"amount", "fees_accrued", "fees_waiting", "overdraft", "suspense"};
    static const std::set<std::string_view> words{"format", "kind", "layout", "report", "role", "state", "type", "was"};
    if (value.is_number()) {
        return amounts.contains(name) ? ColumnType::Amount : ColumnType::Integer;
    }
    if (name == "reconciled_at") {
        return ColumnType::Instant;
    }
    return words.contains(name) ? ColumnType::Word : ColumnType::Text;
}

/// The staff log keeps an entry's details as a JSON object.
QStringList loggedFacts(const json::value& details, const Session& session) {
    QStringList facts;
    for (const auto& [key, value] : details.as_object()) {
        const std::string name(key);
        if (value.is_object()) {
            facts << loggedFacts(value, session);
        } else if (value.is_bool()) {
            facts << Tr::tr("%1: %2").arg(titleOf(name), wordFor(value.as_bool() ? "yes" : "no"));
        } else if (value.is_array()) {
            for (const json::value& element : value.as_array()) {
                facts << loggedFacts(json::object{{name, element}}, session);
            }
        } else if (value != "") {
            const auto [caption, shown] = factsOf(details, {{name, typeOfLogged(name, value)}}, session).front();
            facts << Tr::tr("%1: %2").arg(caption, shown);
        }
    }
    return facts;
}

/// An import's bad row has its line in a column of its own, so its detail may be the rest of "Line %1: %2.".
QString translateBadRow(const QString& english) {
    QString sentence = translateSentence(english);
    if (sentence != english || !english.endsWith('.')) {
        return sentence;
    }
    return Tr::tr("%1.").arg(translatePhrase(english.chopped(1)));
}

} // namespace

QString memoOf(std::string_view kind, const QString& memo) {
    static const std::set<std::string_view> withServersMemo{"channel_fees", "period_close", "restore", "setting"};
    return withServersMemo.contains(kind) ? translatePhrase(memo) : memo;
}

Table readable(Table table, std::string_view report, const Session& session) {
    const auto textIn = [&table](Row& row, std::string_view column) {
        const auto found = std::ranges::find(table.columns, column, &Column::name);
        return found == table.columns.end() ? nullptr
                                            : std::get_if<std::string>(&row.at(found - table.columns.begin()));
    };
    for (Row& row : table.rows) {
        const auto rewrite = [&](std::string_view column, const auto& how) {
            if (std::string* text = textIn(row, column); text != nullptr && !text->empty()) {
                *text = how(qtext(*text)).toStdString();
            }
        };
        const auto wordIn = [&](std::string_view column) {
            const std::string* word = textIn(row, column);
            return word == nullptr ? std::string() : *word;
        };
        // A step of an order's timeline that has no exception gives its memo as its detail.
        const bool detailIsMemo =
            report == "order-timeline" && (wordIn("result").empty() || wordIn("result") == "paid");
        if (report == "refunds" && wordIn("state") != "pending") {
            rewrite("detail", translateReason);
        } else if (!detailIsMemo) {
            rewrite("detail", report == "import-errors" ? translateBadRow : translateSentence);
        }
        rewrite("error", translateSentence);
        rewrite("caller", translatePhrase);
        // Other subjects are names, or numbers from a bill.
        if (wordIn("action").ends_with("_started")) {
            rewrite("subject", translatePhrase);
        }
        rewrite("details",
                [&](const QString& text) { return loggedFacts(json::parse(text.toStdString()), session).join(" · "); });
        // Until someone deals with a difference, its note says why it cannot be booked.
        if (wordIn("state") == "open") {
            rewrite("note", translateSentence);
        }
        rewrite("memo", [&](const QString& memo) { return memoOf(wordIn("kind"), memo); });
    }
    return table;
}

} // namespace counterfoil::gui
