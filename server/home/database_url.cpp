#include "server/home/database_url.h"

#include "core/store/engine/server_checks.h"
#include "core/values/problem.h"

#include <QRegularExpression>
#include <QUrl>
#include <QUrlQuery>

#include <arpa/inet.h>

#include <algorithm>
#include <filesystem>

namespace counterfoil::home {
namespace {

[[noreturn]] void refuseUrl(const std::string& why) {
    throw Failure(Code::InvalidRequest, "The database URL " + why + ".");
}

std::string pathOption(const QString& name, const QString& value) {
    const QString path = QString::fromStdString(std::filesystem::absolute(value.isEmpty() ? "." : value.toStdString()));
    // Qt's driver splits its options at semicolons, and folds their white space.
    if (value.isEmpty() || path.contains(';') || path != path.simplified()) {
        refuseUrl("needs a path with no semicolon or repeated space for " + name.toStdString());
    }
    return path.toStdString();
}

store::Address parseWithOneHost(const QString& text) {
    const QUrl url(text);
    const QUrlQuery options(url);
    if (!url.password().isEmpty() || options.hasQueryItem("password")) {
        refuseUrl("must not hold a password, which other users could see: set COUNTERFOIL_DB_PASSWORD");
    }
    if (!url.isValid() || (url.scheme() != "mysql" && url.scheme() != "mariadb") || url.host().isEmpty() ||
        url.userName().isEmpty() || url.hasFragment() || url.port() == 0) {
        refuseUrl("must look like mysql://USER@HOST:PORT/NAME or mysql://USER@localhost/NAME?socket=PATH");
    }

    store::Address address{.host = url.host().toStdString(),
                           .user = url.userName().toStdString(),
                           .database = url.path().mid(1).toStdString()};
    if (!store::isDatabaseName(address.database)) {
        refuseUrl("must end in a database name of 1 to 64 letters, digits, _ and -");
    }
    for (const auto& [name, value] : options.queryItems(QUrl::FullyDecoded)) {
        if (name == "socket") {
            address.socket = pathOption(name, value);
        } else if (name == "tls-ca") {
            address.tlsCa = pathOption(name, value);
        } else if (name == "tls" && value == "off") {
            address.tlsIsOff = true;
        } else {
            refuseUrl("has the option " + quote(name.toStdString()) + ", but only socket, tls-ca and tls=off exist");
        }
    }
    if (address.tlsIsOff && !address.tlsCa.empty()) {
        refuseUrl("cannot have both tls-ca and tls=off");
    }
    if (!address.socket.empty() && address.host != "localhost") {
        refuseUrl("names a socket, so its host must be localhost");
    }
    if (address.socket.empty() && url.port() > 0) {
        address.port = url.port();
        // Given "localhost", the client library would ignore the port and use the machine's own server.
        address.host = address.host == "localhost" ? "127.0.0.1" : address.host;
    }
    return address;
}

QByteArray spellHost(const store::Host& host) {
    QUrl url;
    url.setHost(QString::fromStdString(host.name));
    url.setPort(host.port);
    return url.authority(QUrl::FullyEncoded).toLatin1();
}

/// Judged without a look-up, since a name could lead elsewhere tomorrow.
bool isThisMachine(const store::Host& host) {
    in_addr number{};
    return host.name == "localhost" || host.name == "::1" ||
           (::inet_pton(AF_INET, host.name.c_str(), &number) == 1 && host.name.starts_with("127."));
}

} // namespace

store::Address parseDatabaseUrl(const std::string& text) {
    constexpr qsizetype mostHosts = 9;
    static const QRegularExpression aroundHosts(R"(^([^/]*//[^/?#]*@)([^/?#]*,[^/?#]*)(.*)\z)");
    const QRegularExpressionMatch parts = aroundHosts.match(QString::fromStdString(text));
    if (!parts.hasMatch()) {
        return parseWithOneHost(QString::fromStdString(text));
    }
    store::Address address;
    std::vector<store::Host> hosts;
    for (const QString& spelt : parts.captured(2).split(',')) {
        address = parseWithOneHost(parts.captured(1) + spelt + parts.captured(3));
        const store::Host host{address.host == "localhost" ? "127.0.0.1" : address.host, address.port};
        if (!address.socket.empty() || std::ranges::count(hosts, host) > 0 || std::ssize(hosts) == mostHosts) {
            refuseUrl("may name up to " + std::to_string(mostHosts) + " different hosts, and then no socket");
        }
        hosts.push_back(host);
    }
    address.cluster = std::make_shared<store::Cluster>(std::move(hosts));
    return address;
}

void requireSafeTransport(const store::Address& address) {
    const auto hosts = address.cluster ? address.cluster->hosts() : std::vector<store::Host>{{address.host}};
    if (address.tlsCa.empty() && !address.tlsIsOff && !std::ranges::all_of(hosts, isThisMachine)) {
        const std::string url = formatDatabaseUrl(address);
        refuseUrl("names another machine and no TLS, so the book would travel in clear. Give `counterfoil init` or "
                  "`restore` --db '" +
                  url +
                  "?tls-ca=FILE' with the authority of the server's certificate or, on a "
                  "network that you trust, ?tls=off");
    }
}

bool isSameDatabase(const std::string& oneUrl, const std::string& otherUrl) {
    const auto withoutTls = [](const std::string& url) {
        store::Address address = parseDatabaseUrl(url);
        address.tlsCa.clear();
        address.tlsIsOff = false;
        return formatDatabaseUrl(address);
    };
    return withoutTls(oneUrl) == withoutTls(otherUrl);
}

std::string formatDatabaseUrl(const store::Address& address) {
    QUrl url;
    url.setScheme("mysql");
    url.setUserName(QString::fromStdString(address.user));
    url.setHost(QString::fromStdString(address.host));
    url.setPort(address.host == "localhost" ? -1 : address.port);
    url.setPath("/" + QString::fromStdString(address.database));
    QUrlQuery options;
    for (const auto& [name, path] : {std::pair("socket", address.socket), std::pair("tls-ca", address.tlsCa)}) {
        if (!path.empty()) {
            options.addQueryItem(name, QUrl::toPercentEncoding(QString::fromStdString(path), "/"));
        }
    }
    if (address.tlsIsOff) {
        options.addQueryItem("tls", "off");
    }
    url.setQuery(options);
    QByteArray text = url.toEncoded();
    if (address.cluster) {
        QByteArrayList hosts;
        std::ranges::transform(address.cluster->hosts(), std::back_inserter(hosts), spellHost);
        const qsizetype start = text.indexOf('@') + 1;
        text.replace(start, text.indexOf('/', start) - start, hosts.join(','));
    }
    return text.toStdString();
}

} // namespace counterfoil::home
