#include "core/office/bank/booking.h"

#include "core/model/kinds.h"
#include "core/office/engine/entering.h"
#include "core/office/payouts/results.h"
#include "core/reports/ledger_month.h"
#include "core/store/bank/lines.h"
#include "core/store/bank/matches.h"
#include "core/store/bank/statements.h"
#include "core/store/ledger/kept_messages.h"
#include "core/store/ledger/merchants.h"
#include "core/store/payments/channels.h"
#include "core/store/payouts/payouts.h"
#include "core/store/payouts/runs.h"

#include <algorithm>
#include <unordered_set>

namespace counterfoil::office {
namespace {

/// Posting waits for one such transaction at a time.
constexpr std::size_t linesBookedTogether = 500;

template <class Id>
Id idOfLead(const Lead& lead) {
    const auto number = parseInteger(lead.subject);
    if (!number) {
        throw Failure(Code::InvalidRequest, Message::of("%1 is not a whole number.", quote(lead.subject)));
    }
    return Id(*number);
}

/// Books lines of one account in one transaction.
class LineBooker {
public:
    LineBooker(const Deed& deed, AccountId account)
        : deed_(deed), account_(reports::platformAccounts(deed.db()).at(account)) {
        deed.requireApproved(Permission::Prepare);
    }

    /// They must be in the order of their leads' kinds, so that a payout has left before it comes back.
    void book(std::span<BankLine> lines, const std::string& memo) {
        for (auto first = lines.begin(); first != lines.end();) {
            const LeadKind kind = first->lead->kind;
            const auto end =
                std::find_if(first, lines.end(), [&](const BankLine& line) { return line.lead->kind != kind; });
            if (kind == LeadKind::Payout || kind == LeadKind::Return) {
                bookResults({first, end}, kind == LeadKind::Payout ? PayoutEnd::Paid : PayoutEnd::Returned);
            } else {
                std::for_each(first, end, [&](BankLine& line) { attempt(line, [&] { bookAlone(line, memo); }); });
            }
            first = end;
        }
        std::vector<const BankLine*> changed;
        changed.reserve(lines.size());
        for (const BankLine& line : lines) {
            changed.push_back(&line);
        }
        store::updateBankLines(deed_.db(), changed);
        store::insertMatches(deed_.db(), matched_);
    }

    const std::vector<MatchedEntry>& matched() const { return matched_; }
    const std::vector<Problem>& refusals() const { return refusals_; }

private:
    template <class Work>
    void attempt(BankLine& line, Work work) {
        try {
            work();
        } catch (const Failure& failure) {
            line.state = BankLineState::Unmatched;
            line.note = failure.message();
            refusals_.push_back(failure.problem());
        }
    }

    void requireAmount(const BankLine& line, WideSum booked) const {
        if (booked != line.amount.minor()) {
            throw Failure(Code::Unbalanced,
                          Message::of("The line is for %1, and this would book %2.",
                                      Amount(line.amount, account_.currency), Amount(booked, account_.currency)));
        }
    }

    /// What the outcome's voucher did to the account. A repeat counts only if no other line has that voucher.
    std::vector<BankEntry> entriesOf(const posting::Outcome& outcome) const {
        const Voucher& voucher = outcome.require();
        std::vector<BankEntry> entries;
        if (outcome.replayed) {
            entries = store::openEntriesOf(deed_.db(), account_.id, {voucher.seq});
        } else {
            int number = 0;
            for (const Line& line : decodePosting(voucher.posting).lines) {
                if (line.account == account_.id) {
                    entries.push_back({voucher.seq, number, voucher.date, -line.change});
                }
                ++number;
            }
        }
        if (entries.empty()) {
            throw Failure(Code::WrongState, Message::of("Voucher %1 has booked this already, or is on another account.",
                                                        voucher.number()));
        }
        return entries;
    }

    void tie(BankLine& line, const std::vector<BankEntry>& entries) {
        std::vector<const BankEntry*> places;
        places.reserve(entries.size());
        WideSum sum = 0;
        for (const BankEntry& entry : entries) {
            places.push_back(&entry);
            sum += entry.amount.minor();
        }
        requireAmount(line, sum);
        matchTogether(std::array{&line}, places, deed_.actor.name, matched_);
    }

