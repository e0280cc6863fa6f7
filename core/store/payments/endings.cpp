#include "core/store/payments/endings.h"

#include "core/store/ledger/vouchers.h"

#include <algorithm>

namespace counterfoil::store {
namespace {

bool isSettled(const Standing& standing) {
    return standing.exception && standing.exception->state != ExceptionState::Open;
}

/// For each subject, the vouchers that refer to it or name it by its voucher_no, newest first.
std::map<Seq, std::map<Seq, Voucher, std::greater<>>> vouchersAbout(Connection& db,
                                                                    const std::vector<const Tracked*>& subjects) {
    std::vector<Seq> seqs;
    std::vector<std::string> numbers;
    for (const Tracked* subject : subjects) {
        seqs.push_back(subject->voucher.seq);
        numbers.push_back(subject->voucher.number());
    }
    std::map<Seq, std::map<Seq, Voucher, std::greater<>>> about;
    const std::vector<Seq> referring = allMatches(db, Sql("SELECT seq FROM voucher_refs WHERE ref_seq IN "), seqs,
                                                  [](Result& row) { return row.take<Seq>(); });
    for (const Voucher& voucher : findVouchers(db, referring, Raw::With)) {
        about[decodePosting(voucher.posting).ref.value().seq][voucher.seq] = voucher;
    }
    for (const auto& [number, voucher] : findNumbered(db, numbers)) {
        about[seqOfNumber(number).value()][voucher.seq] = voucher;
    }
    return about;
}

} // namespace

std::map<Seq, Voucher> endingsOf(Connection& db, const std::vector<Tracked>& subjects, Matter matter) {
    std::vector<const Tracked*> ended;
    for (const Tracked& subject : subjects) {
        if (matter == Matter::State ? subject.standing.endedBy.has_value() : isSettled(subject.standing)) {
            ended.push_back(&subject);
        }
    }
    auto about = vouchersAbout(db, ended);
    std::map<Seq, Voucher> endings;
    for (const Tracked* subject : ended) {
        // Later vouchers may have changed its standing in other ways, so go back to the first that left it as it is.
        for (const auto& [seq, voucher] : about[subject->voucher.seq]) {
            const std::vector<Standing> standings = decodePosting(voucher.posting).standings;
            const auto left = std::ranges::find(standings, subject->voucher.seq, &Standing::voucher);
            if (left == standings.end()) {
                continue;
            }
            if (matter == Matter::State ? left->state != subject->standing.state : !isSettled(*left)) {
                break;
            }
            endings[subject->voucher.seq] = voucher;
        }
    }
    return endings;
}

} // namespace counterfoil::store
