#include "core/reconcile/turns.h"

#include "core/tables/csv_rows.h"
#include "core/values/message.h"

#include <algorithm>
#include <array>
#include <map>

namespace counterfoil::reconcile {
namespace {

constexpr std::size_t mostChargebacksOfATrade = 100;

/// One trade's chargebacks, or its won ones.
struct Disputes {
    std::vector<BookedTransaction*> booked;
    std::vector<BillRow*> rows;
};

bool haveOneNumber(const Transaction& row, const Transaction& booked) {
    return !row.chargebackNo.value.empty() && row.chargebackNo == booked.chargebackNo;
}

bool oneIsUnnumbered(const Transaction& row, const Transaction& booked) {
    return row.chargebackNo.value.empty() || booked.chargebackNo == unnumberedChargeback(booked.tradeNo, booked.amount);
}

bool haveOneAmount(const Transaction& row, const Transaction& booked) {
    return oneIsUnnumbered(row, booked) && row.amount == booked.amount;
}

void giveTurns(Disputes& disputes) {
    int turns = 0;
    std::ranges::sort(disputes.booked, {}, &BookedTransaction::seq);
    for (BookedTransaction* booked : disputes.booked) {
        booked->turn = ++turns;
    }
    std::vector<BillRow*> waiting = disputes.rows;
    for (const auto alike : std::array{haveOneNumber, haveOneAmount, oneIsUnnumbered}) {
        std::erase_if(waiting, [&](BillRow* row) {
            const auto partner =
                std::ranges::find_if(disputes.booked, [&](const Transaction* booked) { return alike(*row, *booked); });
            if (partner == disputes.booked.end()) {
                return false;
            }
            row->turn = (*partner)->turn;
            disputes.booked.erase(partner);
            return true;
        });
    }
    for (BillRow* row : waiting) {
        // A row that is listed twice shares its turn, and so counts once.
        const BillRow* first = *std::ranges::find_if(disputes.rows, [&](const BillRow* other) {
            return other->chargebackNo == row->chargebackNo && other->amount == row->amount;
        });
        row->turn = first == row ? ++turns : first->turn;
    }
}

} // namespace

void pairChargebacks(Bill& bill, std::vector<BookedTransaction>& booked) {
    std::map<std::pair<Movement, TradeNo>, Disputes> trades;
    for (BookedTransaction& one : booked) {
        if (isChargeback(one.movement)) {
            trades[{one.movement, one.tradeNo}].booked.push_back(&one);
        }
    }
    for (BillRow& row : bill.rows) {
        if (isChargeback(row.movement)) {
            std::vector<BillRow*>& rows = trades[{row.movement, row.tradeNo}].rows;
            if (rows.size() == mostChargebacksOfATrade) {
                tables::refuseLine(row.line, Message::of("a trade may have %1 chargebacks at most", rows.size()));
            }
            rows.push_back(&row);
        }
    }
    for (auto& [trade, disputes] : trades) {
        giveTurns(disputes);
    }
}

void pairRefundsByTrade(Bill& bill, std::vector<BookedTransaction>& booked) {
    std::map<OutRefundNo, std::map<TradeNo, int>> turns;
    const auto giveTurn = [&](Transaction& one) {
        if (one.movement == Movement::Refund) {
            std::map<TradeNo, int>& trades = turns[one.outRefundNo];
            // A row without a trade number is taken for the first.
            one.turn = one.tradeNo.value.empty()
                           ? 1
                           : trades.emplace(one.tradeNo, static_cast<int>(trades.size()) + 1).first->second;
        }
    };
    std::ranges::sort(booked, {}, &BookedTransaction::seq);
    std::ranges::for_each(booked, giveTurn);
    std::ranges::for_each(bill.rows, giveTurn);
}

} // namespace counterfoil::reconcile
