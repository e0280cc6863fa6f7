#include "core/reconcile/layouts.h"
#include "core/values/message.h"
#include "core/values/problem.h"

#include <algorithm>

namespace counterfoil::reconcile {
namespace {

/// A column of yuan, and the names of its sum in the current and the older summary.
struct SummedColumn {
    std::string column;
    std::vector<std::string> totals;
};

const std::vector<SummedColumn>& summedColumns() {
    static const std::vector<SummedColumn> columns{
        {"订单金额", {"订单总金额"}},
        {"应结订单金额", {"应结订单总金额"}},
        {"总金额", {"总交易额"}},
        {"退款金额", {"退款总金额", "总退款金额"}},
        {"申请退款金额", {"申请退款总金额"}},
        {"充值券退款金额", {"充值券退款总金额"}},
        {"手续费", {"手续费总金额"}},
    };
    return columns;
}

tables::Layout wechatSummaryLayout() {
    tables::Layout layout{Message::of("a WeChat Pay bill's summary"), {{"总交易单数"}}};
    for (const auto& [column, totals] : summedColumns()) {
        layout.fields.push_back({totals.front(), totals, false});
    }
    return layout;
}

BillRow wechatRow(const tables::CsvReader& reader, const Bill& bill) {
    const QByteArray state = QByteArray::fromStdString(reader.id("交易状态")).toUpper();
    if (state != "SUCCESS" && state != "REFUND" && state != "REVOKED") {
        refuseAddedTotal(reader, "微信订单号");
        reader.refuse("交易状态", Message::of("is not SUCCESS, REFUND or REVOKED"));
    }
    checkCurrency(reader, "货币种类", Currency());
    BillRow row{{.movement = state == "SUCCESS" ? Movement::Payment : Movement::Refund,
                 .tradeNo = TradeNo(numberIn(reader, "微信订单号")),
                 .outTradeNo = OutTradeNo(numberOrNoneIn(reader, "商户订单号"))},
                reader.line(),
                feeIn(reader, "手续费", Currency())};
    signFee(row);
    if (row.movement == Movement::Payment) {
        row.amount = reader.amount("订单金额", Currency());
        addUnsettledShare(row, reader, "应结订单金额");
        row.at = reader.instant("交易时间", bill.zone);
        return row;
    }
    row.outRefundNo = OutRefundNo(numberOrNoneIn(reader, "商户退款单号"));
    // 退款金额 leaves out the share of a coupon, which the book does not know of.
    row.amount = reader.amount(reader.hasColumn("申请退款金额") ? "申请退款金额" : "退款金额", Currency());
    addUnsettledShare(row, reader, "退款金额");
    row.at = reader.instant(reader.has("退款申请时间") ? "退款申请时间" : "交易时间", bill.zone);
    row.unsettled = reader.has("退款状态") && QByteArray::fromStdString(reader.id("退款状态")).toUpper() != "SUCCESS";
    return row;
}

bool isFailedWechatRefund(const tables::CsvReader& reader, const BillRow& row) {
    static const QStringList failed{"FAIL", "CLOSED", "REFUNDCLOSE"};
    return row.unsettled && failed.contains(QString::fromStdString(reader.id("退款状态")), Qt::CaseInsensitive);
}

void checkWechatSummary(const tables::CsvReader& reader, const Bill& bill, const std::map<std::string, Money>& sums) {
    checkSummary(reader.line(), "总交易单数", reader.integer("总交易单数"), std::ssize(bill.rows) + bill.passedOver, 0);
    for (const auto& [column, totals] : summedColumns()) {
        const auto sum = sums.find(column);
        if (sum != sums.end() && reader.has(totals.front())) {
            const std::int64_t stated = reader.decimal(totals.front(), feeDecimals, Currency());
            checkSummary(reader.line(), totals.front(), roundedFee(stated, Currency()).minor(),
                         roundedFee(sum->second.minor(), Currency()).minor(), 2);
        }
    }
}

} // namespace

tables::Layout wechatLayout() {
    tables::Layout layout{Message::of("a WeChat Pay bill"),
                          {{"交易时间"},
                           {"微信订单号"},
                           {"商户订单号"},
                           {"交易状态"},
                           {"订单金额", {"总金额"}},
                           {"货币种类", {}, false},
                           {"商户退款单号", {}, false},
                           {"退款状态", {}, false},
                           {"退款申请时间", {}, false}}};
    for (const SummedColumn& summed : summedColumns()) {
        layout.fields.push_back({summed.column, {}, false});
    }
    layout.harmless = {"公众账号ID",
                       "商户号",
                       "特约商户号",
                       "子商户号",
                       "设备号",
                       "用户标识",
                       "交易类型",
                       "付款银行",
                       "代金券金额",
                       "代金券或立减优惠金额",
                       "企业红包金额",
                       "微信退款单号",
                       "退款成功时间",
                       "代金券或立减优惠退款金额",
                       "企业红包退款金额",
                       "退款类型",
                       "商品名称",
                       "商户数据包",
                       "费率",
                       "费率备注"};
    return layout;
}

Bill readWechat(tables::CsvReader& reader, const BillReading& reading) {
    Bill bill = chineseBill("wechat", reading);
    bill.listsRefunds = reader.hasColumn("商户退款单号");
    bill.listsPayments = !reader.hasColumn("退款申请时间");
    const tables::Layout summary = wechatSummaryLayout();
    const auto namesTheCount = [](const std::string& cell) { return cell.find("总交易单数") != std::string::npos; };
    std::map<std::string, Money> sums;
    while (reader.next()) {
        if (std::ranges::any_of(reader.row().cells, namesTheCount) && reader.switchTo(summary)) {
            if (!reader.next()) {
                break;
            }
            checkWechatSummary(reader, bill, sums);
            if (reader.next()) {
                tables::refuseLine(reader.line(), Message::of("rows follow the summary; reconcile one bill at a time"));
            }
            return bill;
        }
        if (BillRow row = wechatRow(reader, bill); isFailedWechatRefund(reader, row)) {
            passOver(bill, row, reading);
        } else {
            addRow(bill, std::move(row), reading);
        }
        for (const SummedColumn& summed : summedColumns()) {
            if (reader.has(summed.column)) {
                sums[summed.column] += Money(reader.decimal(summed.column, feeDecimals, Currency()));
            }
        }
    }
    throw Failure(Code::InvalidRequest,
                  Message::of("The bill ends without its summary, so it may be cut short; download it again."));
}

} // namespace counterfoil::reconcile
