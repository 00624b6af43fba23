#include "app/Frames.h"
#include "perf/Hitch.h"
#include "session/Session.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {

using namespace std::chrono_literals;

/// Each test stalls one nested zone in the real game, and asks what the recording makes of it.
class ZoneStallsTest : public QObject {
    Q_OBJECT

private slots:
    void aStallIsNamedByZoneAndSubject_data()
    {
        QTest::addColumn<Zone>("zone");
        QTest::addColumn<QString>("subject");
        QTest::addColumn<QString>("named");
        QTest::addColumn<bool>("busy");
        for (const bool busy : {false, true}) {
            const auto row = [=](Zone zone, const char* subject, const char* named) {
                QTest::addRow("%s, %s", qPrintable(nameIn(kZoneKeys, zone)),
                              busy ? "busy" : "quiet")
                    << zone << subject << named << busy;
            };
            row(Zone::CullPieces, "quay", "gui: Draw lists › Cull pieces (quay at 20, -90)");
            row(Zone::Player, "", "gui: Physics › Step › Player (walking)");
            row(Zone::Pass, "shadow", "render: Render › Pass (shadow)");
            row(Zone::Merge, "lamp", "worker: Build › Merge (lamp)");
            row(Zone::Turn, "", "room: Room tick › Turn (Player)");
        }
    }

    EXHAUSTIVE void aStallIsNamedByZoneAndSubject()
    {
        QFETCH(Zone, zone);
        QFETCH(QString, subject);
        QFETCH(QString, named);
        QFETCH(bool, busy);
        constexpr float kStallMs = 500;
        const WorldPtr world =
            worldWith(piece("hut", {0, -20}) + piece("lamp", {3, -9}) +
                      "[[region]]\nname = 'quay'\npiece = [{ prefab = 'hut', at = [20, -90] }]\n");
        const Injection stall{
            .ms = kStallMs, .every = 2s, .zone = zone, .subject = subject.toStdString()};
        BareGame run({.options = {.size = QSize(320, 180)},
                      .world = world,
                      .runtime = {.preset = Preset::Medium, .injection = stall}},
                     probeGraphics().value());
        FrameLoop& game = run.game;
        Session session(game, {});
        QVERIFY(settle(game));
        if (zone == Zone::Turn) {
            QVERIFY(session.host({.port = 0}));
            QVERIFY(play(
                game, [&] { return session.state() == Session::State::Joined && game.settled(); }));
        }

        std::vector<Task<>> rivals;
        for (unsigned count = 0; busy && count < 2 * std::min(hardwareThreads(), 8U); ++count)
            rivals.emplace_back([](const std::stop_token& stop) {
                while (!stop.stop_requested())
                    spinFor(1);
            });
        QVERIFY(playFrames(game, 20));

        const Seconds from = game.runtime().history().newest().time;
        std::optional<std::size_t> stalled;
        QVERIFY(play(game, [&] {
            // A lamp that has moved is built again.
            if (zone == Zone::Merge && game.runtime().streamer().settled())
                game.replaceWorld(PreparedWorld::after(*game.world(), anotherLamp()));
            stalled = frameOfStall(game.recorder().timeline(), from, zone, kStallMs);
            return stalled.has_value();
        }));
        QVERIFY(playFrames(game, HitchRules().neighbours));

        QStringList found;
        for (const Hitch& hitch :
             findHitchesAndStalls(game.recorder().timeline(), *stalled, *stalled + 1)) {
            qInfo("%s. %s", hitch.title.c_str(), hitch.evidence.c_str());
            if (hitch.zone)
                found << nameIn(kZoneThreadKeys, hitch.zone->path.thread) + ": " +
                             stringOf(hitch.zone->name());
        }
        QVERIFY2(found.contains(named), qPrintable(found.join("; ")));
    }

    void theGpusTimeIsKnownByPass()
    {
        Graphics graphics = probeGraphics().value();
        graphics.timesPasses = true;
        BareGame run({.options = {.size = QSize(320, 180)},
                      .world = worldWith(piece("hut", {0, -20})),
                      .runtime = {.preset = Preset::Medium}},
                     graphics);
        QVERIFY(settle(run.game) && playFrames(run.game, 20));

        ZoneProfile zones;
        zones.add(run.game.recorder().timeline());
        for (const Pass pass : {Pass::Shadow, Pass::Main})
            QCOMPARE_GT((zones[{{ZoneThread::Gpu, 1, {Zone::Pass}}, std::string(specOf(pass).name)}]
                             .totalMs),
                        0);
    }

private:
    WorldPtr anotherLamp() { return worldWith(piece("lamp", {3 + 0.01F * ++m_lamps, -9})); }

    /// The newest frame, if the stall ended in it.
    static std::optional<std::size_t> frameOfStall(const Timeline& all, Seconds from, Zone zone,
                                                   float ms)
    {
        const std::size_t newest = all.frames.size() - 1;
        const bool holds = std::ranges::any_of(
            zonesOf(all, newest, newest + 1).front(),
            [&](const ZoneSpan& span) { return span.zone == zone && span.ms >= ms; });
        return holds && all.frames[newest].time > from && all.frames[newest].judged()
                   ? std::optional(newest)
                   : std::nullopt;
    }

    int m_lamps = 0;
};

const Suite kZoneStallsSuite = Suite::of<ZoneStallsTest>();

} // namespace sf::test

#include "tst_ZoneStalls.moc"
