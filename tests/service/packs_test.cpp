#include "core/audit/pack_format.h"
#include "core/crypto/digest.h"
#include "core/crypto/ed25519.h"
#include "core/office/ledger/documents.h"
#include "core/rules/engine/chain.h"
#include "tests/files/files.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"

#include <QRegularExpression>

namespace counterfoil::test {

/// Every pack goes to both verifiers: ours, with no book to hand, and the one in the pack.
class PacksTest : public QObject {
    Q_OBJECT

    TestBook book_{{"--start", "2024-01-01"}};
    std::map<std::string, Answer> receipts_;
    ZipContent whole_;
    std::string fingerprint_;

    qsizetype lineOf(const std::string& orderNo) const { return receipts_.at(orderNo).number("/seq") - 1; }
    std::string seqOf(const std::string& orderNo) const { return std::to_string(lineOf(orderNo) + 1); }
    Arguments checkpointOf(const std::string& orderNo) const {
        return {"--checkpoint", seqOf(orderNo) + ':' + receipts_.at(orderNo).text("/hash")};
    }

    ZipContent packOf(Arguments dates) {
        dates.insert(dates.begin(), {"pack", "--out", book_.scratch("made.zip")});
        fingerprint_ = stringOf(book_.must(dates).json().at("fingerprint"));
        return unzipped(book_.scratch("made.zip"));
    }

    /// With an empty complaint, both must pass.
    void expect(const ZipContent& pack, const QString& complaint, const Arguments& options = {}) const {
        expectOfFile(zipped(book_.scratch("pack.zip"), pack), complaint, options);
    }

    std::array<Ran, 2> bothVerifiers(const std::string& file, const Arguments& options = {}) const {
        const std::string verifier = saved(book_.scratch("verify.py"), whole_.at("verify.py"));
        Arguments ours{"verify", file};
        ours.insert(ours.end(), options.begin(), options.end());
        Arguments theirs = ours;
        theirs.front() = verifier;
        const RunOptions noBook{.environment = {{"COUNTERFOIL_DATA", book_.scratch("no such folder")}}};
        return {runProgram(counterfoilProgram(), ours, noBook), runProgram("python3", theirs)};
    }

    void expectOfFile(const std::string& file, const QString& complaint, const Arguments& options = {}) const {
        for (const Ran& ran : bothVerifiers(file, options)) {
            QVERIFY2(ran.err.find("Traceback") == std::string::npos, ran.describe());
            QVERIFY2(ran.exitCode == (complaint.isEmpty() ? 0 : 1), ran.describe());
            QVERIFY2(QString::fromStdString(ran.err).contains(QRegularExpression(complaint)), ran.describe());
        }
    }

    QString naming(const std::string& orderNo) const { return QString::fromStdString("seq " + seqOf(orderNo) + "\\b"); }

    ZipContent withVouchers(const std::function<void(QByteArrayList&)>& edit) const {
        ZipContent pack = whole_;
        QByteArrayList lines = pack["vouchers.jsonl"].trimmed().split('\n');
        edit(lines);
        pack["vouchers.jsonl"] = lines.join('\n') + '\n';
        return pack;
    }

    /// What an operator can do with the key: hash the chain again, and sign whatever the files now hold.
    ZipContent signedAgain(ZipContent pack, const std::string& seed) const {
        json::object manifest = manifestOf(pack);
        audit::Checkpoint last = audit::unpackCheckpoint(manifest.at("start"));
        for (const QByteArray& line : std::exchange(pack["vouchers.jsonl"], {}).trimmed().split('\n')) {
            Voucher voucher = audit::unpackVoucher(json::parse(line.toStdString()));
            voucher.hash = rules::chainHash(last.hash, voucher);
            last = {voucher.seq, voucher.hash};
            pack["vouchers.jsonl"] += QByteArray::fromStdString(json::serialize(audit::packed(voucher)) + '\n');
        }
        manifest["end"] = audit::packed(last);
        return sealed(std::move(pack), manifest, seed);
    }

    static json::object manifestOf(const ZipContent& pack) {
        return json::parse(pack.at("manifest.json").toStdString()).as_object();
    }

