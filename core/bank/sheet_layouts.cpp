#include "core/bank/sheet.h"

namespace counterfoil::bank {
namespace {

tables::Field optionalField(std::string name, std::vector<std::string> aliases, bool isProse = false) {
    return {std::move(name), std::move(aliases), false, isProse};
}

tables::Layout layoutWith(const tables::Field& day, std::vector<tables::Field> money) {
    tables::Layout layout{Message::of("a bank statement"), {day}};
    layout.fields.insert(layout.fields.end(), money.begin(), money.end());
    layout.fields.insert(
        layout.fields.end(),
        {optionalField("balance", {"running balance", "closing balance", "account balance", "ledger balance", "余额",
                                   "账户余额", "交易后余额", "本次余额", "当前余额", "联机余额"}),
         optionalField("reference", {"end to end id", "customer reference", "payment reference", "your reference",
                                     "ref", "reference number", "reference no", "业务参考号", "企业流水号",
                                     "客户流水号", "客户参考号", "参考号", "业务编号"}),
         optionalField("bank_reference",
                       {"bank ref", "transaction id", "transaction reference", "交易流水号", "银行流水号", "流水号",
                        "账户明细编号-交易流水号", "核心流水号", "柜员交易号", "凭证号", "凭证号码"}),
         optionalField("counterparty",
                       {"counterparty name", "payee", "beneficiary", "name", "对方户名", "对方单位名称", "对方单位",
                        "对方名称", "对方账户名称", "对方账号名称", "收(付)方名称", "交易对手"},
                       true),
         optionalField("memo",
                       {"description", "details", "narrative", "transaction details", "摘要", "交易摘要", "摘要说明"},
                       true),
         optionalField("purpose", {"remittance information", "用途", "交易用途"}, true),
         optionalField("postscript", {"附言", "交易附言", "客户附言"}, true),
         optionalField("remark", {"remarks", "note", "notes", "备注"}, true),
         optionalField("type", {"transaction type", "交易类型", "类型"}),
         optionalField("currency", {"ccy", "币种", "币别", "交易币种", "货币"}),
         optionalField("status", {"transaction status", "状态", "交易状态"}),
         optionalField("account_number",
                       {"account no", "account", "iban", "账号", "本方账号", "本方账户", "查询账号"})});
    // The headers of banks' own layouts that change nothing about a line.
    layout.harmless = {"time",
                       "transaction time",
                       "value date",
                       "transaction date",
                       "date",
                       "type",
                       "transaction type",
                       "available balance",
                       "account name",
                       "counterparty account",
                       "交易时间",
                       "时间",
                       "交易日期",
                       "交易日",
                       "记账日期",
                       "记账时间",
                       "入账日期",
                       "入账时间",
                       "会计日期",
                       "起息日",
                       "起息日期",
                       "交易时间戳",
                       "交易类型",
                       "业务类型",
                       "业务名称",
                       "凭证类型",
                       "凭证种类",
                       "可用余额",
                       "上笔余额",
                       "账户名称",
                       "户名",
                       "对方账号",
                       "对方账户",
                       "对方行名",
                       "对方行号",
                       "对方开户行",
                       "对方开户机构",
                       "对方单位",
                       "收(付)方账号",
                       "收(付)方开户行名",
                       "交易渠道",
                       "钞汇标志"};
    return layout;
}

} // namespace

std::vector<tables::Layout> sheetLayouts() {
    const tables::Field day{"date",
                            {"booking date", "posting date", "post date", "book date", "transaction date", "记账日期",
                             "入账日期", "会计日期", "交易日期", "交易日", "记账日", "日期", "交易时间", "记账时间",
                             "入账时间", "value date"}};
    const tables::Field in{"credit",
                           {"credit amount",
                            "credits",
                            "money in",
                            "paid in",
                            "amount in",
                            "in",
                            "deposit",
                            "deposits",
                            "inflow",
                            "income",
                            "received",
                            "贷方发生额",
                            "贷方金额",
                            "贷方",
                            "贷",
                            "贷方发生额(收入)",
                            "贷方发生额/元(收入)",
                            "贷方金额(收入)",
                            "收入金额",
                            "收入",
                            "存入金额",
                            "存入",
                            "转入金额"}};
    const tables::Field out{"debit",
                            {"debit amount",
                             "debits",
                             "money out",
                             "paid out",
                             "amount out",
                             "out",
                             "withdrawal",
                             "withdrawals",
                             "outflow",
                             "expense",
                             "paid",
                             "借方发生额",
                             "借方金额",
                             "借方",
                             "借",
                             "借方发生额(支取)",
                             "借方发生额/元(支取)",
                             "借方发生额(支出)",
                             "借方金额(支出)",
                             "支出金额",
                             "支出",
                             "支取金额",
                             "支取",
                             "转出金额"}};
    const tables::Field amount{"amount", {"transaction amount", "交易金额", "发生额", "发生金额", "金额"}};
    const tables::Field direction = optionalField(
        "direction",
        {"debit/credit", "credit/debit", "dr/cr",    "cr/dr",    "d/c",      "c/d",      "credit debit indicator",
         "借贷标志",     "借贷标识",     "借贷方向", "借/贷",    "收支标志", "收支方向", "收支类型",
         "收/支",        "交易方向",     "借贷",     "收付标志", "收付方向", "in/out",   "方向"});
    tables::Field amountBeside = amount;
    amountBeside.required = false;
    return {layoutWith(day, {in, out, amountBeside, direction}), layoutWith(day, {amount, direction})};
}

} // namespace counterfoil::bank
