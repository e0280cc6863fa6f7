#include "core/office/bank/matches.h"

#include "core/office/bank/booking.h"
#include "core/reports/ledger_month.h"
#include "core/store/bank/lines.h"
#include "core/store/bank/matches.h"
#include "core/store/bank/statements.h"
#include "core/store/ledger/vouchers.h"
#include "core/values/mention.h"

#include <algorithm>

namespace counterfoil::office {
namespace {

std::vector<BankEntry> entriesNamed(store::Connection& db, const Account& account,
                                    const std::vector<std::string>& vouchers) {
    std::vector<BankEntry> entries;
    std::set<Seq> seen;
    for (const std::string& number : vouchers) {
        const auto typed = parseInteger(number);
        const auto seq = typed ? std::optional(Seq(*typed)) : seqOfNumber(number);
        const auto voucher = seq ? store::findVoucher(db, *seq) : std::nullopt;
        if (!voucher || (!typed && voucher->number() != number)) {
            throw Failure(Code::NotFound, Message::of("There is no voucher %1.", quote(number)));
        }
        std::vector<BankEntry> open = store::openEntriesOf(db, account.id, {voucher->seq});
        if (open.empty()) {
            throw Failure(Code::WrongState, Message::of("Voucher %1 is matched already, or is not on the account %2.",
                                                        voucher->number(), quotedAccount({}, account.key.name)));
        }
        if (seen.insert(voucher->seq).second) {
            std::ranges::move(open, std::back_inserter(entries));
        }
    }
    return entries;
}

} // namespace

json::object matchByHand(const LongDeed& longDeed, const std::vector<BankLineId>& ids,
                         const std::vector<std::string>& vouchers) {
    longDeed.actor.require(Permission::Prepare);
    if (ids.empty() || ids.size() + vouchers.size() > maxMatchedByHand) {
        throw Failure(
            Code::InvalidRequest,
            Message::of("A match needs a line, and may have %1 lines and vouchers together.", maxMatchedByHand));
    }
    store::Connection& db = longDeed.db();
    store::lockBank(db);
    std::vector<BankLine> lines = store::requireBankLines(db, ids);
    const Account account = reports::platformAccounts(db).at(lines.front().account);
    std::vector<BankLine*> members;
    members.reserve(lines.size());
    WideSum stated = 0;
    for (BankLine& line : lines) {
        requireOpenLine(line);
        if (line.account != account.id) {
            throw Failure(Code::InvalidRequest, Message::of("The lines of a match must be of one account."));
        }
        line.lead.reset();
        members.push_back(&line);
        stated += line.amount.minor();
    }
    std::vector<BankEntry> entries = entriesNamed(db, account, vouchers);
    // One voucher may hold several of the bank's movements, such as a payment and its charge.
    const auto own =
        std::ranges::find(entries, stated, [](const BankEntry& entry) { return WideSum{entry.amount.minor()}; });
    if (vouchers.size() == 1 && own != entries.end()) {
        entries = {BankEntry(*own)};
    }
    std::vector<const BankEntry*> places;
    places.reserve(entries.size());
    WideSum booked = 0;
    for (const BankEntry& entry : entries) {
        places.push_back(&entry);
        booked += entry.amount.minor();
    }
    if (stated != booked) {
        throw Failure(Code::Unbalanced,
                      Message::of("The lines come to %1, and the vouchers to %2.", Amount(stated, account.currency),
                                  Amount(booked, account.currency)));
    }
    std::vector<MatchedEntry> matched;
    matchTogether(members, places, longDeed.actor.name, matched);
    store::updateBankLines(db, {members.begin(), members.end()});
    store::insertMatches(db, matched);
    return longDeed.finish(Permission::Prepare, [&](const Deed& deed) {
        json::object done{{"lines", lines.size()}, {"entries", entries.size()}};
        deed.log("bank_line_matched", std::to_string(lines.front().id.value), done);
        return done;
    });
}

json::object undoMatch(const LongDeed& longDeed, BankLineId id) {
    longDeed.actor.require(Permission::Prepare);
    store::lockBank(longDeed.db());
    const std::vector<BankLine> lines = store::requireBankLines(longDeed.db(), {id});
    if (!lines.front().match) {
        throw Failure(Code::WrongState, Message::of("Bank line %1 is not matched.", id.value));
    }
    const store::Unmatched undone = store::deleteMatches(longDeed.db(), lines, true);
    return longDeed.finish(Permission::Prepare, [&](const Deed& deed) {
        json::object done{{"lines", undone.lines}, {"entries", undone.entries}};
        deed.log("bank_match_undone", std::to_string(id.value), done);
        return done;
    });
}

} // namespace counterfoil::office
