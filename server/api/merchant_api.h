#pragma once

#include "core/posting/book.h"
#include "server/api/lookups.h"
#include "server/api/router.h"
#include "server/api/workers.h"

#include <shared_mutex>

namespace counterfoil::api {

/// A request from a merchant whose key is known.
struct MerchantCall : Call {
    posting::Book& book;
    posting::Caller caller;
    KeyAccess access;

    /// The path's first argument as a name of this merchant's. Throws `invalid_request` if it cannot be one.
    template <class Name>
    Owned<Name> named() const {
        return {caller.merchant, Name(checkedArgument())};
    }

    /// The same for an order number that is only read, which may be one that the platform made.
    VoucherKey voucherKey() const { return {caller.merchant, OrderNo(arguments.at(0))}; }

private:
    const std::string& checkedArgument() const;
};

using SlowAnswer = std::function<http::Response()>;
/// It must not block.
using SubjectOf = Subject (*)(const MerchantCall&);

/// Adds routes that need a merchant's key. A read-only key is refused on all but GET, so a GET must change nothing.
class MerchantApi {
public:
    /// `doorkeepers` look up keys, and do nothing slow.
    MerchantApi(Router& router, Workers& workers, Workers& doorkeepers, Lookups& lookups, posting::Book& book)
        : router_(router), workers_(workers), doorkeepers_(doorkeepers), lookups_(lookups), book_(book) {}

    /// A GET, answered on a worker from one snapshot.
    void read(std::string pattern, std::function<http::Response(const MerchantCall&, store::Snapshot&)> answer);
    /// A GET of one row, answered together with others unless it has parameters.
    void lookUp(std::string pattern, SubjectOf subjectOf, http::Response (*answer)(const MerchantCall&, SnapshotRows&));
    /// A route that queues a change for the writer with the call's Caller, and replies when that is done.
    /// It must not block.
    void write(std::string method, std::string pattern, std::function<void(MerchantCall&)> submit,
               std::size_t bodyLimit = usualBodyLimit);
    /// A route that may block, answered on one of `workers`.
    void slow(std::string method, std::string pattern, Workers& workers,
              std::function<http::Response(MerchantCall&)> answer, std::size_t bodyLimit = usualBodyLimit);
    /// A POST that reads one row together with others, and then may block: `workers` run what `prepare` returns.
    void lookUpThenWait(std::string pattern, SubjectOf subjectOf, Workers& workers,
                        std::function<SlowAnswer(const MerchantCall&, SnapshotRows&)> prepare);

    Workers& workers() { return workers_; }

private:
    using Next = std::function<void(MerchantCall)>;
    using Reading = std::function<Lookup::Sequel(const MerchantCall&, SnapshotRows&)>;

    void add(std::string method, std::string pattern, http::BodyTerms body, Next next);
    void addLookup(std::string method, std::string pattern, SubjectOf subjectOf, Reading reading);
    /// On a worker, from a snapshot of its own. `reading` is a route's, and so outlives the call.
    void readAlone(const std::shared_ptr<const MerchantCall>& call, const Reading& reading);
    void gate(const http::Request& request, const http::Reply& reply);
    void authenticate(Call call, const Next& next);
    /// Asks the database, and throws the Failure `unauthorized` unless the key is live.
    MerchantKey lookUpKey(const Hash& digest);
    std::optional<MerchantKey> knownKey(const Hash& digest);

    Router& router_;
    Workers& workers_;
    Workers& doorkeepers_;
    Lookups& lookups_;
    posting::Book& book_;
    /// Whose key a digest is never changes. Whether it is still live is checked in each request's own transaction.
    std::map<Hash, MerchantKey> keys_;
    std::shared_mutex keysMutex_;
};

// Each is defined in the file of its name.
void addAccountRoutes(MerchantApi& api);
void addCheckpointRoutes(MerchantApi& api, std::string signingSeed);
void addImportRoutes(MerchantApi& api);
void addItemRoutes(MerchantApi& api);
void addOrderListRoutes(MerchantApi& api);
void addPostingRoutes(MerchantApi& api);
void addProfileRoutes(MerchantApi& api);
void addStatementRoutes(MerchantApi& api, Workers& workers);
void addVoucherRoutes(MerchantApi& api);

} // namespace counterfoil::api
