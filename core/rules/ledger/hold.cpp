#include "core/rules/engine/kinds.h"
#include "core/rules/ledger/reservation.h"
#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::rules {
namespace {

/// Sets aside the money and stock of a transfer that a capture may make later.
class Hold : public Rule {
public:
    explicit Hold(Source& source)
        : currency_(source.members.required("currency").currency()), reservation_(source, std::chrono::days(7)) {
        const input::Field lines = source.members.required("lines");
        legs_ = source.lines(lines);
        if (legs_.size() != 2) {
            lines.reject(Message::of("must have two lines, a debit and a credit"));
        }
    }

    void needs(MerchantId merchant, Needs& needs) const override {
        needAccounts(legs_, needs);
        needItems(merchant, reservation_.stock, needs);
    }

    Effects decide(const Context& context) const override {
        const auto [debit, credit] = std::ranges::minmax(legs_, {}, &Leg::amount);
        Effects effects = reservation_.begin(context, HoldState::Held);
        effects.currency = currency_;
        effects.amount = credit.amount;
        effects.holds = {{debit.account, -debit.amount}};
        effects.promised = legs_;
        effects.details.debitAccount = debit.account.name;
        effects.details.creditAccount = credit.account.name;
        for (const Leg& leg : legs_) {
            const Account* account = context.rows.account(leg.account);
            effects.details.promised.push_back(
                {leg.account.name, leg.amount, account != nullptr ? account->balance : Money()});
        }
        return effects;
    }

    std::optional<std::pair<Money, Currency>> faceValue() const override {
        return std::pair(std::max({legs_.front().amount, legs_.back().amount, Money()}), currency_);
    }

private:
    Currency currency_;
    Reservation reservation_;
    std::vector<Leg> legs_;
};

} // namespace

std::shared_ptr<const Rule> parseHold(Source& source) {
    return std::make_shared<const Hold>(source);
}

} // namespace counterfoil::rules
