#include "authoring/Check.h"
#include "authoring/SweepPlan.h"
#include "base/Text.h"
#include "profiling/Census.h"
#include "support/Models.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "view/FrameSetup.h"

namespace sf::test {
namespace {

std::vector<ViewSample> surveysOf(const WorldPtr& world, unsigned threads = 2)
{
    std::vector<ViewSample> surveys;
    sweep(world, threads, {},
          [&](ViewSample survey, float) { surveys.push_back(std::move(survey)); });
    return surveys;
}

std::string hutAt(const char* at, const char* more = "")
{
    return formatted("\n[[piece]]\nprefab = 'hut'\nat = [{}]\n{}\n", at, more);
}

std::string lampsInARow(int count, float every = 1)
{
    return formatted("[[row]]\nprefab = 'lamp'\npoints = [[50, 0], [{}, 0]]\nevery = {}\n",
                     50 + (count - 1) * every, every);
}

const std::string kHeavyPrefab = "[prefab.heap]\nparts = [{ shape = 'ball', size = [1, 1, 1], "
                                 "sides = 32, at = [3, 0, 0], around = 40, colour = '#888888' }]\n";

} // namespace

class CheckTest : public QObject {
    Q_OBJECT

private slots:
    void findsEachKindOfTrouble_data()
    {
        QTest::addColumn<std::string>("body");
        QTest::addColumn<QString>("cause");
        const std::string model = "[prefab.thing]\nmodel = 'a.glb'\n";
        QTest::newRow("duplicate") << hutAt("20, 0") + hutAt("20, 0", "turn = 360")
                                   << "is a duplicate of the piece at world.toml:16";
        QTest::newRow("crossed") << hutAt("20, 0") + hutAt("20, 0", "turn = 45") << "";
        QTest::newRow("floating") << hutAt("20, 3, 0") << "floats 3.0 m above";
        QTest::newRow("floating together")
            << piece("lamp", {60, 0}) +
                   "[[row]]\nprefab = 'hut'\npoints = [[20, 0], [24, 0]]\nevery = 4\nabove = 2"
            << "(and 1 more like it)";
        QTest::newRow("stacked") << hutAt("20, 8, 0") + hutAt("20, 4, 0") + hutAt("20, 0") << "";
        QTest::newRow("meant to float") << hutAt("20, 3, 0", "any_height = true") << "";
        QTest::newRow("buried") << hutAt("20, -6, 0") << "its top is 2 m under";
        QTest::newRow("sunk a little") << hutAt("20, -1, 0") << "";
        QTest::newRow("origin in the middle")
            << model + piece("thing", {20, 0}) << "1.0 m of its 2.0 are under";
        QTest::newRow("spawn") << hutAt("1, 0")
                               << "the spawn \"start\" is inside a wall of \"hut\"";
        const auto goalAt = [](const char* point) {
            return formatted("[[goal]]\nname = 'g'\ntitle = 'G'\npoints = [[9, 9], [{}]]", point);
        };
        QTest::newRow("place underground")
            << std::string("[[place]]\nname = 'pit'\nat = [9, -6, 9]")
            << "the place \"pit\" is 6.0 m under the ground";
        QTest::newRow("car underground")
            << std::string("[[vehicle]]\nkind = 'car'\nat = [9, -3, 9]")
            << "the car is 3.0 m under the ground";
        QTest::newRow("goal underground") << goalAt("0, -20, 9") << "is 20.0 m under the ground";
        QTest::newRow("goal within its radius") << goalAt("0, -3, 9") << "";
        QTest::newRow("goal on the sea bed")
            << "[terrain]\ncoast = { radius = 99 }\n" + goalAt("900, -13, 0")
            << "13.0 m under the sea";
        QTest::newRow("nine lamps") << lampsInARow(9) << "one of 9 lamps";
        QTest::newRow("eight lamps") << lampsInARow(8) << "";
        QTest::newRow("lamps spread out") << lampsInARow(30, 4) << "";
        QTest::newRow("tiny") << model + "scale = 0.01" + piece("thing", {20, 0})
                              << "0.02 m across";
        QTest::newRow("huge") << model + "scale = 150\nlandmark = true" +
                                     piece("thing", {400, 0}, "any_height = true")
                              << "300 m across";
        QTest::newRow("tall") << hutAt("90, 0", "scale = 12") << "landmark = true";
        QTest::newRow("heavy")
            << kHeavyPrefab + "[[row]]\nprefab = 'heap'\npoints = [[20, 0], [400, 0]]\nevery = 9"
            << "can pop in at top speed";
        QTest::newRow("region") << std::string("[[region]]\nname = 'a'\nbudget.triangles = "
                                               "9\npiece = [{ prefab = 'hut', at = [9, 9] }]")
                                << "10 triangles against 9";
    }

