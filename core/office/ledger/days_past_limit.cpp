#include "core/office/ledger/days_past_limit.h"

#include "core/store/engine/page.h"

namespace counterfoil::office {

std::vector<DaysPastLimit> findDaysPastLimit(store::Connection& db, Date first, Date last) {
    std::vector<DaysPastLimit> found;
    if (first > last) {
        return found;
    }
    store::forEachChunk(store::gaugesAtRisk(db, first, last), [&](std::span<const store::LimitedGauge> some) {
        if (found.size() >= maxDaysPastLimit) {
            return;
        }
        std::vector<Gauge> gauges;
        for (const store::LimitedGauge& subject : some) {
            gauges.push_back(subject.reading.gauge);
        }
        std::map<Gauge, DayChanges> changes = store::dayChangesOf(db, gauges, first);
        for (const store::LimitedGauge& subject : some) {
            const DayLevels levels(first, subject.reading.level, changes[subject.reading.gauge]);
            for (const DayLevels::Span& span : levels.below(subject.floor, first, last)) {
                found.push_back({subject, span});
            }
        }
    });
    found.resize(std::min(found.size(), maxDaysPastLimit));
    return found;
}

json::object toJson(const DaysPastLimit& days) {
    const auto& [subject, span] = days;
    json::object shown{{"date", formatDate(span.first)},
                       {"last_date", formatDate(span.last)},
                       {"merchant", subject.merchant.value},
                       {subject.currency ? "account" : "sku", subject.name},
                       {"available", Money::checked(span.level).minor()}};
    if (subject.currency) {
        shown["currency"] = subject.currency->code();
    }
    return shown;
}

} // namespace counterfoil::office
