#include "base/Text.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

const std::string kPlayHead =
    "format = 1\nname = 'Hamlet'\nsize = 512\n[[place]]\nname = 'square'\nat = [0, 0]\n";
const std::string kBox = "{ shape = 'box', size = [1, 1, 1], colour = '#ffffff' }";

const std::string kTwoRoads = R"(
        [[road]]
        name = "a"
        points = [[50, 0], [0, 0]]
        colour = "#888888"
        [[road]]
        name = "b"
        points = [[50, 40], [50, 0]]
        colour = "#888888"
        [[route]]
        name = "drive"
        by = "car"
        nitro = true
        roads = ["a", "b"])";

const std::string kHeights = R"(
        [terrain]
        height = 5
        [[place]]
        name = "roof"
        at = [1, 12, 3]
        [[vehicle]]
        kind = "plane"
        at = [7, 8]
        [[goal]]
        name = "up"
        title = "Up"
        points = [[1, 2], [3, 40, 5]])";

} // namespace

class PlayReaderTest : public QObject {
    Q_OBJECT

private slots:
    void seatsAndInteriorsTurnAndMoveWithTheirPiece()
    {
        const WorldPtr world =
            worldWith("[prefab.stool]\nseats = [{ at = [0, 0.5, 1] }]\nparts = [" + kBox +
                      "]\n"
                      "[prefab.cabin]\nparts = [{ use = 'stool', at = [0, 0, 2] }, "
                      "{ shape = 'box', size = [2, 0.1, 10], colour = '#ffffff' }]\n"
                      "interiors = [{ at = [0, 0, 0], size = [2, 3, 10] }]\n"
                      "lamps = [{ at = [0, 2, 4] }, { at = [0, 2, 6] }]" +
                      piece("cabin", {20, 0}, "turn = 90"));
        QCOMPARE_LT(glm::distance(world->seats.at(0).position, Vec3(23, 0.5F, 0)), 0.001F);
        QCOMPARE_NEAR(directionOf(world->seats[0].heading).x, 1, 0.001F);
        QVERIFY(world->interiorAt({24, 1, 0}));
        QVERIFY(!world->interiorAt({20, 1, 4}));
        QVERIFY(world->lamps.at(0).interior);
        QVERIFY(!world->lamps.at(1).interior);
    }

    void textFitsItsSizeAndIsNotSolid()
    {
        const WorldPtr world =
            worldWith("[prefab.sign]\nparts = [{ shape = 'text', size = [2, 0.5], "
                      "text = 'Harbour 12 >', colour = '#ffffff', sway = 0.1 }]");
        const Prefab& sign = *findNamed(world->prefabs, "sign");
        QCOMPARE_NEAR(sign.bounds.size().x, 2, 0.1F);
        QCOMPARE_NEAR(sign.bounds.size().y, 0.5F, 0.05F);
        QVERIFY(sign.colliders.empty());
        QCOMPARE(sign.parts.at(0).sway, 0.1F);
    }

    void aRouteFollowsItsRoadsFromWhicheverEndIsNearer()
    {
        const WorldPtr world = worldWith(kTwoRoads);
        const Route& route = world->routes.at(0);
        QCOMPARE_NEAR(route.path.length(), 90, 0.1F);
        QCOMPARE(route.path.points().back(), Vec2(50, 40));
        QCOMPARE(route.by, VehicleKind::Car);
        QVERIFY(route.nitro);
    }

    void aHeightIsOptionalInPlacesVehiclesAndGoals()
    {
        const WorldPtr world = worldWith(kHeights);
        QCOMPARE(world->positionOf(world->places.at(1)), Vec3(1, 12, 3));
        QVERIFY(!world->parking[0]);
        QCOMPARE(world->positionOf(world->parking[1].value()), Vec3(7, 5, 8));
        QCOMPARE(world->goals.at(0).points, (std::vector<Vec3>{{1, 5, 2}, {3, 40, 5}}));
    }