    void findsEachKindOfTrouble()
    {
        QFETCH(std::string, body);
        QFETCH(QString, cause);
        const std::vector<Finding> found =
            checkLayout(worldWith(body, 4096, {{"a.glb", glbOf(boxCorners(Box::around({}, 1)))}}));
        const std::string all =
            listed(found, [](const Finding& finding) { return finding.problem.text(); });
        QVERIFY2(found.size() == (cause.isEmpty() ? 0U : 1U) && all.contains(cause.toStdString()),
                 all.c_str());
        QVERIFY(found.empty() || found[0].problem.source.line > 0);
    }

    EXHAUSTIVE void theIslandHasNoProblemsAndItsSweepIsTheCensus()
    {
        QCOMPARE(tallyOf(checkLayout(island())), "No problems");
        const std::vector<ViewSample> surveys = surveysOf(island());
        QCOMPARE(tallyOf(checkViews(*island(), surveys)), "No problems");
        QCOMPARE_GT(surveys.size(), 500U);
        for (const ViewSample& survey : surveys | std::views::stride(60)) {
            const WorstCase& worst = survey[Metric::Triangles];
            const Census census = takeCensus(island(),
                                             {.startAt = worst.view,
                                              .clock = message::Clock{SweepRules::kHour, false},
                                              .orbit = arrivalOrbitAt(worst.view),
                                              .preset = Preset::High},
                                             SweepRules::kAspect);
            // A stop may be on a shell, which then is taken at another moment.
            QCOMPARE_NEAR(worst.amount - census.budgeted.triangles, 0, 100);
        }
    }

    void namesWhatPutsAViewOverBudget()
    {
        const WorldPtr world = worldWith(
            "[budget]\ntriangles = 60000\n" + kHeavyPrefab + piece("heap", {70, 70}), 256);
        const std::vector<Finding> found = checkViews(*world, surveysOf(world));
        QVERIFY(!found.empty());
        QCOMPARE(found[0].piece, 0U);
        QVERIFY2(found[0].problem.message.contains(", heap 37,120"),
                 found[0].problem.message.c_str());
        QVERIFY(glm::distance(found[0].view->at, Vec2(70)) < 100);
    }

    void listsErrorsBeforeWarnings()
    {
        const WorldReading reading =
            readAll({{"world.toml", textWith("[prefab.a]\nmodel = 'a.glb'" + piece("nothing", {}))},
                     {"a.glb", glbOf(squareCorners(), R"({"extensionsUsed": ["ACME_sparkle"]})")}});
        QCOMPARE(reading.problems.size(), 2U);
        QCOMPARE(reading.problems[0].severity, Severity::Error);
    }

    void reportsTexturesThatOverflowTheAtlas()
    {
        MemoryFiles files;
        std::string body;
        for (char letter = 'a'; letter < 'a' + 17; ++letter) {
            const std::string name(1, letter);
            files[name + ".png"] = std::string(4UZ * 512 * 512, letter);
            files[name + ".glb"] = glbOf(squareCorners(), texturedBy(name + ".png"));
            body += formatted("[prefab.{0}]\nmodel = '{0}.glb'\n", name);
        }
        QVERIFY(
            checkLayout(worldWith(body, 256, files)).at(0).problem.message.contains("at 256 px"));
    }

    void theSweepGrowsWithTheContentAndCoversTheWorld()
    {
        const auto stopsIn = [](const std::string& body, int size) {
            return planSweep(*worldWith(body, size)) | std::views::join |
                   std::ranges::to<std::vector>();
        };
        for (const int size : {256, 3200, 32768})
            QCOMPARE_LE(stopsIn("", size).size(), 17U);
        const std::vector<SweepStop> stops = stopsIn(piece("hut", {700, -900}), 3200);
        QCOMPARE_LT(stops.size(), 250U);
        Random random(2);
        for (int sample = 0; sample < 200; ++sample) {
            const bool near = sample % 2 == 0;
            const Vec2 at =
                random.within(near ? Rect::around({700, -900}, 260) : Rect::around({}, 1600));
            QVERIFY(std::ranges::any_of(stops, [&](const SweepStop& stop) {
                return stop.square.distanceTo(at) == 0 &&
                       (!near || stop.square.max.x - stop.square.min.x <= kCellSize);
            }));
        }
    }

    void theSweepGrowsNoFasterThanTheWorldAndCanBeStopped()
    {
        QCOMPARE_LE(surveysOf(worldWith("", 3238)).size(),
                    10.2 * surveysOf(worldWith("", 1024)).size());
        std::stop_source stop;
        int reports = 0;
        sweep(island(), 1, stop.get_token(), [&](const ViewSample&, float) {
            if (++reports == 3)
                stop.request_stop();
        });
        QCOMPARE(reports, 3);
    }
};

const Suite kCheckSuite = Suite::of<CheckTest>();

} // namespace sf::test

#include "tst_Check.moc"
