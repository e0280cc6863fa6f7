#pragma once

#include "core/store/engine/address.h"

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

namespace counterfoil::store {

struct Host {
    std::string name;
    int port = 0;

    bool operator==(const Host&) const = default;
};

/// Several hosts of one database, of which a process uses one at a time: the first that is fit. Processes that have
/// the same list therefore write through the same node. A thread watches the hosts from the first connection on.
class Cluster {
public:
    /// Cuts its connection when the choice moves on, so that nobody waits for a node that is paused.
    class Tether {
    public:
        /// Throws if the choice has moved on already.
        Tether(std::shared_ptr<Cluster> cluster, const Host& host, int socket);
        ~Tether();
        Tether(const Tether&) = delete;

    private:
        std::shared_ptr<Cluster> cluster_;
        /// A duplicate, since the client library may close its own at any time and the number be used again.
        int socket_ = -1;
    };

    explicit Cluster(std::vector<Host> hosts) : hosts_(std::move(hosts)) {}

    const std::vector<Host>& hosts() const { return hosts_; }
    /// Throws a DatabaseError with each host's fault if none is fit. The address gives the account to watch with.
    Host chosen(const Address& address);

private:
    void watch(const Address& address, const std::stop_token& stop);
    /// Called with the lock held.
    void choose(std::optional<Host> host, const std::string& faults);

    const std::vector<Host> hosts_;
    std::mutex mutex_;
    std::condition_variable_any looked_;
    bool hasLooked_ = false;
    std::optional<Host> chosen_;
    std::string faults_;
    std::set<int> sockets_;
    std::jthread watcher_;
};

} // namespace counterfoil::store
