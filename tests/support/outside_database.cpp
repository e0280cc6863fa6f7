#include "tests/support/outside_database.h"

#include "server/home/private_database.h"

#include <QTcpSocket>

#include <csignal>
#include <thread>

namespace counterfoil::test {

OutsideDatabase::OutsideDatabase(const Arguments& arguments) : folder_(directory_.path().toStdString()) {
    const Arguments common{"--no-defaults", "--datadir=" + (folder_ / "data").string(), "--tmpdir=" + folder_.string(),
                           "--innodb-log-file-size=8M"};
    Arguments install = common;
    install.insert(install.end(),
                   {"--auth-root-authentication-method=normal", "--skip-test-db", "--skip-name-resolve"});
    if (const Ran installed = runProgram("mariadb-install-db", install); !installed.ok()) {
        throw std::runtime_error("mariadb-install-db: " + installed.describe().toStdString());
    }

    // Bound but not listening: the kernel gives the port to nobody else, yet mariadbd can take it by its number.
    QTcpSocket reservation;
    if (!reservation.bind(QHostAddress::LocalHost, 0, QAbstractSocket::ShareAddress)) {
        throw std::runtime_error("No free port: " + reservation.errorString().toStdString());
    }
    port_ = reservation.localPort();
    Arguments serve = common;
    serve.insert(serve.end(), {"--user=root", "--socket=" + (folder_ / "socket").string(), "--bind-address=127.0.0.1",
                               "--port=" + std::to_string(port_), "--skip-name-resolve"});
    serve.insert(serve.end(), arguments.begin(), arguments.end());
    server_.emplace(home::findMariadbd(), serve, RunOptions{}, folder_ / "log");
    // A Galera node takes connections before it takes writes, so it is up only once the account is made.
    for (;;) {
        try {
            root_.emplace(store::Address{.socket = folder_ / "socket", .user = "root"});
            root_->execute(store::Sql(
                "CREATE USER IF NOT EXISTS books IDENTIFIED BY 's3cret;pass word'; GRANT ALL ON `book%`.* TO books"));
            return;
        } catch (const store::DatabaseError& error) {
            if (!error.transient() || !server_->running()) {
                throw std::runtime_error(error.what() + readFile(folder_ / "log"));
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }
}

OutsideDatabase::~OutsideDatabase() {
    root_.reset();
    server_->signal(SIGKILL);
    while (server_->running()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

std::string OutsideDatabase::tcpUrl(const std::string& database) const {
    return "mysql://books@127.0.0.1:" + std::to_string(port_) + "/" + database;
}

std::string OutsideDatabase::socketUrl(const std::string& database) const {
    return "mysql://books@localhost/" + database + "?socket=" + (folder_ / "socket").string();
}

} // namespace counterfoil::test
