#pragma once

#include "core/tables/output_file.h"
#include "core/values/problem.h"
#include "tests/support/program.h"

#include <QStringList>

#include <map>

// Files for tests to read, and ways to look into the files that Counterfoil writes.
namespace counterfoil::test {

std::filesystem::path saved(const std::filesystem::path& file, const QByteArray& bytes);

using ZipContent = std::map<std::string, QByteArray>;
ZipContent unzipped(const std::filesystem::path& file);
std::filesystem::path zipped(const std::filesystem::path& file, const ZipContent& content);

/// A small ZIP whose one member is so many MiB of line feeds.
std::filesystem::path zipBomb(const std::filesystem::path& file, const std::string& member, int mebibytes);

QString pdfText(const std::filesystem::path& file);

/// The detail of the Failure that the action throws; empty if it throws none.
QString complaintOf(const std::function<void()>& action);

struct BillLine {
    QString tradeNo;
    QString outTradeNo;
    std::int64_t fen = 0;
    /// In Beijing: 2027-01-31 16:00:00
    QString time;
    /// Makes the line a refund.
    QString outRefundNo;
    /// In thousandths of a fen.
    std::int64_t fee = 0;
    /// The fen that the seller's own coupon paid, and that the provider therefore does not settle.
    std::int64_t coupon = 0;
};

enum class WechatLayout { All, Older, SuccessOnly, RefundOnly };

QByteArray wechatBill(const std::vector<BillLine>& lines, WechatLayout layout = WechatLayout::All);
/// The two files of Alipay's ZIP.
ZipContent alipayBill(const std::vector<BillLine>& lines);

} // namespace counterfoil::test
