#include "tests/support/test_book.h"

#include "server/home/database_url.h"

#include <QDateTime>
#include <QRandomGenerator>

#include <algorithm>
#include <sstream>

namespace counterfoil::test {
namespace {

constexpr const char* outsideVariable = "COUNTERFOIL_TEST_DB";

Arguments joined(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::optional<std::string> databaseUrlFor(const Arguments& initArguments) {
    if (const auto url = std::ranges::find(initArguments, "--db"); url != initArguments.end()) {
        return url[1];
    }
    if (!TestBook::livesOutside()) {
        return std::nullopt;
    }
    store::Address address = home::parseDatabaseUrl(qgetenv(outsideVariable).toStdString());
    address.database += "_" + std::to_string(QRandomGenerator::system()->generate64());
    return home::formatDatabaseUrl(address);
}

} // namespace

std::string zoneInDaylight() {
    return QDateTime::currentDateTimeUtc().time().hour() < 12 ? "Asia/Shanghai" : "America/New_York";
}

TestBook::TestBook(const Arguments& initArguments, const std::filesystem::path& parent)
    : directory_(QString::fromStdString(parent / "book-XXXXXX")) {
    // Held from before init, so that the database starts once and no server has to enlarge its log while it runs.
    home_ = home::Home::create(scratch("data"), databaseUrlFor(initArguments));
    home_->prepareForLoad();
    must(joined({"init"}, initArguments));
}

bool TestBook::livesOutside() {
    return !qEnvironmentVariableIsEmpty(outsideVariable);
}

Ran TestBook::run(Arguments arguments, const RunOptions& options) const {
    return runProgram(counterfoilProgram(), joined(std::move(arguments), {"--data", folder()}), options);
}

Ran TestBook::must(Arguments arguments, const RunOptions& options) const {
    arguments.emplace_back("--json");
    Ran ran = run(arguments, options);
    if (!ran.ok()) {
        throw std::runtime_error("counterfoil " + arguments.front() + ": " + ran.describe().toStdString());
    }
    return ran;
}

std::string TestBook::addMerchant(const std::string& code, const Arguments& more) const {
    return stringOf(must(joined({"merchant", "add", code}, more)).json().at("key"));
}

void TestBook::addFundingAccount(const std::string& merchant, const std::string& name) const {
    must({"account", "add", name, "--merchant", merchant, "--overdraft", "unlimited"});
}

std::vector<json::object> TestBook::report(const std::string& name, const Arguments& more) const {
    const std::filesystem::path file = scratch("report.jsonl");
    must(joined({"report", name, "--format", "jsonl", "--out", file}, more));
    std::vector<json::object> rows;
    std::istringstream lines(readFile(file));
    for (std::string line; std::getline(lines, line);) {
        rows.push_back(json::parse(line).as_object());
    }
    return rows;
}

store::Connection& TestBook::sql() {
    return connection_ ? *connection_ : connection_.emplace(home_->address());
}

std::filesystem::path TestBook::scratch(const std::string& name) const {
    if (!directory_.isValid()) {
        throw std::runtime_error("No temporary folder: " + directory_.errorString().toStdString());
    }
    return std::filesystem::path(directory_.path().toStdString()) / name;
}

} // namespace counterfoil::test
