#include "core/model/json.h"
#include "core/tables/formats.h"
#include "core/tables/output_file.h"
#include "core/values/problem.h"

#include <algorithm>
#include <utility>

namespace counterfoil::tables {
namespace {

/// A format of one line per row.
class LineExport : public Export {
public:
    void write(std::span<const Row> rows) final {
        for (const Row& row : rows) {
            append(row);
        }
        flush();
    }

    void finish() final {
        appendEnd();
        flush();
        file_.commit();
    }

protected:
    explicit LineExport(ExportSetup given) : setup(std::move(given)), file_(setup.file) {}
    virtual void append(const Row& row) = 0;
    virtual void appendEnd() {}

    const ExportSetup setup;
    std::string text;

private:
    void flush() {
        file_.write(text);
        text.clear();
    }

    OutputFile file_;
};

class CsvExport final : public LineExport {
public:
    explicit CsvExport(ExportSetup given) : LineExport(std::move(given)) {
        // Without the byte order mark, Excel reads the file in the system's code page.
        text = "\xEF\xBB\xBF";
        Row header;
        for (const Column& column : setup.columns) {
            header.emplace_back(column.name);
        }
        append(header);
    }

private:
    void append(const Row& row) override {
        for (std::size_t at = 0; at < above_.size(); ++at) {
            text.append(at > 0 ? 1 : 0, ',');
            if (const auto* words = std::get_if<std::string>(&row.at(at))) {
                appendInert(*words);
                continue;
            }
            if (const auto* message = std::get_if<Message>(&row[at])) {
                appendInert(message->english());
                continue;
            }
            auto& [cell, spelt] = above_[at];
            if (cell != row[at]) {
                cell = row[at];
                spelt = cellText(cell, setup.heading.zone);
            }
            text += spelt;
        }
        text += "\r\n";
    }

    void appendInert(std::string_view cell) {
        const bool formula = readsAsFormula(cell);
        // Semicolons and tabs are separators to some spreadsheets.
        const auto special = [](char c) { return c == ',' || c == '"' || c == ';' || (c >= '\t' && c <= '\r'); };
        if (!formula && std::ranges::none_of(cell, special)) {
            text += cell;
            return;
        }
        text += formula ? "\"'" : "\"";
        for (const char c : cell) {
            text.append(c == '"' ? 2 : 1, c);
        }
        text += '"';
    }

    /// Dates and times are slow to spell, and mostly the same as in the row above.
    std::vector<std::pair<Cell, std::string>> above_{setup.columns.size()};
};

struct CellToJsonText {
    std::string operator()(std::monostate /*empty*/) const { return "null"; }
    std::string operator()(const std::string& words) const { return json::serialize(json::string_view(words)); }
    std::string operator()(const Message& message) const { return (*this)(message.english()); }
    std::string operator()(std::int64_t number) const { return std::to_string(number); }
    std::string operator()(const Amount& amount) const { return formatDecimal(amount.minor, 0); }
    std::string operator()(Date date) const { return '"' + formatDate(date) + '"'; }
    std::string operator()(Instant instant) const { return '"' + formatInstant(instant) + '"'; }
};

/// An object for each row: all in one array, or each on a line of its own. The text is joined here, since a total can
/// pass the library's 64 bits, and an object for each of millions of rows is slow to build.
class JsonExport final : public LineExport {
public:
    enum class Shape { Array, Lines };

    JsonExport(ExportSetup given, Shape shape) : LineExport(std::move(given)), array_(shape == Shape::Array) {
        text = array_ ? "[" : "";
        for (const Column& column : setup.columns) {
            members_.push_back((members_.empty() ? "{" : ",") + CellToJsonText{}(column.name) + ':');
        }
    }

private:
    void append(const Row& row) override {
        text += array_ && std::exchange(begun_, true) ? "," : "";
        for (std::size_t at = 0; at < members_.size(); ++at) {
            text += members_[at];
            text += std::visit(CellToJsonText{}, row.at(at));
        }
        text += array_ ? "}" : "}\n";
    }

