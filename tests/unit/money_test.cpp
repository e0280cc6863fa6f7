#include "core/values/money.h"
#include "core/values/problem.h"
#include "tests/runner/suite.h"

#include <random>

namespace counterfoil::test {

class MoneyTest : public QObject {
    Q_OBJECT

private slots:
    void readsDecimalsExactly() {
        QCOMPARE(parseDecimal("8.20", 2), Money(820));
        QCOMPARE(parseDecimal("19.99", 2), Money(1999));
        QCOMPARE(parseDecimal("8.2", 2), Money(820));
        QCOMPARE(parseDecimal("-0.01000", 2), Money(-1));
        QCOMPARE(parseDecimal("12", 0), Money(12));
    }

    void refusesWhatItWouldHaveToRoundOrGuess() {
        for (const char* text : {"", "-", ".5", "5.", "1.005", "1e2", " 1", "1,00", "1.-5", "90071992547409.92"}) {
            QVERIFY2(!parseDecimal(text, 2), text);
        }
    }

    void formatsAndParsesAnyAmount() {
        std::mt19937_64 random(1);
        for (int round = 0; round < 2000; ++round) {
            const Money money(std::uniform_int_distribution(-maxExact, maxExact)(random) >> (round % 53));
            const int decimals = round % 4;
            QCOMPARE(parseDecimal(formatDecimal(money.minor(), decimals), decimals), money);
        }
        QCOMPARE(formatDecimal(-5, 2), "-0.05");
    }

    void neverWraps() {
        QCOMPARE(Money(maxExact - 1) + Money(1), Money(maxExact));
        QVERIFY_THROWS_EXCEPTION(Failure, Money(maxExact) + Money(1));
        QVERIFY_THROWS_EXCEPTION(Failure, Money(-maxExact) - Money(1));
    }

    void roundsSharesHalfUp() {
        QCOMPARE(Money(250).share(60, 10'000), Money(2));
        QCOMPARE(Money(249).share(60, 10'000), Money(1));
        QCOMPARE(Money(maxExact).share(maxExact, maxExact), Money(maxExact));
    }

    void knowsEachCurrencysMinorUnit() {
        QCOMPARE(Currency::parse("JPY")->decimals(), 0);
        QCOMPARE(Currency::parse("KWD")->decimals(), 3);
        QCOMPARE(Currency::parse("CNY"), Currency());
        QVERIFY(!Currency::parse("cny"));
        QVERIFY(!Currency::parse("NY "));
    }
};

COUNTERFOIL_SUITE(MoneyTest)

} // namespace counterfoil::test

#include "money_test.moc"
