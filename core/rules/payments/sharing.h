#pragma once

// What an order's own vouchers do about its shares. Each moves their sum to or from the platform's account for shares,
// and is followed by a voucher of each receiver's, which share.cpp decides.

#include "core/input/members.h"
#include "core/rules/engine/original.h"

#include <algorithm>

namespace counterfoil::rules {

/// `[{NAME:…,"amount":…}]`. Lines of one name are added up, and those of nothing left out.
template <class Whose>
std::vector<Part<Whose>> readParts(const input::Field& field, std::string_view name, std::size_t most) {
    std::vector<Part<Whose>> parts;
    for (const input::Field& element : field.array(0, most)) {
        input::Members line = element.object();
        const auto whose = line.required(name).name<Whose>();
        const Money amount(line.required("amount").integer(0, maxExact));
        line.finish();
        if (const auto same = std::ranges::find(parts, whose, &Part<Whose>::whose); same != parts.end()) {
            same->amount += amount;
        } else if (amount != Money()) {
            parts.push_back({whose, amount});
        }
    }
    return parts;
}

/// Adds the credit of an order's shares, and the vouchers that take them to their receivers.
void giveShares(const Context& context, const Original& order, std::optional<Instant> releaseAt, Effects& effects);

/// A receiver's voucher for its share of a paid order.
Original shareOf(const Context& context, const OrderNo& order, const MerchantCode& receiver);

/// What each share bears if this much more goes back in proportion. Ask before the order's standing counts it.
std::vector<Split> sharesInProportion(const Context& context, const Original& order, Money amount);
/// The same in the proportion in which an earlier voucher's amount was borne.
std::vector<Split> sharesAsBefore(const Original& earlier, Money amount);

enum class Taking {
    /// A refund, which a receiver may be unable to bear.
    Asked,
    /// A refund that staff or a provider have made, whatever debt it leaves.
    Forced,
    Chargeback,
};

/// Adds the vouchers by which receivers bear these amounts or, where one is negative, get it back.
void moveShares(const Context& context, const OrderNo& order, const std::vector<Split>& borne, Taking taking,
                Effects& effects);

/// Adds all that it takes for the shares to bear that much of an amount, and the account the rest.
void takeBack(const Context& context, const OrderNo& order, const AccountKey& account, Money amount,
              std::vector<Split> borne, Taking taking, Effects& effects);

std::vector<Split> negated(std::vector<Split> splits);

} // namespace counterfoil::rules
