#include "core/bank/statement_file.h"

#include "core/bank/layouts.h"
#include "core/crypto/running_digest.h"
#include "core/tables/csv_reader.h"
#include "core/tables/output_file.h"

#include <QStringDecoder>

#include <algorithm>

namespace counterfoil::bank {
namespace {

QString bareNumber(const std::string& number) {
    return QString::fromStdString(number).toUpper().removeIf([](QChar c) { return !c.isLetterOrNumber() && c != '*'; });
}

} // namespace

bool startsAsXml(QIODevice& input) {
    constexpr qint64 enough = 1024;
    const QByteArray head = input.peek(enough);
    QStringDecoder decoder(QStringConverter::encodingForData(head).value_or(QStringConverter::Utf8));
    return QString(decoder(head)).trimmed().startsWith('<');
}

StatementFile readStatementFile(const std::filesystem::path& file, const StatementReading& reading) {
    tables::checkColumnNames(reading.ignoredColumns);
    const auto input = tables::openInput(file);
    if (input->isSequential()) {
        throw Failure(Code::InvalidRequest,
                      Message::of("A statement is read more than once, so it must be a file, not a pipe."));
    }
    if (input->size() > maxStatementBytes) {
        throw Failure(Code::TooLarge, Message::of("A statement may be %1 MiB long at most.", maxStatementBytes >> 20));
    }
    StatementFile read = startsAsXml(*input) ? readCamt(*input, reading) : readSheet(*input, reading);
    crypto::Sha256 digest;
    input->seek(0);
    tables::readAll(*input, [&digest](std::string_view bytes) { digest.add(bytes); });
    read.digest = digest.finish();
    return read;
}

std::string maskedAccount(const std::string& number) {
    constexpr qsizetype shown = 4;
    return number.empty() ? number : "****" + bareNumber(number).right(shown).toStdString();
}

std::string fitted(const QString& text, std::size_t mostBytes) {
    std::string bytes = text.simplified().toStdString();
    if (bytes.size() > mostBytes) {
        while ((static_cast<unsigned char>(bytes[mostBytes]) & 0xC0U) == 0x80U) {
            --mostBytes;
        }
        bytes.resize(mostBytes);
    }
    return bytes;
}

void countLine(std::size_t lines, const StatementReading& reading) {
    if (lines > maxStatementLines) {
        throw Failure(Code::TooLarge, Message::of("A statement may have %1 lines at most.", maxStatementLines));
    }
    if (lines % 1000 == 0) {
        reading.onProgress(static_cast<std::int64_t>(lines));
    }
}

bool isSameAccount(const std::string& one, const std::string& other) {
    const auto covers = [](const QString& whole, const QString& part) {
        if (part.contains('*')) {
            return whole.startsWith(part.section('*', 0, 0)) && whole.endsWith(part.section('*', -1));
        }
        constexpr qsizetype shortestNumber = 6;
        return whole == part || (part.size() >= shortestNumber && whole.endsWith(part) && whole.front().isLetter());
    };
    return covers(bareNumber(one), bareNumber(other)) || covers(bareNumber(other), bareNumber(one));
}

Problem otherAccount(const std::string& stated, const std::string& wanted) {
    return {Code::InvalidRequest,
            Message::of("The statement is of the bank account %1, and this account's number is %2.",
                        quote(maskedAccount(stated)), quote(maskedAccount(wanted)))};
}

void checkStated(std::int64_t line, const Message& what, WideSum stated, WideSum summed, int decimals) {
    if (stated != summed) {
        tables::refuseLine(line, Message::of("the statement disagrees with itself: %1 is %2, but its lines make %3; "
                                             "download it again",
                                             what, formatDecimal(stated, decimals), formatDecimal(summed, decimals)));
    }
}

void setBalances(std::int64_t line, StatementPart& part, std::optional<Money> opening, std::optional<Money> closing,
                 Currency currency) {
    if (!opening && !closing) {
        return;
    }
    WideSum moved = 0;
    for (const BankMovement& movement : part.lines) {
        moved += movement.amount.minor();
    }
    const Money first = opening ? *opening : Money::checked(closing->minor() - moved);
    const Money last = Money::checked(first.minor() + moved);
    checkStated(line, Message::of("the closing balance"), closing.value_or(last).minor(), last.minor(),
                currency.decimals());
    part.span.balances = {first, last};
}

void spanDays(StatementPart& part, std::optional<Date> first, std::optional<Date> last) {
    std::ranges::stable_sort(part.lines, {}, &BankMovement::date);
    if (!part.lines.empty()) {
        first = std::min(first.value_or(Date::max()), part.lines.front().date);
        last = std::max(last.value_or(Date::min()), part.lines.back().date);
    }
    if (!first && !last) {
        throw Failure(Code::InvalidRequest, Message::of("The statement has no lines, and names no days."));
    }
    part.span.last = last ? *last : *first;
    part.span.first = std::min(first.value_or(part.span.last), part.span.last);
}

} // namespace counterfoil::bank
