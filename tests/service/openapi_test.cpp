#include "core/model/wire.h"
#include "core/reports/report.h"
#include "server/api/api.h"
#include "tests/runner/suite.h"
#include "tests/support/openapi.h"
#include "tests/support/test_book.h"

#include <set>

namespace counterfoil::test {

/// The test client holds every answer of every suite against the OpenAPI files; this checks the rest.
class OpenApiTest : public QObject {
    Q_OBJECT

private slots:
    void describesExactlyTheRoutesThatAreServed() {
        const TestBook folder;
        posting::Book book(folder.home().address());
        const api::Api api(book, {});
        const auto signatures = api.router().signatures();
        std::set<std::string> served(signatures.begin(), signatures.end());
        for (const auto& [operation, description] : documentedOperations()) {
            QVERIFY2(served.erase(operation) == 1, ("not served: " + operation).c_str());
        }
        QVERIFY2(served.empty(), ("not documented: " + (served.empty() ? "" : *served.begin())).c_str());
    }

    void describesEachReportsCriteriaAndColumns() {
        std::map<std::string, json::object> described;
        for (const json::value& report :
             documented("staff-openapi.yaml#/components/schemas/ReportName").at("oneOf").as_array()) {
            described[stringOf(report.at("const"))] = report.as_object();
        }
        for (const reports::Report* report : reports::allReports()) {
            const std::string name(report->name);
            QVERIFY2(described.contains(name), ("not documented: " + name).c_str());
            const json::array criteria(report->criteria.begin(), report->criteria.end());
            json::array columns;
            for (const Column& column : report->columns) {
                columns.emplace_back(column.name);
            }
            QVERIFY2(described[name]["x-criteria"] == criteria, (name + " takes " + json::serialize(criteria)).c_str());
            QVERIFY2(described[name]["x-columns"] == columns, (name + " has " + json::serialize(columns)).c_str());
        }
        QCOMPARE(described.size(), reports::allReports().size());
    }

    void noticesAStaffFormOrAnswerThatDiffers() {
        const auto check = [](const char* request, const char* body) {
            requireDocumented("POST", "/staff/v1/outbox", request, {200, {{"content-type", "application/json"}}, body});
        };
        QVERIFY_THROWS_NO_EXCEPTION(check(R"({"paused":true})", R"({"paused":true})"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, check(R"({"paused":true})", R"({"paused":1})"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, check(R"({"paused":true,"more":1})", R"({"paused":true})"));
    }

    void noticesAProblemThatTheManualDoesNotList() {
        for (const char* target : {"/v1/accounts/a", "/staff/v1/session"}) {
            const auto check = [target](const Problem& problem) {
                requireDocumented(
                    "GET", target, "",
                    {404, {{"content-type", "application/problem+json"}}, json::serialize(toJson(problem))});
            };
            QVERIFY_THROWS_NO_EXCEPTION(check({Code::NotFound, Message::verbatim("No."), {}}));
            QVERIFY_THROWS_EXCEPTION(std::runtime_error, check({{"not_listed", 404}, Message::verbatim("No."), {}}));
            QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                     check({Code::NotFound, Message::verbatim("No."), {{"more", 1}}}));
        }
    }

    void noticesAnAnswerThatDiffers() {
        const auto check = [](int status, const char* body) {
            requireDocumented("GET", "/v1/accounts/a", "", {status, {{"content-type", "application/json"}}, body});
        };
        QVERIFY_THROWS_NO_EXCEPTION(check(200, R"({"name":"a","currency":"CNY","balance":0,"held":0,"available":0})"));
        for (const char* wrong : {R"({"name":"a","currency":"CNY","balance":0,"held":0})",
                                  R"({"name":"a","currency":"CNY","balance":"0","held":0,"available":0})",
                                  R"({"name":"a","currency":"yuan","balance":0,"held":0,"available":0})",
                                  R"({"name":"a","currency":"CNY","balance":0,"held":0,"available":0,"more":1})"}) {
            QVERIFY_THROWS_EXCEPTION(std::runtime_error, check(200, wrong));
        }
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, check(204, ""));
    }
};

COUNTERFOIL_SUITE(OpenApiTest)

} // namespace counterfoil::test

#include "openapi_test.moc"