    void namesTheLineAndCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const QString part = "[prefab.a]\nparts = [{ colour = '#ffffff', size = [1, 1], ";
        const QString route = "[[route]]\nname = 'r'\npoints = [[0, 0], [9, 9]]\n";
        const QString goal = "[[goal]]\nname = 'g'\ntitle = 'G'\n";
        const QString car = "[[vehicle]]\nkind = 'car'\nat = [0, 0]\n";
        QTest::newRow("odd letter")
            << part + "shape = 'text', text = 'A#' }]" << 2 << "character 2";
        QTest::newRow("no letters") << part + "shape = 'text', text = '' }]" << 2 << "1 to 60";
        QTest::newRow("lettered panel")
            << part + "shape = 'panel', text = 'A' }]" << 2 << "only a part";
        QTest::newRow("gale") << part + "shape = 'blade', sway = 2 }]" << 2 << "from 0 to 0.3";
        QTest::newRow("seat") << "[prefab.a]\nseats = [{ at = [0, 0] }]" << 2 << "3 numbers";
        QTest::newRow("interior") << "[prefab.a]\ninteriors = [{ at = [0, 0, 0] }]" << 2
                                  << "needs 'size'";
        QTest::newRow("roads and points") << route + "roads = ['a']" << 4 << "either";
        QTest::newRow("unknown road")
            << "[[route]]\nname = 'r'\nroads = ['a']" << 3 << "no road named";
        QTest::newRow("by boat") << route + "by = 'boat'" << 4 << "plane";
        QTest::newRow("flight with no height") << route + "by = 'plane'" << 1 << "needs 'height'";
        QTest::newRow("walk with a height") << route + "height = 9" << 4 << "only a route";
        QTest::newRow("walk with nitro") << route + "nitro = true" << 4 << "only a route";
        QTest::newRow("second car") << car + car << 5 << "already has its car";
        QTest::newRow("mob") << "[[crowd]]\npoints = [[0, 0], [9, 9]]\ncount = 65" << 3
                             << "1 to 64";
        QTest::newRow("bare point") << goal + "points = [0, 0]" << 4 << "such as";
        QTest::newRow("goal outside") << goal + "points = [[900, 0]]" << 4 << "outside the world";
        QTest::newRow("activity") << goal + "points = [[0, 0]]\nwhile = 'dancing'" << 5
                                  << "swimming";
        QTest::newRow("timed spot") << goal + "points = [[0, 0]]\nseconds = 9" << 5 << "two points";
        QTest::newRow("feat") << goal + "points = [[0, 0]]\nfeat = 'juggling'" << 5 << "chess";
        const QString wilds = "[[wilds]]\npoints = [[0, 0], [9, 0], [0, 9]]\n";
        QTest::newRow("gate inside") << wilds + "gate = [1, 1]" << 3 << "outside the wilds";
        QTest::newRow("crowded wilds")
            << wilds + "gate = [90, 0]\nmonsters = 200" << 4 << "not enough";
        QTest::newRow("stray lair")
            << wilds + "gate = [90, 0]\nlairs = [[50, 50]]" << 4 << "inside the wilds";
        QTest::newRow("seventh weapon")
            << wilds + "gate = [90, 0]\ncaches = [{ weapon = 7, at = [0, 0] }]" << 4 << "1 to 6";
        QTest::newRow("second board")
            << "[[chess]]\nat = [0, 0]\n[[chess]]\nat = [5, 0]" << 4 << "already has";
        QTest::newRow("place") << "[[place]]\nname = 'p'\nat = [0, 0, 0, 0]" << 3
                               << "2 or 3 numbers";
    }

    void namesTheLineAndCause()
    {
        QFETCH(QString, text);
        QFETCH(int, line);
        QFETCH(QString, cause);
        const auto world = readFiles({{"world.toml", kPlayHead + text.toStdString()}});
        QVERIFY(!world);
        QVERIFY2(world.error().message.contains(cause.toStdString()),
                 world.error().message.c_str());
        QCOMPARE(world.error().source.line, std::ranges::count(kPlayHead, '\n') + line);
    }
};

const Suite kPlayReaderSuite = Suite::of<PlayReaderTest>();

} // namespace sf::test

#include "tst_PlayReader.moc"
