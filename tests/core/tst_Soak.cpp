#include "analysis/Drift.h"
#include "core/Solo.h"
#include "pilots/SoakTour.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <set>

namespace sf::test {

class SoakTest : public QObject {
    Q_OBJECT

private slots:
    void aCacheThatFillsIsLevelAndALeakIsNot()
    {
        std::vector<double> cache;
        std::vector<double> leak;
        for (int second = 0; second < 1800; ++second) {
            cache.push_back(200 + std::min(second, 500) / 5.0 + second % 60);
            leak.push_back(cache.back() + second / 30.0);
        }
        QVERIFY(Drift::of(cache)->level(0.03));
        QVERIFY(!Drift::of(leak)->level(0.03));
        QVERIFY(!Drift::of(std::span(leak).first(2)));
    }

    EXHAUSTIVE void aLapGoesToEveryPlaceAndRidesTalksThrowsAndFights()
    {
        Solo solo(island());
        SoakTour tour(solo.runtime);
        std::set<std::string> visited;
        std::set<VehicleKind> ridden;
        bool talked = false;
        bool carried = false;
        while (tour.laps() == 0 && solo.now < std::chrono::minutes(10)) {
            solo.frame(10);
            tour.advance();
            for (const Place& place : island()->places) {
                if (glm::distance(place.at, flat(solo.feet())) < 1)
                    visited.insert(place.name);
            }
            talked |= solo.runtime.story().conversation().has_value();
            carried |= solo.runtime.entities().bodies().carried().has_value();
            const auto& pose = solo.runtime.player().pose();
            if (pose.aboard && glm::length(pose.avatar.velocity) > 10)
                ridden.insert(*pose.aboard);
        }
        QCOMPARE(tour.laps(), 1);
        QCOMPARE(visited.size(), island()->places.size());
        QCOMPARE(ridden.size(), 2);
        QVERIFY(talked && carried);
        QCOMPARE_GT(solo.runtime.combat().hero().experience, 0U);
    }
};

const Suite kSoakSuite = Suite::of<SoakTest>();

} // namespace sf::test

#include "tst_Soak.moc"
