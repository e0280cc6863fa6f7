#include "core/audit/number_check.h"

#include "core/audit/replay.h"
#include "core/crypto/digest.h"
#include "core/values/message.h"

#include <algorithm>
#include <cstring>
#include <fstream>

namespace counterfoil::audit {

void NumberCheck::add(const Voucher& voucher) {
    constexpr std::size_t usesInMemory = 1024;
    const std::string& merchant = voucher.merchantCode.value;
    const Hash hash = crypto::sha256(std::to_string(merchant.size()) + ':' + merchant + voucher.key.name.value);
    Use use{.seq = voucher.seq.value};
    std::memcpy(use.digest.data(), hash.data(), sizeof use.digest);
    const std::size_t pile = use.digest[0] % piles_.size();
    piles_.at(pile).push_back(use);
    if (piles_.at(pile).size() == usesInMemory) {
        spill(pile);
    }
}

void NumberCheck::finish() {
    std::optional<std::pair<std::int64_t, std::int64_t>> first;
    for (std::size_t pile = 0; pile < piles_.size(); ++pile) {
        std::vector<Use> uses = takeWhole(pile);
        std::ranges::sort(uses);
        for (std::size_t at = 1; at < uses.size(); ++at) {
            if (uses[at].digest == uses[at - 1].digest && (!first || uses[at].seq < first->first)) {
                first = {uses[at].seq, uses[at - 1].seq};
            }
        }
    }
    if (first) {
        throw Fault(Seq(first->first), Message::of("repeats the order number of voucher %1", first->second));
    }
}

void NumberCheck::spill(std::size_t pile) {
    if (!spilled_) {
        spilled_.emplace();
    }
    std::vector<Use>& uses = piles_.at(pile);
    std::ofstream file(*spilled_ / std::to_string(pile), std::ios::binary | std::ios::app);
    file.write(reinterpret_cast<const char*>(uses.data()), static_cast<std::streamsize>(uses.size() * sizeof(Use)));
    if (!file.flush()) {
        throw std::system_error(errno, std::generic_category(), "Cannot write to the temporary folder");
    }
    uses.clear();
}

std::vector<NumberCheck::Use> NumberCheck::takeWhole(std::size_t pile) {
    if (!spilled_) {
        return std::move(piles_.at(pile));
    }
    spill(pile);
    std::string bytes;
    tables::readAll(*tables::openInput(*spilled_ / std::to_string(pile)),
                    [&](std::string_view piece) { bytes += piece; });
    std::vector<Use> uses(bytes.size() / sizeof(Use));
    std::ranges::copy_n(bytes.begin(), static_cast<std::ptrdiff_t>(uses.size() * sizeof(Use)),
                        reinterpret_cast<char*>(uses.data()));
    return uses;
}

} // namespace counterfoil::audit
