#pragma once

#include "core/model/account.h"
#include "core/model/bank.h"
#include "core/store/ledger/head.h"

#include <map>

// Where a bank account stands against its statements. Money in the bank is positive.
namespace counterfoil::reports {

/// Movements that no statement lists.
struct StatementGap {
    /// The last day of the statement before, and the first of the one after.
    Date after;
    Date before;
    /// What they come to. Empty if a statement beside them has no balances.
    std::optional<WideSum> amount;
};

/// What the statements of an account say together.
class StatementRun {
public:
    StatementRun(store::Connection& db, AccountId account);

    bool empty() const { return spans_.empty(); }
    const std::vector<StatementSpan>& spans() const { return spans_; }
    Date firstDay() const { return spans_.front().first; }
    Date lastDay() const { return last_; }
    /// Before the first line. Empty if no statement has balances.
    std::optional<WideSum> opening() const { return opening_; }
    const std::vector<StatementGap>& gaps() const { return gaps_; }
    /// The sum of the lines up to and including a day.
    WideSum movedBy(Date day) const;

private:
    void findGaps();
    void findDaysLeftOut();

    std::vector<StatementSpan> spans_;
    Date last_ = Date::min();
    std::map<Date, WideSum> movedBy_;
    std::optional<WideSum> opening_;
    std::vector<StatementGap> gaps_;
};

/// All that stands between the book's balance and the bank's at the end of a day.
struct BankPosition {
    Account account;
    Date day;
    WideSum book = 0;
    /// The last day up to `day` that a statement covers. If there is none, nothing below is set.
    std::optional<Date> statedUpTo;
    WideSum bank = 0;
    /// False if no statement has balances. The bank's is then the book's opening balance with the lines since.
    bool bankIsStated = false;
    /// Before the first statement.
    Date firstDay;
    WideSum bankOpening = 0;
    WideSum bookOpening = 0;
    std::vector<StatementGap> gaps;
    /// What the bank had by then and the book did not, and the reverse.
    std::vector<BankLine> lines;
    std::vector<BankEntry> entries;

    WideSum openingDifference() const { return bankOpening - bookOpening; }
    WideSum adjustedBook() const;
    WideSum adjustedBank() const;
};

BankPosition bankPositionOf(store::Snapshot& snapshot, const Account& account, Date day);

/// Why the first statement's opening balance is not the book's, and what to do. Empty if it is.
Message explainOpening(const BankPosition& position);
Message explainGap(const StatementGap& gap, Currency currency);

} // namespace counterfoil::reports
