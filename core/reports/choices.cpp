#include "core/reports/choices.h"

#include "core/model/account.h"
#include "core/model/shares.h"
#include "core/store/ledger/merchants.h"
#include "core/store/ledger/name_search.h"
#include "core/store/ledger/names.h"

#include <set>

namespace counterfoil::reports {
namespace {

/// The things that an index found, before they are held against what was typed.
class Candidates {
public:
    void add(const std::vector<Nameable>& things) {
        for (const Nameable& thing : things) {
            glCodes_.try_emplace(thing);
        }
    }

    void add(const Nameable& account, const std::string& glCode) { glCodes_[account] = glCode; }

    std::vector<Choice> best(store::Connection& db, const std::string& typed) const {
        std::vector<Nameable> things;
        things.reserve(2 * glCodes_.size());
        for (const auto& [thing, glCode] : glCodes_) {
            things.insert(things.end(), {thing, Nameable::ledgerCode(glCode)});
        }
        const Names names = store::namesOf(db, things);
        const std::string wanted = foldedForSearch(typed);
        std::multimap<Fit, Choice> ranked;
        for (const auto& [thing, glCode] : glCodes_) {
            Fit fit = thing.code == typed ? Fit::Code : fitOf(wanted, thing.code);
            if (!glCode.empty() && foldedForSearch(glCode).starts_with(wanted)) {
                fit = std::min(fit, fitOf(wanted, glCode));
            }
            for (const Language language : {Language::English, Language::Chinese}) {
                fit = std::min(fit, fitOf(wanted, names.of(thing).worded({language})));
                // The title of its general-ledger code finds it, but is not its own.
                const Fit byLedger = fitOf(wanted, names.of(Nameable::ledgerCode(glCode)).worded({language}));
                fit = std::min(fit, std::max(byLedger, Fit::Part));
            }
            if (fit != Fit::None) {
                ranked.emplace(fit, Choice{thing, names.of(thing), glCode, fit <= Fit::Whole});
            }
        }
        std::vector<Choice> choices;
        for (auto one = ranked.begin(); one != ranked.end() && std::ssize(choices) < mostChoices; ++one) {
            choices.push_back(std::move(one->second));
        }
        return choices;
    }

private:
    enum class Fit { Code, Whole, Start, Part, None };

    static Fit fitOf(const std::string& wanted, const std::string& text) {
        const std::string folded = foldedForSearch(text);
        const std::size_t at = folded.find(wanted);
        if (at == std::string::npos || folded.empty()) {
            return Fit::None;
        }
        return folded == wanted ? Fit::Whole : at == 0 || wanted.empty() ? Fit::Start : Fit::Part;
    }

    std::map<Nameable, std::string> glCodes_;
};

} // namespace

std::vector<Choice> merchantChoices(store::Connection& db, const std::string& typed) {
    Candidates candidates;
    candidates.add(store::merchantsCoded(db, foldedForSearch(typed), mostChoices));
    candidates.add(store::thingsNamed(db, Nameable::Kind::Merchant, {}, foldedForSearch(typed), mostChoices));
    return candidates.best(db, typed);
}

std::vector<Choice> accountChoices(store::Connection& db, const std::optional<MerchantCode>& owner,
                                   const std::string& typed) {
    const std::optional<MerchantId> id = store::merchantIn(db, {.merchant = owner});
    Candidates candidates;
    // The platform has few accounts, and their usual titles are not in the database, so all of them are candidates.
    if (id.value_or(platform) == platform) {
        for (const auto& [name, glCode] : store::platformLedgerCodes(db)) {
            // Nobody may post to it.
            if (name != sharesAccount().name) {
                candidates.add(Nameable::account({}, name), glCode);
            }
        }
    } else {
        candidates.add({Nameable::account(owner.value(), balanceAccountOf(id.value()).name)});
    }
    for (const std::string& start : std::set{typed, foldedForSearch(typed)}) {
        candidates.add(store::accountsCoded(db, id, start, mostChoices));
    }
    candidates.add(store::thingsNamed(db, Nameable::Kind::Account, owner, foldedForSearch(typed), mostChoices));
    return candidates.best(db, typed);
}

} // namespace counterfoil::reports
