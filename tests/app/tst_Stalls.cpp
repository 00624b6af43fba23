#include "app/Frames.h"
#include "perf/Hitch.h"
#include "qa/Facts.h"
#include "room/SoloLink.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <QProcess>
#include <QQuickOpenGLUtils>

namespace sf::test {
namespace {

using namespace std::chrono_literals;

/// So long that a busy machine's own pauses do not rival it.
constexpr auto kStall = 700ms;

/// On request, it hands over the room's last message again and again.
class EchoingLink final : public Link {
public:
    explicit EchoingLink(const WorldPtr& world) : m_link(world) {}

    void flood() { m_until.setRemainingTime(kStall); }

    bool shared() const override { return false; }
    int connection() const override { return m_link.connection(); }
    void send(Bytes message) override { m_link.send(message); }
    void pump(Seconds now) override { m_link.pump(now); }
    void giveUp(DisconnectReason why) override { m_link.giveUp(why); }

    std::optional<Delivery> receive() override
    {
        if (m_until.hasExpired())
            return m_link.receive();
        m_packet = {};
        m_packet.add(message::Clock{12});
        return Delivery{m_packet.bytes()};
    }

private:
    SoloLink m_link;
    Packet m_packet;
    QDeadlineTimer m_until{0};
};

} // namespace

/// Each test makes a real stall in the real viewport, and asks what caused the longest frame.
class StallsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { m_run.reset(); }

    /// This comes first, while the driver has not yet compiled the shaders for another test.
    void aShaderThatWasNotWarmed()
    {
        start({.preset = Preset::Low}, worldWith(piece("hut", {0, -9})), false);
        const Hitch hitch =
            explain([this] { game().commands().pinRung(0); }, &FrameRecord::newPipelines);
        QCOMPARE(hitch.cause, Cause::Pipeline);
    }

    void onlyAFirstStartWarmsEverythingBeforePlay()
    {
        // Another test's run may leave its stamp at any time, so this one has shaders of its own.
        const QTemporaryDir shaders;
        for (const QFileInfo& shader : Materials::folder().entryInfoList())
            QVERIFY(QFile::copy(shader.filePath(), shaders.filePath(shader.fileName())));
        QFile unique(shaders.filePath("unread"));
        QVERIFY(unique.open(QIODevice::WriteOnly) && unique.write(shaders.path().toUtf8()) &&
                unique.flush());
        qputenv(Materials::kFolderVariable, shaders.path().toUtf8());
        const auto restore = qScopeGuard([] { qunsetenv(Materials::kFolderVariable); });

        const auto warmedInPlay = [this] {
            m_run.reset();
            start();
            return std::ranges::count_if(
                game().runtime().history().all().copy(),
                [](const FrameRecord& frame) { return frame.warming && frame.judged(); });
        };
        QCOMPARE(warmedInPlay(), 0);
        QCOMPARE_GT(warmedInPlay(), 10);
    }

    void theNextFrameIsPreparedWhileASlowOneIsDrawn()
    {
        start({.preset = Preset::Low, .injection = Injection{Phase::Lights, 30}});
        const QObject watcher;
        connect(
            &m_run->viewport, &QQuickWindow::afterRendering, &watcher, [] { QThread::sleep(60ms); },
            Qt::DirectConnection);
        QVERIFY(playFrames(game(), 6));
        int early = 0;
        connect(&game(), &FrameLoop::presented, &watcher,
                [&] { early += !m_run->viewport.canDraw(); });
        QVERIFY(playFrames(game(), 10));
        QCOMPARE_GE(early, 5);

        // A cap that leaves time for both halves would only make the input older.
        game().setFrameCap(3);
        QVERIFY(playFrames(game(), 2));
        early = 0;
        QVERIFY(playFrames(game(), 3));
        QCOMPARE(early, 0);
    }

    void aCaptureSaysWhatWasLeftOutAndInjected()
    {
        start({.preset = Preset::Low,
               .injection = Injection{Phase::NameTags, 1.5, 2s},
               .without = setOf({Feature::Water, Feature::Hud})});
        QCOMPARE(headerOf(game()).fact("without"), "water,hud");
        QCOMPARE(headerOf(game()).fact("inject"), "name_tags:1.5:2");
    }

