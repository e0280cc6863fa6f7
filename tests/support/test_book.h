#pragma once

#include "core/store/engine/connection.h"
#include "server/home/home.h"
#include "tests/support/program.h"

#include <QTemporaryDir>

#include <optional>

namespace counterfoil::test {

/// For a test of what is counted "today": a zone whose midnight is hours away.
std::string zoneInDaylight();

/// A book in a temporary folder, made and driven by the real program. Its database stays up for as long as it lives.
/// It has a private database, or else a new one on the server whose URL is in COUNTERFOIL_TEST_DB.
/// A step that is only set-up throws if it fails, with the program's complaint.
class TestBook {
public:
    /// The arguments go to `init`: `TestBook book({"--start", "2024-01-01"})`.
    explicit TestBook(const Arguments& initArguments = {},
                      const std::filesystem::path& parent = std::filesystem::temp_directory_path());

    /// Whether COUNTERFOIL_TEST_DB is set.
    static bool livesOutside();

    /// Runs `counterfoil ARGUMENTS --data FOLDER`.
    Ran run(Arguments arguments, const RunOptions& options = {}) const;
    /// The same with `--json`, for a command that has to succeed.
    Ran must(Arguments arguments, const RunOptions& options = {}) const;

    /// Returns the merchant's key.
    std::string addMerchant(const std::string& code, const Arguments& more = {}) const;
    /// An account that may go below zero without limit, from which a test can fund others.
    void addFundingAccount(const std::string& merchant, const std::string& name = "funding") const;
    /// The rows of `report NAME`.
    std::vector<json::object> report(const std::string& name, const Arguments& more = {}) const;

    /// A connection for looking behind the product's back, from the thread that first asks.
    store::Connection& sql();
    const home::Home& home() const { return *home_; }
    const std::filesystem::path& folder() const { return home_->folder(); }
    /// A path outside the data folder for the test's own files, which go when the book does.
    std::filesystem::path scratch(const std::string& name) const;

private:
    QTemporaryDir directory_;
    std::optional<home::Home> home_;
    std::optional<store::Connection> connection_;
};

} // namespace counterfoil::test
