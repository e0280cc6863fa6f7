#pragma once

#include <QNetworkProxy>
#include <QSslConfiguration>
#include <QSslSocket>
#include <QUrl>

#include <string>

namespace counterfoil::test {

/// Sends bytes exactly as given to a server of the test's own, and reads its answers one by one.
class RawClient {
public:
    struct Answer {
        /// Zero if the connection ended first.
        int status = 0;
        QByteArray head;
        QByteArray body;
    };

    explicit RawClient(const std::string& url, const QSslConfiguration& tls = {}) {
        const QUrl address(QString::fromStdString(url));
        const auto port = static_cast<quint16>(address.port());
        socket.setProxy(QNetworkProxy::NoProxy);
        if (tls.isNull()) {
            socket.connectToHost(address.host(), port);
            socket.waitForConnected();
        } else {
            socket.setSslConfiguration(tls);
            socket.connectToHostEncrypted(address.host(), port);
            socket.waitForEncrypted();
        }
    }

    /// Like the simplest clients, it writes everything before it looks at an answer.
    bool send(const QByteArray& bytes) {
        socket.write(bytes);
        while (socket.bytesToWrite() + socket.encryptedBytesToWrite() > 0 && socket.waitForBytesWritten()) {
        }
        return socket.bytesToWrite() == 0;
    }

    Answer receive(bool expectBody = true) {
        while (!unread_.contains("\r\n\r\n")) {
            if (!readMore()) {
                return {};
            }
        }
        Answer answer{unread_.mid(9, 3).toInt(), take(unread_.indexOf("\r\n\r\n") + 4)};
        qsizetype length = 0;
        for (const QByteArray& line : answer.head.split('\n')) {
            if (expectBody && line.startsWith("Content-Length:")) {
                length = line.mid(15).trimmed().toLongLong();
            }
        }
        while (unread_.size() < length) {
            if (!readMore()) {
                return {};
            }
        }
        answer.body = take(length);
        return answer;
    }

    Answer ask(const QByteArray& bytes) {
        send(bytes);
        return receive();
    }

    bool isClosedByServer() {
        return unread_.isEmpty() && !readMore() && socket.state() == QAbstractSocket::UnconnectedState;
    }

    QSslSocket socket;

private:
    bool readMore() {
        if (socket.bytesAvailable() == 0 && socket.state() == QAbstractSocket::ConnectedState) {
            socket.waitForReadyRead();
        }
        const QByteArray more = socket.readAll();
        unread_ += more;
        return !more.isEmpty();
    }

    QByteArray take(qsizetype count) {
        QByteArray taken = unread_.left(count);
        unread_.remove(0, count);
        return taken;
    }

    QByteArray unread_;
};

} // namespace counterfoil::test
