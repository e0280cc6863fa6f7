#include "core/imports/forecast.h"

#include <algorithm>

namespace counterfoil::imports {
namespace {

constexpr std::size_t firstRowsShown = 20;
constexpr std::array<const char*, 5> fateWords{"posted", "replayed", "skipped", "refused", "untried"};
constexpr std::size_t untried = 4;

/// Past what every JSON reader holds exactly, a sum is a string of its digits.
json::value exactly(WideSum sum) {
    return sum <= maxExact ? json::value(static_cast<std::int64_t>(sum)) : json::value(formatDecimal(sum, 0));
}

void nameIfOnlyOne(json::object& row, const char* member, const std::vector<Line>& lines, bool credits) {
    const auto onSide = [credits](const Line& line) { return (line.change > Money()) == credits; };
    if (std::ranges::count_if(lines, onSide) == 1) {
        row[member] = std::ranges::find_if(lines, onSide)->name.value;
    }
}

json::object shownRow(const Entry& entry, Fate fate, const Voucher* voucher) {
    json::object row{{"line", entry.lines.front()},
                     {"order_no", entry.orderNo.value},
                     {"outcome", fateWords.at(static_cast<std::size_t>(fate))}};
    if (entry.count) {
        row.insert({{"sku", entry.count->sku.value}, {"counted", entry.count->quantity}});
    }
    if (voucher == nullptr) {
        return row;
    }
    const Posting posting = decodePosting(voucher->posting);
    row.insert(
        {{"merchant", voucher->merchantCode.value}, {"kind", voucher->kind}, {"date", formatDate(voucher->date)}});
    if (voucher->amount != Money()) {
        row.insert({{"currency", voucher->currency.code()}, {"amount", voucher->amount.minor()}});
    }
    nameIfOnlyOne(row, "debit_account", posting.lines, false);
    nameIfOnlyOne(row, "credit_account", posting.lines, true);
    if (posting.moves.size() == 1) {
        const StockMove& move = posting.moves.front();
        row.insert(
            {{"sku", move.sku.value}, {"on_hand_change", move.onHandChange}, {"on_hand_after", move.after.onHand}});
    }
    if (!voucher->memo.empty()) {
        row["memo"] = voucher->memo;
    }
    return row;
}

} // namespace

void Forecast::add(const std::vector<Entry>& entries, const Tally& tally) {
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const auto& [fate, voucher] = tally.fates.at(at);
        addValue(static_cast<std::size_t>(fate), entries[at], voucher.get());
        if (fate == Fate::Posted) {
            addPosting(*voucher);
        }
        const bool isTotal = fate == Fate::Skipped && entries[at].orderNo.value.empty();
        if (firstRows_.size() < firstRowsShown && !isTotal) {
            firstRows_.push_back(shownRow(entries[at], fate, voucher.get()));
        }
    }
}

void Forecast::addUntried(const Entry& entry) {
    addValue(untried, entry, nullptr);
}

void Forecast::addValue(std::size_t fate, const Entry& entry, const Voucher* voucher) {
    rows_.at(fate) += std::ssize(entry.lines);
    const Amount value = voucher != nullptr ? Amount(voucher->amount, voucher->currency) : entry.value;
    if (value.minor != 0) {
        totals_[value.currency].at(fate) += value.minor;
    }
}

void Forecast::addPosting(const Voucher& voucher) {
    const auto [first, last] = dates_.value_or(std::pair(voucher.date, voucher.date));
    dates_ = {std::min(first, voucher.date), std::max(last, voucher.date)};
    for (const StockMove& move : decodePosting(voucher.posting).moves) {
        (move.onHandChange > 0 ? stockIn_ : stockOut_) += std::abs(move.onHandChange);
    }
}

json::object Forecast::toJson() const {
    const auto byFate = [](json::object object, const ByFate& sums) {
        for (std::size_t fate = 0; fate < sums.size(); ++fate) {
            object[fateWords.at(fate)] = exactly(sums.at(fate));
        }
        return object;
    };
    json::array totals;
    for (const auto& [currency, sums] : totals_) {
        json::object total = byFate({{"currency", currency.code()}}, sums);
        total.erase("skipped");
        totals.push_back(std::move(total));
    }
    json::object forecast = byFate({}, rows_);
    forecast["totals"] = std::move(totals);
    forecast.insert({{"stock_in", exactly(stockIn_)}, {"stock_out", exactly(stockOut_)}});
    if (dates_) {
        forecast.insert({{"from", formatDate(dates_->first)}, {"to", formatDate(dates_->second)}});
    }
    forecast["first_rows"] = firstRows_;
    return forecast;
}

} // namespace counterfoil::imports
