#pragma once

#include <QString>

#include <optional>
#include <vector>

// Banks' statements for tests to read.
namespace counterfoil::test {

struct StatedLine {
    QString date;
    /// Money in is positive.
    std::int64_t fen = 0;
    QString reference;
    QString counterparty;
    QString memo;
};

/// With a balance after each line, if there is an opening one.
QByteArray plainStatement(const std::vector<StatedLine>& lines, std::optional<std::int64_t> opening = {});

/// An Ntry with one TxDtls, as that version of camt.053 has it.
QString camtEntry(const StatedLine& line, int version = 2, const QString& status = "BOOK");
/// A Stmt that closes on `day`.
QString camtStatement(std::int64_t opening, std::int64_t closing, const QString& day, const QString& entries,
                      const QString& iban = "DE89370400440532013000");
QByteArray camtDocument(const QString& statements, int version = 2);

} // namespace counterfoil::test
