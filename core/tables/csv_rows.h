#pragma once

#include "core/tables/rows.h"

#include <QIODevice>
#include <QStringDecoder>

#include <memory>
#include <optional>
#include <string>
#include <vector>

struct csv_parser; // NOLINT(readability-identifier-naming): the name is libcsv's

namespace counterfoil::tables {

enum class Quoting {
    Usual,
    /// No cell has a line break, so a quotation mark that its line does not close is only text.
    WithinLines,
};

/// Splits a file into rows, holding only a little of it at a time. CsvReader is the way to use it.
class CsvRows final : public Rows {
public:
    CsvRows(QIODevice& device, std::string encoding, char separator, Quoting quoting = Quoting::Usual);

    std::optional<CsvRow> next() override;

private:
    struct ParserDeleter {
        void operator()(csv_parser* parser) const;
    };

    /// The next line with its ending; empty at the end of the file.
    std::string_view nextLine();
    bool decodeMore();
    void parse(std::string_view line);
    static void onCell(void* bytes, std::size_t size, void* self);
    static void onRowEnd(int ending, void* self);

    QIODevice& device_;
    std::string encoding_;
    Quoting quoting_;
    QStringDecoder decoder_;
    std::unique_ptr<csv_parser, ParserDeleter> parser_;
    std::string text_;
    std::size_t consumed_ = 0;
    bool ended_ = false;
    bool undecodable_ = false;
    std::int64_t line_ = 0;
    CsvRow row_;
    /// Bytes of a row that has not ended; 0 between rows.
    std::size_t rowBytes_ = 0;
};

} // namespace counterfoil::tables