    void bookResults(std::span<BankLine> lines, PayoutEnd end) {
        std::vector<PayoutResult> results;
        results.reserve(lines.size());
        for (const BankLine& line : lines) {
            results.push_back({idOfLead<Seq>(*line.lead), end, line.date, line.number()});
            paid_.insert(results.back().payout);
        }
        const std::vector<posting::Outcome> outcomes = bookStatedResults(deed_, account_.key.name, results);
        for (std::size_t at = 0; at < outcomes.size(); ++at) {
            attempt(lines[at], [&] { tie(lines[at], entriesOf(outcomes[at])); });
        }
    }

    void bookAlone(BankLine& line, const std::string& memo) {
        if (line.lead->kind == LeadKind::Run) {
            bookRun(line);
        } else if (line.lead->kind == LeadKind::Settlement) {
            bookSettlement(line, memo);
        } else {
            bookVoucher(line, memo);
        }
    }

    void bookRun(BankLine& line) {
        const PayoutRun run = store::requireRun(deed_.db(), idOfLead<RunId>(*line.lead));
        std::vector<PayoutResult> results;
        std::vector<Seq> ended;
        WideSum sum = 0;
        for (const BankPayout& payout : store::payoutsOfRun(deed_.db(), deed_.group.book(), run.id)) {
            if (payout.state != PayoutState::Requested) {
                ended.push_back(payout.seq);
            } else if (!paid_.contains(payout.seq)) {
                results.push_back({payout.seq, PayoutEnd::Paid, line.date, line.number()});
                sum -= payout.amount.minor();
            }
        }
        std::vector<BankEntry> entries = store::openEntriesReferringTo(deed_.db(), account_.id, ended);
        std::erase_if(entries, [this](const BankEntry& entry) {
            return entry.kind != kinds::payoutPaid ||
                   deed_.group.rows().standing(entry.seq).state == VoucherState::Reversed;
        });
        for (const BankEntry& entry : entries) {
            sum += entry.amount.minor();
        }
        requireAmount(line, sum);
        for (const PayoutResult& result : results) {
            paid_.insert(result.payout);
        }
        for (const posting::Outcome& outcome : bookStatedResults(deed_, account_.key.name, results)) {
            std::ranges::move(entriesOf(outcome), std::back_inserter(entries));
        }
        tie(line, entries);
    }

    void bookSettlement(BankLine& line, const std::string& memo) {
        const ChannelName channel = store::requireChannel(deed_.db(), ChannelName(line.lead->subject)).name;
        requireAmount(line, std::abs(line.amount.minor()));
        json::object members{{"channel", channel.value}, {"amount", line.amount.minor()}};
        if (account_.key.name.value != usualBankAccount) {
            members["account"] = account_.key.name.value;
        }
        if (!memo.empty()) {
            members["memo"] = memo;
        }
        // Under the bank's number it cannot be entered again by hand. But some banks use one number every day.
        const std::string stem = "settlement/" + channel.value + '/';
        VoucherKey key = unreversed(deed_, platform, stem + line.number());
        if (!isName(line.number()) || deed_.group.rows().voucher(key)) {
            key = unreversed(deed_, platform, stem + "line-" + std::to_string(line.id.value));
        }
        post(line, key, kinds::settlement, std::move(members));
    }

    void bookVoucher(BankLine& line, const std::string& memo) {
        const std::string& subject = line.lead->subject;
        const std::size_t slash = subject.find('/');
        const MerchantId owner = slash == std::string::npos
                                     ? platform
                                     : store::requireMerchant(deed_.db(), MerchantCode(subject.substr(0, slash))).id;
        const std::string other = subject.substr(slash + 1);
        if (AccountKey{owner, AccountName(other)} == account_.key) {
            throw Failure(Code::InvalidRequest, Message::of("The other side of the voucher must be another account."));
        }
        const std::int64_t amount = std::abs(line.amount.minor());
        json::object debit{{"account", account_.key.name.value}, {"platform", true}};
        json::object credit{{"account", other}, {"platform", owner == platform}};
        if (line.amount < Money()) {
            std::swap(debit, credit);
        }
        debit["debit"] = amount;
        credit["credit"] = amount;
        const QString told =
            QString::fromStdString(line.counterparty + ' ' + line.memo + ' ' + line.number()).simplified();
        post(line, unreversed(deed_, owner, "bank_line/" + std::to_string(line.id.value)), kinds::manual,
             {{"currency", account_.currency.code()},
              {"lines", json::array{debit, credit}},
              {"memo", memo.empty() ? told.toStdString() : memo},
              {"maker", deed_.actor.name},
              {"approver", deed_.approverName()}});
    }

