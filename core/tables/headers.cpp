#include "core/tables/headers.h"

#include "core/values/message.h"
#include "core/values/problem.h"
#include "core/values/spelling.h"

#include <QMap>

#include <algorithm>

namespace counterfoil::tables {
namespace {

std::optional<Unit> unitFrom(const QString& text) {
    static const QMap<QString, int> powers{
        {"分", -2},  {"fen", -2}, {"cent", -2},   {"cents", -2},   {"角", -1},       {"百", 2}, {"千", 3},
        {"k", 3},    {"000", 3},  {"000s", 3},    {"thousand", 3}, {"thousands", 3}, {"万", 4}, {"百万", 6},
        {"千万", 7}, {"亿", 8},   {"million", 6}, {"millions", 6}, {"件", 0},        {"个", 0}, {"pcs", 0}};
    static const auto scale = QRegularExpression(
        R"(百万|千万|[分角百千万亿件个]|'?000s?|\b(?:fen|cents?|k|thousands?|millions?|pcs)\b(?: of)?)",
        QRegularExpression::CaseInsensitiveOption);
    const auto scaled = scale.match(text);
    const QString currency = QString(text).remove(scaled.capturedStart(), scaled.capturedLength()).trimmed();
    Unit unit{text.toStdString(), currenciesCalled(currency),
              powers.value(scaled.captured().toLower().remove('\'').remove(" of"))};
    if (currency.isEmpty() ? !scaled.hasMatch() : unit.currencies.isEmpty()) {
        return std::nullopt;
    }
    return unit;
}

/// A label and its value may be in two cells.
QString textOfTitle(const CsvRow& title) {
    QStringList cells;
    std::ranges::transform(title.cells, std::back_inserter(cells), narrowed);
    return cells.join(' ').simplified();
}

} // namespace

Header::Header(const std::string& cell) : key(headerKey(cell)), bareKey(key) {
    static const auto noted =
        wholly(R"((?|(.+?) ?[(\[【] ?(?:单位:? ?|in )?(.+?) ?[)\]】]:?|(.+?)(?: in)?[ _/]([^ _/]+)))");
    const auto match = noted.match(narrowedIfShort(cell));
    unit = unitFrom(match.captured(2));
    offset = offsetFrom(match.captured(2));
    if (unit || offset) {
        bareKey = headerKey(match.captured(1).toStdString());
    }
}

QString headerKey(const std::string& header) {
    return narrowed(header).toCaseFolded().removeIf(
        [](QChar c) { return !c.isLetterOrNumber() && c != '%' && c != u'‰'; });
}

std::optional<Unit> unitInTitles(const std::vector<CsvRow>& titles) {
    static const QRegularExpression stated(
        R"((?|(?:(?:单位|币种|\bunits?|\bcurrency) ?: ?|(?:\b(?:amounts|figures) (?:\w+ ){0,2}|\(|^)in ))"
        R"(([^ ,;)]+(?: of [^ ,;)]+)?)|)"
        // Without a label, only what can be nothing else: 万元, RMB'000.
        R"((?:^|[ (])((?:人民币)?[百千万亿]+元|(?:[A-Z]{3}|[¥$€£]) ?'000s?)(?:$|[ )])))",
        QRegularExpression::CaseInsensitiveOption);
    std::optional<Unit> found;
    for (const CsvRow& title : titles) {
        for (const auto& match : stated.globalMatch(textOfTitle(title))) {
            const auto unit = unitFrom(match.captured(1));
            // "币种:人民币" and "单位:万元" often stand side by side.
            if (unit && (!found || (found->power == 0 && unit->power != 0))) {
                found = unit;
            }
        }
    }
    return found;
}

std::optional<std::chrono::minutes> offsetInTitles(const std::vector<CsvRow>& titles) {
    static const QRegularExpression stated(
        R"((?:\btime ?zone|时区|\btimes (?:are )?in) ?:? ?\(?((?:UTC|GMT)(?: ?[-+][\d:]+)?))",
        QRegularExpression::CaseInsensitiveOption);
    for (const CsvRow& title : titles) {
        if (const auto match = stated.match(textOfTitle(title)); match.hasMatch()) {
            return offsetFrom(match.captured(1));
        }
    }
    return std::nullopt;
}

std::optional<Zone> zoneInTitles(const std::vector<CsvRow>& titles) {
    static const QRegularExpression stated(R"((?:\btime ?zone|时区) ?: ?\(?([^ ,;)]+))",
                                           QRegularExpression::CaseInsensitiveOption);
    static const auto ofChina = wholly("(?:北京|中国|东八区|Beijing|China).*");
    for (const CsvRow& title : titles) {
        if (const auto match = stated.match(textOfTitle(title)); match.hasMatch()) {
            const QString name = ofChina.match(match.captured(1)).hasMatch() ? "Asia/Shanghai" : match.captured(1);
            // An abbreviation such as CST or EST does not say which place, or whether its clocks change.
            if (auto zone = name.contains('/') ? Zone::parse(name.toStdString()) : std::nullopt) {
                return zone;
            }
            refuseLine(title.line, Message::of("the time zone %1 is unclear; write one such as UTC+8 or Europe/London",
                                               quote(name.toStdString())));
        }
    }
    return std::nullopt;
}

bool headerBearsOnMeaning(const std::string& header) {
    static const QRegularExpression joints(R"([\W_\d]+|(?<=[a-z])(?=[A-Z]))");
    static const QRegularExpression english(
        R"(\b(\w*date|day|time|timestamp|period|month|year|at|\w*amount|amt|sum|total|price|fee|charge|tax|vat|)"
        R"(discount|net|gross|value|cost|balance|debit|credit|dr|cr|currency|ccy|rate|\w*status|state|result|)"
        R"(success|failed|void|voided|cancell?ed|deleted|reversed|direction|sign|type|kind|quantity|qty|unit|)"
        R"(refund|refunded|merchant|opening|closing|outcome|commission|timezone|tz)s?\b|)"
        // "Approved by" is only a name.
        R"(\b(paid|captured|settled|approved|posted|valid) ?$|^d c$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression chinese(
        "日期|时间|期间|^[年月日]份?$|[额价费税借贷币]|折扣|优惠|汇率|状态|结果|是否|作废|红冲|方向|收/?支|收入|支出|"
        "类型|数量|单位|商户|退款|佣金|时区|有效$|日$");
    const QString text = narrowed(header);
    return text.contains(chinese) || QString(text).replace(joints, " ").contains(english);
}

bool cellBearsOnMeaning(const std::string& cell) {
    static const auto telling =
        wholly(R"(\d{4}[-/.年]\d\d?[-/.月]\d\d?(?:\D.*)?|\d\d?[-/.]\d\d?[-/.]\d{4}(?: .*)?|20\d\d[01]\d[0-3]\d|)"
               R"(\d\d?/\d\d?/\d\d(?: .*)?|(?:UTC|GMT)(?: ?[-+][\d:]+)?|)"
               R"((?:\d\d?[- ][a-z]{3,9}|[a-z]{3,9} \d\d?,?)[- ]20\d\d(?: .*)?|)"
               R"([-+(]?[¥$€£]?[\d,]+\.\d\d\)?|(?-i:CNY|RMB|USD|EUR|GBP|HKD|JPY)|)"
               R"(fail(?:ed|ure)?|declined|rejected|cancell?ed|void(?:ed)?|pending|unpaid|refunded|reversed|deleted|)"
               R"(.{0,4}(?:失败|作废|取消|撤销|关闭)|[未待]支?付款?|已退款)");
    return telling.match(narrowedIfShort(withoutTextMarks(cell))).hasMatch();
}

} // namespace counterfoil::tables
