#pragma once

#include "tests/support/test_server.h"

namespace counterfoil::test {

inline const std::string staffPassword = "correct horse battery";

std::string newFormToken();
Answer signInAs(const TestServer& server, const std::string& name, const std::string& password = staffPassword);

/// A signed-in user. Paths are written without /staff/v1. Set-up that fails throws.
class TestStaff {
public:
    /// Adds a user with that role and staffPassword, named after the role unless a name is given.
    TestStaff(const TestBook& book, const TestServer& server, const std::string& role, const std::string& name = "");
    /// A further session of a user who is there.
    TestStaff(const TestServer& server, const std::string& name);

    const std::string& name() const { return name_; }
    const std::string& sessionToken() const { return token_; }

    Answer get(const std::string& path, const Headers& headers = {});
    Answer submit(const std::string& path, const Body& body = json::object(),
                  const std::string& token = newFormToken());
    /// The same for a form that has to be done.
    Answer must(const std::string& path, const json::object& body = {});
    /// Sends a form, and has the approver approve its proposal. Gives the first refusal, or else what came of it, with
    /// `secret` if that made one. Throws if the form was done with no proposal.
    Answer approvedBy(TestStaff& approver, const std::string& path, const json::object& body = {});
    /// The same for one that has to be done.
    Answer agreed(TestStaff& approver, const std::string& path, const json::object& body = {});
    /// Waits for the task that a form has started, and returns it.
    Answer ended(const Answer& started);
    /// Every row of a report such as "vouchers?kind=deduct", by the names of its columns. An amount is an integer.
    std::vector<json::object> rows(const std::string& report);

private:
    std::string name_;
    std::string token_;
    Client client_;
};

/// "/proposals/7", from the answer to a form that proposed something.
std::string proposalPath(const Answer& proposed);

/// One column of rows, with commas between its cells.
std::string columnOf(const std::vector<json::object>& rows, std::string_view name);

} // namespace counterfoil::test
