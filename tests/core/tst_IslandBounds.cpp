#include "base/Text.h"
#include "core/Solo.h"
#include "pilots/RoutePilot.h"
#include "profiling/Census.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

constexpr int kMostDrawCalls = 100; ///< In the colour and shadow passes.
constexpr int kMostInAllPasses = 250;

struct WorstCase {
    void note(const DrawLists& lists)
    {
        drawCalls = std::max(drawCalls, lists.budgeted().drawCalls);
        inAllPasses = std::max(inAllPasses, lists.drawCalls());
        triangles = std::max(triangles, lists.counts.triangles);
        things = std::min(things, lists.counts.things);
    }

    void print() const
    {
        qInfo("%d draw calls, %d in all passes, %d triangles, %d things", drawCalls, inAllPasses,
              triangles, things);
    }

    int drawCalls = 0;
    int inAllPasses = 0;
    int triangles = 0;
    int things = std::numeric_limits<int>::max();
};

/// Over eight directions, in the morning, when shadows are longest, and at night.
WorstCase lookRound(const Place& place, Preset preset)
{
    Solo solo(island(), {.startAt = place, .preset = preset});
    solo.settle();
    WorstCase worst;
    for (const float hour : {island()->startHour, 18.4F, 23.0F}) {
        solo.commands.setClock({hour, false});
        for (int eighth = 0; eighth < 8; ++eighth) {
            solo.commands.turnCamera(kPi / 4, 0);
            solo.runtime.director().chase.cut();

            solo.settle();
            worst.note(solo.runtime.lists());
        }
    }
    worst.print();
    return worst;
}

template <typename Named>
void addRowsFor(const std::vector<Named>& all)
{
    QTest::addColumn<int>("index");
    for (std::size_t index = 0; index < all.size(); ++index)
        QTest::newRow(all[index].name.c_str()) << static_cast<int>(index);
}

} // namespace

class IslandBoundsTest : public QObject {
    Q_OBJECT

private slots:
    void holdsFourHundredPiecesAndFiftyThousandThings()
    {
        QCOMPARE_GE(island()->pieces.size(), 400U);
        QCOMPARE_GE(std::ssize(island()->pieces) + countScatter(*island(), [](float) {}), 50'000);
    }

    void highDrawsEveryPlaceInAHundredCalls_data() { addRowsFor(island()->places); }

    void highDrawsEveryPlaceInAHundredCalls()
    {
        QFETCH(int, index);
        const WorstCase worst = lookRound(island()->places[index], Preset::High);
        QCOMPARE_LE(worst.drawCalls, kMostDrawCalls);
        QCOMPARE_LE(worst.inAllPasses, kMostInAllPasses);
        if (island()->places[index].name == "village")
            QCOMPARE_GE(worst.things, 1000);
    }

    void lowKeepsEveryPlaceAsLightAsTheVillage_data() { addRowsFor(island()->places); }

    void lowKeepsEveryPlaceAsLightAsTheVillage()
    {
        QFETCH(int, index);
        const Place& place = island()->places[index];
        QCOMPARE_LE(takeCensus(island(), {.startAt = place, .preset = Preset::Low}, 16.0F / 9)
                        .counts.triangles,
                    48'000);
        // Turning round brings more to the near detail level, where it then stays.
        QCOMPARE_LE(lookRound(place, Preset::Low).triangles, 53'000);
    }

    void everyRouteEndsWithNoPopInInAHundredCalls_data() { addRowsFor(island()->routes); }

    EXHAUSTIVE void everyRouteEndsWithNoPopInInAHundredCalls()
    {
        QFETCH(int, index);
        const Route& route = island()->routes[index];
        Solo solo(island(), {.startAt = RoutePilot::startOf(route), .preset = Preset::High});
        solo.settle();
        RoutePilot pilot(route);
        solo.commands.setPilot(&pilot);
        WorstCase worst;
        GameEvents& events = solo.runtime.simulation().player.events();
        // An open route is also followed back.
        const int laps = route.name == "tour" ? 1 : 2;
        while (pilot.laps() < laps && !pilot.stuck()) {
            solo.frame(15);
            worst.note(solo.runtime.lists());
            while (!events.empty())
                QCOMPARE_NE(events.pop(), GameEvent::Wrecked);
        }
        worst.print();
        QVERIFY2(!pilot.stuck(),
                 qPrintable(QString("at %1,%2").arg(solo.feet().x).arg(solo.feet().z)));
        QCOMPARE(solo.runtime.popIns(), 0);
        QCOMPARE(solo.link.player().refusedMoves, 0);
        QCOMPARE_LE(worst.drawCalls, kMostDrawCalls);
        QCOMPARE_LE(worst.inAllPasses, kMostInAllPasses);
    }
};

const Suite kIslandBoundsSuite = Suite::of<IslandBoundsTest>();

} // namespace sf::test

#include "tst_IslandBounds.moc"
