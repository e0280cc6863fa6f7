#include "core/office/proposals/plans.h"

#include "core/crypto/cipher.h"
#include "core/crypto/digest.h"
#include "core/office/proposals/types.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

std::string placeOfTerms(const ProposalType& type) {
    return "the terms of a proposal of " + std::string(type.name);
}

} // namespace

Plan planOf(const ProposalType& type, store::Connection& db, const BookInfo& book, const SealingKey& key,
            const json::object& terms) {
    const json::value document = terms;
    input::Members members(document);
    Plan plan = type.plan({db, book, key, members, terms});
    members.finish();
    return plan;
}

Hash subjectPrintOf(const Plan& plan) {
    return crypto::sha256(json::serialize(plan.state));
}

Hash effectPrintOf(std::span<const Posted> vouchers) {
    json::array effects;
    for (const Posted& one : vouchers) {
        const std::string& merchant = one.voucher->merchantCode.value;
        for (const Line& line : one.posting.lines) {
            effects.push_back(json::array{line.ofPlatform ? "" : merchant, line.name.value, line.change.minor(),
                                          one.voucher->currency.code()});
        }
        for (const StockMove& move : one.posting.moves) {
            effects.push_back(json::array{merchant, move.sku.value, move.onHandChange});
        }
    }
    return crypto::sha256(json::serialize(effects));
}

void refuseAsChanged() {
    throw Failure({"subject_changed", 409},
                  Message::of("What this proposal is about has changed since it was made, so it cannot be approved. "
                              "Reject it, and have it made again if it is still wanted."));
}

std::string storedTerms(const ProposalType& type, const json::object& terms, const SealingKey& key) {
    const std::string text = json::serialize(terms);
    return type.terms == ProposalType::Terms::Sealed ? crypto::seal(key.value, placeOfTerms(type), text) : text;
}

json::object termsOf(const Proposal& proposal, const SealingKey& key) {
    const ProposalType& type = typeOf(proposal);
    const auto text = type.terms == ProposalType::Terms::Sealed
                          ? crypto::tryUnseal(key.value, placeOfTerms(type), proposal.terms)
                          : proposal.terms;
    if (!text) {
        throw Failure(Code::WrongState,
                      Message::of("This proposal was sealed under a key that the book no longer has. Make it again."));
    }
    return json::parse(*text).as_object();
}

} // namespace counterfoil::office
