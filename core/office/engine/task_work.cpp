#include "core/office/engine/task_work.h"

#include "core/input/members.h"
#include "core/office/bank/statements.h"
#include "core/office/ledger/documents.h"
#include "core/office/ledger/printing.h"
#include "core/office/ledger/reading.h"
#include "core/office/payments/reconciliation.h"
#include "core/reports/papers/voucher_slips.h"
#include "core/tables/csv_reader.h"

namespace counterfoil::office {
namespace {

constexpr std::size_t longestTaskOption = 1024;

std::optional<std::string> optionalText(input::Members& options, std::string_view name) {
    const auto field = options.optional(name);
    return field ? std::optional(field->text(longestTaskOption)) : std::nullopt;
}

std::optional<Date> optionalDate(input::Members& options, std::string_view name) {
    const auto field = options.optional(name);
    return field ? std::optional(field->date()) : std::nullopt;
}

/// An object whose members are all text.
Parameters optionalTexts(input::Members& options, std::string_view name) {
    Parameters texts;
    if (const auto field = options.optional(name)) {
        input::Members members = field->object();
        for (const auto& member : field->value().as_object()) {
            texts[member.key()] = members.required(member.key()).text(longestTaskOption);
        }
    }
    return texts;
}

Language languageIn(input::Members& options) {
    const auto field = options.optional("language");
    if (!field) {
        return Language::English;
    }
    const auto language = parseLanguage(field->text(longestTaskOption));
    if (!language) {
        input::reject("/language", Message::of("must be en or zh_CN"));
    }
    return *language;
}

TaskWork planExport(const Actor& actor, input::Members& options) {
    ExportOrder order{.report = options.required("report").text(longestTaskOption),
                      .filter = filterFromParameters(optionalTexts(options, "filter")),
                      .format = tables::parseFormat(options.required("format").text(longestTaskOption)),
                      .title = optionalText(options, "title"),
                      .labels = optionalTexts(options, "labels"),
                      .language = options.optional("language") ? std::optional(languageIn(options)) : std::nullopt};
    requireReport(actor, order.report);
    return [actor, order](const TaskBench& bench) {
        json::object result = toJson(exportReport(bench.book, actor, order, bench.output, bench.progress));
        result["file_name"] = order.report + '.' + std::string(tables::extensionOf(order.format));
        return result;
    };
}

TaskWork planPrint(const Actor& actor, input::Members& options) {
    PrintOrder order{.paper = options.required("paper").text(longestTaskOption),
                     .filter = filterFromParameters(optionalTexts(options, "filter")),
                     .language = options.optional("language") ? languageIn(options) : Language::Chinese,
                     .format = tables::parsePaperFormat(optionalText(options, "format").value_or("pdf"))};
    if (const auto listed = options.optional("vouchers")) {
        for (const input::Field& number : listed->array(1, papers::mostSlips)) {
            order.vouchers.push_back(number.text(longestTaskOption));
        }
    }
    const auto month = optionalText(options, "month");
    order.month = parseMonth(month.value_or(""));
    if (month && !order.month) {
        input::reject("/month", Message::of("must be a month such as 2027-01"));
    }
    const auto items = options.optional("items");
    order.items = items && items->boolean();
    requirePrintable(actor, order);
    return [actor, order](const TaskBench& bench) {
        return json::object{{"count", printPapers(bench.book, actor, order, bench.output, bench.progress)},
                            {"file_name", order.paper + '.' + std::string(tables::extensionOf(order.format))}};
    };
}

TaskWork planPack(const Actor& actor, input::Members& options) {
    actor.require(Permission::Audit);
    const audit::PackDates dates{optionalDate(options, "from"), optionalDate(options, "to")};
    return [actor, dates](const TaskBench& bench) {
        json::object result =
            toJson(makePack(bench.book, actor, dates, bench.signingSeed, bench.output, bench.progress));
        result["file_name"] = "audit-pack.zip";
        return result;
    };
}

TaskWork planVerify(const Actor& actor, input::Members& options) {
    actor.require(Permission::Audit);
    std::vector<audit::Checkpoint> checkpoints;
    if (const auto listed = options.optional("checkpoints")) {
        for (const input::Field& checkpoint : listed->array(0, maxPageRows)) {
            checkpoints.push_back(audit::Checkpoint::parse(checkpoint.text(longestTaskOption)));
        }
    }
    const auto pack = options.optional("pack");
    const bool ofPack = pack && pack->boolean();
    const auto key = ofPack ? optionalText(options, "key") : std::nullopt;
    return [actor, checkpoints, ofPack, key](const TaskBench& bench) {
        try {
            json::object result = ofPack ? toJson(audit::verifyPack(bench.input, key, checkpoints, bench.progress))
                                         : toJson(verifyBook(bench.book, actor, checkpoints, bench.progress));
            result["ok"] = true;
            return result;
        } catch (const audit::Fault& fault) {
            return toStaffJson(fault);
        }
    };
}

TaskWork planReconcile(const Actor& actor, input::Members& options) {
    actor.require(Permission::Prepare);
    const BillFile file{.channel = options.required("channel").name<ChannelName>(),
                        .name = optionalText(options, "file_name").value_or(""),
                        .encoding = optionalText(options, "encoding"),
                        .from = optionalDate(options, "from"),
                        .to = optionalDate(options, "to"),
                        .ignoredColumns =
                            tables::splitColumnNames(optionalText(options, "ignore_columns").value_or(""))};
    return [actor, file](const TaskBench& bench) {
        BillFile sent = file;
        sent.path = bench.input;
        return toJson(reconcileBill(bench.book, actor, sent, bench.progress));
    };
}

TaskWork planBankImport(const Actor& actor, input::Members& options) {
    actor.require(Permission::Prepare);
    const auto account = options.optional("account");
    const StatementOrder order{.account = account ? std::optional(account->name<AccountName>()) : std::nullopt,
                               .name = optionalText(options, "file_name").value_or(""),
                               .encoding = optionalText(options, "encoding"),
                               .ignoredColumns =
                                   tables::splitColumnNames(optionalText(options, "ignore_columns").value_or(""))};
    return [actor, order](const TaskBench& bench) {
        StatementOrder sent = order;
        sent.path = bench.input;
        return toJson(importStatement(bench.book, actor, sent, bench.progress));
    };
}

TaskWork planBankRematch(const Actor& actor, input::Members& options) {
    actor.require(Permission::Prepare);
    const StatementId id(options.required("statement").integer(0, maxExact));
    return [actor, id](const TaskBench& bench) { return toJson(matchStatement(bench.book, actor, id)); };
}

} // namespace

TaskWork planTask(const Actor& actor, const std::string& kind, const json::object& options) {
    static const std::map<std::string, TaskWork (*)(const Actor&, input::Members&)> plans{
        {"export", planExport},           {"print", planPrint},         {"pack", planPack},
        {"verify", planVerify},           {"reconcile", planReconcile}, {"bank_import", planBankImport},
        {"bank_rematch", planBankRematch}};
    const json::value document = options;
    input::Members members(document);
    const auto plan = plans.find(kind);
    if (plan == plans.end()) {
        throw Failure(Code::WrongState, Message::of("This kind of task is no longer run."));
    }
    TaskWork work = plan->second(actor, members);
    members.finish();
    return work;
}

TaskWork planTask(store::Connection& db, const Job& task) {
    const json::value payload = json::parse(task.payload);
    return planTask(actorNow(db, {stringOf(payload.at("by"))}), stringOf(payload.at("kind")),
                    payload.at("options").as_object());
}

void requireStillAllowed(store::Connection& db, const Job& task) {
    planTask(db, task);
}

std::string taskPayload(const Actor& actor, const std::string& kind, const json::object& options) {
    return json::serialize(json::object{{"by", actor.name}, {"kind", kind}, {"options", options}});
}

} // namespace counterfoil::office
