#pragma once

#include "core/store/engine/connection.h"
#include "tests/support/program.h"

#include <QTemporaryDir>

#include <optional>

namespace counterfoil::test {

/// A MariaDB server such as an operator would run: with accounts, on a socket and on a loopback port.
/// The account `books` may create and use the databases whose names start with `book`.
class OutsideDatabase {
public:
    static constexpr const char* password = "s3cret;pass word";

    /// The arguments go to mariadbd.
    explicit OutsideDatabase(const Arguments& arguments = {});
    ~OutsideDatabase();

    int port() const { return port_; }
    std::string tcpUrl(const std::string& database) const;
    std::string socketUrl(const std::string& database) const;
    store::Connection& root() { return *root_; }

private:
    QTemporaryDir directory_;
    std::filesystem::path folder_;
    int port_ = 0;
    std::optional<Process> server_;
    std::optional<store::Connection> root_;
};

} // namespace counterfoil::test
