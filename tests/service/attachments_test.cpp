#include "core/crypto/digest.h"
#include "core/crypto/ed25519.h"
#include "core/office/ledger/book_keys.h"
#include "core/store/staff/attachments.h"
#include "core/store/staff/jobs.h"
#include "core/values/voucher_limits.h"
#include "tests/files/files.h"
#include "tests/providers/payments.h"
#include "tests/runner/suite.h"
#include "tests/support/receipts.h"
#include "tests/support/staff.h"

#include <QBuffer>
#include <QImage>

#include <random>

namespace counterfoil::test {

/// What a manual voucher carries beside its figures: summaries and files. And its templates.
class AttachmentsTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};
    TestStaff clerk_{book_, server_, "clerk"};
    TestStaff approver_{book_, server_, "approver"};
    std::string receipt_;
    std::string seq_;

    static std::string digestOf(const std::string& file) { return toHex(crypto::sha256(file)); }

    static json::object chargeWith(const std::vector<std::string>& files, const std::string& name = "回单.pdf") {
        json::object charge{
            {"memo", "Bank charge"},
            {"lines", json::array{{{"account", "bank_charges"}, {"debit", 3000}, {"summary", "账户管理费"}},
                                  {{"account", "bank"}, {"credit", 1000}},
                                  {{"account", "bank"}, {"credit", 2000}, {"summary", "=second half"}}}}};
        json::array& attachments = charge["attachments"].emplace_array();
        for (const std::string& file : files) {
            attachments.push_back(json::object{{"name", name}, {"sha256", digestOf(file)}});
        }
        return charge;
    }

    std::string uploaded(std::string file) {
        const Answer answer = clerk_.submit("/attachments", file);
        if (answer.text("/sha256") != digestOf(file)) {
            throw std::runtime_error(answer.describe().toStdString());
        }
        return file;
    }

    static std::string pathOfDraft(const Answer& draft) { return "/drafts/" + std::to_string(draft.number("/id")); }

    void expectOfPack(const ZipContent& pack, const std::string& complaint) const {
        const std::string file = zipped(book_.scratch("pack.zip"), pack);
        for (const Ran& ran :
             {book_.run({"verify", file}),
              runProgram("python3", {saved(book_.scratch("verify.py"), pack.at("verify.py")), file})}) {
            QVERIFY2(complaint.empty() ? ran.ok() : ran.failedWith(complaint), ran.describe());
        }
    }

    /// What an operator can do with the key.
    ZipContent signedAgain(ZipContent pack) const {
        json::object manifest = json::parse(pack.at("manifest.json").toStdString()).as_object();
        json::object& files = manifest["files"].emplace_object();
        for (const auto& [name, bytes] : pack) {
            if (!name.starts_with("manifest.")) {
                files[name] = digestOf(bytes.toStdString());
            }
        }
        const std::string text = json::serialize(manifest);
        pack["manifest.json"] = QByteArray::fromStdString(text);
        pack["manifest.sig"] =
            QByteArray::fromStdString(toHex(crypto::ed25519Sign(book_.home().secret(office::packKeyName), text)));
        return pack;
    }

