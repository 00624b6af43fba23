#include "analysis/ChangePoints.h"
#include "base/Random.h"
#include "support/Suite.h"

namespace sf::test {
namespace {

constexpr int kBuilds = 20;
constexpr int kSeries = 500;

/// Mean frames of about 20 ms, with noise that is close to normal and has the deviation `noise`.
std::vector<double> buildsWith(Random& random, double noise,
                               const std::function<double(int build)>& factor)
{
    std::vector<double> values;
    for (int build = 0; build < kBuilds; ++build) {
        double deviations = 0;
        for (int term = 0; term < 12; ++term)
            deviations += random.between(-0.5F, 0.5F);
        values.push_back(20 * factor(build) * (1 + noise * deviations));
    }
    return values;
}

using Indices = std::vector<std::size_t>;

Indices stepsIn(const std::vector<double>& values)
{
    return findChangePoints(values, 0.05).steps | std::views::transform(&ChangePoint::index) |
           std::ranges::to<std::vector>();
}

} // namespace

class ChangePointsTest : public QObject {
    Q_OBJECT

private slots:
    void aStepOfTenPerCentIsMarkedAtItsBuildAndNoOther_data()
    {
        QTest::addColumn<double>("noise");
        QTest::addColumn<double>("leastShare");
        QTest::newRow("1%") << 0.01 << 0.995;
        QTest::newRow("1.5%") << 0.015 << 0.99;
        // A build beside the step now lies nearer to the other level about once in 80 series.
        QTest::newRow("2%") << 0.02 << 0.95;
    }

    void aStepOfTenPerCentIsMarkedAtItsBuildAndNoOther()
    {
        QFETCH(double, noise);
        QFETCH(double, leastShare);
        Random random(1);
        int exact = 0;
        for (int series = 0; series < kSeries; ++series) {
            const int first = 2 + series % (kBuilds - 3);
            const auto factor = [&](int build) { return build >= first ? 1.1 : 1; };
            exact += stepsIn(buildsWith(random, noise, factor)) == Indices(1, first);
        }
        qInfo("%d of %d", exact, kSeries);
        QCOMPARE_GE(exact, leastShare * kSeries);
    }

    void noiseAndSingleOutliersAreNotMarked()
    {
        Random random(2);
        for (const double noise : {0.01, 0.02, 0.08}) {
            int marked = 0;
            for (int series = 0; series < kSeries; ++series) {
                std::vector<double> values = buildsWith(random, noise, [](int) { return 1; });
                marked += !stepsIn(values).empty();
                values[series % kBuilds] *= std::array{0.8, 1.1, 3.0}[series % 3];
                marked += !stepsIn(values).empty();
            }
            qInfo("%d of %d at a noise of %g", marked, 2 * kSeries, noise);
            QCOMPARE_LE(marked, noise < 0.05 ? 3 : 25);
        }
    }

    void anOutlierNeitherHidesNorMovesAStep()
    {
        Random random(3);
        int exact = 0;
        for (int series = 0; series < kSeries; ++series) {
            std::vector<double> values =
                buildsWith(random, 0.01, [](int build) { return build >= 10 ? 1.1 : 1; });
            values[series % 2 * 13 + series % 7] *= 1.4;
            exact += stepsIn(values) == Indices{10};
        }
        QCOMPARE_GE(exact, kSeries - 3);
    }

    void aDriftIsSeldomPutDownToOneBuild()
    {
        Random random(4);
        int marked = 0;
        for (int series = 0; series < kSeries; ++series)
            marked +=
                !stepsIn(buildsWith(random, 0.01, [](int at) { return 1 + 0.01 * at; })).empty();
        QCOMPARE_LE(marked, kSeries / 20);
    }

    void aRegressionAndItsMendingAreTwoSteps()
    {
        Random random(5);
        const std::vector<double> values =
            buildsWith(random, 0.01, [](int build) { return build >= 6 && build < 12 ? 1.2 : 1; });
        QCOMPARE(stepsIn(values), (Indices{6, 12}));
        const ChangePoint first = findChangePoints(values, 0.05).steps[0];
        QCOMPARE_NEAR(first.after / first.before, 1.2, 0.02);
        QVERIFY(findChangePoints(values, 0.3).steps.empty());
    }

    void theLastBuildAloneOnlyStandsOut()
    {
        Random random(6);
        std::vector<double> values = buildsWith(random, 0.01, [](int) { return 1; });
        QVERIFY(!findChangePoints(values, 0.05).lastStandsOut);
        values.push_back(22);
        QVERIFY(findChangePoints(values, 0.05).lastStandsOut && stepsIn(values).empty());
        values.push_back(22);
        QVERIFY(!findChangePoints(values, 0.05).lastStandsOut);
        QCOMPARE(stepsIn(values), Indices{kBuilds});
    }

    void countsHaveStepsToo()
    {
        QCOMPARE(stepsIn({40, 40, 40, 40, 44, 44, 44}), Indices{4});
        QCOMPARE(stepsIn({0, 0, 0, 0, 0, 3, 3, 3}), Indices{5});
        QCOMPARE(stepsIn({0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1}), Indices());
        QCOMPARE(stepsIn({0, 0, 0, 0, 0, 0}), Indices());
        QCOMPARE(stepsIn({1, 1, 9, 9}), Indices());
    }
};

const Suite kChangePointsSuite = Suite::of<ChangePointsTest>();

} // namespace sf::test

#include "tst_ChangePoints.moc"
