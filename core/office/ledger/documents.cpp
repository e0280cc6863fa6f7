#include "core/office/ledger/documents.h"

#include "core/model/wire.h"
#include "core/values/filter.h"
#include "core/values/message.h"

namespace counterfoil::office {

audit::PackFacts makePack(posting::Book& book, const Actor& actor, const audit::PackDates& dates,
                          std::string_view signingSeed, const std::filesystem::path& file,
                          const audit::Progress& progress) {
    actor.require(Permission::Audit);
    if (dates.from && dates.to && *dates.from > *dates.to) {
        throw Failure(Code::InvalidRequest, Message::of("The pack's first day is after its last."));
    }
    return book.read(
        [&](store::Snapshot& snapshot) { return audit::writePack(snapshot, dates, signingSeed, file, progress); });
}

json::object toJson(const audit::PackFacts& facts) {
    json::object shown{{"vouchers", facts.vouchers()},          {"start_seq", facts.start.seq.value},
                       {"start_hash", toHex(facts.start.hash)}, {"seq", facts.end.seq.value},
                       {"hash", toHex(facts.end.hash)},         {"opening_proven", !facts.partial()},
                       {"fingerprint", facts.fingerprint}};
    for (const auto& [name, date] : toParameters({.from = facts.dates.from, .to = facts.dates.to})) {
        shown[name] = date;
    }
    return shown;
}

json::object toJson(const audit::Fault& fault) {
    return {{"ok", false}, {"seq", fault.seq().value}, {"detail", fault.what()}};
}

json::object toStaffJson(const audit::Fault& fault) {
    json::object shown = toJson(fault);
    putMessage(shown, "detail", fault.message());
    return shown;
}

} // namespace counterfoil::office
