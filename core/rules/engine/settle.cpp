#include "core/rules/engine/settle.h"

#include "core/rules/engine/limits.h"
#include "core/values/mention.h"
#include "core/values/problem.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

/// An account as this voucher leaves it.
struct AccountDraft {
    const Account* before;
    Money balance;
    Money held;
    /// The net change in available money that the account's limit applies to.
    WideSum limited = 0;
};

/// An item with the sum of this voucher's changes to it.
struct ItemDraft {
    const Item* before;
    WideSum onHandChange = 0;
    WideSum reservedChange = 0;
};

class Settlement {
public:
    Settlement(const Effects& effects, const Context& context) : effects_(effects), context_(context) {}

    Posting run(Currency currency, Date date) {
        findAccounts(effects_.legs);
        findAccounts(effects_.holds);
        findAccounts(effects_.promised);
        findItems();
        requireCurrency(currency);

        Posting posting{.lines = postLegs(), .holds = postHolds(), .moves = postMoves()};
        requireBalanced(posting, currency);
        requireVersions();
        requireWithin(Limits(context_, date));
        return posting;
    }

private:
    void findAccounts(const std::vector<Leg>& legs) {
        for (const Leg& leg : legs) {
            if (leg.account.merchant != context_.key.merchant && leg.account.merchant != platform) {
                throw std::logic_error("A rule reached into another merchant's account.");
            }
            const Account* account = context_.rows.account(leg.account);
            if (account == nullptr) {
                throw Failure(Code::UnknownAccount,
                              Message::of("There is no account %1.", quote(leg.account.name.value)),
                              {{"account", leg.account.name.value}});
            }
            const auto draft = std::ranges::find(accounts_, account, &AccountDraft::before);
            draftOfLeg_.push_back(draft - accounts_.begin());
            if (draft == accounts_.end()) {
                accounts_.push_back({account, account->balance, account->held});
            }
        }
    }

    void findItems() {
        for (const StockChange& change : effects_.stock) {
            const Item* item = context_.rows.item({context_.key.merchant, change.sku});
            if (item == nullptr) {
                throw Failure(Code::UnknownItem, Message::of("There is no item %1.", quote(change.sku.value)),
                              {{"sku", change.sku.value}});
            }
            const auto found = std::ranges::find(items_, item, &ItemDraft::before);
            ItemDraft& draft = found != items_.end() ? *found : items_.emplace_back(ItemDraft{item});
            draft.onHandChange += change.onHand;
            draft.reservedChange += change.reserved;
        }
    }

    void requireCurrency(Currency currency) const {
        for (const AccountDraft& draft : accounts_) {
            const Account& account = *draft.before;
            if (account.currency != currency) {
                const MerchantCode owner = account.key.merchant == platform
                                               ? MerchantCode()
                                               : context_.rows.merchant(account.key.merchant).code;
                throw Failure(Code::CurrencyMismatch,
                              Message::of("Account %1 is in %2, not %3.", quotedAccount(owner, account.key.name),
                                          account.currency.code(), currency.code()),
                              {{"account", account.key.name.value}, {"currency", account.currency.code()}});
            }
        }
    }

    static Line lineOf(const AccountDraft& draft, Money change, Money after) {
        const Account& account = *draft.before;
        return {account.id, account.key.name, account.key.merchant == platform, change, after};
    }

    std::vector<Line> postLegs() {
        std::vector<Line> lines;
        lines.reserve(effects_.legs.size());
        for (const Leg& leg : effects_.legs) {
            AccountDraft& draft = accounts_[draftOfLeg_[lines.size()]];
            draft.balance += leg.amount;
            draft.limited += leg.pastLimit ? 0 : leg.amount.minor();
            lines.push_back(lineOf(draft, leg.amount, draft.balance));
        }
        return lines;
    }

    std::vector<Line> postHolds() {
        std::vector<Line> lines;
        for (const Leg& hold : effects_.holds) {
            AccountDraft& draft = accounts_[draftOfLeg_[effects_.legs.size() + lines.size()]];
            draft.held += hold.amount;
            draft.limited -= hold.pastLimit ? 0 : hold.amount.minor();
            lines.push_back(lineOf(draft, hold.amount, draft.held));
        }
        for (const AccountDraft& draft : accounts_) {
            // The available money is shown to merchants too, so it has the same range.
            Money::checked(WideSum{draft.balance.minor()} - draft.held.minor());
        }
        return lines;
    }

    std::vector<StockMove> postMoves() const {
        // Quantities have the range of money, and the same refusal past it.
        const auto checked = [](WideSum quantity) { return Money::checked(quantity).minor(); };
        std::vector<StockMove> moves;
        for (const auto& [item, onHand, reserved] : items_) {
            const StockLevel after{checked(item->stock.onHand + onHand), checked(item->stock.reserved + reserved),
                                   item->stock.version + 1};
            moves.push_back({item->id, item->key.name, checked(onHand), checked(reserved), after});
        }
        return moves;
    }

    void requireBalanced(const Posting& posting, Currency currency) const {
        Money debits = debitsOf(posting);
        Money credits;
        for (const Line& line : posting.lines) {
            credits += std::max(line.change, Money());
        }
        for (const Leg& leg : effects_.promised) {
            debits -= std::min(leg.amount, Money());
            credits += std::max(leg.amount, Money());
        }
        if (debits != credits) {
            throw Failure(Code::Unbalanced,
                          Message::of("The debits come to %1 and the credits to %2.", Amount(debits, currency),
                                      Amount(credits, currency)),
                          {{"debits", debits.minor()}, {"credits", credits.minor()}});
        }
    }

    void requireVersions() const {
        for (const StockChange& change : effects_.stock) {
            if (!change.ifVersion) {
                continue;
            }
            const Item& item = *context_.rows.item({context_.key.merchant, change.sku});
            if (*change.ifVersion != item.stock.version) {
                throw Failure(Code::VersionConflict,
                              Message::of("Item %1 is at version %2, not %3.", quote(change.sku.value),
                                          item.stock.version, *change.ifVersion),
                              {{"sku", change.sku.value},
                               {"version", item.stock.version},
                               {"available", item.stock.available()}});
            }
        }
    }

    void requireWithin(const Limits& limits) const {
        for (const auto& [item, onHand, reserved] : items_) {
            limits.requireStock(*item, onHand - reserved);
        }
        limits.requireCover(effects_.cashOut);
        for (const AccountDraft& draft : accounts_) {
            limits.requireFunds(*draft.before, draft.limited);
        }
    }

    const Effects& effects_;
    const Context& context_;
    std::vector<AccountDraft> accounts_;
    /// For each leg and then each hold, its place in accounts_.
    std::vector<std::size_t> draftOfLeg_;
    std::vector<ItemDraft> items_;
};

} // namespace

Posting settle(Effects effects, Currency currency, Date date, const Context& context) {
    Posting posting = Settlement(effects, context).run(currency, date);
    posting.standings = std::move(effects.standings);
    for (Standing& standing : posting.standings) {
        ++standing.revision;
    }
    if (effects.original) {
        posting.ref = Ref{effects.original->seq, effects.original->key.name};
    }
    posting.numbers = std::move(effects.numbers);
    posting.details = std::move(effects.details);
    return posting;
}

Money debitsOf(const Posting& posting) {
    Money debits;
    for (const Line& line : posting.lines) {
        debits -= std::min(line.change, Money());
    }
    return debits;
}

} // namespace counterfoil::rules
