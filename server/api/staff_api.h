#pragma once

#include "core/input/members.h"
#include "core/office/engine/form.h"
#include "core/office/engine/secrets.h"
#include "core/office/proposals/proposal_type.h"
#include "core/office/staff/sessions.h"
#include "server/api/router.h"
#include "server/api/workers.h"
#include "server/http/exchange.h"

namespace counterfoil::api {

inline constexpr std::string_view staffPrefix = "/staff/v1";

/// A request from a signed-in user who has the route's permission.
struct StaffCall : Call {
    posting::Book& book;
    Session session;
    office::Actor actor;

    /// An argument of the path as a MerchantCode, Sku and so on.
    template <class Name>
    Name named(std::size_t argument = 0) const {
        return Name(arguments.at(argument));
    }

    /// The same as a Seq, KeyId and so on. Throws the Failure `not_found` if it is not a number.
    template <class Id>
    Id id(std::size_t argument = 0) const {
        return Id(number(argument));
    }

private:
    std::int64_t number(std::size_t argument) const;
};

struct FormCall : StaffCall {
    office::Form form;
};

/// What a form does, which each must say. One that posts entries without `Approves` is rolled back as a fault.
enum class Effect {
    /// It only takes power away, or neither moves money nor gives the means to.
    AtOnce,
    /// It makes a proposal, unless the plan says that this case acts at once.
    Proposes,
    /// It carries out another person's proposal.
    Approves,
};

/// Adds routes that need a staff session. Patterns are written without staffPrefix.
class StaffApi {
public:
    /// The part of a form that writes. It runs on the writer's thread, in the transaction that spends the form's token,
    /// which is the Deed. So it must be quick, may run twice, and cannot wait for the book.
    /// An exception undoes it all. A problem that it returns keeps what it did, such as an attempt, and the token free.
    using Act = std::function<http::Response(const office::Deed&)>;

    StaffApi(Router& router, posting::Book& book, office::SealingKey key);

    /// A GET, answered on a worker.
    void read(const std::string& pattern, Permission permission,
              std::function<http::Response(const StaffCall&)> answer);
    /// A GET with no parameters, of one JSON object from one snapshot.
    void view(const std::string& pattern, Permission permission,
              std::function<json::object(const StaffCall&, store::Snapshot&)> show);
    /// A POST of a JSON object, all of whose work is an Act. A member that it does not read is refused.
    void form(const std::string& pattern, Permission permission, Effect effect,
              std::function<json::object(const FormCall&, const office::Deed&, input::Members&)> act);
    /// A POST with slow work to do first, on a worker. That work must be harmless to repeat, since only the Act that it
    /// returns is done once. The call outlives the Act.
    void preparedForm(const std::string& pattern, Permission permission, Effect effect,
                      std::function<Act(const FormCall&)> prepare, std::size_t bodyLimit = usualBodyLimit);
    using LongAct = std::function<json::object(const office::LongDeed&)>;
    /// As form, for work on many rows. `read` takes the members, and what it returns is given a LongDeed,
    /// whose transaction then spends the token. A second run of it must change nothing.
    void longForm(const std::string& pattern, Permission permission, Effect effect,
                  std::function<LongAct(const FormCall&, input::Members&)> read);
    /// A POST whose members, with the path's arguments under their names, are the terms of a proposal.
    void proposal(const std::string& pattern, const office::ProposalType& type);
    /// A POST that needs no session. `handle` runs on an I/O thread, and passes its work to passwordWorker().
    void withoutSession(const std::string& pattern, std::function<void(Call)> handle);

    posting::Book& book() { return book_; }
    const office::SealingKey& key() const { return key_; }
    /// Of every form, by its pattern.
    const std::map<std::string, Effect>& effects() const { return effects_; }
    Workers& passwordWorker() { return passwordWorker_; }

private:
    using Answer = std::function<http::Response(StaffCall, const Hash& sessionDigest)>;
    using FormAnswer = std::function<http::Response(const FormCall&, const Hash& sessionDigest)>;

    /// A form that was sent before is answered as it was then.
    void addForm(const std::string& pattern, Permission permission, Effect effect, std::size_t bodyLimit,
                 FormAnswer answer);
    void add(std::string method, const std::string& pattern, Permission permission, std::size_t bodyLimit,
             Answer answer);
    /// Checks the session and its role, and has next(party) run on a doorkeeper.
    void identify(const http::Request& request, const http::Reply& reply, Permission permission,
                  std::function<void(const http::Party&)> next);

    Router& router_;
    posting::Book& book_;
    office::SealingKey key_;
    std::map<std::string, Effect> effects_;
    /// Apart from the merchants' and from each other, so that neither merchants nor strangers can keep staff waiting.
    Workers workers_;
    Workers passwordWorker_;
    /// They only look up sessions. Last, since they pass work to the others.
    Workers doorkeepers_;
};

/// A JSON object's members, read by read(input::Members&). Throws `invalid_request` for one that it leaves unread.
template <class Read>
auto readBody(const http::Request& request, Read read) {
    const json::value document = input::parseStrict(request.body.empty() ? std::string_view("{}") : request.body);
    input::Members members(document);
    auto result = read(members);
    members.finish();
    return result;
}

/// An optional member as `read`, such as &input::Field::date, gives it.
template <class Value>
std::optional<Value> optionalIn(input::Members& body, std::string_view name, Value (input::Field::*read)() const) {
    const auto field = body.optional(name);
    return field ? std::optional((*field.*read)()) : std::nullopt;
}

/// An optional text, which is empty if left out.
std::string textIn(input::Members& body, std::string_view name, std::size_t mostBytes = rules::maxMemoBytes);
/// The optional member `merchant`; empty for the platform.
std::optional<MerchantCode> merchantIn(input::Members& body);

/// Adds `detail_message` to a problem that answers a request of the staff API, wherever the problem arose.
void addDetailMessage(const http::Exchange& exchange, http::Response& problem);

void addStaffRoutes(StaffApi& api, const office::SealingKey& key);

// Each is defined in the file of its name.
void addStaffSessionRoutes(StaffApi& api, const office::SealingKey& key);
void addStaffReportRoutes(StaffApi& api);
void addStaffUserRoutes(StaffApi& api);
void addStaffControlRoutes(StaffApi& api);
void addStaffBankRoutes(StaffApi& api);
void addStaffMerchantRoutes(StaffApi& api);
void addStaffNameRoutes(StaffApi& api);
void addStaffVoucherRoutes(StaffApi& api);
void addStaffProposalRoutes(StaffApi& api);
void addStaffDraftRoutes(StaffApi& api);
void addStaffPaymentRoutes(StaffApi& api);
void addStaffPayoutRoutes(StaffApi& api);
void addStaffImportRoutes(StaffApi& api);
void addStaffFileRoutes(StaffApi& api);
void addStaffTemplateRoutes(StaffApi& api);
void addStaffStockRoutes(StaffApi& api);
void addStaffOverviewRoutes(StaffApi& api);
void addStaffChannelRoutes(StaffApi& api);

} // namespace counterfoil::api
