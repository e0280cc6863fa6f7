#pragma once

#include "gui/screens/account_finder.h"
#include "gui/screens/pasted_voucher.h"
#include "gui/widgets/look/labels.h"

#include <array>
#include <deque>

class QGridLayout;
class QScrollArea;

namespace counterfoil::gui {

/// The debits and credits of a manual voucher. It grows as it is filled, and shows the imbalance at each key.
/// Enter goes to the next cell, and = in an amount fills in what would balance the voucher. It takes a block that
/// is pasted from a spreadsheet.
class EntryGrid : public QWidget, public Input {
public:
    /// The voucher's merchant and currency are read from those inputs.
    EntryGrid(Desk& desk, Input& merchant, Input& currency);

    /// Wider than it must be, for a window that has the room.
    QSize sizeHint() const override;
    QWidget* widget() override { return this; }
    /// The lines, which must balance.
    QJsonValue value() const override;
    /// Replaces all that it holds.
    void setValue(const QJsonValue& lines) override;
    /// The lines, which need not balance or have amounts. Throws BadInput.
    QJsonArray linesForTemplate(bool withAmounts) const;
    /// All that is typed in it, to tell whether that has changed.
    QString typing() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Line {
        LineInput* summary;
        ChoiceInput* owner;
        LineInput* account;
        LineInput* debit;
        LineInput* credit;

        std::array<LineInput*, VoucherColumns> typed() const { return {summary, account, debit, credit}; }
        bool blank() const;
        bool readable() const;
        /// Debit less credit, as far as it can be read.
        WideSum net() const;
    };

    void addLine();
    void paste(const PastedCells& cells, std::size_t firstLine, VoucherColumn cursor);
    void findAccount(std::size_t at, const QString& text);
    void checkPastedTotal(const PastedVoucher& pasted, std::size_t firstLine);
    void showRemarks();
    bool ofPlatform(const Line& line) const;
    QJsonObject entryOf(const Line& line, bool withAmount) const;
    template <class WithAmount>
    QJsonArray entries(WithAmount withAmount) const;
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
    Label* ownerTitle_ = nullptr;
    AccountFinder finder_;
    /// About the last paste.
    QStringList remarks_;
    /// Why a line's pasted account is still to be picked.
    std::map<std::size_t, QString> doubts_;
    Banner* banner_ = new Banner;
    WideSum difference_ = 0;
};

} // namespace counterfoil::gui
