#include "core/model/reconciliation.h"

namespace counterfoil {

std::string_view wordOf(Movement movement) {
    static const std::map<Movement, std::string_view> words{{Movement::Payment, "payment"},
                                                            {Movement::Refund, "refund"},
                                                            {Movement::Chargeback, "chargeback"},
                                                            {Movement::ChargebackWon, "chargeback_won"}};
    return words.at(movement);
}

bool isChargeback(Movement movement) {
    return movement == Movement::Chargeback || movement == Movement::ChargebackWon;
}

ChargebackNo unnumberedChargeback(const TradeNo& trade, Money amount) {
    return ChargebackNo(trade.value + '@' + std::to_string(amount.minor()));
}

std::string Transaction::item() const {
    return static_cast<char>(movement) + number() + (turn == 1 ? "" : '\n' + std::to_string(turn));
}

json::object toJson(const Difference& difference) {
    json::object shown{{"id", difference.id.value}, {"outcome", difference.outcome}, {"state", difference.state}};
    if (difference.voucher) {
        shown["seq"] = difference.voucher->value;
    }
    return shown;
}

json::object toJson(const BillRecord& bill) {
    json::object shown{{"matched", bill.counts.matched},
                       {differs::missingInBook, bill.counts.missingInBook},
                       {differs::missingInBill, bill.counts.missingInBill},
                       {differs::inAmount, bill.counts.amountDiffers},
                       {"channel", bill.channel.value},
                       {"file_name", bill.fileName},
                       {"sha256", toHex(bill.digest)},
                       {"layout", bill.layout},
                       {"reconciled_by", bill.actor},
                       {"reconciled_at", formatInstant(bill.at)}};
    if (bill.days) {
        shown["from"] = formatDate(bill.days->first);
        shown["to"] = formatDate(bill.days->last);
    }
    return shown;
}

} // namespace counterfoil