private slots:
    void initTestCase() {
        // Long enough to be stored in parts.
        std::string noise(1'200'000, '\0');
        std::ranges::generate(noise, [random = std::mt19937(3)]() mutable { return static_cast<char>(random()); });
        receipt_ = uploaded(receiptSaying(noise));
        const Answer draft = clerk_.must("/drafts", chargeWith({receipt_}));
        const Answer waiting = approver_.get(pathOfDraft(draft));
        QCOMPARE(waiting.text("/attachments/0/name"), "回单.pdf");
        QCOMPARE(waiting.text("/lines/0/summary"), "账户管理费");
        seq_ = std::to_string(approver_.must(pathOfDraft(draft) + "/approve").number("/seq"));
    }

    void putsSummariesAndDigestsOnTheChain() {
        const Answer voucher = approver_.get("/vouchers/" + seq_);
        QVERIFY(voucher.text("/request").find(digestOf(receipt_)) != std::string::npos);
        QCOMPARE(voucher.number("/attachments/0/size"), std::ssize(receipt_));
        QCOMPARE(voucher.text("/entries/2/summary"), "=second half");
        QCOMPARE(columnOf(clerk_.rows("account-statement?account=bank"), "summary"), ",=second half");
        const Answer file = approver_.get("/attachments/" + voucher.text("/attachments/0/sha256"));
        QCOMPARE(file.header("Content-Type"), "application/pdf");
        QVERIFY(file.body == receipt_);
    }

    void knowsAFileByItsContent() {
        for (const auto& [format, type] :
             {std::pair("PNG", "image/png"), {"JPEG", "image/jpeg"}, {"BMP", "image/bmp"}}) {
            QImage picture(40, 40, QImage::Format_RGB32);
            picture.fill(Qt::white);
            QBuffer file;
            QVERIFY(picture.save(&file, format));
            QCOMPARE(clerk_.submit("/attachments", file.data().toStdString()).text("/type"), type);
            QCOMPARE(clerk_.submit("/attachments", file.data().chopped(12).toStdString()).status, 400);
        }
        for (const std::string& file :
             {std::string(), receiptSaying("cut short").substr(0, 40), "MZ" + receiptSaying(""),
              std::string("<svg><script>alert(1)</script></svg>")}) {
            QVERIFY(clerk_.submit("/attachments", file).text("/detail").starts_with("The file is not a whole PDF"));
        }
    }

    void holdsAVoucherToItsLimits() {
        QCOMPARE(clerk_.submit("/attachments", receiptSaying(std::string(maxAttachmentBytes, 'x'))).status, 413);
        const auto complaint = [&](const json::object& charge) {
            return clerk_.submit("/drafts", charge).text("/detail");
        };
        QCOMPARE(complaint(chargeWith({"never sent"})),
                 "\"回单.pdf\" was not uploaded, or has been cleared away since. Add it again.");
        QCOMPARE(complaint(chargeWith({receipt_, receipt_})), "\"回单.pdf\" is attached twice.");
        QVERIFY(complaint(chargeWith({receipt_}, "../a.pdf")).find("without its folder") != std::string::npos);
        QVERIFY(complaint(chargeWith(std::vector<std::string>(maxAttachments + 1))).find("20") != std::string::npos);
        json::object wordy = chargeWith({receipt_});
        wordy.at("lines").at(0).at("summary") = std::string(maxLineSummaryBytes + 1, 'x');
        QVERIFY(complaint(wordy).find("/lines/0/summary") != std::string::npos);
    }

    void clearsAwayWhatNoVoucherUses() {
        const std::string waiting = uploaded(receiptSaying("waiting"));
        const std::string withdrawn = uploaded(receiptSaying("withdrawn"));
        const std::string forgotten = uploaded(receiptSaying("forgotten"));
        clerk_.must("/drafts", chargeWith({waiting}));
        clerk_.must(pathOfDraft(clerk_.must("/drafts", chargeWith({withdrawn, receipt_}))) + "/withdraw");
        book_.sql().execute(store::Sql("UPDATE attachments SET touched_at = ?",
                                       now() - store::unusedAttachmentRetention - std::chrono::minutes(1)));
        const std::string fresh = uploaded(receiptSaying("fresh"));
        const auto files = [&] {
            return book_.sql().value<int>(store::Sql("SELECT COUNT(DISTINCT digest) FROM attachment_parts")).value();
        };
        EVENTUALLY((store::hastenJobs(book_.sql(), "housekeeping"), files()), 3);
        for (const std::string& file : {receipt_, waiting, fresh}) {
            QCOMPARE(clerk_.get("/attachments/" + digestOf(file)).status, 200);
        }
        QCOMPARE(clerk_.get("/attachments/" + digestOf(forgotten)).status, 404);
    }

    void packsCarryTheFilesAndBothVerifiersCheckThem() {
        book_.must({"pack", "--out", book_.scratch("made.zip")});
        ZipContent pack = unzipped(book_.scratch("made.zip"));
        const std::string name = "attachments/" + digestOf(receipt_) + ".pdf";
        QVERIFY(pack.at(name).toStdString() == receipt_);
        expectOfPack(pack, "");
        pack[name] = QByteArray::fromStdString(receiptSaying("forged"));
        expectOfPack(pack, "was changed after");
        expectOfPack(signedAgain(pack), "that is missing or was changed");
        pack.erase(name);
        expectOfPack(signedAgain(pack), "that is missing or was changed");
    }

    void backupsCarryTheFiles() {
        book_.must({"backup", book_.scratch("book.backup")});
        const auto inCopy = [&](Arguments arguments) {
            arguments.insert(arguments.end(), {"--data", book_.scratch("copy")});
            const Ran ran = runProgram(counterfoilProgram(), arguments);
            QVERIFY2(ran.ok(), ran.describe());
        };
        inCopy({"restore", book_.scratch("book.backup")});
        inCopy({"pack", "--out", book_.scratch("copy.zip")});
        QVERIFY(unzipped(book_.scratch("copy.zip")).at("attachments/" + digestOf(receipt_) + ".pdf").toStdString() ==
                receipt_);
    }

    void verifyFindsAChangedFile() {
        book_.sql().execute(store::Sql("UPDATE attachment_parts SET bytes = 'x' WHERE part = 1"));
        const Ran ran = book_.run({"verify"});
        QVERIFY2(ran.failedWith("has an attachment, \"回单.pdf\", that is missing or was changed"), ran.describe());
        QVERIFY(ran.failedWith("seq " + seq_));
        QCOMPARE(clerk_.get("/attachments/" + digestOf(receipt_)).code(), "wrong_state");
        uploaded(receipt_);
        book_.must({"verify"});
    }

    void sharesTemplates() {
        json::object charge{{"name", " 银行手续费 "},
                            {"lines", json::array{{{"account", "bank_charges"}, {"summary", "手续费"}},
                                                  {{"account", "bank"}, {"credit", 500}}}}};
        const std::string path =
            "/voucher-templates/" + std::to_string(clerk_.must("/voucher-templates", charge).number("/id"));
        QCOMPARE(approver_.get("/voucher-templates").text("/data/0/name"), "银行手续费");
        QVERIFY(approver_.get(path).at("/lines") == charge.at("lines"));
        charge["memo"] = "Monthly";
        QCOMPARE(approver_.submit("/voucher-templates", charge).code(), "already_exists");
        charge["replace"] = true;
        approver_.must("/voucher-templates", charge);
        QCOMPARE(clerk_.get(path).text("/memo"), "Monthly");
        charge.at("lines").at(1).at("account") = "bnak";
        QVERIFY(clerk_.submit("/voucher-templates", charge).text("/detail").find("bnak") != std::string::npos);
        clerk_.must(path + "/delete");
        QCOMPARE(clerk_.get(path).status, 404);
    }
};

COUNTERFOIL_SUITE(AttachmentsTest)

} // namespace counterfoil::test

#include "attachments_test.moc"
