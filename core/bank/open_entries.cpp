#include "core/bank/open_entries.h"

#include "core/bank/settlements.h"
#include "core/model/kinds.h"

#include <algorithm>
#include <map>

namespace counterfoil::bank {
namespace {

/// A word of free text proves nothing unless it looks like a number: "2027" and "rent" are on many vouchers.
bool isDistinctive(const std::string& token) {
    constexpr std::size_t shortest = 6;
    static const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    const bool isDay = parseDate(token) || parseDate(token + "-01");
    return token.size() >= shortest && std::ranges::any_of(token, isDigit) && !isDay;
}

std::string numberKey(Money amount, std::string_view number) {
    std::string key = std::to_string(amount.minor());
    for (const std::string& token : tokensIn(number)) {
        (key += ' ') += token;
    }
    return key;
}

/// The keys of whole numbers, and of the distinctive words of a text.
std::vector<std::string> numberKeys(Money amount, const std::vector<std::string_view>& numbers, std::string_view text) {
    std::vector<std::string> keys;
    for (const std::string_view number : numbers) {
        if (std::string key = numberKey(amount, number); key.find(' ') != std::string::npos) {
            keys.push_back(std::move(key));
        }
    }
    for (const std::string& token : tokensIn(text)) {
        if (isDistinctive(token)) {
            keys.push_back(numberKey(amount, token));
        }
    }
    return keys;
}

/// A settlement is numbered settlement/CHANNEL/REFERENCE, with /2 after that if it was booked anew.
std::string_view givenNumberOf(const BankEntry& entry) {
    std::string_view number = entry.orderNo.value;
    if (entry.kind == kinds::settlement) {
        number.remove_prefix(number.find('/', number.find('/') + 1) + 1);
        return number.substr(0, number.find('/'));
    }
    return number;
}

} // namespace

OpenEntries::OpenEntries(const std::vector<BankEntry>& entries) {
    std::map<std::string_view, std::vector<const BankEntry*>> confirmed;
    for (const BankEntry& entry : entries) {
        open_.emplace(entry.amount, entry.date, &entry);
        if (entry.kind == kinds::payoutPaid && !entry.numbers.empty()) {
            confirmed[entry.numbers.back()].push_back(&entry);
        }
        if (entry.ref && entry.kind != kinds::correction) {
            byRef_.emplace(*entry.ref, &entry);
        }
        std::vector<std::string_view> numbers{entry.voucherNo, givenNumberOf(entry), entry.memo};
        numbers.insert(numbers.end(), entry.numbers.begin(), entry.numbers.end());
        for (std::string& key : numberKeys(entry.amount, numbers, entry.memo)) {
            byNumber_.emplace(std::move(key), &entry);
        }
    }
    for (const auto& [reference, payouts] : confirmed) {
        WideSum sum = 0;
        for (const BankEntry* payout : payouts) {
            sum += payout->amount.minor();
        }
        // No line is for more.
        if (-sum <= maxExact) {
            for (std::string& key : numberKeys(Money::checked(sum), {reference}, {})) {
                together_.emplace(std::move(key), payouts);
            }
        }
    }
}

const BankEntry* OpenEntries::ofPayout(Seq payout, Money amount) const {
    for (auto [at, end] = byRef_.equal_range(payout); at != end; ++at) {
        if (at->second->amount == amount && isOpen(at->second)) {
            return at->second;
        }
    }
    return nullptr;
}

const BankEntry* OpenEntries::namedBy(const BankMovement& line) {
    for (const std::string& key : numberKeys(line.amount, {line.reference, line.bankReference}, line.memo)) {
        const BankEntry* found = nullptr;
        bool several = false;
        for (auto at = byNumber_.find(key); at != byNumber_.end() && at->first == key && !several;) {
            if (!isOpen(at->second)) {
                at = byNumber_.erase(at);
                continue;
            }
            several = found != nullptr && found->seq != at->second->seq;
            found = (at++)->second;
        }
        // A number that several vouchers have, such as a contract's, does not say which is meant.
        if (found != nullptr && !several) {
            return found;
        }
    }
    return nullptr;
}

std::vector<const BankEntry*> OpenEntries::confirmedTogether(const BankMovement& line) {
    if (together_.empty()) {
        return {};
    }
    for (const std::string& key : numberKeys(line.amount, {line.reference, line.bankReference}, line.memo)) {
        if (auto payouts = together_.extract(key);
            payouts && std::ranges::all_of(payouts.mapped(), [this](const BankEntry* one) { return isOpen(one); })) {
            return std::move(payouts.mapped());
        }
    }
    return {};
}

const BankEntry* OpenEntries::nearest(const BankMovement& line) const {
    const BankEntry* best = nullptr;
    const auto consider = [&](const Place& place) {
        const auto& [amount, date, entry] = place;
        const auto distance = std::chrono::abs(date - line.date);
        if (amount == line.amount && distance <= nearDays &&
            (best == nullptr || distance < std::chrono::abs(best->date - line.date))) {
            best = entry;
        }
    };
    const auto later = open_.lower_bound({line.amount, line.date, nullptr});
    if (later != open_.begin()) {
        consider(*std::prev(later));
    }
    if (later != open_.end()) {
        consider(*later);
    }
    return best;
}

void OpenEntries::take(const BankEntry& entry) {
    open_.erase({entry.amount, entry.date, &entry});
}

} // namespace counterfoil::bank
