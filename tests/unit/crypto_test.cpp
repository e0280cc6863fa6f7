#include "core/crypto/base64.h"
#include "core/crypto/cipher.h"
#include "core/crypto/digest.h"
#include "core/crypto/ed25519.h"
#include "core/crypto/hmac.h"
#include "core/crypto/password.h"
#include "core/crypto/rsa.h"
#include "core/crypto/webhook_signature.h"
#include "core/values/problem.h"
#include "tests/runner/suite.h"

#include <QProcess>
#include <QTemporaryDir>

namespace counterfoil::test {

class CryptoTest : public QObject {
    Q_OBJECT

    static std::string unhex(const char* hex) { return QByteArray::fromHex(hex).toStdString(); }

    /// Runs the `openssl` program, as people do to make their keys, and returns what it prints.
    std::string openssl(const QString& arguments, const std::string& input = {}) const {
        QProcess process;
        process.setWorkingDirectory(folder_.path());
        process.start("openssl", QProcess::splitCommand(arguments));
        process.write(QByteArray::fromStdString(input));
        process.closeWriteChannel();
        if (!process.waitForFinished(-1) || process.exitCode() != 0) {
            throw std::runtime_error("openssl failed: " + process.readAllStandardError().toStdString());
        }
        return process.readAllStandardOutput().toStdString();
    }

    /// The ways in which a PEM file reaches us.
    static std::vector<std::string> spellings(const std::string& pem) {
        QByteArrayList lines = QByteArray::fromStdString(pem).trimmed().split('\n');
        const std::string notepad = "\xEF\xBB\xBF" + lines.join("\r\n").toStdString();
        const std::string oneLine = lines.join(' ').toStdString();
        const std::string bare = lines.mid(1, lines.size() - 2).join().toStdString();
        return {pem, notepad, oneLine, "Bag Attributes\n" + pem, bare, "\xEF\xBB\xBF" + bare + "\r\n"};
    }

    QTemporaryDir folder_;

private slots:
    void initTestCase() { openssl("genrsa -out key.pem 2048"); }

