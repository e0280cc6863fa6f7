#include "core/rules/engine/limits.h"

#include "core/values/mention.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

Message whatMayLeave(CashOut::Way way, const Amount& most) {
    if (way == CashOut::Way::Recall) {
        return Message::of("At most %1 can be taken back: no more than all the merchant's accounts hold together.",
                           most);
    }
    if (way == CashOut::Way::Payout) {
        return Message::of("At most %1 can leave: no more than all your accounts hold together, less what is frozen or "
                           "held, and no more than is available in \"balance\".",
                           most);
    }
    return Message::of(
        "At most %1 can leave: no more than all your accounts hold together, less what is frozen or held.", most);
}

} // namespace

Funds fundsOf(const Context& context) {
    const MerchantId merchant = context.key.merchant;
    return {context.rows.merchant(merchant), context.rows.holding(merchant, context.book.currency),
            *context.rows.account(balanceAccountOf(merchant))};
}

void Limits::requireStock(const Item& item, WideSum change) const {
    if (const auto lack = change < 0 ? shortfall(readingOf(item), -change) : std::nullopt) {
        const std::string sku = quote(item.key.name.value);
        refuse(Code::InsufficientStock,
               backdated() ? Message::of("On %1, item %2 has %3 available.", lack->day, sku, lack->available)
                           : Message::of("Item %1 has %2 available.", sku, lack->available),
               {{"sku", item.key.name.value}, {"version", item.stock.version}}, *lack);
    }
}

void Limits::requireFunds(const Account& account, WideSum change) const {
    // An unlimited account has no earlier days worth reading; the range of Money is its limit.
    if (change >= 0 || account.overdraft == unlimitedOverdraft) {
        return;
    }
    if (const auto lack = shortfall(readingOf(account), -change - account.overdraft.minor())) {
        const Message name = quotedAccount(context_.rows.merchant(account.key.merchant).code, account.key.name);
        const Amount money(Money(lack->available), account.currency);
        refuse(Code::InsufficientFunds,
               backdated() ? Message::of("On %1, account %2 has %3 available.", lack->day, name, money)
                           : Message::of("Account %1 has %2 available.", name, money),
               {{"account", account.key.name.value}}, *lack);
    }
}

void Limits::requireCover(const CashOut& cashOut) const {
    const auto [amount, way, freed] = cashOut;
    if (amount <= Money()) {
        return;
    }
    const Funds funds = fundsOf(context_);
    const Currency currency = context_.book.currency;
    const Gauge allAccounts{Gauge::Of::Merchant, context_.key.merchant.value, currency};
    auto lack = pastShortfall({allAccounts, funds.holding.total}, amount.minor());
    if (way == CashOut::Way::Payout) {
        const auto inBalance = pastShortfall(readingOf(funds.balance), amount.minor());
        if (inBalance &&
            (!lack || std::tie(inBalance->day, inBalance->available) < std::tie(lack->day, lack->available))) {
            lack = inBalance;
        }
    }
    if (lack) {
        lack->available = std::max<std::int64_t>(lack->available, 0);
        refuse(Code::InsufficientFunds,
               Message::of("On %1, at most %2 can leave.", lack->day, Amount(Money(lack->available), currency)), {},
               *lack);
    }
    const Money most = way == CashOut::Way::Payout   ? funds.mayBePaidOut()
                       : way == CashOut::Way::Refund ? funds.mayBeRefunded(freed)
                                                     : funds.mayBeRecalled();
    if (amount > most) {
        refuse(Code::InsufficientFunds, whatMayLeave(way, Amount(most, currency)), {}, {context_.today, most.minor()});
    }
}

std::optional<Limits::Shortfall> Limits::pastShortfall(const Reading& reading, WideSum needed) const {
    if (!backdated()) {
        return std::nullopt;
    }
    const auto spans = context_.rows.pastOf(reading, date_).below(needed, date_, context_.today - std::chrono::days(1));
    if (spans.empty()) {
        return std::nullopt;
    }
    return Shortfall{spans.front().first, Money::checked(spans.front().level).minor()};
}

std::optional<Limits::Shortfall> Limits::shortfall(const Reading& reading, WideSum needed) const {
    if (const auto past = pastShortfall(reading, needed); past || reading.level >= needed) {
        return past;
    }
    return Shortfall{context_.today, Money::checked(reading.level).minor()};
}

void Limits::refuse(Code code, Message detail, ProblemFacts facts, const Shortfall& shortfall) const {
    facts.emplace_back("available", shortfall.available);
    if (backdated()) {
        facts.emplace_back("date", formatDate(shortfall.day));
    }
    throw Failure(code, std::move(detail), std::move(facts));
}

} // namespace counterfoil::rules
