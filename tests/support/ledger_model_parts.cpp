#include "tests/support/ledger_model.h"

#include <algorithm>

namespace counterfoil::test {

std::int64_t LedgerModel::Proceeds::add(std::int64_t amount) {
    const std::int64_t before = std::max<std::int64_t>(net, 0);
    net += isHeld ? amount : 0;
    return std::max<std::int64_t>(net, 0) - before;
}

std::int64_t LedgerModel::Proceeds::release() {
    if (delayed) {
        return 0;
    }
    const std::int64_t change = add(-net);
    isHeld = false;
    return change;
}

LedgerModel::Parts LedgerModel::partsIn(const json::object& request, std::string_view list, std::string_view whose) {
    Parts parts;
    for (const json::value& line : request.contains(list) ? request.at(list).as_array() : json::array()) {
        if (const std::int64_t amount = line.at("amount").as_int64(); amount != 0) {
            partOf(parts, stringOf(line.at(whose))).amount += amount;
        }
    }
    return parts;
}

std::int64_t LedgerModel::sumOf(const Parts& parts) {
    std::int64_t sum = 0;
    for (const Part& part : parts) {
        sum += part.amount;
    }
    return sum;
}

LedgerModel::Part& LedgerModel::partOf(Parts& parts, const std::string& name) {
    const auto found = std::ranges::find(parts, name, &Part::name);
    return found != parts.end() ? *found : parts.emplace_back(Part{name});
}

LedgerModel::Parts LedgerModel::divide(std::int64_t amount, const Part& first, const Parts& others) {
    Parts all{first};
    all.insert(all.end(), others.begin(), others.end());
    const std::int64_t whole = sumOf(all);
    std::vector<std::int64_t> got(all.size());
    // First by what each has left, and whatever is beyond that as the order was split.
    for (const bool beyond : {false, true}) {
        const auto weightOf = [beyond](const Part& part) { return beyond ? part.amount : part.left(); };
        std::int64_t weights = 0;
        for (const Part& part : all) {
            weights += weightOf(part);
        }
        const std::int64_t now = beyond ? amount : std::min(amount, weights);
        std::int64_t odd = now;
        std::multimap<std::int64_t, std::size_t> aheadOfProportion;
        for (std::size_t at = 0; at < all.size() && now > 0; ++at) {
            const std::int64_t weight = weightOf(all[at]);
            const std::int64_t part = now * weight / weights;
            got[at] += part;
            odd -= part;
            if (part * weights != now * weight) {
                aheadOfProportion.emplace(all[at].amount * (weights - now) - (weight - part) * whole, at);
            }
        }
        for (auto next = aheadOfProportion.begin(); odd > 0; --odd, ++next) {
            ++got[next->second];
            turns.insert("odd fen");
        }
        amount -= now;
    }
    Parts parts;
    for (std::size_t at = 1; at < all.size(); ++at) {
        if (got[at] != 0) {
            parts.push_back({all[at].name, got[at]});
        }
    }
    return parts;
}

LedgerModel::Parts LedgerModel::sharesOf(std::int64_t amount, const Voucher& order) {
    const std::int64_t own = order.amount() - sumOf(order.shares);
    std::int64_t ownLeft = order.providersLeft() + order.fundingLeft();
    for (const Part& share : order.shares) {
        ownLeft -= share.left();
    }
    return divide(amount, {"", own, own - ownLeft}, order.shares);
}

void LedgerModel::bear(Voucher& order, const Parts& borne, int sign) {
    for (const Part& part : borne) {
        Part& share = partOf(order.shares, part.name);
        Receiver& receiver = receivers.at(part.name);
        share.back += sign * part.amount;
        receiver.balance -= sign * part.amount;
        receiver.held += share.proceeds.add(-sign * part.amount);
        if (share.proceeds.isHeld) {
            turns.insert(sign > 0 ? "held share taken" : "share held again");
        }
        if (receiver.balance < 0) {
            turns.insert("receiver in debt");
        }
    }
}

} // namespace counterfoil::test
