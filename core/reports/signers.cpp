#include "core/reports/signers.h"

#include "core/model/stored_request.h"
#include "core/store/staff/proposals.h"

#include <QRegularExpression>

namespace counterfoil::reports {
namespace {

/// A kind whose request has no room for people has them in its hashed evidence, as docs/formats.md describes.
Signers signersOnChain(const Voucher& voucher) {
    static const QRegularExpression entered(R"(\AEntered by ([^\s,]+)(?:, approved by (\S+))?\.\z)");
    const StoredRequest request = storedRequestOf(voucher);
    if (request.setting) {
        return {request.setting->by, request.approver};
    }
    if (!request.maker.empty() || !request.approver.empty() || !voucher.byPlatform()) {
        return {request.maker, request.approver};
    }
    const auto found = entered.match(QString::fromStdString(voucher.evidence));
    return {found.captured(1).toStdString(), found.captured(2).toStdString()};
}

} // namespace

std::map<Seq, Signers> signersOf(store::Connection& db, const std::vector<Voucher>& vouchers) {
    std::map<Seq, Signers> signers;
    std::vector<Seq> seqs;
    seqs.reserve(vouchers.size());
    for (const Voucher& voucher : vouchers) {
        signers[voucher.seq] = signersOnChain(voucher);
        seqs.push_back(voucher.seq);
    }
    for (const auto& [seq, proposed] : store::signaturesOfVouchers(db, seqs)) {
        auto& [maker, approver] = signers[seq];
        maker = maker.empty() ? proposed.maker : maker;
        approver = approver.empty() ? proposed.approver : approver;
    }
    return signers;
}

} // namespace counterfoil::reports
