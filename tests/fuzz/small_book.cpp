#include "tests/fuzz/small_book.h"

#include "core/rules/engine/chain.h"
#include "core/rules/engine/decide.h"

namespace counterfoil::fuzz {

SmallBook::SmallBook()
    : info_{std::string(32, 'b'), Zone::parse("Asia/Shanghai").value(), Currency::stored("CNY"),
            parseDate("2027-01-01").value()},
      head_{.lastHash = rules::firstHash(info_),
            .lastTime = info_.zone.startOf(info_.start + std::chrono::days(40)),
            .firstOpenDay = info_.start} {}

Posted SmallBook::post(const rules::Request& request) {
    const Seq seq(head_.lastSeq.value + 1);
    Posted posted = rules::decide(request, {*this, info_, head_, request.key, seq, head_.lastTime,
                                            info_.zone.dateOf(head_.lastTime)})
                        .posted;
    head_.lastSeq = seq;
    head_.lastHash = posted.voucher->hash;
    vouchers_[request.key] = posted.voucher;
    const MerchantId owner = request.key.merchant;
    for (const Line& line : posted.posting.lines) {
        accounts_.at(line.key(owner)).balance = line.after;
    }
    for (const Line& hold : posted.posting.holds) {
        accounts_.at(hold.key(owner)).held = hold.after;
    }
    for (const StockMove& move : posted.posting.moves) {
        items_.at({owner, move.sku}).stock = move.after;
    }
    for (const Standing& standing : posted.posting.standings) {
        standings_[standing.voucher] = standing;
    }
    for (const std::string& number : posted.posting.numbers) {
        numbered_[number].push_back(posted.voucher);
    }
    return posted;
}

const Account* SmallBook::account(const AccountKey& key) {
    const bool unlimited = key.merchant == platform || key.name.value == "funding";
    const Account fresh{.id = AccountId(std::ssize(accounts_) + 1),
                        .key = key,
                        .currency = info_.currency,
                        .overdraft = unlimited ? unlimitedOverdraft : Money()};
    return &accounts_.try_emplace(key, fresh).first->second;
}

const Item* SmallBook::item(const ItemKey& key) {
    return &items_.try_emplace(key, Item{.id = ItemId(std::ssize(items_) + 1), .key = key}).first->second;
}

Standing SmallBook::standing(Seq voucher) {
    return standings_.try_emplace(voucher, Standing{.voucher = voucher}).first->second;
}

std::string_view sampleRequests() {
    return R"({"order_no":"S","kind":"restock","items":[{"sku":"tea","quantity":9}],"date":"2027-01-05"}
{"order_no":"T","kind":"transfer","currency":"CNY","lines":[{"account":"funding","debit":900},)"
           R"({"account":"balance","credit":900}],"items":[{"sku":"tea","quantity":2}],"memo":"\u8336","metadata":{"a":[1.5]}}
{"order_no":"R","kind":"refund","ref":"T","amount":100,"items":[{"sku":"tea","quantity":1}]}
{"order_no":"D","kind":"deduct","items":[{"sku":"tea","quantity":1,"if_version":4}]}
{"order_no":"V","kind":"reversal","ref":"D"}
{"order_no":"H","kind":"hold","currency":"CNY","lines":[{"account":"balance","debit":50},)"
           R"({"account":"w:1","credit":50}],"expires_in":60}
{"order_no":"C","kind":"capture","ref":"H","amount":20}
{"order_no":"G","kind":"hold","currency":"CNY","lines":[{"account":"w:1","debit":5},{"account":"w:2","credit":5}]}
{"order_no":"L","kind":"release","ref":"G"}
{"order_no":"O","kind":"order","currency":"CNY","amount":1200,"items":[{"sku":"tea","quantity":1}],"account":"w:1"}
{"order_no":"X","kind":"close","ref":"O"}
{"order_no":"P","kind":"payout","amount":10})";
}

} // namespace counterfoil::fuzz
