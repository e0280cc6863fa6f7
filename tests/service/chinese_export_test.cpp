#include "tests/files/files.h"
#include "tests/runner/suite.h"
#include "tests/support/staff.h"
#include "tests/support/vouchers.h"

namespace counterfoil::test {

/// The server's own sentences in an export.
class ChineseExportTest : public QObject {
    Q_OBJECT

    TestBook book_;
    TestServer server_{book_};
    TestMerchant shop_{book_, server_};
    TestStaff viewer_{book_, server_, "viewer"};
    static constexpr const char* english = "There is no account";

    QByteArray fileOf(const json::object& order) {
        const Answer task = viewer_.ended(viewer_.must("/exports", order));
        return QByteArray::fromStdString(viewer_.get("/tasks/" + std::to_string(task.number("/id")) + "/file/0").body);
    }

    QByteArray sheetOf(json::object order) {
        order["format"] = "xlsx";
        return unzipped(saved(book_.scratch("xlsx"), fileOf(order)))["xl/worksheets/sheet1.xml"];
    }

private slots:
    void initTestCase() {
        QCOMPARE(shop_.post("/v1/vouchers", transferOf("refused", "funding", "nowhere", 1)).status, 422);
        shop_.mustPost(with(transferOf("posted", "funding", "balance", 1), {{"memo", "The file is empty."}}));
    }

    void aSheetIsInTheReadersLanguage() {
        const QByteArray chinese = sheetOf({{"report", "attempts"}, {"language", "zh_CN"}});
        QVERIFY2(chinese.contains("不存在") && !chinese.contains(english), chinese.constData());
        QVERIFY(sheetOf({{"report", "attempts"}}).contains(english));
    }

    void aMemoStaysAsItWasTyped() {
        QVERIFY(sheetOf({{"report", "journal"}, {"language", "zh_CN"}}).contains("The file is empty."));
    }

    void aFormatForProgramsStaysInEnglish() {
        QVERIFY(fileOf({{"report", "attempts"}, {"format", "csv"}, {"language", "zh_CN"}}).contains(english));
    }

    void refusesAnUnknownLanguage() {
        QCOMPARE(
            viewer_.submit("/exports", json::object{{"report", "attempts"}, {"format", "xlsx"}, {"language", "fr"}})
                .status,
            400);
    }
};

COUNTERFOIL_SUITE(ChineseExportTest)

} // namespace counterfoil::test

#include "chinese_export_test.moc"
