#include "server/api/merchant_api.h"

#include "core/office/engine/deed.h"
#include "core/office/ledger/merchants.h"
#include "core/store/ledger/merchants.h"
#include "server/api/answers.h"

#include <utility>

namespace counterfoil::api {
namespace {

/// A body that is posted is also held parsed, decided, as SQL and as an answer.
constexpr std::size_t postedBodyWeight = 8;
/// Parsing one of this size on a thread that callers share would hold up the others.
constexpr std::size_t largeBody = 16 * 1024;

Failure badKey() {
    return {Code::Unauthorized, "Send a valid API key as `Authorization: Bearer KEY`."};
}

Hash keyDigestIn(const http::Request& request) {
    const auto digest = office::digestOfKey(bearerToken(request));
    if (!digest) {
        throw badKey();
    }
    return *digest;
}

void requireLiveKey(store::Connection& db, KeyId key) {
    if (!store::keyIsLive(db, key)) {
        throw badKey();
    }
}

Lookup::Sequel replying(const MerchantCall& call, http::Response response) {
    response.party = partyOf(call.caller.merchant);
    return [reply = call.reply, response = std::move(response)]() mutable { reply(std::move(response)); };
}

void requireAccess(const MerchantKey& key, std::string_view method) {
    if (key.access == KeyAccess::ReadOnly && method != "GET") {
        throw Failure(Code::Forbidden, "This key is read-only: it can only GET.");
    }
}

} // namespace

const std::string& MerchantCall::checkedArgument() const {
    office::requireName(Message::verbatim("The name in the path"), arguments.at(0));
    return arguments.at(0);
}

void MerchantApi::read(std::string pattern,
                       std::function<http::Response(const MerchantCall&, store::Snapshot&)> answer) {
    const Reading reading = [answer = std::move(answer)](const MerchantCall& call, SnapshotRows& rows) {
        return replying(call, answer(call, rows.snapshot()));
    };
    add("GET", std::move(pattern), {usualBodyLimit}, [this, reading](MerchantCall call) {
        readAlone(std::make_shared<const MerchantCall>(std::move(call)), reading);
    });
}

void MerchantApi::lookUp(std::string pattern, SubjectOf subjectOf,
                         http::Response (*answer)(const MerchantCall&, SnapshotRows&)) {
    addLookup("GET", std::move(pattern), subjectOf,
              [answer](const MerchantCall& call, SnapshotRows& rows) { return replying(call, answer(call, rows)); });
}

void MerchantApi::lookUpThenWait(std::string pattern, SubjectOf subjectOf, Workers& workers,
                                 std::function<SlowAnswer(const MerchantCall&, SnapshotRows&)> prepare) {
    addLookup("POST", std::move(pattern), subjectOf,
              [&workers, prepare = std::move(prepare)](const MerchantCall& call, SnapshotRows& rows) {
                  return std::bind_front(&Workers::answer, &workers, partyOf(call.caller.merchant), call.reply,
                                         prepare(call, rows));
              });
}

void MerchantApi::addLookup(std::string method, std::string pattern, SubjectOf subjectOf, Reading reading) {
    add(std::move(method), std::move(pattern), {usualBodyLimit},
        [this, subjectOf, reading = std::move(reading)](MerchantCall call) {
            const auto kept = std::make_shared<const MerchantCall>(std::move(call));
            const auto alone = [this, kept, &reading] { readAlone(kept, reading); };
            if (!kept->request.query.empty() || kept->request.body.size() >= largeBody) {
                alone();
                return;
            }
            const auto together = [kept, &reading](SnapshotRows& rows) { return reading(*kept, rows); };
            lookups_.add({kept->caller.key.value(), subjectOf(*kept), together, kept->reply, alone});
        });
}

void MerchantApi::readAlone(const std::shared_ptr<const MerchantCall>& call, const Reading& reading) {
    workers_.run(partyOf(call->caller.merchant), call->reply, [this, call, &reading] {
        const Lookup::Sequel sequel = book_.read([&](store::Snapshot& snapshot) {
            requireLiveKey(snapshot.db, call->caller.key.value());
            SnapshotRows rows(snapshot);
            return reading(*call, rows);
        });
        sequel();
    });
}

void MerchantApi::write(std::string method, std::string pattern, std::function<void(MerchantCall&)> submit,
                        std::size_t bodyLimit) {
    add(std::move(method), std::move(pattern), {bodyLimit, postedBodyWeight},
        [this, submit = std::move(submit)](MerchantCall call) {
            if (call.request.body.size() < largeBody) {
                submit(call);
                return;
            }
            const http::Reply reply = call.reply;
            const http::Party party = partyOf(call.caller.merchant);
            workers_.run(party, reply, [&submit, call = std::move(call)]() mutable { submit(call); });
        });
}

void MerchantApi::slow(std::string method, std::string pattern, Workers& workers,
                       std::function<http::Response(MerchantCall&)> answer, std::size_t bodyLimit) {
    add(std::move(method), std::move(pattern), {bodyLimit}, [&workers, answer = std::move(answer)](MerchantCall call) {
        const http::Reply reply = call.reply;
        const http::Party party = partyOf(call.caller.merchant);
        workers.answer(party, reply, [&answer, call = std::move(call)]() mutable {
            call.book.withConnection([&](store::Connection& db) { requireLiveKey(db, call.caller.key.value()); });
            return answer(call);
        });
    });
}

void MerchantApi::add(std::string method, std::string pattern, http::BodyTerms body, Next next) {
    auto handle = [this, next = std::move(next)](Call call) { authenticate(std::move(call), next); };
    router_.add(
        {std::move(method), std::move(pattern), std::move(handle), body, std::bind_front(&MerchantApi::gate, this)});
}

void MerchantApi::gate(const http::Request& request, const http::Reply& reply) {
    const Hash digest = keyDigestIn(request);
    const auto key = knownKey(digest);
    // A key that is known may have been revoked since, but only a large body makes that worth a query of its own.
    const auto length = parseInteger(request.header("Content-Length"));
    if (key && length && std::cmp_less_equal(*length, usualBodyLimit)) {
        reply(http::admission(partyOf(key->merchant)));
        return;
    }
    doorkeepers_.run(key ? partyOf(key->merchant) : strangerAt(request.peer), reply,
                     [this, digest, reply, method = request.method] {
                         const MerchantKey live = lookUpKey(digest);
                         requireAccess(live, method);
                         reply(http::admission(partyOf(live.merchant)));
                     });
}

void MerchantApi::authenticate(Call call, const Next& next) {
    const Hash digest = keyDigestIn(call.request);
    const auto proceed = [this, &next](Call known, const MerchantKey& key) {
        requireAccess(key, known.request.method);
        posting::Caller caller{key.merchant, key.id, known.request.peer};
        next({std::move(known), book_, std::move(caller), key.access});
    };
    const http::Reply reply = call.reply;
    if (const auto key = knownKey(digest)) {
        try {
            proceed(std::move(call), *key);
        } catch (const Failure& failure) {
            if (failure.problem().code != Code::InvalidRequest && failure.problem().code != Code::Forbidden) {
                throw;
            }
            // It never reached a transaction, so nothing has checked that the key is still live.
            doorkeepers_.answer(partyOf(key->merchant), reply, [this, digest, problem = failure.problem()] {
                lookUpKey(digest);
                return http::problemResponse(problem);
            });
        }
        return;
    }
    const http::Party stranger = strangerAt(call.request.peer);
    doorkeepers_.run(stranger, reply, [this, proceed, digest, call = std::move(call)]() mutable {
        proceed(std::move(call), lookUpKey(digest));
    });
}

MerchantKey MerchantApi::lookUpKey(const Hash& digest) {
    const auto key = book_.withConnection([&](store::Connection& db) { return store::findKey(db, digest); });
    const std::unique_lock lock(keysMutex_);
    if (!key || key->revokedAt) {
        keys_.erase(digest);
        throw badKey();
    }
    keys_.emplace(digest, *key);
    return *key;
}

std::optional<MerchantKey> MerchantApi::knownKey(const Hash& digest) {
    const std::shared_lock lock(keysMutex_);
    const auto found = keys_.find(digest);
    return found != keys_.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace counterfoil::api
