#include "core/tables/csv_rows.h"

#include "core/values/message.h"

#include <csv.h>

#include <algorithm>

namespace counterfoil::tables {

void CsvRows::ParserDeleter::operator()(csv_parser* parser) const {
    csv_free(parser);
    delete parser;
}

CsvRows::CsvRows(QIODevice& device, std::string encoding, char separator, Quoting quoting)
    : device_(device), encoding_(std::move(encoding)), quoting_(quoting), decoder_(encoding_.c_str()),
      parser_(new csv_parser{}) {
    csv_init(parser_.get(), 0);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
    if (!decoder_.isValid()) {
        throw Failure(
            Code::InvalidRequest,
            Message::of("There is no encoding %1; usual ones are UTF-8, GBK, GB18030 and UTF-16.", quote(encoding_)));
    }
}

std::optional<CsvRow> CsvRows::next() {
    for (std::string_view line = nextLine(); !line.empty(); line = nextLine()) {
        parse(line);
        if (rowBytes_ > 0) {
            continue;
        }
        row_.width = row_.cells.size();
        while (!row_.cells.empty() && row_.cells.back().find_first_not_of(" \t") == std::string::npos) {
            row_.cells.pop_back();
        }
        if (!row_.cells.empty()) {
            return std::exchange(row_, {});
        }
    }
    if (rowBytes_ > 0) {
        refuseLine(row_.line, Message::of("a quotation mark is never closed"));
    }
    return std::nullopt;
}

std::string_view CsvRows::nextLine() {
    for (;;) {
        const std::string_view rest = std::string_view(text_).substr(consumed_);
        const auto end = static_cast<std::size_t>(
            std::ranges::find_if(rest, [](char c) { return c == '\r' || c == '\n'; }) - rest.begin());
        // A carriage return at the end of what is decoded may be the first half of a line ending.
        if (end < rest.size() && (rest[end] == '\n' || end + 1 < rest.size() || undecodable_)) {
            const std::size_t length = end + (rest.substr(end, 2) == "\r\n" ? 2 : 1);
            consumed_ += length;
            ++line_;
            return rest.substr(0, length);
        }
        if (rest.size() > maxCsvRowBytes) {
            refuseLine(line_ + 1, Message::of("a row may be 1 MiB long at most"));
        }
        if (!decodeMore()) {
            return {};
        }
    }
}

bool CsvRows::decodeMore() {
    if (undecodable_) {
        refuseLine(line_ + 1,
                   Message::of("these bytes are not %1 text; name the file's encoding, such as UTF-8, GBK or UTF-16",
                               encoding_));
    }
    if (ended_) {
        return false;
    }
    QByteArray bytes(64 * 1024, Qt::Uninitialized);
    const qint64 count = device_.read(bytes.data(), bytes.size());
    if (count < 0) {
        throw Failure(Code::InvalidRequest,
                      Message::of("Cannot read the file: %1.", device_.errorString().toStdString()));
    }
    ended_ = count == 0;
    // The byte after the end shows up a last character that was cut short.
    QString decoded = decoder_.decode(ended_ ? QByteArrayView("\n") : QByteArrayView(bytes.data(), count));
    const qsizetype bad = decoded.indexOf(decoder_.hasError() ? QChar::ReplacementCharacter : QChar::Null);
    undecodable_ = decoder_.hasError() || bad >= 0;
    if (undecodable_) {
        decoded.truncate(bad);
    } else if (ended_) {
        decoded = "\n";
    }
    // Files that were joined end to end have a byte order mark at each joint.
    text_ = text_.substr(std::exchange(consumed_, 0)) + decoded.remove(QChar::ByteOrderMark).toStdString();
    return true;
}

void CsvRows::parse(std::string_view line) {
    const bool continues = rowBytes_ > 0;
    if (!continues) {
        row_.line = line_;
    }
    rowBytes_ += line.size();
    if (rowBytes_ > maxCsvRowBytes) {
        refuseLine(row_.line, Message::of("a row may be 1 MiB long at most; is a quotation mark left open?"));
    }
    // Providers leave quotation marks bare inside cells. Only one that would swallow further lines must be exact.
    csv_set_opts(parser_.get(), continues ? CSV_REPALL_NL | CSV_STRICT : CSV_REPALL_NL);
    if (csv_parse(parser_.get(), line.data(), line.size(), onCell, onRowEnd, this) != line.size()) {
        refuseLine(row_.line, Message::of("a quotation mark is not closed properly"));
    }
    if (quoting_ == Quoting::WithinLines && rowBytes_ > 0) {
        csv_fini(parser_.get(), nullptr, nullptr, nullptr);
        row_.cells.clear();
        // Decoding lets no NUL through.
        csv_set_quote(parser_.get(), '\0');
        csv_parse(parser_.get(), line.data(), line.size(), onCell, onRowEnd, this);
        csv_set_quote(parser_.get(), CSV_QUOTE);
    }
    if (row_.cells.size() > maxCsvColumns) {
        refuseLine(row_.line, Message::of("a row may have %1 cells at most", maxCsvColumns));
    }
}

void CsvRows::onCell(void* bytes, std::size_t size, void* self) {
    static_cast<CsvRows*>(self)->row_.cells.emplace_back(std::string_view(static_cast<const char*>(bytes), size));
}

void CsvRows::onRowEnd(int /*ending*/, void* self) {
    static_cast<CsvRows*>(self)->rowBytes_ = 0;
}

} // namespace counterfoil::tables
