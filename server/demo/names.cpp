#include "core/office/ledger/naming.h"
#include "server/demo/stage.h"

namespace counterfoil::demo {

void playNames(Stage& stage) {
    office::perform(stage.book, office::operatorActor(), [&stage](const office::Deed& deed) {
        office::setName(deed, Nameable::book(), "云杉集市有限公司 Spruce Market Ltd");
        for (const auto& [code, name] : {std::pair(featuredMerchant, "青禾茶舍 Qinghe Tea"),
                                         {"bookshop", "纸舟书店 Paper Boat"},
                                         {"bakery", "麦穗烘焙 Wheatear"}}) {
            office::setName(deed, Nameable::merchant(MerchantCode(code)), name);
        }
        for (const auto& [code, key] : stage.keys) {
            office::setName(deed, Nameable::account(MerchantCode(code), AccountName("till")), "门店收银 Till");
        }
        for (const auto& [user, job] : {std::pair("approver", "财务主管"),
                                        {"clerk", "会计"},
                                        {"admin", "系统管理"},
                                        {"auditor", "内部审计"},
                                        {"viewer", "客服"}}) {
            office::setName(deed, Nameable::user(user), job);
        }
    });
}

} // namespace counterfoil::demo
