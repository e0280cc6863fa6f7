#include "core/values/names.h"
#include "core/values/table.h"
#include "core/values/vocabulary.h"
#include "tests/files/files.h"
#include "tests/runner/suite.h"

namespace counterfoil::test {

/// What may be a name, and how names stand beside codes.
class NamesTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const std::string& name) {
        return complaintOf([&] { checkedName(name); });
    }

private slots:
    void takesAnyScript() {
        for (const std::string name : {"青禾茶舍", "Чайная «Лист»", "بيت الشاي", "می\u200Cخواهم", "चाय घर", "𠮷野家 🍵",
                                       "=1+1", "<b>O'Neil & \"Sons\"</b>", "100%1"}) {
            QCOMPARE(checkedName(name), name);
        }
    }

    void keepsOneSpelling() {
        QCOMPARE(checkedName("\u3000 Cafe\u0301\t\n"), "Café");
        QCOMPARE(checkedName(QString(QChar(0x202A) + QString("Tea") + QChar(0x202C)).toStdString()), "Tea");
        QCOMPARE(checkedName("  "), "");
    }

    void countsCharactersAndNotBytes() {
        QCOMPARE(refusalOf(QString("𠮷").repeated(maxNameCharacters).toStdString()), "");
        QVERIFY(refusalOf(std::string(maxNameCharacters + 1, 'a')).contains("200 characters, and this has 201"));
    }

    void refusesWhatCouldSpoof() {
        for (const int unfit : {0, 0x0A, 0x1B, 0x85, 0x061C, 0x200B, 0x200F, 0x2028, 0x202D, 0x202E, 0x2066, 0xFEFF}) {
            const QString refusal = refusalOf(QString("a" + QString(QChar(unfit)) + "b").toStdString());
            QVERIFY2(refusal.contains(QString::asprintf("U+%04X", unfit)), qPrintable(refusal));
        }
        QVERIFY(refusalOf("\u3164\u200D").contains("can be seen"));
        QVERIFY(refusalOf("\xC7\xE0\xBA\xCC").contains("UTF-8"));
    }

    void givesTheUsualTitleUntilOneIsGiven() {
        const Nameable bank = Nameable::account({}, AccountName("bank"));
        Names names;
        QCOMPARE(names.withCode(bank, Language::Chinese), "银行存款 (bank)");
        QCOMPARE(names.withCode(Nameable::ledgerCode("100201"), Language::English), "Bank deposits (100201)");
        QCOMPARE(names.withCode(Nameable::account(MerchantCode("tea"), AccountName("bank")), Language::Chinese),
                 "bank");
        names.set(bank, "基本户");
        QCOMPARE(names.withCode(bank, Language::English), "基本户 (bank)");
        names.set(bank, "");
        QCOMPARE(names.nameOrCode(bank, Language::English), "Money in the bank");
    }

    void knowsAnAccountsOwnerFromItsRow() {
        const std::vector<Column> columns{{"a", ColumnType::Id, Shown::Merchant},
                                          {"b", ColumnType::Id, Shown::Account},
                                          {"c", ColumnType::Word, Shown::Owner}};
        QVERIFY(nameableIn({"tea", "fees", "merchant"}, columns, 1) ==
                Nameable::account(MerchantCode("tea"), AccountName("fees")));
        QVERIFY(nameableIn({"tea", "fees", "platform"}, columns, 1) == Nameable::account({}, AccountName("fees")));
    }

    void wordsThePlatformsOwnNumbers() {
        QCOMPARE(vocabulary::voucherKeyIn(Language::Chinese, "staff/cf39a1b2c3d4e5f6"), "手工录入 cf39a1b2");
        QCOMPARE(vocabulary::voucherKeyIn(Language::Chinese, "payment/wx/42/applied"), "收款 wx/42 转入订单");
        QCOMPARE(vocabulary::voucherKeyIn(Language::Chinese, "payment"), "payment");
    }
};

COUNTERFOIL_SUITE(NamesTest)

} // namespace counterfoil::test

#include "names_test.moc"
