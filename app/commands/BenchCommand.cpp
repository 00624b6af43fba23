#include "commands/BareGame.h"
#include "commands/BenchCrowd.h"
#include "commands/BenchPath.h"
#include "commands/BenchReport.h"
#include "commands/Commands.h"
#include "commands/Output.h"
#include "qa/Facts.h"
#include "shell/MainWindow.h"

namespace sf {
namespace {

/// Empty frames are timed before and after the route, so that a drift in load affects both sides.
constexpr std::size_t kEmptyFramesEachSide = 60;

/// Dropped after each change between the world and the empty viewport.
constexpr int kSettlingFrames = 5;

/// The player's own window, round a viewport of the size that was asked for.
std::unique_ptr<MainWindow> openWindow(const Launch& launch, const Graphics& graphics)
{
    auto window = std::make_unique<MainWindow>(launch.world, launch.runtime, graphics,
                                               Settings{.layout = Layout::Play});
    window->game().commands().pinRung(window->game().runtime().governor().rung());
    window->holdViewportAt(launch.options.sizeOrDefault(), launch.options.allPanels);
    window->show();
    return window;
}

class Bench {
public:
    Bench(const Launch& launch, const Graphics& graphics, BenchPath path)
        : m_launch(path.startFor(launch)),
          m_path(std::move(path)),
          m_window(launch.options.wholeWindow ? openWindow(m_launch, graphics) : nullptr),
          m_loop(m_window ? m_window->game() : m_run.emplace(m_launch, graphics).game)
    {
    }

    Outcome<QJsonObject> run()
    {
        return startUp()
            .and_then([&] { return gatherCrowd(); })
            .and_then([&] { return timeEmptyFrames(); })
            .and_then([&] { return playRoute(); })
            .and_then([&] { return timeEmptyFrames(); })
            .transform([&] { return report(); });
    }

private:
    Outcome<> reach(const char* stage, const std::function<bool()>& done)
    {
        return playUntil(m_loop, done).transform([&] { m_launch.startup.mark(stage); });
    }

    Outcome<> startUp()
    {
        return reach("loading_screen", [] { return true; })
            .and_then([&] { return reach("first_view", [&] { return m_loop.playing(); }); })
            .and_then([&] { return reach("all_warm", [&] { return m_loop.settled(); }); })
            .and_then([&] { return playUntil(m_loop, [&] { return !checking(); }); })
            .transform([&] {
                m_pipelinesWhenWarm = m_loop.report().pipelines;
                m_targetsWhenWarm = m_loop.renderTargetsMade();
            });
    }

    /// The author's panels check the world once, which is no part of what they cost a frame.
    bool checking() const
    {
        return m_window && m_window->author().checker().state() == WorldChecker::State::Running;
    }

    Outcome<> gatherCrowd()
    {
        if (m_launch.options.bots == 0)
            return {};
        return m_crowd.emplace().start(m_launch, m_loop).and_then([&] {
            return m_crowd->await(m_loop);
        });
    }

    Outcome<> setBlank(bool blank)
    {
        m_loop.setBlank(blank);
        m_loop.viewport().hud().shown = !blank;
        m_loop.viewport().hud().diagnosticsShown = !blank && m_launch.options.diagnostics;
        int frames = 0;
        return playUntil(m_loop, [&] { return ++frames >= kSettlingFrames; });
    }

    Outcome<> timeEmptyFrames()
    {
        const std::size_t wanted = m_emptyMs.size() + kEmptyFramesEachSide;
        return setBlank(true).and_then([&] {
            return playUntil(m_loop, [&] {
                m_emptyMs.push_back(m_loop.runtime().history().newest().frameMs);
                return m_emptyMs.size() >= wanted;
            });
        });
    }

    void startCapture()
    {
        if (m_launch.options.capture.empty())
            return;
        RecordingHeader header = headerOf(m_loop);
        header.facts["route"] = m_path.name();
        header.facts["bots"] = std::to_string(m_launch.options.bots);
        m_writer.emplace(stringOf(m_launch.options.capture), header,
                         [this] { return m_loop.recorder().timeline(); });
    }

    Outcome<> finishCapture()
    {
        const Result<> written = m_writer ? m_writer->finish() : Result<>();
        return written ? Outcome<>() : badUsage(written.error());
    }

