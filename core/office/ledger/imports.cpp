#include "core/office/ledger/imports.h"

#include "core/imports/check.h"
#include "core/imports/intake.h"
#include "core/office/proposals/overtaking.h"
#include "core/office/proposals/proposing.h"
#include "core/store/ledger/merchants.h"
#include "core/store/staff/imports.h"
#include "core/store/staff/jobs.h"
#include "core/store/staff/staff_log.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

void requireStillAllowed(store::Connection& db, const std::string& name, Permission permission) {
    if (name != operatorActor().name && !actorNow(db, {name}).may(permission)) {
        throw Failure(Code::Forbidden, Message::of("The role of the user %1 no longer allows this.", quote(name)));
    }
}

} // namespace

Import startImport(posting::Book& book, const Actor& actor, ImportOrder order, std::string_view file) {
    actor.require(Permission::Prepare);
    order.owner = platform;
    order.startedBy = actor.name;
    const bool held = actor.role != Role::Operator && !order.dryRun &&
                      (order.type == ImportType::Vouchers || order.type == ImportType::OpeningBalances);
    // Storing a large file takes a while, so this is done outside the writer's transaction.
    const auto alsoWrite = [&](store::Connection& db, JobId id) {
        store::appendStaffLog(
            db, {.at = now(),
                 .actor = actor.name,
                 .action = "import_started",
                 .subject = Message::verbatim(std::to_string(id.value)),
                 .details = json::serialize(json::object{{"type", wordOf(order.type)}, {"name", order.fileName}})});
        if (store::findJob(db, id).value().state == JobState::Held) {
            proposeWithFile(db, book.info(), actor, importProposal, {{"id", id.value}});
        }
    };
    return imports::acceptImport(book, order, file, held ? imports::Start::OnApproval : imports::Start::AtOnce,
                                 alsoWrite);
}

DryRun dryRunImport(posting::Book& book, const Actor& actor, ImportOrder order, std::string_view file,
                    const std::function<void()>& heartbeat) {
    actor.require(Permission::Prepare);
    order.startedBy = actor.name;
    order.dryRun = true;
    Import import{.order = order, .ignoredColumns = imports::checkHeader(order, file)};
    if (order.merchant) {
        book.withConnection([&](store::Connection& db) { store::requireMerchant(db, *order.merchant); });
    }
    FileCheck check = imports::checkFile(book, file, std::move(order), heartbeat);
    import.job = {.state = check.error ? JobState::Failed : JobState::Done,
                  .progress = {check.unreadable, check.rows},
                  .error = std::move(check.error),
                  .createdAt = now()};
    import.counts.refused = check.unreadable;
    import.forecast = std::move(check.forecast);
    return {std::move(import), std::move(check.badRows)};
}

void requireImportsStaff(store::Connection& db, const Import& import) {
    if (import.order.owner == platform) {
        requireStillAllowed(db, import.order.startedBy, Permission::Prepare);
    }
    if (import.approvedBy) {
        requireStillAllowed(db, *import.approvedBy, Permission::Approve);
    }
}

Import requireApprovable(store::Connection& db, JobId id) {
    Import import = store::requireImport(db, std::nullopt, id);
    if (import.job.state == JobState::Cancelled) {
        throw Failure(Code::WrongState, Message::of("This import was cancelled."));
    }
    if (import.job.state == JobState::Failed) {
        throw Failure(Code::WrongState, import.job.error.value_or(Message()));
    }
    return import;
}

Import approveImport(const Deed& deed, JobId id) {
    deed.requireApproved(Permission::Prepare);
    const Import import = requireApprovable(deed.db(), id);
    overtakeProposal(deed, subjectOf(proposed::import, id));
    if (store::releaseJob(deed.db(), id)) {
        requireImportsStaff(deed.db(), import);
        store::noteApprover(deed.db(), id, deed.approverName());
        // The rows that its check expected to be refused make way for those that are.
        store::deleteBadRows(deed.db(), id);
        const json::object by{{"prepared_by", import.order.startedBy}, {"name", import.order.fileName}};
        deed.recordSetting(Setting::Approval, Message::of("import %1", id.value), by);
        deed.log("import_approved", std::to_string(id.value));
    }
    return store::requireImport(deed.db(), std::nullopt, id);
}

Import cancelImport(const Deed& deed, JobId id) {
    deed.actor.require(Permission::Prepare);
    if (!store::requireImport(deed.db(), std::nullopt, id).job.endedAt) {
        deed.log("import_cancelled", std::to_string(id.value));
    }
    store::lapseProposalOn(deed.db(), subjectOf(proposed::import, id), deed.actor.name,
                           Message::of("This import was cancelled."));
    return imports::cancelImport(deed.db(), std::nullopt, id);
}

Import readImport(posting::Book& book, const Actor& actor, JobId id) {
    actor.require(Permission::Read);
    return book.read([&](store::Snapshot& snapshot) { return store::requireImport(snapshot.db, std::nullopt, id); });
}

std::string readImportFile(posting::Book& book, const Actor& actor, JobId id) {
    actor.require(Permission::Read);
    return book.read([&](store::Snapshot& snapshot) {
        if (store::requireImport(snapshot.db, std::nullopt, id).job.endedAt) {
            throw Failure(Code::WrongState, Message::of("This import has ended, and its file is not kept."));
        }
        return store::readImportFile(snapshot.db, id);
    });
}

} // namespace counterfoil::office
