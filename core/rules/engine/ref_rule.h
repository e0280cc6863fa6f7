#pragma once

#include "core/rules/engine/source.h"

namespace counterfoil::rules {

/// A kind that acts on the earlier voucher that its `ref` names.
class RefRule : public Rule {
public:
    explicit RefRule(Source& source) : ref_(source.orderNo(source.members.required("ref"))) {}

    void needs(MerchantId merchant, Needs& needs) const override { needs.originals.push_back({merchant, ref_}); }

protected:
    const OrderNo& ref() const { return ref_; }

private:
    OrderNo ref_;
};

} // namespace counterfoil::rules
