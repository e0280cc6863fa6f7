#include "tests/support/staff.h"

#include <QDeadlineTimer>
#include <QThread>
#include <QUrl>
#include <QUuid>

namespace counterfoil::test {
namespace {

const std::string staffRoot = "/staff/v1";

Answer requireDone(Answer answer) {
    if (answer.status != 200) {
        throw std::runtime_error("The staff API refused: " + answer.describe().toStdString());
    }
    return answer;
}

std::string addedUser(const TestBook& book, const std::string& role, const std::string& name) {
    book.must({"user", "add", name, "--role", role}, {.input = staffPassword + '\n'});
    return name;
}

} // namespace

std::string newFormToken() {
    return QUuid::createUuid().toString(QUuid::Id128).toStdString();
}

Answer signInAs(const TestServer& server, const std::string& name, const std::string& password) {
    return server.client().post(staffRoot + "/sign-in", json::object{{"name", name}, {"password", password}});
}

TestStaff::TestStaff(const TestBook& book, const TestServer& server, const std::string& role, const std::string& name)
    : TestStaff(server, addedUser(book, role, name.empty() ? role : name)) {}

TestStaff::TestStaff(const TestServer& server, const std::string& name)
    : name_(name), token_(requireDone(signInAs(server, name)).text("/token")), client_(server.client(token_)) {}

Answer TestStaff::get(const std::string& path, const Headers& headers) {
    return client_.get(staffRoot + path, headers);
}

Answer TestStaff::submit(const std::string& path, const Body& body, const std::string& token) {
    return client_.post(staffRoot + path, body, {{"Idempotency-Key", token}});
}

Answer TestStaff::must(const std::string& path, const json::object& body) {
    return requireDone(submit(path, body));
}

Answer TestStaff::approvedBy(TestStaff& approver, const std::string& path, const json::object& body) {
    Answer answer = submit(path, body);
    if (answer.status != 200) {
        return answer;
    }
    const std::string proposal = proposalPath(answer);
    answer = approver.submit(proposal + "/approve");
    if (answer.status != 200) {
        return answer;
    }
    const json::object approved = answer.json();
    json::object result = approved.at("result").as_object();
    for (const json::value& holder : approved.at("secret_for").as_array()) {
        TestStaff& user = stringOf(holder) == name_ ? *this : approver;
        result.emplace("secret", "").first->value().as_string().append(user.must(proposal + "/secret").text("/secret"));
    }
    answer.body = json::serialize(result);
    return answer;
}

Answer TestStaff::agreed(TestStaff& approver, const std::string& path, const json::object& body) {
    return requireDone(approvedBy(approver, path, body));
}

Answer TestStaff::ended(const Answer& started) {
    const QDeadlineTimer deadline(patience);
    for (;; QThread::msleep(20)) {
        Answer task = get("/tasks/" + std::to_string(started.number("/id")));
        if ((task.text("/state") != "queued" && task.text("/state") != "running") || deadline.hasExpired()) {
            return task;
        }
    }
}

std::vector<json::object> TestStaff::rows(const std::string& report) {
    std::vector<json::object> rows;
    const std::string first = "/reports/" + report;
    for (std::string target = first;;) {
        const json::object page = requireDone(get(target)).json();
        for (const json::value& cells : page.at("rows").as_array()) {
            json::object& row = rows.emplace_back();
            for (const json::value& column : page.at("columns").as_array()) {
                const json::value& cell = cells.at(row.size());
                row[column.at("name").as_string()] = cell.is_array() ? json::parse(cell.at(0).as_string()) : cell;
            }
        }
        if (!page.contains("next")) {
            return rows;
        }
        target = first + (report.find('?') == std::string::npos ? "?after=" : "&after=") +
                 QUrl::toPercentEncoding(QString::fromStdString(stringOf(page.at("next")))).toStdString();
    }
}

std::string proposalPath(const Answer& proposed) {
    return "/proposals/" + std::to_string(proposed.number("/proposal/id"));
}

std::string columnOf(const std::vector<json::object>& rows, std::string_view name) {
    std::string cells;
    for (const json::object& row : rows) {
        const json::value& cell = row.at(name);
        cells += (&row == rows.data() ? "" : ",") + (cell.is_string() ? stringOf(cell) : json::serialize(cell));
    }
    return cells;
}

} // namespace counterfoil::test
