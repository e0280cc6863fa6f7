#include "server/api/staff_api.h"

#include "core/model/wire.h"
#include "core/office/proposals/proposing.h"
#include "core/values/message.h"
#include "server/api/answer_names.h"
#include "server/api/answers.h"

namespace counterfoil::api {
namespace {

constexpr int staffThreads = 12;
constexpr int staffDoorkeepers = 2;

std::optional<http::Response> replayOf(const office::Form& form, store::Connection& db) {
    auto answer = form.earlierAnswer(db, now());
    if (!answer) {
        return std::nullopt;
    }
    return http::Response{.body = std::move(*answer), .headers = {{"Idempotent-Replayed", "true"}}};
}

/// A refusal is put off until the token has been looked at again: a twin that got there first may be its cause.
StaffApi::Act prepared(const std::function<StaffApi::Act(const FormCall&)>& prepare, const FormCall& call) {
    try {
        return prepare(call);
    } catch (const Failure&) {
        return [refusal = std::current_exception()](const office::Deed&) -> http::Response {
            std::rethrow_exception(refusal);
        };
    }
}

std::optional<http::Response> replayOf(const FormCall& call) {
    return call.book.read([&](store::Snapshot& snapshot) { return replayOf(call.form, snapshot.db); });
}

http::Response actOnce(posting::Group& group, const FormCall& call, const Hash& sessionDigest, Effect effect,
                       const StaffApi::Act& act) {
    if (auto replay = replayOf(call.form, group.db())) {
        return std::move(*replay);
    }
    // Under the head lock, so that nothing is done by a user after they were disabled or given another role.
    if (office::requireSession(group.db(), sessionDigest).user.role != call.session.user.role) {
        throw Failure(Code::Forbidden, Message::of("Your role has just been changed."));
    }
    http::Response response = act({group, call.actor});
    const auto movesMoney = [](const Posted& one) { return !one.posting.lines.empty() || !one.posting.holds.empty(); };
    if (effect != Effect::Approves && std::ranges::any_of(group.posted(), movesMoney)) {
        throw std::logic_error("A form that approves nothing has moved money.");
    }
    if (response.status == http::Response().status) {
        call.form.spend(group.db(), now(), response.body);
    }
    return response;
}

json::object termsIn(const FormCall& call, const std::string& pattern) {
    json::value body = input::parseStrict(call.request.body.empty() ? std::string_view("{}") : call.request.body);
    if (!body.is_object()) {
        input::reject("", Message::of("must be an object"));
    }
    auto argument = call.arguments.begin();
    for (const QString& segment : QString::fromStdString(pattern).split('/')) {
        if (segment.startsWith('{')) {
            const std::string name = segment.mid(1).chopped(1).toStdString();
            if (!body.as_object().emplace(name, QString::fromStdString(*argument++).toStdString()).second) {
                input::reject('/' + name, Message::of("is in the path already"));
            }
        }
    }
    return std::move(body.as_object());
}

} // namespace

std::int64_t StaffCall::number(std::size_t argument) const {
    const auto parsed = parseInteger(arguments.at(argument));
    if (!parsed) {
        throw Failure(Code::NotFound,
                      Message::of("The path has %1 where a number belongs.", quote(arguments.at(argument))));
    }
    return *parsed;
}

StaffApi::StaffApi(Router& router, posting::Book& book, office::SealingKey key)
    : router_(router), book_(book), key_(std::move(key)), workers_(staffThreads), passwordWorker_(1),
      doorkeepers_(staffDoorkeepers) {}

void StaffApi::read(const std::string& pattern, Permission permission,
                    std::function<http::Response(const StaffCall&)> answer) {
    add("GET", pattern, permission, usualBodyLimit,
        [answer = std::move(answer)](const StaffCall& call, const Hash&) { return answer(call); });
}

void StaffApi::view(const std::string& pattern, Permission permission,
                    std::function<json::object(const StaffCall&, store::Snapshot&)> show) {
    read(pattern, permission, [show = std::move(show)](const StaffCall& call) {
        allowParameters(call.request, {});
        return jsonResponse(call.book.read([&](store::Snapshot& snapshot) {
            json::object shown = show(call, snapshot);
            if (call.request.header("With-Names") == "true") {
                addNames(snapshot.db, call.actor, shown);
            }
            return shown;
        }));
    });
}

void StaffApi::form(const std::string& pattern, Permission permission, Effect effect,
                    std::function<json::object(const FormCall&, const office::Deed&, input::Members&)> act) {
    preparedForm(pattern, permission, effect, [act = std::move(act)](const FormCall& call) -> Act {
        allowParameters(call.request, {});
        return [&](const office::Deed& deed) {
            return jsonResponse(readBody(call.request, [&](input::Members& body) { return act(call, deed, body); }));
        };
    });
}

void StaffApi::preparedForm(const std::string& pattern, Permission permission, Effect effect,
                            std::function<Act(const FormCall&)> prepare, std::size_t bodyLimit) {
    addForm(pattern, permission, effect, bodyLimit,
            [effect, prepare = std::move(prepare)](const FormCall& call, const Hash& sessionDigest) {
                const Act act = prepared(prepare, call);
                return call.book.transact(
                    [&](posting::Group& group) { return actOnce(group, call, sessionDigest, effect, act); });
            });
}

void StaffApi::longForm(const std::string& pattern, Permission permission, Effect effect,
                        std::function<LongAct(const FormCall&, input::Members&)> read) {
    addForm(pattern, permission, effect, usualBodyLimit,
            [effect, read = std::move(read)](const FormCall& call, const Hash& sessionDigest) {
                allowParameters(call.request, {});
                const LongAct act = readBody(call.request, [&](input::Members& body) { return read(call, body); });
                try {
                    return call.book.transactBeside([&](posting::SideTransaction& transaction) {
                        const json::object done = act({transaction, call.actor});
                        return actOnce(transaction.lockHead(), call, sessionDigest, effect,
                                       [&](const office::Deed&) { return jsonResponse(done); });
                    });
                } catch (const Failure&) {
                    // A twin that got there first may be the cause.
                    if (auto replay = replayOf(call)) {
                        return std::move(*replay);
                    }
                    throw;
                }
            });
}

void StaffApi::proposal(const std::string& pattern, const office::ProposalType& type) {
    if (type.planned == office::ProposalType::Planned::UnderHeadLock) {
        preparedForm(pattern, type.maker, Effect::Proposes, [this, pattern, &type](const FormCall& call) -> Act {
            allowParameters(call.request, {});
            return [this, &type, terms = termsIn(call, pattern)](const office::Deed& deed) {
                return jsonResponse(office::submit(deed, type, terms, key_));
            };
        });
        return;
    }
    longForm(pattern, type.maker, Effect::Proposes,
             [this, pattern, &type](const FormCall& call, input::Members& body) -> LongAct {
                 json::object terms = termsIn(call, pattern);
                 // The plan is what refuses a member that it does not know.
                 for (const auto& term : terms) {
                     body.optional(term.key());
                 }
                 return [this, &type, terms = std::move(terms)](const office::LongDeed& deed) {
                     return office::submit(deed, type, terms, key_);
                 };
             });
}

void StaffApi::addForm(const std::string& pattern, Permission permission, Effect effect, std::size_t bodyLimit,
                       FormAnswer answer) {
    effects_[pattern] = effect;
    add("POST", pattern, permission, bodyLimit,
        [answer = std::move(answer)](StaffCall given, const Hash& sessionDigest) {
            office::Form form(std::string(given.request.header("Idempotency-Key")), given.session.user.id,
                              given.request.target, given.request.body);
            const FormCall call{std::move(given), std::move(form)};
            auto replay = replayOf(call);
            return replay ? std::move(*replay) : answer(call, sessionDigest);
        });
}

void StaffApi::withoutSession(const std::string& pattern, std::function<void(Call)> handle) {
    constexpr std::size_t signInBodyLimit = 8 * 1024;
    router_.add({"POST", std::string(staffPrefix) + pattern, std::move(handle), {signInBodyLimit}});
}

void StaffApi::add(std::string method, const std::string& pattern, Permission permission, std::size_t bodyLimit,
                   Answer answer) {
    // The session is read again here, since it may have ended while the call waited for its turn.
    auto serve = [this, permission, answer = std::move(answer)](Call call) {
        const Hash digest = office::digestOfSessionToken(bearerToken(call.request));
        Session session = book_.withConnection([&](store::Connection& db) {
            Session live = office::requireSession(db, digest);
            if (call.request.header("Background") != "true") {
                office::noteUse(db, live);
            }
            return live;
        });
        office::Actor actor = office::actorOf(session.user);
        actor.require(permission);
        return answer({std::move(call), book_, std::move(session), std::move(actor)}, digest);
    };
    auto handle = [this, permission, serve = std::move(serve)](Call given) {
        const auto call = std::make_shared<Call>(std::move(given));
        identify(call->request, call->reply, permission, [this, &serve, call](const http::Party& user) {
            const http::Reply reply = call->reply;
            workers_.answer(user, reply, [&serve, call] { return serve(std::move(*call)); });
        });
    };
    auto gate = [this, permission](const http::Request& request, const http::Reply& reply) {
        identify(request, reply, permission, [reply](const http::Party& user) { reply(http::admission(user)); });
    };
    router_.add(
        {std::move(method), std::string(staffPrefix) + pattern, std::move(handle), {bodyLimit}, std::move(gate)});
}

void StaffApi::identify(const http::Request& request, const http::Reply& reply, Permission permission,
                        std::function<void(const http::Party&)> next) {
    const Hash digest = office::digestOfSessionToken(bearerToken(request));
    doorkeepers_.run(strangerAt(request.peer), reply, [this, permission, digest, next = std::move(next)] {
        const User user =
            book_.withConnection([&](store::Connection& db) { return office::requireSession(db, digest).user; });
        office::actorOf(user).require(permission);
        next(http::Party("user " + user.name.value));
    });
}

std::optional<MerchantCode> merchantIn(input::Members& body) {
    const auto merchant = body.optional("merchant");
    return merchant && merchant->value() != "" ? std::optional(merchant->name<MerchantCode>()) : std::nullopt;
}

std::string textIn(input::Members& body, std::string_view name, std::size_t mostBytes) {
    const auto text = body.optional(name);
    return text ? text->text(mostBytes) : "";
}

void addDetailMessage(const http::Exchange& exchange, http::Response& problem) {
    const std::string_view line = exchange.line;
    if (!line.substr(line.find(' ') + 1).starts_with(staffPrefix)) {
        return;
    }
    // What a provider or the database said need not be UTF-8, and a throw here would leave the request unanswered.
    json::error_code unreadable;
    json::value body = json::parse(problem.body, unreadable);
    if (!unreadable) {
        putMessage(body.as_object(), "detail", problem.detail);
        problem.body = json::serialize(body);
    }
}

void addStaffRoutes(StaffApi& api, const office::SealingKey& key) {
    addStaffSessionRoutes(api, key);
    addStaffReportRoutes(api);
    addStaffUserRoutes(api);
    addStaffControlRoutes(api);
    addStaffBankRoutes(api);
    addStaffMerchantRoutes(api);
    addStaffNameRoutes(api);
    addStaffVoucherRoutes(api);
    addStaffProposalRoutes(api);
    addStaffDraftRoutes(api);
    addStaffPaymentRoutes(api);
    addStaffPayoutRoutes(api);
    addStaffImportRoutes(api);
    addStaffFileRoutes(api);
    addStaffTemplateRoutes(api);
    addStaffStockRoutes(api);
    addStaffOverviewRoutes(api);
    addStaffChannelRoutes(api);
}

} // namespace counterfoil::api
