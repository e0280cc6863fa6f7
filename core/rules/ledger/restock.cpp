#include "core/rules/engine/kinds.h"
#include "core/rules/engine/original.h"
#include "core/values/message.h"

namespace counterfoil::rules {
namespace {

/// Adds new stock or, with a `ref`, gives back what an earlier voucher took.
class Restock : public Rule {
public:
    explicit Restock(Source& source) : stock_(Source::items(source.members.required("items"), StockFlow::In)) {
        if (const auto ref = source.members.optional("ref")) {
            ref_ = source.orderNo(*ref);
        }
    }

    void needs(MerchantId merchant, Needs& needs) const override {
        needItems(merchant, stock_, needs);
        if (ref_) {
            needs.originals.push_back({merchant, *ref_});
        }
    }

    Effects decide(const Context& context) const override {
        if (!ref_) {
            return {.stock = stock_};
        }
        Original original = Original::find(context, *ref_);
        // What a reversal took had been added by mistake; giving it back would undo the reversal.
        if (original.stockTaken().empty() || original.voucher->kind == kinds::reversal) {
            original.refuseAsNot(Message::of("a voucher that took stock"));
        }
        original.requireNotReversed();
        original.giveBack(stock_);
        Effects effects = original.effects();
        effects.stock = stock_;
        return effects;
    }

private:
    std::vector<StockChange> stock_;
    std::optional<OrderNo> ref_;
};

} // namespace

std::shared_ptr<const Rule> parseRestock(Source& source) {
    return std::make_shared<const Restock>(source);
}

} // namespace counterfoil::rules
