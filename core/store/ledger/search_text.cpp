#include "core/store/ledger/search_text.h"

#include "core/input/strict_json.h"
#include "core/model/json.h"
#include "core/model/kinds.h"
#include "core/model/stored_request.h"
#include "core/values/vocabulary.h"

#include <QString>

#include <algorithm>

namespace counterfoil::store {
namespace {

bool isPlainDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

std::string foldedBeyondAscii(std::string_view text) {
    constexpr char32_t minusSign = 0x2212;
    // Going through upper case first makes ß and ss, or the two small sigmas, the same.
    QString cased =
        QString::fromUtf8(text.data(), std::ssize(text)).normalized(QString::NormalizationForm_KC).toUpper().toLower();
    std::u32string letters;
    for (const char32_t letter : cased.replace(QStringLiteral("i\u0307"), QStringLiteral("i")).toStdU32String()) {
        const QChar::Category category = QChar::category(letter);
        if (category == QChar::Number_DecimalDigit) {
            letters += U'0' + static_cast<char32_t>(QChar::digitValue(letter));
        } else if (category == QChar::Punctuation_Dash || letter == minusSign) {
            letters += U'-';
        } else if (category != QChar::Other_Format) {
            letters += QChar::isSpace(letter) ? U' ' : letter;
        }
    }
    return QString::fromStdU32String(letters).toStdString();
}

/// It has no tab or line break, so those can part fields and vouchers.
std::string searchForm(std::string_view text) {
    const bool ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    std::string folded = ascii ? std::string(text) : foldedBeyondAscii(text);
    for (char& letter : folded) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        } else if (static_cast<unsigned char>(letter) < ' ') {
            letter = ' ';
        }
    }
    return folded;
}

/// The place after `at`, or past the spaces, dashes and brackets that follow it if they stand between two digits.
std::size_t placeAfter(std::string_view text, std::size_t at) {
    const std::size_t next = at + 1;
    if (next == text.size() || !isPlainDigit(text[at]) || isPlainDigit(text[next])) {
        return next;
    }
    const std::size_t beyond = text.find_first_not_of(" -()", next);
    return beyond != std::string_view::npos && isPlainDigit(text[beyond]) ? beyond : next;
}

std::string withoutGrouping(std::string_view text) {
    std::string joined;
    for (std::size_t at = 0; at < text.size(); at = placeAfter(text, at)) {
        joined += text[at];
    }
    return joined;
}

/// A phone number may be kept without the brackets or the country code that it is typed with.
std::string ungroupedNumber(std::string_view word) {
    constexpr std::size_t nationalDigits = 10;
    std::string number = withoutGrouping(word.substr(word.starts_with('(') ? 1 : 0));
    if (number.starts_with('+') && std::all_of(number.begin() + 1, number.end(), isPlainDigit)) {
        number.erase(0, std::max(number.size(), nationalDigits + 1) - nationalDigits);
    }
    return number != word && std::ranges::any_of(number, isPlainDigit) ? number : std::string();
}

void appendSearchField(std::string& text, std::string_view field) {
    if (field.empty()) {
        return;
    }
    const std::string folded = searchForm(field);
    text.append(folded).push_back('\t');
    if (const std::string joined = withoutGrouping(folded); joined.size() != folded.size()) {
        text.append(joined).push_back('\t');
    }
}

/// Numbers keep their spelling, which a parsed one that is long or has decimals would lose.
void appendJsonValues(std::string& text, std::string_view value) {
    if (value.starts_with('{')) {
        for (const input::RawMember& member : input::splitObject(value)) {
            appendJsonValues(text, member.text);
        }
    } else if (value.starts_with('[')) {
        for (const std::string_view element : input::splitArray(value, "")) {
            appendJsonValues(text, element);
        }
    } else if (value.starts_with('"')) {
        appendSearchField(text, stringOf(json::parse(value)));
    } else if (value != "null") {
        appendSearchField(text, value);
    }
}

void appendMetadataValues(std::string& text, std::string_view request) {
    // Most requests have none, and need no parsing. A backslash could be hiding the name.
    if (request.find("\"metadata\"") == std::string_view::npos && request.find('\\') == std::string_view::npos) {
        return;
    }
    for (const input::RawMember& member : input::splitObject(request)) {
        if (member.name == "metadata") {
            appendJsonValues(text, member.text);
        }
    }
}

void appendReceiptFields(std::string& text, const Voucher& voucher, const Details& details) {
    const std::string number = voucher.number();
    for (const std::string* field : {&number, &voucher.key.name.value, &voucher.memo, &details.outTradeNo.value,
                                     &details.tradeNo.value, &details.outRefundNo.value, &details.chargebackNo.value}) {
        appendSearchField(text, *field);
    }
    appendMetadataValues(text, voucher.request);
}

} // namespace

std::string searchLineOfReceipt(const Voucher& voucher, const Details& details) {
    std::string line;
    appendReceiptFields(line, voucher, details);
    return line;
}

void appendSearchLine(std::string& text, const Voucher& voucher, const Details& details, const Message& memo) {
    appendReceiptFields(text, voucher, details);
    if (!memo.isVerbatim()) {
        appendSearchField(text, memo.worded(vocabulary::wordingIn(Language::Chinese)));
    }
    if (voucher.kind == kinds::manual) {
        for (const std::string& summary : storedRequestOf(voucher).lineSummaries) {
            appendSearchField(text, summary);
        }
    }
    text += '\n';
}

SearchWords::SearchWords(std::string_view typed) {
    const std::string text = searchForm(typed);
    for (std::size_t start = text.find_first_not_of(' '); start != std::string::npos;) {
        std::size_t end = start;
        while (end < text.size() && text[end] != ' ') {
            end = placeAfter(text, end);
        }
        const std::string word = text.substr(start, end - start);
        words_.push_back({word, ungroupedNumber(word)});
        start = text.find_first_not_of(' ', end);
    }
}

bool SearchWords::areIn(std::string_view line) const {
    return std::ranges::all_of(words_, [line](const Spellings& word) {
        return line.find(word.asTyped) != std::string_view::npos ||
               (!word.ungrouped.empty() && line.find(word.ungrouped) != std::string_view::npos);
    });
}

} // namespace counterfoil::store
