#include "core/rules/engine/kinds.h"
#include "core/rules/engine/original.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// Staff close an exception. Money in suspense goes to the account that they name, which is of this voucher's merchant;
/// any other exception is only marked as dealt with.
class Resolution : public Rule {
public:
    explicit Resolution(Source& source) {
        // The voucher with the exception can be of another owner, such as a payment for no known order.
        input::Members subject = source.members.required("subject").object();
        subject_.merchant = MerchantId(subject.required("merchant_id").integer(0, maxExact));
        subject_.name = source.orderNo(subject.required("order_no"));
        if (const auto account = source.members.optional("account")) {
            account_ = {source.merchant, AccountName(account->text(maxMemoBytes))};
        }
    }

    void needs(MerchantId /*merchant*/, Needs& needs) const override { needs.originals.push_back(subject_); }

    Effects decide(const Context& context) const override {
        Original subject = Original::of(context, context.rows.voucher(subject_));
        subject.requireOpenException();
        const bool holdsMoney = subject.standing.state == SuspenseState::InSuspense;
        if (holdsMoney != account_.has_value()) {
            throw Failure(Code::WrongState,
                          holdsMoney ? Message::of("Its money is in suspense: refund it, or credit it to an account.")
                                     : Message::of("This exception has no money in suspense to credit."));
        }
        if (account_ == sharesAccount()) {
            throw Failure(Code::InvalidRequest, Message::of("Only shares pass through that account."));
        }
        if (account_ == platformAccount("suspense")) {
            throw Failure(Code::InvalidRequest, Message::of("The money is in that account already."));
        }
        subject.standing.exception->state = ExceptionState::Resolved;
        Effects effects{.numbers = {subject.voucher->number()}};
        if (account_) {
            subject.end(context, SuspenseState::Resolved);
            const Money left = subject.standing.left(subject.voucher->amount);
            effects.legs = {{platformAccount("suspense"), -left}, {*account_, left}};
        }
        effects.standings = {subject.standing};
        return effects;
    }

private:
    VoucherKey subject_;
    std::optional<AccountKey> account_;
};

} // namespace

std::shared_ptr<const Rule> parseResolution(Source& source) {
    return std::make_shared<const Resolution>(source);
}

} // namespace counterfoil::rules
