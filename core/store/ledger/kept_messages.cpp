#include "core/store/ledger/kept_messages.h"

#include "core/store/engine/page.h"

namespace counterfoil::store {
namespace {

constexpr std::string_view memoPart = "memo";
constexpr std::string_view exceptionPart = "exception";
constexpr std::string_view reasonPart = "reason";
constexpr std::string_view evidencePart = "evidence";
constexpr SqlText intoMessages = "INSERT INTO voucher_messages (seq, part, message) VALUES ";
constexpr SqlText orReplaceMessage = " ON DUPLICATE KEY UPDATE message = VALUES(message)";

} // namespace

void keepMessages(Script& script, const std::vector<Posted>& vouchers) {
    std::optional<Insert> insert;
    // A standing that was read has its sentences verbatim, and must not displace what was kept of them.
    const auto keep = [&](Seq voucher, std::string_view part, const Message& message) {
        if (message.empty() || message.isVerbatim()) {
            return;
        }
        if (!insert) {
            insert.emplace(script, Sql(intoMessages), orReplaceMessage);
        }
        insert->row(voucher, part, message.stored());
    };
    for (const Posted& posted : vouchers) {
        keep(posted.voucher->seq, memoPart, posted.wordedMemo);
        for (const Standing& standing : posted.posting.standings) {
            keep(standing.voucher, reasonPart, standing.reason);
            if (standing.exception) {
                keep(standing.voucher, exceptionPart, standing.exception->detail);
            }
        }
    }
    if (insert) {
        insert->finish();
    }
}

void keepEvidenceMessage(Connection& db, const std::vector<Seq>& vouchers, const Message& message) {
    Script script(db);
    Insert insert(script, Sql(intoMessages), orReplaceMessage);
    const std::string stored = message.stored();
    for (const Seq voucher : vouchers) {
        insert.row(voucher, evidencePart, stored);
    }
    insert.finish();
    script.run();
}

KeptMessages::KeptMessages(Connection& db, const std::vector<Seq>& vouchers) {
    forEachMatch(db, Sql("SELECT seq, part, message FROM voucher_messages WHERE seq IN "), vouchers, [&](Result& row) {
        std::pair<Seq, std::string> key;
        row.read(key.first, key.second);
        stored_[key] = row.take<std::string>();
    });
}

Message KeptMessages::memo(Seq voucher, const std::string& hashed) const {
    return find(voucher, memoPart, hashed);
}

Message KeptMessages::evidence(Seq voucher, const std::string& hashed) const {
    return find(voucher, evidencePart, hashed);
}

void KeptMessages::restore(Standing& standing) const {
    standing.reason = find(standing.voucher, reasonPart, standing.reason.english());
    if (standing.exception) {
        standing.exception->detail = find(standing.voucher, exceptionPart, standing.exception->detail.english());
    }
}

Message KeptMessages::find(Seq voucher, std::string_view part, const std::string& hashed) const {
    const auto found = stored_.find({voucher, std::string(part)});
    return found != stored_.end() ? Message::beside(hashed, found->second) : Message::verbatim(hashed);
}

} // namespace counterfoil::store
