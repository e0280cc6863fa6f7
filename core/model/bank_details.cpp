#include "core/model/bank_details.h"

#include "core/values/names.h"
#include "core/values/problem.h"

#include <QRegularExpression>

#include <algorithm>

namespace counterfoil {
namespace {

/// Full-width characters become plain capitals, and the spaces and invisible marks that come with a paste go.
QString compacted(const std::string& typed) {
    static const QRegularExpression unseen(R"([\s\p{Z}\p{Cf}])");
    return QString::fromStdString(typed).normalized(QString::NormalizationForm_KC).remove(unseen).toUpper();
}

bool fitsPattern(const QString& text, const char* pattern) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text).hasMatch();
}

bool isCapital(char character) {
    return character >= 'A' && character <= 'Z';
}

/// ISO 7064, mod 97-10.
bool checkDigitsHold(std::string iban) {
    std::ranges::rotate(iban, iban.begin() + 4);
    int rest = 0;
    for (const char character : iban) {
        rest = (isCapital(character) ? rest * 100 + character - 'A' + 10 : rest * 10 + character - '0') % 97;
    }
    return rest == 1;
}

QList<uint> printableCharacters(const std::string& text) {
    QList<uint> characters = QString::fromStdString(text).simplified().toUcs4();
    characters.removeIf([](uint character) {
        return QChar::category(character) == QChar::Other_Control || QChar::isNonCharacter(character);
    });
    return characters;
}

} // namespace

std::string BankDetails::shown() const {
    return (holder.empty() ? "" : holder + ", ") + masked + ", " + bank;
}

std::string checkedHolder(const std::string& typed) {
    const qsizetype length = printableCharacters(typed).size();
    if (length == 0 || length > maxBankText) {
        throw Failure(Code::InvalidRequest, Message::of("A payee's name has from 1 to %1 characters.", maxBankText));
    }
    if (QString::fromStdString(typed).contains(QChar::ReplacementCharacter)) {
        throw Failure(Code::InvalidRequest, Message::of("The payee's name is garbled. It must be in UTF-8."));
    }
    return checkedName(bankTextOf(typed));
}

std::string checkedBankNumber(const std::string& typed) {
    QString number = compacted(typed);
    if (isIban(number.toStdString())) {
        if (!fitsPattern(number.remove('-'), "[A-Z0-9]{15,34}") || !checkDigitsHold(number.toStdString())) {
            throw Failure(Code::InvalidRequest,
                          Message::of("The IBAN's check digits do not fit: a character is wrong, missing or swapped."));
        }
    } else if (!fitsPattern(number, "(?=.*[0-9])[A-Z0-9][A-Z0-9-]{3,33}")) {
        throw Failure(Code::InvalidRequest,
                      Message::of("A bank account's number is an IBAN, or 4 to 34 digits, letters and hyphens."));
    }
    return number.toStdString();
}

std::string checkedBankCode(const std::string& typed) {
    const QString code = compacted(typed).remove('-');
    if (!fitsPattern(code, "[A-Z]{6}[A-Z2-9][A-NP-Z0-9]([A-Z0-9]{3})?|[0-9]{3,14}")) {
        throw Failure(Code::InvalidRequest, Message::of("A bank's code is a BIC of 8 or 11 characters, such as "
                                                        "ICBKCNBJ, or a clearing number of 3 to 14 digits."));
    }
    return code.toStdString();
}

bool isIban(std::string_view number) {
    const auto isDigit = [](char character) { return character >= '0' && character <= '9'; };
    return number.size() > 4 && isCapital(number[0]) && isCapital(number[1]) && isDigit(number[2]) &&
           isDigit(number[3]);
}

bool isBic(std::string_view code) {
    return !code.empty() && isCapital(code.front());
}

std::string maskedNumber(std::string_view number) {
    return "****" + std::string(number.substr(number.size() - std::min<std::size_t>(4, number.size() / 2)));
}

std::string bankTextOf(const std::string& text) {
    const QList<uint> characters = printableCharacters(text);
    const std::u32string kept(characters.begin(),
                              characters.begin() + std::min<qsizetype>(characters.size(), maxBankText));
    return QString::fromStdU32String(kept).trimmed().toStdString();
}

} // namespace counterfoil
