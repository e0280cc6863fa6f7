#pragma once

#include "core/model/bank_details.h"
#include "core/model/bank_sheet.h"
#include "core/values/money.h"

namespace counterfoil {

using RunId = Strong<struct RunIdTag, std::int64_t>;

inline constexpr std::size_t maxRunPayouts = 20'000;

/// `Saved` once its file has been, and so may be at the bank. `Done` once no payout of it waits.
enum class RunState { Approved, Saved, Done, Cancelled };
template <>
inline constexpr auto storedWords<RunState> = wordList("approved", "saved", "done", "cancelled");

/// `Sheet` has the columns that staff arranged for the bank.
enum class RunFormat { Pain001, Xlsx, Csv, Sheet };
template <>
inline constexpr auto storedWords<RunFormat> = wordList("pain.001", "xlsx", "csv", "sheet");

/// One saving of a run's file.
struct RunSave {
    /// From 1, in each run.
    std::int64_t number = 0;
    RunFormat format = RunFormat::Pain001;
    std::string by;
    Instant at;
};

/// Payouts that go to the bank in one file.
struct PayoutRun {
    RunId id;
    /// What the bank knows it by: the file's MsgId and PmtInfId.
    std::string reference;
    /// The platform's account that pays.
    AccountName account;
    std::int64_t count = 0;
    Money amount;
    std::string approvedBy;
    Instant approvedAt;
    bool cancelled = false;
    /// As they were at approval. One that did not exist then is fixed when a file first needs it.
    std::optional<BankDetails> payer;
    std::optional<BankSheet> sheet;
    /// The company's name at approval.
    std::string payerName;

    std::optional<RunSave> lastSave;
    /// How many of its payouts have no result yet.
    std::int64_t waiting = 0;

    RunState state() const {
        if (cancelled || waiting == 0) {
            return cancelled ? RunState::Cancelled : RunState::Done;
        }
        return lastSave ? RunState::Saved : RunState::Approved;
    }
};

/// A payout as a bank is told of it.
struct BankPayout {
    Seq seq;
    VoucherKey key;
    MerchantCode merchantCode;
    Date date;
    Money amount;
    /// Its EndToEndId.
    std::string reference;
    std::string memo;
    PayoutState state = PayoutState::Requested;
    std::optional<RunId> run;
    /// As its run fixed it, or else the merchant's as it is now.
    std::optional<BankDetails> payee;
};

} // namespace counterfoil
