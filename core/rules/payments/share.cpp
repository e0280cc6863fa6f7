#include "core/model/freeze.h"
#include "core/rules/engine/kinds.h"
#include "core/rules/engine/original.h"
#include "core/rules/engine/proceeds.h"
#include "core/rules/engine/ref_rule.h"

namespace counterfoil::rules {
namespace {

/// A merchant's part of another's order, posted with that order's payment.
class Share : public Rule {
public:
    explicit Share(Source& source)
        : amount_(source.members.required("amount").amount()),
          origin_{.fromMerchant = source.members.required("from_merchant").name<MerchantCode>(),
                  .fromOrderNo = source.members.required("from_order_no").name<OrderNo>()} {
        if (const auto seconds = source.members.optional("release_after")) {
            releaseAfter_ = std::chrono::seconds(seconds->integer(1, maxExact));
        }
    }

    void needs(MerchantId merchant, Needs& needs) const override {
        needs.accounts.push_back(balanceAccountOf(merchant));
    }

    Effects decide(const Context& context) const override {
        const AccountKey balance = balanceAccountOf(context.key.merchant);
        Effects effects{.legs = {{sharesAccount(), -amount_, true}, {balance, amount_}}, .details = origin_};
        Standing standing{.voucher = context.seq};
        holdProceeds(context, balance.name, context.now + releaseAfter_, standing);
        if (standing.proceeds) {
            effects.details.heldUntil = standing.proceeds->until;
            effects.standings = {std::move(standing)};
        }
        return effects;
    }

private:
    Money amount_;
    Details origin_;
    std::chrono::seconds releaseAfter_{0};
};

/// A share bears its part of what goes back to the buyer, or gets that again when it does not go after all.
class ShareMove : public RefRule {
public:
    enum class Way { Returned, Restored };

    ShareMove(Source& source, Way way)
        : RefRule(source), amount_(source.members.required("amount").amount()), way_(way),
          forced_(source.members.required("forced").boolean()),
          chargeback_(source.members.required("chargeback").boolean()) {}

    Effects decide(const Context& context) const override {
        Original share = Original::find(context, ref());
        Standing& standing = share.standing;
        const Money borne = way_ == Way::Returned ? amount_ : -amount_;
        (chargeback_ ? standing.chargedBack : standing.refunded) += borne;
        standing.state = standing.refunded >= share.voucher->amount ? VoucherState::Refunded : VoucherState::Posted;

        const AccountKey balance = balanceAccountOf(context.key.merchant);
        Effects effects = share.effects();
        effects.legs = {{balance, -borne, forced_}, {sharesAccount(), borne, true}};
        effects.details = {.fromMerchant = share.posting.details.fromMerchant,
                           .fromOrderNo = share.posting.details.fromOrderNo,
                           .chargeback = chargeback_};
        if (way_ == Way::Returned && !forced_) {
            if (auto freeze = freezeOn(context.rows.merchant(context.key.merchant), *context.rows.account(balance))) {
                throw Failure(std::move(*freeze));
            }
            effects.cashOut = {amount_};
        }
        return effects;
    }

private:
    Money amount_;
    Way way_;
    bool forced_;
    bool chargeback_;
};

} // namespace

std::shared_ptr<const Rule> parseShare(Source& source) {
    return std::make_shared<const Share>(source);
}

std::shared_ptr<const Rule> parseShareReturned(Source& source) {
    return std::make_shared<const ShareMove>(source, ShareMove::Way::Returned);
}

std::shared_ptr<const Rule> parseShareRestored(Source& source) {
    return std::make_shared<const ShareMove>(source, ShareMove::Way::Restored);
}

} // namespace counterfoil::rules
