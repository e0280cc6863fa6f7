#include "core/store/payments/provider_records.h"

#include "core/store/ledger/vouchers.h"

namespace counterfoil::store {
namespace {

std::optional<ProviderRecord> providerRecordOf(Connection& db, const Voucher& voucher) {
    const auto type = recordTypeOf(voucher.kind);
    if (!type) {
        return std::nullopt;
    }
    const Posting posting = decodePosting(voucher.posting);
    const Details& details = posting.details;
    if (details.channel.value.empty() || (type != ProviderRecord::Type::Refund && !movedMoneyAtProvider(posting))) {
        return std::nullopt;
    }
    if (details.byStaff && standingOf(db, voucher.seq).state == VoucherState::Reversed) {
        return std::nullopt;
    }
    const bool ofChargeback = type == ProviderRecord::Type::Chargeback || type == ProviderRecord::Type::ChargebackWon;
    return ProviderRecord{*type,
                          voucher.seq,
                          voucher.merchantCode,
                          details.outTradeNo,
                          details.tradeNo,
                          details.outRefundNo,
                          dueOf(voucher, posting),
                          details.providerTime.value_or(voucher.postedAt),
                          details.channel,
                          details.chargebackNo,
                          ofChargeback ? details.fee.value() : Money()};
}

} // namespace

std::vector<ProviderRecord> findProviderRecords(Connection& db, const std::vector<std::string>& numbers) {
    using enum ProviderRecord::Type;
    std::vector<ProviderRecord> records;
    for (const auto& [number, voucher] : findNumbered(db, numbers)) {
        auto record = providerRecordOf(db, voucher);
        if (record && number == (record->type == Refund || record->type == ConfirmedRefund ? record->outRefundNo.value
                                                                                           : record->tradeNo.value)) {
            records.push_back(std::move(*record));
        }
    }
    return records;
}

void forEachProviderRecord(Snapshot& snapshot, const ChannelName& channel, Instant from, Instant until,
                           const std::function<void(const ProviderRecord&)>& visit) {
    const Zone& zone = snapshot.book.zone;
    for (Date day = zone.dateOf(from); zone.startOf(day) < until; day += std::chrono::days(1)) {
        for (std::vector<Seq> seqs{Seq(0)}; !seqs.empty();) {
            seqs =
                snapshot.db.all(Sql("SELECT seq FROM voucher_numbers WHERE number = ? AND seq > ? ORDER BY seq LIMIT ?",
                                    providerDayNumber(channel, day), seqs.back(), maxPageRows),
                                [](Result& row) { return row.take<Seq>(); });
            for (const Voucher& voucher : findVouchers(snapshot.db, seqs, Raw::Without)) {
                if (const auto record = providerRecordOf(snapshot.db, voucher);
                    record && record->channel == channel && record->at >= from && record->at < until) {
                    visit(*record);
                }
            }
        }
    }
}

} // namespace counterfoil::store
