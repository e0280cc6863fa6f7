#include "core/crypto/digest.h"
#include "core/office/ledger/attachments.h"
#include "core/office/ledger/voucher_templates.h"
#include "core/office/proposals/deciding.h"
#include "core/office/proposals/voucher_proposals.h"
#include "server/demo/stage.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace counterfoil::demo {
namespace {

constexpr std::int64_t bankCharge = 3000;

std::string bankReceipt(Date date) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setPageSize(QPageSize(QPageSize::A5));
    writer.setPageOrientation(QPageLayout::Landscape);
    const QStringList lines{"示例银行 业务回单  Example Bank: receipt", "",
                            QString::fromStdString("日期 Date:  " + formatDate(date)),
                            "项目 Item:  账户管理费 Account fee",
                            QString::fromStdString("金额 Amount:  CNY " + formatDecimal(bankCharge, 2))};
    QPainter painter(&writer);
    painter.setFont(QFont(QFont().family(), 14));
    painter.drawText(painter.viewport(), Qt::AlignCenter, lines.join('\n'));
    painter.end();
    return file.data().toStdString();
}

} // namespace

void playBankCharge(Stage& stage) {
    const office::Actor clerk{"clerk", office::Role::Clerk};
    const std::string memo = "银行手续费 Bank charge";
    json::array lines{{{"summary", "账户管理费 Account fee"}, {"account", "bank_charges"}, {"platform", true}},
                      {{"summary", "银行扣款 Taken by the bank"}, {"account", "bank"}, {"platform", true}}};
    const json::value blank{{"name", memo}, {"memo", memo}, {"lines", lines}};
    office::perform(stage.book, clerk, [&](const office::Deed& deed) {
        input::Members members(blank);
        return office::saveVoucherTemplate(deed, members);
    });

    lines.front().as_object()["debit"] = bankCharge;
    lines.back().as_object()["credit"] = bankCharge;
    json::array named;
    named.push_back({{"name", "银行回单 Receipt.pdf"},
                     {"sha256", toHex(office::uploadAttachment(stage.book, clerk, bankReceipt(stage.today)).digest)}});
    const json::value receipts = named;
    const office::VoucherHeading heading{OrderNo("staff/" + toHex(crypto::randomBytes(16))), std::nullopt, memo};
    const Proposal proposed = office::perform(stage.book, clerk, [&](const office::Deed& deed) {
        const json::array attachments = office::attach(deed, heading.number, {receipts, "/attachments"});
        return office::proposeManual(deed, heading, std::nullopt, {{"lines", lines}, {"attachments", attachments}});
    });
    office::approveProposal(stage.book, {"approver", office::Role::Approver}, {}, proposed.id);
}

} // namespace counterfoil::demo
