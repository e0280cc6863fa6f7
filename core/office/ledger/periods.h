#pragma once

#include "core/audit/verify_book.h"
#include "core/model/reconciliation.h"
#include "core/office/bank/review.h"
#include "core/office/engine/deed.h"
#include "core/office/ledger/days_past_limit.h"
#include "core/store/ledger/summaries.h"
#include "core/values/month.h"

namespace counterfoil::office {

/// What a controller should see before closing a month. None of it stops the close.
struct PeriodReview {
    Month month;
    /// The open months up to this one, all of which a close would end; none if it is closed.
    std::vector<Month> wouldClose;
    Currency currency;
    /// At the month's end.
    Money suspense;
    /// Days on which a channel moved money that no bill covers.
    std::vector<std::pair<ChannelName, Date>> unreconciledDays;
    std::int64_t openDifferences = 0;
    std::int64_t pendingDrafts = 0;
    std::int64_t billsWithFeesWaiting = 0;
    /// Platform accounts that moved and have no general-ledger code; their names would be frozen in its place.
    std::vector<AccountName> uncodedAccounts;
    std::vector<DaysPastLimit> daysPastLimit;
    std::vector<UnreconciledBank> unreconciledBanks;
};

json::object toJson(const PeriodReview& review);
/// The same, once the month is closed.
json::object toJson(const PeriodReview& review, const Voucher& closing);

/// Throws the Failure `not_found` unless it is a month such as 2027-01.
Month periodNamed(std::string_view text);
/// Throws the Failure `wrong_state` for a month that has not ended.
void requireClosable(const BookInfo& book, Month month, Date today);

/// Throws the Failure `invalid_request` for a month before the book's first.
PeriodReview reviewPeriod(posting::Book& book, const Actor& actor, Month month);

/// The figures that a close will freeze. They are read from the journal, since the day summaries are not on the chain.
struct PeriodClosing {
    PeriodReview review;
    store::Flows flows;
    /// The book's last voucher when they were read.
    Seq readUpTo;
};

/// The slow part of a close, which changes nothing and holds no lock.
PeriodClosing prepareClosing(posting::Book& book, const Actor& actor, Month month, const audit::Progress& progress);

/// Closes the reviewed month and any open ones before it, for good, and returns its closing voucher. A month that is
/// closed already is left as it is.
Voucher closePeriod(const Deed& deed, const PeriodClosing& prepared);

} // namespace counterfoil::office