    ZipContent sealed(ZipContent pack, const json::object& manifest) const {
        return sealed(std::move(pack), manifest, book_.home().secret(office::packKeyName));
    }

    static ZipContent sealed(ZipContent pack, json::object manifest, const std::string& seed) {
        manifest["key"] = toHex(crypto::ed25519PublicKey(seed));
        for (auto& file : manifest["files"].as_object()) {
            file.value() = toHex(crypto::sha256(pack[file.key()].toStdString()));
        }
        pack["manifest.json"] = QByteArray::fromStdString(json::serialize(manifest));
        pack["manifest.sig"] = QByteArray::fromStdString(toHex(crypto::ed25519Sign(seed, json::serialize(manifest))));
        return pack;
    }

    ZipContent signedAgain(ZipContent pack) const {
        return signedAgain(std::move(pack), book_.home().secret(office::packKeyName));
    }

private slots:
    void initTestCase() {
        const TestServer server(book_);
        TestMerchant shop(book_, server);
        const Checkout checkout(book_, server);
        shop.addItem("tea");
        const auto post = [&](const std::string& date, const json::object& voucher) {
            receipts_[stringOf(voucher.at("order_no"))] = shop.mustPost(with(voucher, {{"date", date}}));
        };
        post("2024-01-10", stockVoucher("stocked", "restock", {{"tea", 9}}));
        post("2024-01-10", transferOf("first", "funding", "balance", 1000));
        post("2024-01-11", holdOf("held", "balance", "funding", 100));
        post("2024-02-05", with(transferOf("second", "funding", "balance", 200), {{"memo", "茶 \"x\"\n\u2028😀"}}));
        post("2024-03-01", transferOf("third", "funding", "balance", 30));
        post("2024-02-06", endingOf("captured", "capture", "held"));
        post("2024-02-07", orderOf("ordered", 400, {{"items", itemsOf({{"tea", 2}})}}));
        checkout.report("payment.succeeded", receipts_["ordered"].json(),
                        {{"trade_no", "T"}, {"time", "2024-02-07T04:00:00Z"}});
        post("2024-03-02", transferOf("fourth", "funding", "balance", 4));
        post("2024-03-03", stockVoucher("last", "deduct", {{"tea", 1}}));
        shop.postVoucher(transferOf("first", "funding", "balance", 1001));
        const QByteArray bill = wechatBill({{"T", "-", 400, "2024-02-07 12:00:00"}});
        book_.must({"reconcile", saved(book_.scratch("bill"), bill), "--channel", checkout.name});
        whole_ = packOf({});
    }

    void aWholePackHoldsEveryReceiptAndItsSigner() {
        Arguments options{"--key", fingerprint_};
        for (const auto& [orderNo, receipt] : receipts_) {
            std::ranges::copy(checkpointOf(orderNo), std::back_inserter(options));
        }
        expect(whole_, "", options);
        QVERIFY(whole_["attempts.jsonl"].contains("1001"));
        QVERIFY(whole_["bills.jsonl"].contains(toHex(crypto::sha256(readFile(book_.scratch("bill")))).c_str()));
    }

    void aMonthsPackClosesAtTheTrialBalance() {
        const ZipContent february = packOf({"--from", "2024-02-01", "--to", "2024-02-29"});
        expect(february, "", checkpointOf("second"));
        expect(february, "checkpoint", checkpointOf("fourth"));
        const auto trial = book_.report("trial-balance", {"--account", "balance", "--to", "2024-02-29"});
        QCOMPARE(trial.at(0).at("closing"), 1500);
        QVERIFY(february.at("closing.jsonl").contains(R"("balance":1530,"dated_balance":"1500")"));
        expect(packOf({"--from", "2199-01-01"}), "");
        expect(packOf({"--to", "2023-01-01"}), "");
    }

    void namesAnEditedVoucher() {
        for (const auto& edit : {std::pair("\"amount\":200", "\"amount\":201"),
                                 {"debit\\\":200", "debit\\\":2"},
                                 {"2024-02-05", "2024-02-04"}}) {
            expect(
                withVouchers([&](QByteArrayList& lines) { lines[lineOf("second")].replace(edit.first, edit.second); }),
                naming("second"));
        }
    }

