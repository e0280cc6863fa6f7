#include "core/values/money.h"
#include "tests/files/files.h"

#include <QMap>
#include <QStringEncoder>

namespace counterfoil::test {
namespace {

QString yuanText(std::int64_t units, int decimals = 2) {
    return QString::fromStdString(formatDecimal(units, decimals));
}

QString billRow(const QString& header, const QMap<QString, QString>& cells, const QString& pattern) {
    QStringList row;
    for (const QString& name : header.split(',')) {
        row << pattern.arg(cells.value(name));
    }
    return row.join(',') + "\r\n";
}

} // namespace

QByteArray wechatBill(const std::vector<BillLine>& lines, WechatLayout layout) {
    const QString start =
        "交易时间,公众账号ID,商户号,特约商户号,设备号,微信订单号,商户订单号,用户标识,交易类型,交易状态,"
        "付款银行,货币种类,";
    const QString refunds =
        "微信退款单号,商户退款单号,退款金额,充值券退款金额,退款类型,退款状态,商品名称,商户数据包,手续费,费率";
    const QString sums = "总交易单数,应结订单总金额,退款总金额,充值券退款总金额,手续费总金额,订单总金额,申请退款总金额";
    const std::map<WechatLayout, std::pair<QString, QString>> headers{
        {WechatLayout::All, {"应结订单金额,代金券金额," + refunds + ",订单金额,申请退款金额,费率备注", sums}},
        {WechatLayout::Older,
         {"总金额,代金券或立减优惠金额," + refunds, "总交易单数,总交易额,总退款金额,总企业红包退款金额,手续费总金额"}},
        {WechatLayout::SuccessOnly,
         {"应结订单金额,代金券金额,商品名称,商户数据包,手续费,费率,订单金额,费率备注",
          "总交易单数,应结订单总金额,手续费总金额,订单总金额"}},
        {WechatLayout::RefundOnly,
         {"应结订单金额,代金券金额,退款申请时间,退款成功时间," + refunds + ",订单金额,申请退款金额,费率备注", sums}}};
    const auto& [rest, summary] = headers.at(layout);

    QString text = QChar(QChar::ByteOrderMark) + start + rest + "\r\n";
    std::int64_t paid = 0;
    std::int64_t refunded = 0;
    std::int64_t fees = 0;
    std::int64_t couponsUsed = 0;
    std::int64_t couponsReturned = 0;
    for (const BillLine& line : lines) {
        const bool refund = !line.outRefundNo.isEmpty();
        (refund ? refunded : paid) += line.fen;
        (refund ? couponsReturned : couponsUsed) += line.coupon;
        fees += line.fee;
        const QString in = yuanText(refund ? 0 : line.fen);
        const QString out = yuanText(refund ? line.fen : 0);
        text += billRow(start + rest,
                        {{"交易时间", line.time},
                         {"退款申请时间", line.time},
                         {"微信订单号", line.tradeNo},
                         {"商户订单号", line.outTradeNo},
                         {"交易状态", refund ? "REFUND" : "SUCCESS"},
                         {"货币种类", "CNY"},
                         {"商户退款单号", refund ? line.outRefundNo : "0"},
                         {"商品名称", "5\" 茶杯"},
                         {"手续费", yuanText(line.fee, 5)},
                         {"应结订单金额", yuanText(refund ? 0 : line.fen - line.coupon)},
                         {"订单金额", in},
                         {"总金额", in},
                         {"退款金额", yuanText(refund ? line.fen - line.coupon : 0)},
                         {"申请退款金额", out}},
                        "`%1");
    }
    text += summary + "\r\n" +
            billRow(summary,
                    {{"总交易单数", QString("%1.0").arg(lines.size())},
                     {"应结订单总金额", yuanText(paid - couponsUsed)},
                     {"订单总金额", yuanText(paid)},
                     {"总交易额", yuanText(paid)},
                     {"退款总金额", yuanText(refunded - couponsReturned)},
                     {"申请退款总金额", yuanText(refunded)},
                     {"总退款金额", yuanText(refunded - couponsReturned)},
                     {"手续费总金额", yuanText(Money(fees).share(1, 1000).minor())}},
                    "`%1");
    return text.toUtf8();
}

ZipContent alipayBill(const std::vector<BillLine>& lines) {
    const QString header =
        "支付宝交易号,商户订单号,业务类型,商品名称,创建时间,完成时间,门店编号,门店名称,操作员,终端号,对方账户,"
        "订单金额（元）,商家实收（元）,支付宝红包（元）,集分宝（元）,支付宝优惠（元）,商家优惠（元）,"
        "券核销金额（元）,券名称,商家红包消费金额（元）,卡消费金额（元）,退款批次号/请求号,服务费（元）,"
        "分润（元）,备注";
    QString text =
        "#支付宝业务明细查询\r\n#账号：[20880000000000000156]\r\n#-----业务明细列表-----\r\n" + header + "\r\n";
    std::array<int, 2> counts{};
    std::array<std::int64_t, 2> sums{};
    for (const BillLine& line : lines) {
        const bool refund = !line.outRefundNo.isEmpty();
        const std::int64_t fen = refund ? -line.fen : line.fen;
        const std::int64_t coupon = refund ? -line.coupon : line.coupon;
        ++counts.at(refund ? 1 : 0);
        sums.at(refund ? 1 : 0) += fen - coupon;
        text += billRow(header,
                        {{"支付宝交易号", line.tradeNo},
                         {"商户订单号", line.outTradeNo},
                         {"业务类型", refund ? "退款" : "交易"},
                         {"商品名称", "茶"},
                         {"完成时间", line.time},
                         {"订单金额（元）", yuanText(fen)},
                         {"商家实收（元）", yuanText(fen - coupon)},
                         {"商家优惠（元）", yuanText(coupon)},
                         {"退款批次号/请求号", line.outRefundNo},
                         {"服务费（元）", yuanText(-line.fee / 1000)}},
                        "%1\t");
    }
    text += QString("#-----业务明细列表结束-----\r\n#交易合计：%1笔，商家实收共%2元，商家优惠共0.00元\r\n"
                    "#退款合计：%3笔，商家实收退款共%4元，商家优惠退款共0.00元\r\n")
                .arg(QString::number(counts[0]), yuanText(sums[0]), QString::number(counts[1]), yuanText(sums[1]));
    const QString summary =
        QString("#支付宝业务汇总查询\r\n门店编号,门店名称,交易订单总笔数,退款订单总笔数\r\n合计,\t,%1,%2\r\n")
            .arg(counts[0])
            .arg(counts[1]);
    const auto gbk = [](const QString& words) -> QByteArray { return QStringEncoder("GBK").encode(words); };
    return {{gbk("2088_业务明细.csv").toStdString(), gbk(text)},
            {gbk("2088_业务明细(汇总).csv").toStdString(), gbk(summary)}};
}

} // namespace counterfoil::test
