#include "core/reconcile/plain_totals.h"

#include "core/reconcile/layouts.h"
#include "core/values/message.h"

#include <QRegularExpression>

#include <algorithm>

namespace counterfoil::reconcile {
namespace {

constexpr std::size_t mostTotalsAboveRows = 100;

bool hasDigits(const std::string& text) {
    return text.find_first_of("0123456789") != std::string::npos;
}

bool hasTime(const tables::CsvReader& reader) {
    return hasDigits(reader.id("date")) || hasDigits(reader.id("time"));
}

bool hasOtherNumbers(const tables::CsvReader& reader) {
    return !numberOrNoneIn(reader, "out_trade_no").empty() || !numberOrNoneIn(reader, "out_refund_no").empty();
}

bool isLabelledTotal(const tables::CsvReader& reader) {
    constexpr std::array fields{"trade_no", "out_trade_no", "out_refund_no", "date", "time", "type", "status"};
    return std::ranges::any_of(fields, [&](const char* field) {
        const bool hasWords = reader.text(field).find_first_not_of("0123456789-/.: \t`'=\"") != std::string::npos;
        return hasWords && reader.has(field) && reader.isTotal(field);
    });
}

WideSum withoutSign(WideSum figure) {
    return figure < 0 ? -figure : figure;
}

} // namespace

bool PlainTotals::takeTotal(const tables::CsvReader& reader) {
    if (!isLabelledTotal(reader) && !isUnlabelledTotal(reader)) {
        return false;
    }
    afterTotal_ = true;
    if (const Figures total = figuresIn(reader); !agrees(total, section_) && !agrees(total, all_)) {
        unexplained_.emplace(reader.line(), total);
        if (unexplained_.size() > mostTotalsAboveRows) {
            finish();
        }
    }
    return true;
}

void PlainTotals::add(const BillRow& row, bool succeeded) {
    if (std::exchange(afterTotal_, false)) {
        section_ = {};
    }
    ++rows_;
    everyNumberHasDigits_ = everyNumberHasDigits_ && hasDigits(row.number());
    const bool leaves = row.movement == Movement::Refund || row.movement == Movement::Chargeback;
    const WideSum amount = row.amount.minor();
    for (Sums* sums : {&all_, &section_}) {
        const auto addTo = [&](Sums::Way way, WideSum counted) {
            sums->amounts.at(way) += counted;
            sums->fees.at(way) += row.fee.value_or(0);
        };
        addTo(Sums::Written, amount);
        if (succeeded) {
            addTo(Sums::Succeeded, amount);
            addTo(Sums::Net, leaves ? -withoutSign(amount) : withoutSign(amount));
            addTo(row.movement == Movement::Payment ? Sums::Payments : Sums::Others, amount);
        }
    }
}

void PlainTotals::finish() const {
    for (const auto& [line, total] : unexplained_) {
        if (agrees(total, all_)) {
            continue;
        }
        const bool ofAmount = !amountAgrees(total, all_);
        const int decimals = ofAmount ? currency_.decimals() : feeDecimals;
        tables::refuseLine(
            line,
            Message::of("the row has no trade number, and is no total either: it has %1 in the column %2, and the "
                        "rows make %3",
                        formatDecimal(ofAmount ? *total.amount : *total.fee, decimals), ofAmount ? "amount" : "fee",
                        formatDecimal((ofAmount ? all_.amounts : all_.fees)[Sums::Net], decimals)));
    }
}

bool PlainTotals::amountAgrees(const Figures& total, const Sums& sums) {
    return !total.amount || std::ranges::count(sums.amounts, withoutSign(*total.amount), withoutSign) > 0;
}

bool PlainTotals::feeAgrees(const Figures& total, const Sums& sums) const {
    const auto rounded = [this](WideSum fee) {
        return roundedFee(Money::checked(withoutSign(fee)).minor(), currency_);
    };
    return !total.fee || std::ranges::count(sums.fees, rounded(*total.fee), rounded) > 0;
}

bool PlainTotals::agrees(const Figures& total, const Sums& sums) const {
    return amountAgrees(total, sums) && feeAgrees(total, sums);
}

/// No list has every language's word for a total. So a row is one if it lacks what the others have, and adds them up.
bool PlainTotals::isUnlabelledTotal(const tables::CsvReader& reader) const {
    if (hasOtherNumbers(reader)) {
        return false;
    }
    const std::string number = reader.id("trade_no");
    const bool spaced = number.find(' ') != std::string::npos;
    const bool timed = hasTime(reader);
    if ((spaced && !hasDigits(number)) || (!timed && number.find_first_not_of('-') == std::string::npos)) {
        return true;
    }
    // Such as "Average", among trades that all have digits.
    static const QRegularExpression word(R"(^(?:\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+):?$)");
    if (rows_ > 0 && everyNumberHasDigits_ && !timed && QString::fromStdString(number).contains(word)) {
        return true;
    }
    const bool lacksTime = !timed && (reader.hasColumn("date") || reader.hasColumn("time"));
    const bool unlike = lacksTime || QByteArray::fromStdString(number).toLower().contains("total") ||
                        (everyNumberHasDigits_ && (spaced || (!timed && !hasDigits(number))));
    if (rows_ == 0 || !unlike) {
        return false;
    }
    const Figures total = figuresIn(reader);
    const auto addsUp = [&](const Sums& sums) {
        return (total.amount.value_or(0) != 0 && amountAgrees(total, sums)) ||
               (total.fee.value_or(0) != 0 && feeAgrees(total, sums));
    };
    return addsUp(section_) || addsUp(all_);
}

PlainTotals::Figures PlainTotals::figuresIn(const tables::CsvReader& reader) const {
    Figures figures{.fee = feeIn(reader, "fee", currency_)};
    if (reader.has("amount")) {
        figures.amount = reader.amount("amount", currency_).minor();
    }
    return figures;
}

} // namespace counterfoil::reconcile