    /// A frame's GPU time arrives a few frames after the frame itself.
    void takeGpuTime()
    {
        const RingBuffer<FrameRecord>& history = m_loop.runtime().history();
        const FrameRecord& timed = history[history.size() - 1 - kGpuTimerDelay];
        const auto frame = std::ranges::lower_bound(m_frames, timed.time, {}, &FrameRecord::time);
        if (frame != m_frames.end() && frame->time == timed.time)
            frame->gpuMs = timed.gpuMs;
    }

    Outcome<> playRoute()
    {
        const Runtime& runtime = m_loop.runtime();
        Pilot& pilot = m_path.makePilot(m_loop.commands(), m_crowd.transform(&BenchCrowd::square));
        const double length = m_path.length() ? m_launch.options.seconds.value_or(kInfinity)
                                              : m_launch.options.secondsOrDefault();
        Progress progress("Playing " + m_path.name());
        double seconds = 0;
        const auto record = [&] {
            const FrameRecord& frame = runtime.history().newest();
            takeGpuTime();
            if (!frame.judged())
                return false;
            m_frames.push_back(frame);
            m_playersDrawn.push_back(frame.players);
            m_countsDiffer += frame.drawCalls != m_loop.report().drawCalls;
            seconds += frame.frameMs / 1000;
            progress.show(seconds /
                          std::min(length, m_path.length().value_or(Seconds(length)).count()));
            return seconds >= length || m_path.finished() || m_path.stuck() ||
                   (m_writer && m_writer->over());
        };
        const Outcome<> outcome = setBlank(false).and_then([&] {
            m_loop.commands().setPilot(&pilot);
            startCapture();
            return playUntil(m_loop, record);
        });
        m_loop.commands().setPilot(nullptr);
        if (const Outcome<> captured = finishCapture(); !captured || !m_path.stuck())
            return outcome ? captured : outcome;
        const Vec3 feet = runtime.player().pose().avatar.feet;
        return checkFailed(
            formatted("route \"{}\" is blocked at {:.0f},{:.0f}", m_path.name(), feet.x, feet.z));
    }

    QJsonObject report() const
    {
        const Runtime& runtime = m_loop.runtime();
        QJsonObject report = settingOf(m_loop);
        const QJsonObject rest{
            {"route", stringOf(m_path.name())},
            {"empty_frame_ms", rounded(percentilesOf(m_emptyMs)->p50)},
            {"new_pipelines", m_loop.report().pipelines - m_pipelinesWhenWarm},
            {"new_render_targets", m_loop.renderTargetsMade() - m_targetsWhenWarm},
            {"draw_call_mismatches", m_countsDiffer},
            {"scene_nodes", m_loop.viewport().scene().nodes()},
            {"pop_ins", runtime.popIns()},
            {"startup_ms", m_launch.startup.stages()},
            {"bots", m_launch.options.bots},
            {"players_drawn", percentilesOf(m_playersDrawn)->p50},
            {"peak_rss_mb", rounded(peakMebibytes())}};
        for (const QJsonObject& part : {summariseFrames(m_frames), rest}) {
            for (const auto& [key, value] : part.asKeyValueRange())
                report.insert(key.toString(), value);
        }
        return report;
    }

    Launch m_launch;
    BenchPath m_path;
    std::optional<BenchCrowd> m_crowd;
    std::optional<BareGame> m_run;
    std::unique_ptr<MainWindow> m_window;
    FrameLoop& m_loop;
    std::optional<CaptureWriter> m_writer;

    std::vector<FrameRecord> m_frames;
    std::vector<double> m_emptyMs;
    std::vector<double> m_playersDrawn;
    int m_pipelinesWhenWarm = 0;
    int m_targetsWhenWarm = 0;
    int m_countsDiffer = 0; ///< Frames in which Qt counted other draw calls than core did.
};

} // namespace

Outcome<> runBench(const Launch& launch, const Graphics& graphics)
{
    return BenchPath::of(launch)
        .and_then([&](BenchPath&& path) { return Bench(launch, graphics, std::move(path)).run(); })
        .transform(launch.options.json ? printJson : printBenchReport);
}

} // namespace sf
