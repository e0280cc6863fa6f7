#include "core/store/payments/tries.h"

#include "core/model/kinds.h"
#include "core/model/try_number.h"
#include "core/store/ledger/vouchers.h"
#include "core/store/payments/channels.h"
#include "core/store/payments/outbox.h"

#include <algorithm>

namespace counterfoil::store {
namespace {

constexpr SqlText tryColumns = "ordinal, channel, tag, method, payer, client_ip, app_id, description, "
                               "trade_expires_at, opened_at, good_until, asked_at, calls, ended";

Sql changeOfTry(Seq order, const PayTry& which, const Sql& change) {
    return Sql("UPDATE pay_tries SET ? WHERE seq = ? AND ordinal = ?", change, order, which.ordinal);
}

/// One round trip and one flush. Returns whether the write changed a row; if not, there is no question either.
bool writeWithQuestion(Connection& db, const Tracked& order, const ChannelName& channel, const Sql& write) {
    const Lane lane{std::string(topics::trade), channel.value};
    const Seq seq = order.voucher.seq;
    // The lock waits for a group that is ending the order just now, and that has looked for its questions too early.
    // A write that changed nothing has no need to wait, and finds no row.
    const Sql all("START TRANSACTION; ?; SET @written = ROW_COUNT(); ?; COMMIT; "
                  "SELECT state IN (?, ?) FROM standings WHERE seq = IF(@written, ?, 0) LOCK IN SHARE MODE",
                  write, enqueuing(lane, seq, order.standing.expiresAt.value(), Sql("@written")),
                  wordOf(OrderState::Created), wordOf(OrderState::Failed), seq);
    const std::optional<bool> open = db.value<bool>(all);
    // If the order has ended since it was read, its tries were closed without this one.
    if (open && (!*open || order.standing.expiresAt <= now())) {
        enqueue(db, lane, seq, now());
    }
    return open.has_value();
}

} // namespace

std::vector<PayTry> findTries(Connection& db, const Tracked& order) {
    const Sql select("SELECT ? FROM pay_tries WHERE seq = ? ORDER BY ordinal", Sql(tryColumns), order.voucher.seq);
    return db.all(select, [&](Result& row) {
        PayTry one;
        row.read(one.ordinal, one.channel, one.tag);
        one.number = tryNumberOf(order.posting.details.outTradeNo, one.tag);
        one.way.method = storedAs<PayMethod>(row.take<std::string>());
        row.read(one.way.payer, one.way.clientIp, one.way.appId, one.description, one.tradeExpiresAt, one.openedAt,
                 one.goodUntil, one.askedAt, one.calls, one.ended);
        return one;
    });
}

std::vector<PayTry> findTriesWithPayments(Connection& db, const Tracked& order) {
    std::vector<PayTry> tries = findTries(db, order);
    const Sql payments("SELECT v.seq FROM voucher_refs r STRAIGHT_JOIN vouchers v ON v.seq = r.seq "
                       "WHERE r.ref_seq = ? AND v.kind = ? LIMIT ?",
                       order.voucher.seq, kinds::payment, maxPageRows);
    for (const Voucher& payment :
         findVouchers(db, db.all(payments, [](Result& row) { return row.take<Seq>(); }), Raw::Without)) {
        const Details details = decodePosting(payment.posting).details;
        // The order's own number can be at several providers, and channels that share an account hear of each other's
        // trades.
        const std::set<ChannelName> alike = channelsAlike(db, tries, details.channel);
        PayTry* paid = nullptr;
        for (PayTry& one : tries) {
            if (one.number == details.outTradeNo && one.calls > 0 && alike.contains(one.channel) &&
                (paid == nullptr || one.channel == details.channel)) {
                paid = &one;
            }
        }
        if (paid != nullptr) {
            paid->tradeNo = details.tradeNo;
        }
    }
    return tries;
}

std::set<ChannelName> channelsAlike(Connection& db, const std::vector<PayTry>& tries, const ChannelName& channel) {
    std::set<ChannelName> alike;
    std::ranges::transform(tries, std::inserter(alike, alike.end()), &PayTry::channel);
    const auto typeOf = [&](const ChannelName& name) { return requireChannel(db, name).settings.type; };
    std::erase_if(alike,
                  [&](const ChannelName& other) { return other != channel && typeOf(other) != typeOf(channel); });
    return alike;
}

bool addTry(Connection& db, const Tracked& order, const PayTry& made) {
    const std::string_view method = wordOf(made.way.method);
    const Sql insert("INSERT IGNORE INTO pay_tries (seq, ?) VALUES ?", Sql(tryColumns),
                     std::tie(order.voucher.seq, made.ordinal, made.channel, made.tag, method, made.way.payer,
                              made.way.clientIp, made.way.appId, made.description, made.tradeExpiresAt, made.openedAt,
                              made.goodUntil, made.askedAt, made.calls, made.ended));
    return writeWithQuestion(db, order, made.channel, insert);
}

void countCall(Connection& db, const Tracked& order, const PayTry& repeated) {
    writeWithQuestion(db, order, repeated.channel,
                      changeOfTry(order.voucher.seq, repeated, Sql("calls = calls + 1, asked_at = ?", now())));
}

void uncountCall(Connection& db, Seq order, const PayTry& refused) {
    db.execute(changeOfTry(order, refused, Sql("calls = calls - 1")));
}

void expireTry(Connection& db, Seq order, const PayTry& spent) {
    db.execute(changeOfTry(order, spent, Sql("good_until = opened_at")));
}

void endTry(Connection& db, Seq order, const PayTry& ended) {
    db.execute(changeOfTry(order, ended, Sql("ended = TRUE")));
}

} // namespace counterfoil::store
