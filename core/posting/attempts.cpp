#include "core/posting/attempts.h"

#include "core/crypto/digest.h"
#include "core/store/ledger/attempts.h"

#include "core/model/wire.h"
#include <cstring>
#include <map>
#include <set>

namespace counterfoil::posting {
namespace {

/// Never 0, which is the variant of replays.
std::int64_t variantOf(const Attempt& attempt) {
    const Hash digest = crypto::sha256(attempt.code + ' ' + attempt.sku.value + ' ' + attempt.request);
    std::int64_t variant = 0;
    std::memcpy(&variant, digest.data(), sizeof variant);
    return variant | 1;
}

void capVariants(std::vector<Attempt>& attempts, Wire& wire) {
    std::map<VoucherKey, std::set<std::int64_t>> stored;
    std::vector<VoucherKey> keys;
    for (const Attempt& attempt : attempts) {
        if (attempt.variant != 0 && stored.try_emplace(attempt.key).second) {
            keys.push_back(attempt.key);
        }
    }
    if (keys.empty()) {
        return;
    }
    for (const auto& [key, variant] : store::findVariants(wire.settled(), keys)) {
        stored[key].insert(variant);
    }
    for (Attempt& attempt : attempts) {
        if (attempt.variant == 0) {
            continue;
        }
        std::set<std::int64_t>& variants = stored[attempt.key];
        if (variants.size() >= store::maxStoredVariants && !variants.contains(attempt.variant)) {
            attempt.request.clear();
            attempt.sku = {};
            attempt.variant = variantOf(attempt);
        }
        variants.insert(attempt.variant);
    }
}

} // namespace

Attempt attemptOf(const rules::Request& request, const Outcome& outcome, const Caller& caller, Instant now,
                  Currency bookCurrency) {
    Attempt attempt{.key = request.key,
                    .kind = request.kind,
                    .caller = caller.wordedLabel.empty() ? Message::verbatim(caller.label) : caller.wordedLabel,
                    .firstAt = now,
                    .lastAt = now};
    if (!outcome.problem) {
        attempt.outcome = outcome::replayed;
        attempt.currency = outcome.voucher->currency;
        attempt.amount = outcome.voucher->amount;
        return attempt;
    }
    const Problem& problem = *outcome.problem;
    attempt.outcome = problem.code == Code::OrderNoConflict ? outcome::conflict : outcome::refused;
    attempt.code = problem.code.word;
    std::tie(attempt.amount, attempt.currency) = request.rule->faceValue().value_or(std::pair(Money(), bookCurrency));
    if (problem.code == Code::VersionConflict || problem.code == Code::InsufficientStock) {
        attempt.sku = Sku(*problem.fact<std::string>("sku"));
    }
    attempt.request = request.raw;
    attempt.problem = json::serialize(toJson(problem));
    attempt.detail = problem.detail;
    attempt.variant = variantOf(attempt);
    return attempt;
}

std::vector<Attempt> condense(std::vector<Attempt> attempts, Wire& wire) {
    capVariants(attempts, wire);
    std::vector<Attempt> merged;
    std::map<std::pair<VoucherKey, std::int64_t>, std::size_t> places;
    for (Attempt& attempt : attempts) {
        const auto [place, isNew] = places.try_emplace({attempt.key, attempt.variant}, merged.size());
        if (isNew) {
            merged.push_back(std::move(attempt));
        } else {
            Attempt& first = merged[place->second];
            ++first.count;
            first.caller = std::move(attempt.caller);
            first.problem = std::move(attempt.problem);
            first.detail = std::move(attempt.detail);
        }
    }
    return merged;
}

} // namespace counterfoil::posting
