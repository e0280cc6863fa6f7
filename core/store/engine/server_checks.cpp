#include "core/store/engine/server_checks.h"

#include "core/values/problem.h"

#include <QVersionNumber>

#include <algorithm>

namespace counterfoil::store {
namespace {

constexpr std::int64_t smallestPacketLimit = 16 << 20;

class SettingCheck {
public:
    explicit SettingCheck(const ServerSettings& settings) : settings_(settings) {}

    /// Empty where this kind of server has no such setting.
    std::string_view valueOf(std::string_view name) const {
        const auto found = settings_.find(name);
        return found == settings_.end() ? std::string_view() : found->second;
    }

    bool isOneOf(std::string_view name, std::initializer_list<std::string_view> values) const {
        return std::ranges::find(values, valueOf(name)) != values.end();
    }

    /// The first of the values is the one to recommend.
    void require(std::string_view name, std::initializer_list<std::string_view> values, std::string_view harm) const {
        if (!valueOf(name).empty() && !isOneOf(name, values)) {
            refuse(name, *values.begin(), harm);
        }
    }

    [[noreturn]] void refuse(std::string_view name, std::string_view wanted, std::string_view harm) const {
        throw Failure(Code::Unavailable, "The database has " + std::string(name) + "=" + std::string(valueOf(name)) +
                                             ", so " + std::string(harm) + ". Set it to " + std::string(wanted) + ".");
    }

private:
    const ServerSettings& settings_;
};

void requireSupportedVersion(std::string_view version) {
    const bool mariaDb = version.find("MariaDB") != std::string_view::npos;
    const QVersionNumber oldest = mariaDb ? QVersionNumber(10, 11) : QVersionNumber(8, 4);
    if (QVersionNumber::fromString(QString::fromUtf8(version)) < oldest) {
        throw Failure(Code::Unavailable, "The database's version is " + quote(version) +
                                             ". Counterfoil needs MariaDB 10.11, MySQL 8.4 or later.");
    }
}

} // namespace

ServerSettings readServerSettings(Connection& connection) {
    ServerSettings settings;
    for (const Sql& sql : {Sql("SHOW GLOBAL VARIABLES WHERE Variable_name IN ('version', 'log_bin', 'sync_binlog', "
                               "'binlog_format', 'max_allowed_packet', 'innodb_flush_log_at_trx_commit', "
                               "'innodb_flush_method', 'innodb_doublewrite', 'innodb_force_recovery', "
                               "'read_only', 'wsrep_on')"),
                           Sql("SHOW GLOBAL STATUS WHERE Variable_name IN ('Innodb_redo_log_enabled', "
                               "'wsrep_cluster_status', 'wsrep_local_state_comment')")}) {
        for (Result rows = connection.query(sql); rows.next();) {
            const std::string name = QByteArray::fromStdString(rows.take<std::string>()).toLower().toStdString();
            settings[name] = rows.take<std::string>();
        }
    }
    return settings;
}

void requireFitServer(const ServerSettings& settings) {
    constexpr std::string_view losesCommits = "a crash could lose acknowledged commits";
    const SettingCheck check(settings);
    requireSupportedVersion(check.valueOf("version"));

    // MariaDB's 3 flushes at prepare as well as at commit.
    check.require("innodb_flush_log_at_trx_commit", {"1", "3"}, losesCommits);
    check.require("innodb_redo_log_enabled", {"ON"}, losesCommits);
    check.require("innodb_doublewrite", {"ON", "DETECT_AND_RECOVER"}, "a power cut could tear a page beyond repair");
    check.require("innodb_force_recovery", {"0"}, "it skips part of its recovery after a crash");
    if (check.isOneOf("innodb_flush_method", {"nosync", "littlesync"})) {
        check.refuse("innodb_flush_method", "O_DIRECT", losesCommits);
    }
    if (check.isOneOf("log_bin", {"ON"})) {
        // With a binary log, InnoDB skips its flush at commit and recovers from that log instead.
        check.require("sync_binlog", {"1"}, losesCommits);
        check.require("binlog_format", {"ROW", "MIXED"}, "it cannot log writes made at READ COMMITTED");
    }
    if (QString::fromUtf8(check.valueOf("max_allowed_packet")).toLongLong() < smallestPacketLimit) {
        check.refuse("max_allowed_packet", "16M or more", "a full batch would not fit");
    }
}

void requireWritableNode(const ServerSettings& settings) {
    const SettingCheck check(settings);
    check.require("read_only", {"OFF"}, "nothing can be posted");
    const std::string_view part = check.valueOf("wsrep_cluster_status");
    const std::string_view state = check.valueOf("wsrep_local_state_comment");
    if (check.isOneOf("wsrep_on", {"ON"}) && (part != "Primary" || state != "Synced")) {
        throw Failure(Code::Unavailable, "The Galera node is " + std::string(part) + " and " + std::string(state) +
                                             ", not Primary and Synced.");
    }
}

bool isDatabaseName(std::string_view name) {
    constexpr std::string_view allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    return !name.empty() && name.size() <= 64 && name.find_first_not_of(allowed) == std::string_view::npos;
}

void createDatabaseIfMissing(Connection& connection, const std::string& name) {
    if (!isDatabaseName(name)) {
        throw std::invalid_argument("Not a database name: " + quote(name));
    }
    if (connection.value<int>(Sql("SELECT 1 FROM information_schema.schemata WHERE schema_name = ?", name))) {
        return;
    }
    // A name is not a value, so it can reach a statement only through PREPARE.
    connection.execute(Sql("SET @statement = CONVERT(? USING ascii); PREPARE creation FROM @statement;"
                           "EXECUTE creation; DEALLOCATE PREPARE creation",
                           "CREATE DATABASE IF NOT EXISTS `" + name + "` CHARACTER SET utf8mb4"));
}

void resizeRedoLog(Connection& connection, std::uintmax_t bytes) {
    connection.execute(Sql("SET GLOBAL innodb_log_file_size = ?", bytes));
}

} // namespace counterfoil::store
