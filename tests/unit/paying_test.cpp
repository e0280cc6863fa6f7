#include "core/model/bank_details.h"
#include "core/model/settlement_terms.h"
#include "core/rules/payments/payout_reference.h"
#include "tests/files/files.h"
#include "tests/runner/suite.h"

#include <random>

namespace counterfoil::test {

/// Payees, periods and references.
class PayingTest : public QObject {
    Q_OBJECT

    static bool refused(std::string (*check)(const std::string&), const std::string& typed) {
        const QString complaint = complaintOf([&] { check(typed); });
        return !complaint.isEmpty() && (typed.size() < 9 || !complaint.contains(typed.c_str()));
    }

private slots:
    void takesNumbersAsPeoplePasteThem() {
        QCOMPARE(checkedBankNumber(" de89 3704 0044 0532 0130 00\n"), "DE89370400440532013000");
        QCOMPARE(checkedBankNumber("６２２２\u00A00202\u200B0011 2233 445"), "6222020200112233445");
        QCOMPARE(checkedBankNumber("012-345678-001"), "012-345678-001");
        QCOMPARE(checkedBankCode("cobadeff xxx"), "COBADEFFXXX");
        QCOMPARE(checkedBankCode("20-00-00"), "200000");
        QCOMPARE(checkedHolder("  茶馆\t有限公司 "), "茶馆 有限公司");
        QCOMPARE(maskedNumber("6222020200112233445"), "****3445");
        QCOMPARE(maskedNumber("12345"), "****45");
    }

    void refusesWhatNoBankCouldUse() {
        for (const char* number : {"", "123", "6.22202E+18", "account", "DE8937040044", "6222020200112233445,1"}) {
            QVERIFY2(refused(checkedBankNumber, number), number);
        }
        for (const char* code : {"", "ICBC", "COBADEFFX", "工商银行", "1020A1000999", "6222020200112233445"}) {
            QVERIFY2(refused(checkedBankCode, code), code);
        }
        for (const std::string& name : {std::string(" \x01"), std::string(141, 'x'), std::string("\xB2\xE8\xB9\xDD")}) {
            QVERIFY(refused(checkedHolder, name));
        }
    }

    void catchesEveryWrongOrSwappedDigitOfAnIban() {
        for (const std::string iban : {"DE89370400440532013000", "GB82WEST12345698765432", "NO9386011117947"}) {
            QCOMPARE(checkedBankNumber(iban), iban);
            for (std::size_t at = 2; at < iban.size(); ++at) {
                for (char digit = '0'; digit <= '9' && iban[at] <= '9'; ++digit) {
                    std::string wrong = iban;
                    wrong[at] = digit;
                    QCOMPARE(refused(checkedBankNumber, wrong), wrong != iban);
                }
                if (std::string swapped = iban; at > 4 && iban[at] <= '9' && iban[at - 1] <= '9') {
                    std::swap(swapped[at], swapped[at - 1]);
                    QCOMPARE(refused(checkedBankNumber, swapped), swapped != iban);
                }
            }
        }
    }

    void periodsCoverTheCalendarWithoutOverlap() {
        std::mt19937 random(1);
        for (int round = 0; round < 2000; ++round) {
            const Date day(std::chrono::days(18'000 + random() % 4000));
            const auto period = static_cast<SettlePeriod>(1 + random() % 3);
            const Date start = periodStart(period, day);
            const Date next = nextPeriodStart(period, day);
            QVERIFY(start <= day && day < next);
            QVERIFY(periodStart(period, next) == next && periodStart(period, next - std::chrono::days(1)) == start);
        }
        QCOMPARE(formatDate(periodStart(SettlePeriod::Weekly, parseDate("2027-01-03").value())), "2026-12-28");
        QCOMPARE(formatDate(nextPeriodStart(SettlePeriod::Monthly, parseDate("2028-02-29").value())), "2028-03-01");
    }

    void aScheduleKeepsItsReserveAndMinimum() {
        const SettlementTerms terms{SettlePeriod::Daily, Money(100), Money(50)};
        QCOMPARE(terms.payoutFrom(Money(150)).minor(), 100);
        QCOMPARE(terms.payoutFrom(Money(149)).minor(), 0);
        QCOMPARE((SettlementTerms{.keep = Money(50)}.payoutFrom(Money(10)).minor()), 0);
    }

    void findsReferencesInABanksText() {
        const std::string reference = rules::payoutReference({.id = "book"}, MerchantCode("tea"), OrderNo("P1"));
        QVERIFY(reference != rules::payoutReference({.id = "other"}, MerchantCode("tea"), OrderNo("P1")));
        const std::string text = "代付P" + QString::fromStdString(reference).toLower().toStdString() + "/PO123";
        QCOMPARE(rules::bankReferencesIn(text), std::vector{reference});
    }
};

COUNTERFOIL_SUITE(PayingTest)

} // namespace counterfoil::test

#include "paying_test.moc"
