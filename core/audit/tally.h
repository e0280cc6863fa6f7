#pragma once

#include "core/values/ids.h"
#include "core/values/money.h"

#include <map>

namespace counterfoil::audit {

/// Compares two sets of rows that come in different orders, without holding either. Each row's digest is added to or
/// taken from the sum for its stretch of seqs, and a sum that does not return to zero shows where they differ.
class Tally {
    __extension__ using Sum = unsigned __int128;

public:
    /// `stretch` is how many seqs share a sum.
    explicit Tally(std::int64_t stretch);

    void expect(Seq seq, std::string_view row) { sums_[seq.value / stretch_] += digest(row); }
    void find(Seq seq, std::string_view row) { sums_[seq.value / stretch_] -= digest(row); }

    /// For sums that may come in any number of parts: counts the row so many times, negative for what is found.
    void weigh(Seq seq, std::string_view row, WideSum times) {
        sums_[seq.value / stretch_] += digest(row) * Sum(times);
    }

    /// Takes in what a copy of this tally has counted. The copy must have been made before either counted anything.
    void merge(const Tally& copy);

    /// The start of the first stretch in which the two differ.
    std::optional<Seq> firstDifference() const;

private:
    std::uint64_t digest(std::string_view row);

    std::int64_t stretch_;
    /// Starts with a fresh secret, so that nobody can prepare edits that cancel out.
    std::string salted_;
    std::map<std::int64_t, Sum> sums_;
};

} // namespace counterfoil::audit
