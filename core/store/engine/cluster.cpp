#include "core/store/engine/cluster.h"

#include "core/store/engine/server_checks.h"

#include <QLoggingCategory>

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

namespace counterfoil::store {
namespace {

Q_LOGGING_CATEGORY(clusterLog, "counterfoil.cluster")

constexpr std::chrono::milliseconds lookInterval(500);
constexpr std::chrono::seconds lookTimeout(2);
/// Each move cuts the connections that are in use, so a host must stay fit for a while before it is gone back to.
constexpr int looksBeforeReturn = 4;

std::string labelOf(const Host& host) {
    return host.name + ':' + std::to_string(host.port);
}

/// What the watcher knows of one host.
class Lookout {
public:
    Lookout(Address address, const Host& host) : host_(host), address_(std::move(address)) {
        address_.host = host.name;
        address_.port = host.port;
    }

    const Host& host() const { return host_; }
    bool isSteady() const { return goodLooks_ >= looksBeforeReturn; }

    /// Why the host cannot be used; empty if it can.
    std::string look(bool wouldReturn) {
        const bool wasConnected = connection_ != nullptr;
        std::string fault = tryLook(wouldReturn);
        if (!fault.empty() && wasConnected) {
            fault = tryLook(wouldReturn); // the loss of one connection says little about its host
        }
        goodLooks_ = fault.empty() ? std::min(goodLooks_ + 1, looksBeforeReturn) : 0;
        return fault;
    }

    void forget() {
        connection_.reset();
        goodLooks_ = 0;
    }

private:
    std::string tryLook(bool wouldReturn) {
        try {
            if (!connection_) {
                connection_ = std::make_unique<Connection>(address_);
            }
            const ServerSettings settings = readServerSettings(*connection_);
            requireWritableNode(settings);
            requireFitServer(settings);
            if (wouldReturn) {
                // A Galera node that wakes from a pause believes for seconds that it is in step. To begin a transaction
                // it must hear from the others, which no node can while the cluster waits for one that has gone silent.
                connection_->execute(Sql("START TRANSACTION; COMMIT"));
            }
            return {};
        } catch (const std::exception& error) {
            connection_.reset();
            return error.what();
        }
    }

    Host host_;
    Address address_;
    std::unique_ptr<Connection> connection_;
    int goodLooks_ = 0;
};

/// The first fit host, unless it has only just come back and the current one will do.
std::optional<Host> bestHost(std::vector<Lookout>& lookouts, const std::optional<Host>& current, std::string& faults) {
    std::optional<Host> best;
    bool settled = false;
    bool pastCurrent = !current;
    for (Lookout& lookout : lookouts) {
        const bool isCurrent = lookout.host() == current;
        if (settled || (best && pastCurrent)) {
            lookout.forget();
        } else if (const std::string fault = lookout.look(!pastCurrent && !isCurrent); !fault.empty()) {
            faults += " [" + labelOf(lookout.host()) + "] " + fault;
        } else {
            settled = isCurrent || lookout.isSteady();
            best = settled || !best ? lookout.host() : best;
        }
        pastCurrent |= isCurrent;
    }
    return best;
}

} // namespace

Cluster::Tether::Tether(std::shared_ptr<Cluster> cluster, const Host& host, int socket) : cluster_(std::move(cluster)) {
    const std::scoped_lock lock(cluster_->mutex_);
    if (cluster_->chosen_ != host) {
        throw DatabaseError(DatabaseError::Cause::Disconnected, "Database: " + labelOf(host) + " is no longer in use.");
    }
    socket_ = ::fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (socket_ < 0) {
        throw DatabaseError(DatabaseError::Cause::Disconnected, "Database: too many files are open.");
    }
    cluster_->sockets_.insert(socket_);
}

Cluster::Tether::~Tether() {
    const std::scoped_lock lock(cluster_->mutex_);
    cluster_->sockets_.erase(socket_);
    ::close(socket_);
}

Host Cluster::chosen(const Address& address) {
    std::unique_lock lock(mutex_);
    if (!watcher_.joinable()) {
        Address account = address;
        account.database.clear();
        account.cluster.reset();
        account.timeout = lookTimeout;
        watcher_ = std::jthread([this, account](const std::stop_token& stop) { watch(account, stop); });
    }
    looked_.wait(lock, [this] { return hasLooked_; });
    if (!chosen_) {
        throw DatabaseError(DatabaseError::Cause::Disconnected, "No database host can be used." + faults_);
    }
    return *chosen_;
}

void Cluster::watch(const Address& address, const std::stop_token& stop) {
    std::vector<Lookout> lookouts;
    lookouts.reserve(hosts_.size());
    for (const Host& host : hosts_) {
        lookouts.emplace_back(address, host);
    }
    for (std::optional<Host> current; !stop.stop_requested();) {
        std::string faults;
        current = bestHost(lookouts, current, faults);
        std::unique_lock lock(mutex_);
        choose(current, faults);
        looked_.wait_for(lock, stop, lookInterval, [] { return false; });
    }
}

void Cluster::choose(std::optional<Host> host, const std::string& faults) {
    if (hasLooked_ && host != chosen_) {
        qCWarning(clusterLog, "Now using %s.%s", host ? labelOf(*host).c_str() : "no database host", faults.c_str());
        for (const int socket : sockets_) {
            ::shutdown(socket, SHUT_RDWR);
        }
    }
    chosen_ = std::move(host);
    faults_ = faults;
    hasLooked_ = true;
    looked_.notify_all();
}

} // namespace counterfoil::store
