#pragma once

#include "gui/widgets/forms/inputs.h"
#include "gui/widgets/look/labels.h"

#include <array>
#include <deque>

class QGridLayout;
class QScrollArea;

namespace counterfoil::gui {

/// The debits and credits of a manual voucher. It grows as it is filled, and shows the imbalance at each key.
/// Enter goes to the next cell, and = in an amount fills in what would balance the voucher. Cells that are
/// pasted from a spreadsheet go down and to the right.
class EntryGrid : public QWidget, public Input {
public:
    /// The voucher's merchant and currency are read from those inputs.
    EntryGrid(Desk& desk, Input& merchant, Input& currency);

    QWidget* widget() override { return this; }
    /// The lines, which must balance.
    QJsonValue value() const override;
    void setValue(const QJsonValue& lines) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Line {
        ChoiceInput* owner;
        LineInput* account;
        LineInput* debit;
        LineInput* credit;

        /// From left to right.
        std::array<LineInput*, 3> typed() const { return {account, debit, credit}; }
        bool blank() const;
        bool readable() const;
        /// Debit less credit, as far as it can be read.
        WideSum net() const;
    };

    void addLine();
    void paste(const PastedCells& cells, std::size_t firstLine, std::size_t firstColumn);
    bool ofPlatform(const Line& line) const;
    QJsonObject entryOf(const Line& line) const;
    void balanceOn(const Line& line);
    void recount();

    Desk& desk_;
    Input& merchant_;
    Input& currency_;
    QScrollArea* area_;
    QGridLayout* cells_;
    std::deque<Line> lines_;
    Label* totals_ = new Label;
    Label* imbalance_ = new Label;
    Banner* refusal_ = new Banner;
    WideSum difference_ = 0;
};

} // namespace counterfoil::gui
