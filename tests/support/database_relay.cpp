#include "tests/support/database_relay.h"

#include <QLocalSocket>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

#include <algorithm>

namespace counterfoil::test {
namespace {

// Of the database's protocol.
constexpr qsizetype headerBytes = 4;
constexpr char prepareCommand = '\x16';
constexpr char bulkCommand = '\xfa';

} // namespace

DatabaseRelay::DatabaseRelay(store::Address database) : database_(std::move(database)) {
    start();
    port_.wait(0);
}

DatabaseRelay::~DatabaseRelay() {
    freeze(false);
    quit();
    wait();
}

std::string DatabaseRelay::url() const {
    return "mysql://" + database_.user + "@127.0.0.1:" + std::to_string(port_) + "/" + database_.database;
}

void DatabaseRelay::onNextLock(std::function<void()> hook) {
    const std::scoped_lock lock(hookMutex_);
    hook_ = std::move(hook);
}

void DatabaseRelay::freeze(bool frozen) {
    frozen_ = frozen;
    frozen_.notify_one();
}

void DatabaseRelay::refuse() {
    // The port stays taken, so that no other program is given it.
    const auto dropAll = [this] {
        const auto drop = [this] { std::ranges::for_each(server_->findChildren<QTcpSocket*>(), &QTcpSocket::abort); };
        connect(server_, &QTcpServer::newConnection, server_, drop);
        drop();
    };
    QMetaObject::invokeMethod(server_, dropAll, Qt::BlockingQueuedConnection);
}

void DatabaseRelay::callHook() {
    const std::scoped_lock lock(hookMutex_);
    if (hook_) {
        std::exchange(hook_, {})();
    }
}

void DatabaseRelay::relay(QTcpSocket* client) {
    struct State {
        bool hasVoucher = false;
        bool awaitsLock = false;
        bool preparing = false;
        /// How a bulk command for vouchers starts, once its statement has been prepared.
        QByteArray bulkVouchers;
        bool loseAnswer = false;
    };
    const auto state = std::make_shared<State>();
    auto* database = new QLocalSocket(client);
    client->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(client, &QTcpSocket::readyRead, client, [=, this] {
        frozen_.wait(true);
        const QByteArray bytes = client->readAll();
        const bool namesVouchers = bytes.contains("INSERT INTO vouchers");
        state->preparing = namesVouchers && bytes.at(headerBytes) == prepareCommand;
        // A writer that runs ahead sends its whole transaction at once, and so never waits with the lock held.
        state->awaitsLock = bytes.contains("START TRANSACTION") && bytes.contains("FROM head WHERE id = 1 FOR UPDATE");
        const bool insertsInBulk = !state->bulkVouchers.isEmpty() && bytes.contains(state->bulkVouchers);
        if (((namesVouchers && !state->preparing) || insertsInBulk) && !std::exchange(state->hasVoucher, true)) {
            ++groups_;
        }
        if (bytes.endsWith("ROLLBACK")) {
            state->hasVoucher = false;
        }
        if (bytes.endsWith("COMMIT") && std::exchange(state->hasVoucher, false)) {
            const Cut moment = cut_.exchange(Cut::Never);
            if (moment == Cut::BeforeCommit) {
                client->abort();
                return;
            }
            state->loseAnswer = moment == Cut::AfterCommit;
        }
        database->write(bytes);
    });
    connect(database, &QLocalSocket::readyRead, client, [=, this] {
        frozen_.wait(true);
        // A socket that is closing still sends what it is given, which would leave a gap after a cut.
        if (client->state() != QAbstractSocket::ConnectedState) {
            return;
        }
        if (state->loseAnswer) {
            // The first bytes may answer an earlier statement of the round trip, so the COMMIT is given a moment.
            QTimer::singleShot(std::chrono::milliseconds(30), client, &QTcpSocket::abort);
            return;
        }
        const QByteArray bytes = database->readAll();
        // The lock is held once the head's columns are in the answer.
        if (bytes.contains("last_seq") && std::exchange(state->awaitsLock, false)) {
            callHook();
        }
        if (std::exchange(state->preparing, false)) {
            // The answer is a zero and the statement's number. The command has that, and a flag that types follow.
            state->bulkVouchers = bulkCommand + bytes.mid(headerBytes + 1, 4) + '\x80';
        }
        const qsizetype allowed = bytesLeft_.fetch_sub(bytes.size());
        client->write(bytes.left(allowed));
        if (allowed < bytes.size()) {
            bytesLeft_ = endless;
            client->disconnectFromHost();
        }
    });
    connect(client, &QTcpSocket::disconnected, client, &QObject::deleteLater);
    // This also covers a database that is down, to which the relay never connects.
    connect(database, &QLocalSocket::errorOccurred, client, &QTcpSocket::disconnectFromHost);
    database->connectToServer(QString::fromStdString(database_.socket));
}

void DatabaseRelay::run() {
    QTcpServer server;
    connect(&server, &QTcpServer::newConnection, &server, [&] {
        while (QTcpSocket* client = server.nextPendingConnection()) {
            relay(client);
        }
    });
    if (!server.listen(QHostAddress::LocalHost)) {
        qFatal("The relay cannot listen: %s", qPrintable(server.errorString()));
    }
    server_ = &server;
    port_ = server.serverPort();
    port_.notify_one();
    exec();
}

} // namespace counterfoil::test
