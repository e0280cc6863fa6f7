#pragma once

#include "core/values/money.h"

#include <QByteArray>

#include <functional>
#include <optional>
#include <string>
#include <vector>

// A paper as a value: its words, already in the reader's language, and their places. The server makes one, and it
// becomes a PDF or a spreadsheet there, or goes to the desk's printer.
namespace counterfoil::layout {

/// All are on A4. Two slips share a sheet, to be cut apart and bound at the left.
enum class Sheet { Portrait, Landscape, Slip };
enum class Align { Left, Centre, Right };

struct Box {
    std::string text;
    Align align = Align::Left;
    /// How many of its block's columns it takes.
    int columns = 1;
    /// How many lines it takes. The boxes that it covers in the lines below have 0.
    int lines = 1;
    /// What the text spells, if it is a figure. Such a box never wraps, and is a number in a spreadsheet.
    std::optional<Amount> amount;

    friend bool operator==(const Box&, const Box&) = default;
};

struct Line {
    std::vector<Box> boxes;
    /// For a heading or a total.
    bool shaded = false;

    friend bool operator==(const Line&, const Line&) = default;
};

/// Lines that share their columns: a table, a caption or a paragraph.
struct Block {
    /// Each column's share of the page's width.
    std::vector<int> widths{1};
    /// Repeated on each page that the block runs on to.
    std::vector<Line> header;
    std::vector<Line> lines;
    bool ruled = false;
    int points = 9;
    /// In points. If it is given, type shrinks to fit and is then cut; otherwise a line is as tall as its text.
    int lineHeight = 0;
    int spaceAbove = 0;

    friend bool operator==(const Block&, const Block&) = default;
};

struct Paper {
    Sheet sheet = Sheet::Portrait;
    std::string title;
    /// On every page, above the body and right below it.
    std::vector<Block> head;
    std::vector<Block> body;
    std::vector<Block> foot;
    /// In small type at the bottom of every page.
    std::string provenance;
    /// A pattern with the page as %1, and their count as %2.
    std::string pageNumber;
    /// Written along a slip's binding.
    std::string binding;

    friend bool operator==(const Paper&, const Paper&) = default;
};

using PaperSink = std::function<void(const Paper&)>;

/// -1,234.50
std::string groupedAmount(const Amount& amount);
Box figure(const Amount& amount);
/// Blank for zero, as a column of debits or credits has it.
Box figureUnlessZero(const Amount& amount);

/// One line of JSON.
QByteArray toWire(const Paper& paper);
/// Throws std::runtime_error if it is no paper.
Paper paperFromWire(const QByteArray& wire);

} // namespace counterfoil::layout