    void namesARemovedVoucher() {
        for (const char* orderNo : {"second", "last"}) {
            expect(withVouchers([&](QByteArrayList& lines) { lines.removeAt(lineOf(orderNo)); }), naming(orderNo));
        }
    }

    void namesAnInsertedVoucher() {
        expect(withVouchers([&](QByteArrayList& lines) {
                   lines.insert(lineOf("second"), QByteArray(lines[lineOf("second")]).replace("second", "forged"));
               }),
               naming("second"));
    }

    void namesTheFirstOfTwoSwappedVouchers() {
        expect(withVouchers([&](QByteArrayList& lines) { lines.swapItemsAt(lineOf("second"), lineOf("third")); }),
               naming("second"));
    }

    void aRewrittenAndResignedBookFailsOnlyAgainstAReceipt() {
        const ZipContent rewritten =
            signedAgain(withVouchers([&](QByteArrayList& lines) { lines[lineOf("second")].replace("茶", "酒"); }));
        expect(rewritten, "", {"--key", fingerprint_});
        expect(rewritten, "", checkpointOf("first"));
        expect(rewritten, naming("second"), checkpointOf("second"));
        expect(rewritten, naming("last"), checkpointOf("last"));
    }

    void aBookCutShortFailsAgainstALaterReceipt() {
        const ZipContent shorter = packOf({"--to", "2024-03-02"});
        expect(shorter, "", checkpointOf("fourth"));
        expect(shorter, naming("last"), checkpointOf("last"));
    }

    void aSignatureDoesNotExcuseWrongArithmetic() {
        expect(signedAgain(withVouchers(
                   [&](QByteArrayList& lines) { lines[lineOf("second")].replace(",200,1200]", ",200,1201]"); })),
               naming("second"));
        ZipContent pack = whole_;
        pack["closing.jsonl"].replace("\"on_hand\":6", "\"on_hand\":7");
        expect(signedAgain(pack), "closing.jsonl");
    }

    void refusesAnotherSignerAndUnsignedChanges() {
        expect(signedAgain(whole_, std::string(32, 'k')), "fingerprint", {"--key", fingerprint_});
        for (const auto& [name, complaint] : {std::pair("manifest.json", "signature"),
                                              {"attempts.jsonl", "changed"},
                                              {"verify.py", "changed"},
                                              {"extra.txt", "manifest"}}) {
            ZipContent pack = whole_;
            pack[name] += ' ';
            expect(pack, complaint);
        }
        QVERIFY(runProgram(counterfoilProgram(), {"verify", book_.scratch("bill")}).failedWith("Not a zip"));
    }

    void aPackThatLeavesOutTheStartSaysSoOrFails() {
        const ZipContent early = packOf({"--to", "2024-03-01"});
        ZipContent gutted = withVouchers([&](QByteArrayList& lines) { lines.remove(0, lineOf("fourth")); });
        gutted["opening.jsonl"] = early.at("closing.jsonl");
        json::object manifest = manifestOf(gutted);
        manifest["start"] = manifestOf(early).at("end");
        expect(sealed(gutted, manifest), "should start at the book's first voucher", checkpointOf("last"));
        manifest["from"] = "2024-01-01";
        expect(sealed(gutted, manifest), "should start at the book's first voucher", checkpointOf("last"));

        manifest["from"] = "2024-03-02";
        const std::string reach = "made for 2024-03-02 to the book's end, and starts after seq " +
                                  std::to_string(lineOf("fourth")) + ".\nIt does not prove its opening balances";
        for (const Ran& ran :
             bothVerifiers(zipped(book_.scratch("pack.zip"), sealed(gutted, manifest)), checkpointOf("last"))) {
            QVERIFY2(ran.ok() && ran.out.find(reach) != std::string::npos, ran.describe());
        }
    }

    void namesAnOrderNumberThatCameTwice() {
        expect(
            signedAgain(withVouchers([&](QByteArrayList& lines) { lines[lineOf("third")].replace("third", "first"); })),
            naming("third") + " repeats the order number");
    }