    /// Under vsync that first draw is what waits for the display.
    void aTrialDrawsIntoTheWindowBeforeItsClockStarts()
    {
        start();
        std::array<std::uint8_t, 4> pixel{};
        const auto look = [&] {
            QOpenGLFunctions& gl = *QOpenGLContext::currentContext()->functions();
            gl.glReadPixels(160, 90, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
        };
        const QObject watcher;
        connect(&m_run->viewport, &QQuickWindow::beforeSynchronizing, &watcher, look,
                Qt::DirectConnection);
        QVERIFY(playFrames(game(), 3));
        QCOMPARE_GT(pixel[0] + pixel[1] + pixel[2], 0);
        game().commands().setExperiment(game().runtime().usualQuality());
        QVERIFY(playFrames(game(), 3));
        QCOMPARE(pixel[0] + pixel[1] + pixel[2], 0);
    }

    void theDriversWorkIsMeasuredApartFromTheSwap()
    {
        start();
        const RenderReport& report = game().report();
        QVERIFY(report.driverMs > 0.01F && report.driverMs < report.swapMs);
    }

    void timeAwayIsSharedBetweenTheFramesThatItSpans()
    {
        const FrameMeter::Clock::time_point began = FrameMeter::Clock::now();
        FrameMeter meter(began, 1ms, false);
        QThread::sleep(60ms);
        const FrameRecord first = meter.finish({.shownAt = began + 20ms});
        const FrameRecord second = meter.finish({.shownAt = FrameMeter::Clock::now()});
        QVERIFY(first.awayMs > 10 && first.awayMs <= first.frameMs);
        QVERIFY(second.awayMs > 30 && second.awayMs <= second.frameMs);
    }

    void aSlowPhase()
    {
        start({.injection = Injection{Phase::Lights, kStall / 1.0ms, 2s}});
        QCOMPARE(explain([this] { playUntilSlow(); }).title, "Lights phase");
    }

    void physicsCatchingUp()
    {
        // Steps that nearly fill their time take several frames to make up for a pause.
        struct SlowPilot final : Pilot {
            MoveInput steer(LocalPlayer&) override
            {
                for (const QDeadlineTimer busy(13ms, Qt::PreciseTimer); !busy.hasExpired();) {
                }
                return {};
            }
            float cameraHeading(float) const override { return 0; }
        } pilot;
        start();
        game().commands().setPilot(&pilot);
        const auto stepsAfterThePause = [](const FrameRecord& frame) {
            return frame.frameMs - frame.mainMs < kStall / 2.0ms ? frame.steps : 0;
        };
        QCOMPARE(explain([] { QThread::sleep(kStall); }, stepsAfterThePause).cause, Cause::CatchUp);
        game().commands().setPilot(nullptr);
    }

    void aNetworkBurst()
    {
        start();
        auto link = std::make_unique<EchoingLink>(game().world());
        EchoingLink& room = *link;
        game().enter(std::move(link), {});
        QVERIFY(settle(game()));
        QCOMPARE(explain([&] { room.flood(); }).cause, Cause::NetworkBurst);
    }

    void aBusyPanelWhileAFrameIsInFlight()
    {
        start();
        const auto keepBusy = [] {
            for (const QDeadlineTimer busy(kStall); !busy.hasExpired();) {
            }
        };
        const auto once =
            static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection);
        const Hitch hitch =
            explain([&] { connect(&game(), &FrameLoop::presented, this, keepBusy, once); });
        QCOMPARE(hitch.title, "Interface phase");
    }

    void theGpu()
    {
        start();
        const auto keepBusy = [] {
            QOpenGLFramebufferObject target(2048, 2048);
            target.bind();
            QOpenGLFunctions& gl = *QOpenGLContext::currentContext()->functions();
            for (const QDeadlineTimer busy(kStall); !busy.hasExpired(); gl.glFinish())
                gl.glClear(GL_COLOR_BUFFER_BIT);
            QQuickOpenGLUtils::resetOpenGLState();
        };
        const auto once =
            static_cast<Qt::ConnectionType>(Qt::DirectConnection | Qt::SingleShotConnection);
        const Hitch hitch = explain([&] {
            connect(&m_run->viewport, &QQuickWindow::afterRendering, this, keepBusy, once);
        });
        QCOMPARE(hitch.cause, Cause::Gpu);
    }

    void beingStopped()
    {
        start();
        const Hitch hitch = explain([this] {
            QProcess stopper;
            stopper.start("sh", {"-c", "kill -STOP $PPID; sleep 0.7; kill -CONT $PPID"});
            playUntilSlow();
            stopper.waitForFinished();
        });
        QCOMPARE(hitch.cause, Cause::Outside);
    }

    void aHeavyUpload()
    {
        // It comes into range as the player runs at it, with its back to the camera.
        start(
            {.preset = Preset::Low},
            worldWith("[prefab.row]\nparts = [{ shape = 'cylinder', sides = 32, size = [1, 1, 1], "
                      "solid = false, colour = '#888888', repeat = 60, step = [0, 2, 0] }]\n"
                      "[prefab.heap]\nparts = [{ use = 'row', repeat = 70, step = [0, 0, 2] }]" +
                      piece("heap", {0, 345}, "name = 'colossus'")));
        const auto approach = [this] {
            game().commands().setControls({.forward = -1, .run = true});
            play(game(), [this] { return game().runtime().streamer().counters().piecesBuilt > 0; });
        };
        const Hitch hitch = explain(approach, &FrameRecord::uploadBytes);
        QCOMPARE(hitch.cause, Cause::Upload);
        QVERIFY2(hitch.title.contains("colossus"), hitch.title.c_str());
    }

private:
    FrameLoop& game() { return m_run->game; }

    void start(const RuntimeOptions& options = {.preset = Preset::Low},
               const WorldPtr& world = worldWith(""), bool warmUp = true)
    {
        Launch launch{.options = {.size = QSize(320, 180)}, .world = world, .runtime = options};
        m_run = std::make_unique<BareGame>(launch, probeGraphics().value());
        if (!warmUp)
            game().skipWarmUp();
        QVERIFY(settle(game()));
    }

    void playUntilSlow()
    {
        play(game(),
             [this] { return game().runtime().history().newest().frameMs > kStall / 2.0ms; });
    }

    /// Of the frames that follow `cause`, the one with the most of `measure`.
    template <typename Measure = float FrameRecord::*>
    Hitch explain(const std::function<void()>& cause, Measure measure = &FrameRecord::frameMs)
    {
        playFrames(game(), 20);
        const Seconds from = game().runtime().history().newest().time;
        cause();
        playFrames(game(), 30);
        const Timeline all = game().recorder().timeline();
        const Seconds at = std::ranges::max(all.between(from).frames.copy(), {}, measure).time;
        const Hitch hitch = explainFrame(all, all.frameAt(at)).value();
        qInfo("%.0f ms. %s. %s", hitch.frame.frameMs, hitch.title.c_str(), hitch.evidence.c_str());
        return hitch;
    }

    std::unique_ptr<BareGame> m_run;
};

const Suite kStallsSuite = Suite::of<StallsTest>();

} // namespace sf::test

#include "tst_Stalls.moc"
