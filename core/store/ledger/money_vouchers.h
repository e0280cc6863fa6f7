#pragma once

#include "core/store/ledger/summaries.h"

// Finding the vouchers that move money: those whose posting has lines.
namespace counterfoil::store {

/// In the order of posting.
std::vector<Seq> moneyVouchersOfKinds(Connection& db, const std::vector<std::string_view>& kinds, const Filter& dates);

/// The first of a day's that are of none of these kinds, in the order of posting.
std::vector<Seq> moneyVouchersOfDay(Connection& db, Date day, const std::vector<std::string_view>& leftOut,
                                    std::size_t most);
/// How many such there are within a stretch.
std::int64_t countMoneyVouchers(Connection& db, Date day, const std::vector<std::string_view>& leftOut,
                                Stretch stretch);

struct Sample {
    struct Drawn {
        Seq seq;
        /// The SHA-256 of "SEED:SEQ", in hex.
        std::string key;
    };

    std::vector<Drawn> drawn;
    std::int64_t population = 0;
};

/// Those within the dates that have the lowest keys, lowest first. It reads every voucher of those dates.
Sample sampleMoneyVouchers(Connection& db, const Filter& dates, const std::string& seed, std::int64_t size);

} // namespace counterfoil::store