    // RFC 4231, test case 2.
    void hmacMatchesItsStandard() {
        QCOMPARE(toHex(crypto::hmacSha256("Jefe", "what do ya want for nothing?")),
                 "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
        QVERIFY(crypto::sameSecret("abc", "abc"));
        QVERIFY(!crypto::sameSecret("abc", "abd"));
        QVERIFY(!crypto::sameSecret("abc", "ab"));
    }

    void webhookSignaturesMatchOpenssl() {
        const std::string secret = crypto::newWebhookSecret();
        const std::string key = toHex(*crypto::fromBase64(secret.substr(6)));
        const std::string mac =
            openssl(QString("dgst -sha256 -binary -mac HMAC -macopt hexkey:") + key.c_str(), "m1.17.{}");
        const std::string signature = "v1," + crypto::toBase64(mac);
        QCOMPARE(crypto::signWebhook(secret, {"m1", "17", "{}"}), signature);
        QVERIFY(crypto::verifyWebhook(secret, {"m1", "17", "{}"}, "v1,b2xk " + signature));
        QVERIFY(!crypto::verifyWebhook(secret, {"m1", "18", "{}"}, signature));
        QVERIFY(!crypto::verifyWebhook(secret, {"m1", "17", "{}"}, ""));
    }

    void readsRsaKeysAsPeopleHaveThem() {
        const std::string signature = openssl("dgst -sha256 -sign key.pem", "message");
        for (const char* command : {"pkey -in key.pem", "rsa -traditional -in key.pem"}) {
            for (const std::string& text : spellings(openssl(command))) {
                QCOMPARE(crypto::RsaPrivateKey::parse(text).sign("message"), signature);
            }
        }
        const std::string certificate = openssl("req -x509 -key key.pem -subj /CN=test -set_serial 0xD7CE59D1");
        QCOMPARE(crypto::RsaPublicKey::parse(certificate + certificate).serial(), "D7CE59D1");
        for (const std::string& pem :
             {openssl("rsa -pubout -in key.pem"), openssl("rsa -RSAPublicKey_out -in key.pem"), certificate}) {
            for (const std::string& text : spellings(pem)) {
                const auto key = crypto::RsaPublicKey::parse(text);
                QVERIFY(key.verifies("message", signature));
                QVERIFY(!key.verifies("message\n", signature));
                QVERIFY(!key.verifies("message", ""));
            }
        }
    }

    void refusesWhatIsNoUsableRsaKey() {
        for (const std::string& text :
             {std::string(), std::string("-----BEGIN"), openssl("rsa -pubout -in key.pem"), openssl("genrsa 1024"),
              openssl("genpkey -algorithm ed25519"), openssl("pkey -in key.pem -aes256 -passout pass:secret")}) {
            QVERIFY_THROWS_EXCEPTION(Failure, crypto::RsaPrivateKey::parse(text));
        }
        QVERIFY_THROWS_EXCEPTION(Failure, crypto::RsaPublicKey::parse("not a key"));
        QVERIFY_THROWS_EXCEPTION(Failure, crypto::RsaPublicKey::parse(openssl("pkey -in key.pem")));
    }

    // Test case 14 of the GCM specification.
    void gcmMatchesItsStandard() {
        const std::string key(32, '\0');
        const std::string nonce(12, '\0');
        const std::string plain(16, '\0');
        const std::string ciphertext = unhex("cea7403d4d606b6e074ec5d3baf39d18d0d1c8a799996bf0265b98b5d48ab919");
        QCOMPARE(crypto::encrypt(key, nonce, "", plain), ciphertext);
        QCOMPARE(crypto::decrypt(key, nonce, "", ciphertext), plain);
        QVERIFY(!crypto::decrypt(key, nonce, "other", ciphertext));
        QVERIFY(!crypto::decrypt(key, "", "", ciphertext));
        QVERIFY(!crypto::decrypt(key, nonce, "", "short"));
    }

    void aSealedSecretOpensOnlyWithItsKeyInItsPlace() {
        const std::string key = crypto::randomBytes(crypto::aesKeyBytes);
        const std::string sealed = crypto::seal(key, "here", "the secret");
        QVERIFY(sealed.find("the secret") == std::string::npos);
        QVERIFY(sealed != crypto::seal(key, "here", "the secret"));
        QCOMPARE(crypto::unseal(key, "here", sealed), "the secret");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, crypto::unseal(key, "there", sealed));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, crypto::unseal(crypto::randomBytes(32), "here", sealed));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, crypto::unseal(key, "here", "cut"));
    }

    // RFC 8032, section 7.1, test 1.
    void ed25519MatchesItsStandard() {
        const std::string seed = unhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");
        const std::string publicKey = crypto::ed25519PublicKey(seed);
        QCOMPARE(toHex(publicKey), "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
        const std::string signature = crypto::ed25519Sign(seed, "");
        QVERIFY(toHex(signature).starts_with("e5564300c360ac729086e2cc806e828a"));
        QVERIFY(crypto::ed25519Verify(publicKey, "", signature));
        QVERIFY(!crypto::ed25519Verify(publicKey, "x", signature));
        QVERIFY(!crypto::ed25519Verify("short", "", signature));
    }

    void passwordsAreSaltedAndChecked() {
        const std::string hash = crypto::hashPassword("口令 one");
        QVERIFY(hash.starts_with("$argon2id$"));
        QVERIFY(hash != crypto::hashPassword("口令 one"));
        QVERIFY(crypto::passwordMatches("口令 one", hash));
        QVERIFY(!crypto::passwordMatches("口令 two", hash));
        QVERIFY(!crypto::passwordMatches("", ""));
    }
};

COUNTERFOIL_SUITE(CryptoTest)

} // namespace counterfoil::test

#include "crypto_test.moc"
