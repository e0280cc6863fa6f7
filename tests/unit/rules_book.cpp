#include "tests/unit/rules_book.h"

#include "core/rules/engine/chain.h"
#include "core/rules/engine/decide.h"
#include "core/rules/engine/repeat.h"

#include <algorithm>

namespace counterfoil::test {

RulesBook::RulesBook()
    : info{std::string(32, 'b'), Zone::parse("Asia/Shanghai").value(), Currency(), parseDate("2027-01-01").value()},
      head{.lastHash = rules::firstHash(info),
           .lastTime = parseInstant("2027-02-10T04:00:00.000Z").value(),
           .firstOpenDay = info.start} {
    const auto open = [this](MerchantId owner, const char* name, Money overdraft, Currency currency = {}) {
        const AccountKey key{owner, AccountName(name)};
        const AccountId id(std::ssize(accounts) + 1);
        accounts[key] = {.id = id, .key = key, .currency = currency, .overdraft = overdraft};
    };
    for (const char* name : {"bank", "fees", "suspense", "equity", "refunds_payable", "payouts_payable",
                             "channel_costs", "clearing:wechat", "clearing:generic", ".shares"}) {
        open(platform, name, unlimitedOverdraft);
    }
    open(shop.id, "balance", Money());
    open(seller.id, "balance", Money());
    open(courier.id, "balance", Money());
    open(shop.id, "wallet", Money());
    open(shop.id, "funding", unlimitedOverdraft);
    open(shop.id, "dollars", unlimitedOverdraft, Currency::stored("USD"));
}

void RulesBook::post(const rules::Request& request) {
    if (const auto original = voucher(request.key)) {
        if (const auto problem = rules::judgeRepeat(*original, request)) {
            throw Failure(*problem);
        }
        return;
    }
    const MerchantId owner = request.key.merchant;
    const rules::Decision decision =
        rules::decide(request, {*this, info, head, request.key, Seq(head.lastSeq.value + 1), head.lastTime,
                                info.zone.dateOf(head.lastTime)});
    const auto before = decision.followOns.empty() ? std::nullopt : std::optional(*this);
    journal.push_back(decision.posted);
    head.lastSeq = decision.posted.voucher->seq;
    head.lastHash = decision.posted.voucher->hash;
    // From the stored bytes, which are all that another server would have.
    const Posting stored = decodePosting(decision.posted.voucher->posting);
    std::ranges::for_each(stored.lines, [&](const Line& line) { accounts.at(line.key(owner)).balance = line.after; });
    std::ranges::for_each(stored.holds, [&](const Line& hold) { accounts.at(hold.key(owner)).held = hold.after; });
    std::ranges::for_each(stored.moves, [&](const StockMove& move) { tea_.stock = move.after; });
    std::ranges::for_each(stored.standings, [&](const Standing& left) { standings_[left.voucher] = left; });
    for (const rules::FollowOn& followOn : decision.followOns) {
        try {
            post(rules::requestOf(followOn, request));
        } catch (const Failure& refusal) {
            *this = *before;
            throw Failure(followOn.refusal.value_or(refusal.problem()));
        }
    }
}

std::optional<MerchantId> RulesBook::merchantId(const MerchantCode& code) {
    for (const Merchant* one : merchants()) {
        if (one->code == code) {
            return one->id;
        }
    }
    return std::nullopt;
}

const Account* RulesBook::account(const AccountKey& key) {
    return accounts.contains(key) ? &accounts.at(key) : nullptr;
}

std::shared_ptr<const Voucher> RulesBook::voucher(const VoucherKey& key) {
    const auto found = std::ranges::find_if(journal, [&](const Posted& posted) { return posted.voucher->key == key; });
    return found != journal.end() ? found->voucher : nullptr;
}

Standing RulesBook::standing(Seq voucher) {
    return standings_.contains(voucher) ? standings_.at(voucher) : Standing{.voucher = voucher};
}

std::vector<std::shared_ptr<const Voucher>> RulesBook::withNumber(const std::string& number) {
    std::vector<std::shared_ptr<const Voucher>> found;
    for (const Posted& posted : journal) {
        if (std::ranges::count(posted.posting.numbers, number) > 0) {
            found.push_back(posted.voucher);
        }
    }
    return found;
}

Holding RulesBook::holding(MerchantId merchant, Currency currency) {
    Holding sum;
    for (const auto& [key, one] : accounts) {
        if (key.merchant == merchant && one.currency == currency) {
            sum = sum + holdingIn(one);
        }
    }
    return sum;
}

const DayLevels& RulesBook::pastOf(const Reading& reading, Date from) {
    DayChanges later;
    for (const Posted& posted : journal) {
        for (const auto& [gauge, change] : gaugeChangesOf(posted)) {
            if (gauge == reading.gauge && posted.voucher->date > from) {
                later[posted.voucher->date] += change;
            }
        }
    }
    return past_.emplace(from, reading.level, later);
}

} // namespace counterfoil::test
