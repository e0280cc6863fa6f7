#include "core/bank/overlap.h"

#include "core/bank/matching.h"
#include "core/rules/payments/payout_reference.h"

#include <algorithm>
#include <list>
#include <map>

namespace counterfoil::bank {
namespace {

/// Among thousands of lines of one amount on one day, two downloads keep much the same order.
constexpr int mostLinesTried = 64;

/// The payout and the run that a line names, if any. No download changes these, wherever it puts them.
struct NamedPayment {
    std::string payout;
    std::string run;

    explicit NamedPayment(const BankMovement& line) {
        for (std::string& reference : referencesIn(line)) {
            if (std::string& first = rules::isRunReference(reference) ? run : payout; first.empty()) {
                first = std::move(reference);
            }
        }
    }

    bool contradicts(const NamedPayment& other) const {
        const auto differ = [](const std::string& one, const std::string& two) {
            return !one.empty() && !two.empty() && one != two;
        };
        return differ(payout, other.payout) || differ(run, other.run);
    }
};

/// One download may leave out a column that another has. A bank also words a line differently in each of its formats.
bool mayBeSame(const BankMovement& line, StatementLayout layout, const BankLine& known) {
    if (line.balance && known.balance && line.balance != known.balance) {
        return false;
    }
    const auto agree = [&](std::string BankMovement::* text) {
        return (line.*text).empty() || (known.*text).empty() || line.*text == known.*text;
    };
    if (layout != known.layout || (line.balance && known.balance && agree(&BankMovement::bankReference))) {
        return true;
    }
    if (!line.bankReference.empty() && line.bankReference == known.bankReference) {
        return agree(&BankMovement::reference);
    }
    return agree(&BankMovement::reference) && agree(&BankMovement::bankReference) &&
           agree(&BankMovement::counterparty) && agree(&BankMovement::memo);
}

std::string allTextsOf(const BankMovement& line) {
    return line.reference + '\n' + line.bankReference + '\n' + line.counterparty + '\n' + line.memo + '\n' +
           (line.balance ? std::to_string(line.balance->minor()) : "");
}

} // namespace

std::vector<std::optional<BankLineId>> findKnownLines(const std::vector<BankMovement>& lines, StatementLayout layout,
                                                      const std::vector<BankLine>& known) {
    std::vector<std::optional<BankLineId>> found(lines.size());
    if (known.empty()) {
        return found;
    }
    const std::vector<NamedPayment> named(lines.begin(), lines.end());
    const std::vector<NamedPayment> knownNamed(known.begin(), known.end());
    std::vector<bool> taken(known.size());
    // A line whose text is empty sits the round out.
    const auto pairBy = [&](const auto& textOf) {
        std::map<std::tuple<Date, Money, std::string>, std::list<std::size_t>> alike;
        for (std::size_t at = 0; at < known.size(); ++at) {
            if (std::string text = taken[at] ? "" : std::invoke(textOf, known[at]); !text.empty()) {
                alike[{known[at].date, known[at].amount, std::move(text)}].push_back(at);
            }
        }
        for (std::size_t at = 0; at < lines.size() && !alike.empty(); ++at) {
            const BankMovement& line = lines[at];
            const auto like = found[at] ? alike.end() : alike.find({line.date, line.amount, std::invoke(textOf, line)});
            if (like == alike.end()) {
                continue;
            }
            auto candidate = like->second.begin();
            for (int tried = 0; tried < mostLinesTried && candidate != like->second.end(); ++tried, ++candidate) {
                if (!named[at].contradicts(knownNamed[*candidate]) && mayBeSame(line, layout, known[*candidate])) {
                    found[at] = known[*candidate].id;
                    taken[*candidate] = true;
                    like->second.erase(candidate);
                    break;
                }
            }
        }
    };
    pairBy(allTextsOf);
    pairBy([](const BankMovement& line) { return NamedPayment(line).payout; });
    pairBy(&BankMovement::reference);
    pairBy(&BankMovement::bankReference);
    pairBy([](const BankMovement& line) { return line.balance ? std::to_string(line.balance->minor()) : ""; });
    pairBy([](const BankMovement& /*line*/) { return std::string("any"); });
    return found;
}

std::vector<StatementSpan> adjoiningSpans(const StatementSpan& span, const std::vector<StatementSpan>& others) {
    std::vector<StatementSpan> adjoining;
    if (!span.balances) {
        return adjoining;
    }
    std::vector<StatementSpan> left = others;
    std::erase_if(left, [&](const StatementSpan& other) {
        const bool touches = other.last == span.first || other.first == span.last;
        return !touches || !other.balances || other.balances->opening == span.balances->opening ||
               other.balances->closing == span.balances->closing;
    });
    const auto follow = [&](Date day, Money balance, Date StatementSpan::* nearDay, Money BankBalances::* near,
                            Money BankBalances::* far) {
        for (;;) {
            const auto next = std::ranges::find_if(left, [&](const StatementSpan& other) {
                return other.*nearDay == day && (*other.balances).*near == balance;
            });
            if (next == left.end()) {
                return;
            }
            balance = (*next->balances).*far;
            adjoining.push_back(*next);
            left.erase(next);
        }
    };
    follow(span.first, span.balances->opening, &StatementSpan::last, &BankBalances::closing, &BankBalances::opening);
    follow(span.last, span.balances->closing, &StatementSpan::first, &BankBalances::opening, &BankBalances::closing);
    return adjoining;
}

} // namespace counterfoil::bank