    void post(BankLine& line, const VoucherKey& key, std::string_view kind, json::object members) {
        posting::Group& group = deed_.group;
        members["date"] = formatDate(std::min(std::max(line.date, group.head().firstOpenDay), group.today()));
        rules::Request request = rules::platformRequest(key, kind, members);
        request.evidence = enteredBy(deed_).english();
        const posting::Outcome outcome = group.post(request, {.label = deed_.actor.name});
        tie(line, entriesOf(outcome));
        if (!outcome.replayed) {
            store::keepEvidenceMessage(deed_.db(), {outcome.voucher->seq}, enteredBy(deed_));
            deed_.log("bank_line_booked", outcome.voucher->number(),
                      {{"bank_line", line.id.value}, {"amount", line.amount.minor()}});
        }
    }

    const Deed& deed_;
    Account account_;
    /// The database does not know of these yet.
    std::unordered_set<Seq> paid_;
    std::vector<MatchedEntry> matched_;
    std::vector<Problem> refusals_;
};

std::int64_t bookStillProven(const LongDeed& longDeed, std::span<const BankLine> proven) {
    store::lockBank(longDeed.db());
    std::vector<BankLineId> ids;
    ids.reserve(proven.size());
    std::ranges::transform(proven, std::back_inserter(ids), &BankLine::id);
    const std::set<BankLineId> untouched = store::untouchedBankLines(longDeed.db(), ids);
    std::vector<BankLine> lines;
    std::ranges::copy_if(proven, std::back_inserter(lines),
                         [&](const BankLine& line) { return untouched.contains(line.id); });
    if (lines.empty()) {
        return 0;
    }
    return longDeed.finish(Permission::Prepare, [&](const Deed& deed) {
        LineBooker booker(deed, lines.front().account);
        booker.book(lines, "");
        return std::ssize(lines) - std::ssize(booker.refusals());
    });
}

} // namespace

void requireOpenLine(const BankLine& line) {
    if (line.match) {
        throw Failure(Code::WrongState, Message::of("Bank line %1 is matched already.", line.id.value));
    }
}

BankLine lockLineToBook(store::Connection& db, BankLineId id, const std::optional<Lead>& named) {
    store::lockBank(db);
    BankLine line = store::requireBankLines(db, {id}).front();
    requireOpenLine(line);
    if (named) {
        line.lead = named;
    }
    if (!line.lead) {
        throw Failure(Code::InvalidRequest,
                      Message::of("Nothing is suggested for bank line %1, so say what it is.", id.value));
    }
    return line;
}

json::object bookLine(const Deed& deed, BankLineId id, const Lead& lead, const std::string& memo) {
    std::vector<BankLine> lines = store::requireBankLines(deed.db(), {id});
    lines.front().lead = lead;
    LineBooker booker(deed, lines.front().account);
    booker.book(lines, memo);
    if (!booker.refusals().empty()) {
        throw Failure(booker.refusals().front());
    }
    return {{"bank_line", id.value}, {"seq", booker.matched().front().seq.value}};
}

std::int64_t bookProvenLines(const LongDeed& longDeed, posting::Book& book, std::vector<BankLine> lines) {
    std::ranges::sort(lines, {}, [](const BankLine& line) { return std::tuple(line.lead->kind, line.date, line.id); });
    std::int64_t booked = 0;
    std::span<const BankLine> left(lines);
    for (; left.size() > linesBookedTogether; left = left.subspan(linesBookedTogether)) {
        booked += book.transactBeside([&](posting::SideTransaction& transaction) {
            return bookStillProven({transaction, longDeed.actor, longDeed.approver}, left.first(linesBookedTogether));
        });
    }
    return booked + bookStillProven(longDeed, left);
}

std::vector<BankLine> provenLinesOf(store::Connection& db, StatementId statement) {
    std::vector<BankLine> lines = store::openLinesOf(db, statement);
    std::erase_if(lines, [](const BankLine& line) { return line.state != BankLineState::Proven; });
    return lines;
}

} // namespace counterfoil::office