    void bothRefuseEveryOtherSpelling_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("replacement");
        const auto row = [](const char* file, const char* pattern, const char* replacement) {
            QTest::addRow("%s %s", file, replacement) << QString(file) + ".jsonl" << pattern << replacement;
        };
        row("vouchers", "\"amount\":200", "\"amount\":\"200\"");
        row("vouchers", "\"amount\":200", "\"amount\":9,\"amount\":200");
        row("vouchers", "\"amount\":200", "\"amount\":200,\"void\":true");
        row("vouchers", "\"format\":1", "\"format\":\"1\"");
        row("vouchers", "(\"hash\":\"\\d*)[a-f]", "\\1X");
        row("vouchers", "\\n$", "\n\n");
        row("closing", "\"id\":(\\d+)", "\"id\":9\\1");
        row("closing", "\"balance\":(\\d+)", "\"balance\":\\1.0");
        row("closing", "\"dated_balance\":\"(\\d+)\"", "\"dated_balance\":\\1");
        row("closing", "\"version\":(\\d+)", "\"version\":\\1,\"x\":null");
        row("closing", "^(.*\\n)", "\\1\\1");
        row("closing", "^.*\\n", "");
    }

    void bothRefuseEveryOtherSpelling() {
        QFETCH(QString, file);
        QFETCH(QString, pattern);
        QFETCH(QString, replacement);
        ZipContent pack = whole_;
        QByteArray& text = pack[file.toStdString()];
        text = QString(text).replace(QRegularExpression(pattern), replacement).toUtf8();
        expect(sealed(pack, manifestOf(pack)), ".");
    }

    void bothHoldARehashedPostingToTheSameRules() {
        const auto edited = [&](const std::string& orderNo, const char* pattern, const char* replacement) {
            return signedAgain(withVouchers([&](QByteArrayList& lines) {
                lines[lineOf(orderNo)] =
                    QString(lines[lineOf(orderNo)]).replace(QRegularExpression(pattern), replacement).toUtf8();
            }));
        };
        expect(edited("held", ",100,100\\]", ",100,101]"), naming("held"));
        expect(edited("second", ",200,1200\\]", ",200.0,1200]"), naming("second"));
        expect(edited("second", ",200,1200\\]", ",200,1200,0]"), naming("second"));
        expect(edited("fourth", "\\[\\d+(,\\\\\"balance\\\\\",0),4,\\d+\\]", "[999\\1,4,4]"), "under two ids");
    }

    void refusesABombAndAnEndlessLine() {
        expectOfFile(zipBomb(book_.scratch("bomb.zip"), "vouchers.jsonl", 40), "unpacks to more than");
        ZipContent pack = whole_;
        pack["vouchers.jsonl"] = QByteArray(9 << 20, '0');
        expect(sealed(pack, manifestOf(pack)), "line .*is longer than");
    }

    void everyFailureIsAlsoToldAsJson() {
        const std::string pack = zipped(book_.scratch("pack.zip"), whole_);
        for (const Arguments& wrong : {Arguments{"verify", pack, "--json", "--key", "00"},
                                       Arguments{"verify", book_.scratch("bill"), "--json"}}) {
            const Ran ran = book_.run(wrong);
            QCOMPARE(ran.json().at("ok"), false);
            QVERIFY2(ran.failedWith(stringOf(ran.json().at("detail"))), ran.describe());
        }
    }

    void theDocumentedVectorIsRight() {
        const QString page = whole_["formats.md"];
        const auto found = QRegularExpression("```text\n(.*)\n```[^`]*`(\\w{64})`[^`]*```json\n(.*)\n").match(page);
        const Hash first = rules::firstHash(
            {"0123456789abcdef0123456789abcdef", *Zone::parse("Asia/Shanghai"), {}, *parseDate("2027-01-01")});
        QCOMPARE(crypto::sha256(found.captured(1).toStdString()), first);
        QCOMPARE(found.captured(2).toStdString(), toHex(first));
        const Voucher voucher = audit::unpackVoucher(json::parse(found.captured(3).toStdString()));
        QCOMPARE(rules::chainHash(first, voucher), voucher.hash);
    }
};

COUNTERFOIL_SUITE(PacksTest)

} // namespace counterfoil::test

#include "packs_test.moc"
