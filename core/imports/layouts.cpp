#include "core/imports/layouts.h"

#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::imports {
namespace {

using Names = std::vector<std::string>;

Names aliasesOf(const std::string& field) {
    static const std::map<std::string, Names> aliases{
        {"order_no", {"order number", "订单号", "商户订单号", "单号"}},
        {"merchant", {"merchant code", "商户", "商户代码"}},
        {"kind", {"类型"}},
        {"date",
         {"日期", "记账日期", "入账日期", "凭证日期", "accounting date", "posting date", "业务日期", "交易日期",
          "transaction date", "入库日期", "盘点日期", "count date"}},
        {"time", {"时间", "记账时间", "交易时间"}},
        {"memo", {"description", "摘要", "备注"}},
        {"currency", {"币种"}},
        {"ref", {"原单号"}},
        {"account", {"account name", "账户"}},
        {"debit", {"借方", "借方金额"}},
        {"credit", {"贷方", "贷方金额"}},
        {"debit_account", {"from", "from account", "借方账户"}},
        {"credit_account", {"to", "to account", "贷方账户"}},
        {"amount", {"金额"}},
        {"balance", {"opening balance", "closing", "amount", "期初余额", "余额"}},
        {"sku", {"商品编码", "货号"}},
        {"quantity", {"qty", "on hand", "数量"}},
        {"name", {"item name", "商品名称", "名称"}},
        {"delivery", {"入库单号"}},
        {"count_no", {"count number", "盘点单号", "order_no"}},
    };
    const auto found = aliases.find(field);
    return found == aliases.end() ? Names() : found->second;
}

tables::Layout layoutWith(Message description, const Names& required, Names optional, Names harmless = {}) {
    optional.insert(optional.end(), {"merchant", "date", "time", "memo"});
    tables::Layout layout{.description = std::move(description), .harmless = std::move(harmless)};
    for (const std::string& name : required) {
        layout.fields.push_back({name, aliasesOf(name), true});
    }
    for (const std::string& name : optional) {
        if (std::ranges::find(required, name) == required.end()) {
            layout.fields.push_back({name, aliasesOf(name), false, name == "memo"});
        }
    }
    return layout;
}

/// A stock file moves no money, so its prices change nothing. Nor does the book know what an item is counted in.
Names besideQuantities(Names more = {}) {
    more.insert(more.end(), {"price", "unit price", "cost", "unit cost", "amount", "value", "单价", "售价", "成本",
                             "金额", "unit", "单位", "计量单位"});
    return more;
}

/// A sheet of the stock report, with what was counted in a new column or written over `on_hand`.
tables::Layout countLayout() {
    tables::Layout layout = layoutWith(
        Message::of("a stock count"), {"sku"}, {"name", "count_no"},
        besideQuantities({"on hand", "available", "reserved", "difference", "账面数量", "差异", "盈亏数量"}));
    // The reader takes a field's name before its aliases, and what was counted must come before any other quantity.
    layout.fields.push_back(
        {"counted",
         {"count", "counted quantity", "实盘数量", "盘点数量", "实盘", "quantity", "qty", "数量", "on hand"}});
    layout.fields.push_back({"if_version", {"version", "版本"}, false});
    return layout;
}

} // namespace

std::span<const tables::Layout> layoutsOf(ImportType type) {
    static const Names ofAnyKind{"kind", "currency", "debit_account", "credit_account", "amount",    "account",
                                 "ref",  "sku",      "quantity",      "if_version",     "expires_in"};
    static const std::array vouchers{
        layoutWith(Message::of("a file of voucher lines"), {"order_no", "account", "debit", "credit"},
                   {"kind", "currency", "ref", "sku", "quantity", "if_version", "expires_in"}, {"posted_at"}),
        layoutWith(Message::of("a file of transfers"), {"order_no", "debit_account", "credit_account", "amount"},
                   ofAnyKind),
        layoutWith(Message::of("a file of vouchers of any kind"), {"order_no", "kind"}, ofAnyKind),
    };
    static const std::array stock{layoutWith(Message::of("a stock file"), {"sku", "quantity"},
                                             {"name", "order_no", "delivery", "ref", "if_version"},
                                             besideQuantities())};
    static const std::array stockCount{countLayout()};
    static const std::array openingBalances{
        layoutWith(Message::of("a file of opening debits and credits"), {"account", "debit", "credit"},
                   {"currency", "balance"}),
        layoutWith(Message::of("a file of opening balances"), {"account", "balance"}, {"currency"}),
    };
    switch (type) {
    case ImportType::Vouchers:
        return vouchers;
    case ImportType::Stock:
        return stock;
    case ImportType::StockCount:
        return stockCount;
    case ImportType::OpeningBalances:
        break;
    }
    return openingBalances;
}

} // namespace counterfoil::imports
