#include "core/rules/payments/apportion.h"
#include "tests/runner/suite.h"

#include <random>

namespace counterfoil::test {

class ApportionTest : public QObject {
    Q_OBJECT

private slots:
    void takesEverythingInAnyNumberOfStepsAndStaysInProportion() {
        std::mt19937_64 random(14);
        const auto upTo = [&](std::int64_t most) { return static_cast<std::int64_t>(random() % most) + 1; };
        for (int round = 0; round < 300; ++round) {
            const std::int64_t scale = std::array<std::int64_t, 3>{5, 10'000, maxExact / 8}.at(round % 3);
            std::vector<rules::Stake> stakes(upTo(8));
            Money whole;
            for (rules::Stake& stake : stakes) {
                stake.left = stake.whole = Money(upTo(scale));
                whole += stake.whole;
            }
            for (Money left = whole; left > Money();) {
                const Money amount(upTo(random() % 4 == 0 ? left.minor() : std::min<std::int64_t>(left.minor(), 3)));
                const std::vector<Money> borne = rules::apportion(amount, stakes);
                left -= amount;
                Money sum;
                for (std::size_t at = 0; at < stakes.size(); ++at) {
                    sum += borne[at];
                    stakes[at].left -= borne[at];
                    QVERIFY(borne[at] >= Money() && stakes[at].left >= Money());
                    const Money fair = stakes[at].whole.share(left.minor(), whole.minor());
                    QVERIFY(std::abs((stakes[at].left - fair).minor()) <= 1);
                }
                QCOMPARE(sum, amount);
            }
        }
    }

    void dividesWhatPassesAllThatIsLeftByTheWholes() {
        const std::vector<Money> borne = rules::apportion(Money(110), {{Money(300), Money(10)}, {Money(100), Money()}});
        QCOMPARE(borne, (std::vector{Money(85), Money(25)}));
    }
};

COUNTERFOIL_SUITE(ApportionTest)

} // namespace counterfoil::test

#include "apportion_test.moc"