    void appendEnd() override { text += array_ ? "]\n" : ""; }

    bool array_;
    bool begun_ = false;
    std::vector<std::string> members_;
};

/// hledger's journal format, from a table that has a column for each part of an entry.
class HledgerExport final : public LineExport {
public:
    explicit HledgerExport(ExportSetup given) : LineExport(std::move(given)) {
        for (std::size_t at = 0; at < setup.columns.size(); ++at) {
            places_[setup.columns[at].part] = at;
        }
        places_.erase(EntryPart::None);
        if (places_.size() != entryParts) {
            throw Failure(Code::InvalidRequest, Message::of("Only the journal can be written for hledger."));
        }
        for (const std::string& line : {setup.heading.title, setup.heading.subtitle, setup.heading.provenance}) {
            text += "; " + oneLine(line) + '\n';
        }
        text += "decimal-mark .\n";
    }

private:
    /// A semicolon would start a comment, in which hledger reads tags.
    static std::string oneLine(std::string words) {
        std::ranges::replace_if(words, [](unsigned char c) { return c < ' '; }, ' ');
        std::ranges::replace(words, ';', ',');
        return words;
    }

    void append(const Row& row) override {
        const auto cell = [&](EntryPart part) { return cellText(row.at(places_.at(part)), setup.heading.zone); };
        if (cell(EntryPart::Seq) != seq_) {
            appendEnd();
            seq_ = cell(EntryPart::Seq);
            text += '\n' + cell(EntryPart::Date) + " (" + cell(EntryPart::VoucherNo) + ") " + cell(EntryPart::Kind) +
                    ' ' + oneLine(cell(EntryPart::OrderNo) + ' ' + cell(EntryPart::Memo)) + "  ; seq:" + seq_ + '\n';
        }
        // A colon in a merchant's code would merge its accounts with another merchant's.
        std::string merchant = cell(EntryPart::Merchant);
        std::ranges::replace(merchant, ':', '~');
        const std::string account =
            (cell(EntryPart::Owner) == "platform" ? "platform:" : "merchants:" + merchant + ':') +
            cell(EntryPart::Account);
        for (const auto& [side, sign] : {std::pair(EntryPart::Debit, 1), std::pair(EntryPart::Credit, -1)}) {
            const auto* amount = std::get_if<Amount>(&row.at(places_.at(side)));
            if (amount != nullptr && amount->minor != 0) {
                appendPosting(account, Amount(sign * amount->minor, amount->currency));
                unbalanced_[amount->currency] += sign * amount->minor;
            }
        }
    }

    /// A filter can leave out some of a voucher's entries, and hledger takes only what balances.
    void appendEnd() override {
        for (const auto& [currency, sum] : std::exchange(unbalanced_, {})) {
            if (sum != 0) {
                appendPosting("filtered-out", Amount(-sum, currency));
            }
        }
    }

    void appendPosting(const std::string& account, const Amount& amount) {
        text += "    " + account + "  " + cellText(amount, setup.heading.zone) + ' ';
        text += amount.currency.code();
        text += '\n';
    }

    std::map<EntryPart, std::size_t> places_;
    std::string seq_;
    std::map<Currency, WideSum> unbalanced_;
};

} // namespace

std::unique_ptr<Export> openHledger(ExportSetup setup) {
    return std::make_unique<HledgerExport>(std::move(setup));
}

std::unique_ptr<Export> openCsv(ExportSetup setup) {
    return std::make_unique<CsvExport>(std::move(setup));
}

std::unique_ptr<Export> openJson(ExportSetup setup) {
    return std::make_unique<JsonExport>(std::move(setup), JsonExport::Shape::Array);
}

std::unique_ptr<Export> openJsonLines(ExportSetup setup) {
    return std::make_unique<JsonExport>(std::move(setup), JsonExport::Shape::Lines);
}

} // namespace counterfoil::tables
