#include "commands/BareGame.h"
#include "commands/Commands.h"
#include "commands/Output.h"
#include "commands/ProbeSteps.h"
#include "report/Report.h"
#include "shell/MainWindow.h"

#include <iostream>

namespace sf {
namespace {

constexpr int kFramesPerStep = 16;
constexpr int kUsualCrowd = 50;
constexpr Seconds kLongestStep{60};

/// What the frames of one step cost.
struct Reading {
    std::string name;
    std::vector<double> shownMs; ///< Of the frames that a player would watch.
    Seconds worstAt{};
    int newPipelines = 0;
    int warmedPipelines = 0;
    int drawCalls = 0;
    int triangles = 0;
    int lightSlots = 0;
    int awake = 0;
    int animated = 0;
    std::vector<std::string> problems;
};

class Probe {
public:
    Probe(Launch launch, const Graphics& graphics)
        : m_launch(std::move(launch)),
          m_window(m_launch.world, m_launch.runtime, graphics, {.layout = Layout::Play},
                   m_launch.options.sizeOrDefault())
    {
        m_launch.options.bots = m_launch.options.bots > 0 ? m_launch.options.bots : kUsualCrowd;
        m_loop.commands().pinRung(m_loop.runtime().governor().rung());
        if (!m_launch.options.warmUp)
            m_loop.skipWarmUp();
        QObject::connect(&m_loop, &FrameLoop::frameFinished, &m_loop, [this] { read(); });
        // A still chessboard would draw no frames to read.
        m_loop.setContinuous(true);
        m_window.show();
    }

    Outcome<std::vector<Reading>> run()
    {
        const std::vector<ProbeStep> steps = probeSteps(m_launch, m_loop, m_crowd);
        Progress progress("Trying everything once");
        for (const ProbeStep& step : steps) {
            m_readings.push_back({step.name});
            if (const Outcome<> played = play(step); !played)
                return std::unexpected(played.error());
            judge(m_readings.back());
            progress.show(static_cast<double>(m_readings.size()) / steps.size());
        }
        return m_readings;
    }

private:
    Outcome<> play(const ProbeStep& step)
    {
        // The first frames may be prepared already, or let a request reach the room and come back.
        int waited = 0;
        int frame = 0;
        Seconds began{};
        const auto next = [&] {
            const Seconds now = m_loop.runtime().realTime();
            began = frame == 0 ? now : began;
            if (step.during)
                step.during(frame);
            else
                m_loop.commands().turnCamera(2 * kPi / kFramesPerStep, 0);
            if (!step.done)
                return ++frame == kFramesPerStep;
            if (++frame > 1 && step.done())
                return true;
            if (now - began > kLongestStep)
                m_readings.back().problems.emplace_back("it could not be done");
            return now - began > kLongestStep;
        };
        return step.begin()
            .and_then(
                [&] { return playUntil(m_loop, [&] { return ++waited > 3 && m_loop.settled(); }); })
            .and_then([&] { return playUntil(m_loop, next); });
    }

    void read()
    {
        const Runtime& runtime = m_loop.runtime();
        const FrameRecord& frame = runtime.history().newest();
        Reading& reading = m_readings.back();
        (frame.kind == FrameKind::WarmUp && m_readings.size() == 1 ? reading.warmedPipelines
                                                                   : reading.newPipelines) +=
            frame.newPipelines;
        if (!std::exchange(m_wasPlaying, m_loop.playing()) || !m_loop.playing())
            return;
        if (reading.shownMs.empty() || frame.frameMs > std::ranges::max(reading.shownMs))
            reading.worstAt = frame.time;
        reading.shownMs.push_back(frame.frameMs);
        const DrawLoad load = runtime.lists().budgeted();
        reading.drawCalls = std::max(reading.drawCalls, load.drawCalls);
        reading.triangles = std::max(reading.triangles, load.triangles);
        reading.awake = std::max(reading.awake, frame.awake);
        reading.animated = std::max(reading.animated, frame.animated);
        const auto lit = std::ranges::count_if(
            runtime.frame().lights, [](const Light& light) { return light.colour != Colour(0); });
        reading.lightSlots = std::max(reading.lightSlots, static_cast<int>(lit));
    }

    void judge(Reading& reading) const
    {
        const Budget& budget = m_launch.world->budget;
        const auto check = [&](int count, int most, std::string_view what) {
            if (count > most)
                reading.problems.push_back(formatted("{} {}, over {}", count, what, most));
        };
        check(reading.newPipelines, 0, "new pipelines");
        check(reading.drawCalls, budget.drawCalls, "draw calls");
        check(reading.triangles, budget.triangles, "triangles");
        check(reading.lightSlots, budget.lightSlots, "light slots");

        const Percentiles times = percentilesOf(reading.shownMs).value_or(Percentiles());
        if (m_launch.options.countsOnly || times.max - times.p50 <= budget.stallMs ||
            times.max < times.p50 * HitchRules().leastRatio)
            return;
        const Timeline timeline = m_loop.recorder().timeline();
        const std::optional<Hitch> hitch =
            explainFrame(timeline, timeline.frameAt(reading.worstAt));
        reading.problems.push_back(formatted("a stall of {:.0f} ms, over {:g} ({})",
                                             times.max - times.p50, budget.stallMs,
                                             hitch ? hitch->title : "Unknown"));
    }

    Launch m_launch;
    BenchCrowd m_crowd;
    MainWindow m_window;
    FrameLoop& m_loop = m_window.game();
    std::vector<Reading> m_readings;
    bool m_wasPlaying = false;
};

QJsonObject toJson(const std::vector<Reading>& readings, const Budget& budget)
{
    QJsonArray steps;
    bool passed = true;
    for (const Reading& reading : readings) {
        passed = passed && reading.problems.empty();
        steps.append(QJsonObject{{"name", stringOf(reading.name)},
                                 {"frame_ms", toJson(percentilesOf(reading.shownMs))},
                                 {"new_pipelines", reading.newPipelines},
                                 {"warmed_pipelines", reading.warmedPipelines},
                                 {"draw_calls", reading.drawCalls},
                                 {"triangles", reading.triangles},
                                 {"light_slots", reading.lightSlots},
                                 {"awake", reading.awake},
                                 {"animated", reading.animated},
                                 {"problems", jsonArrayOf(reading.problems, stringOf)}});
    }
    return {{"passed", passed},
            {"steps", steps},
            {"budget", QJsonObject{{"draw_calls", budget.drawCalls},
                                   {"triangles", budget.triangles},
                                   {"light_slots", budget.lightSlots},
                                   {"stall_ms", budget.stallMs}}}};
}

void print(const std::vector<Reading>& readings, const World& world)
{
    using std::to_string;
    Page::Table table{"lrrrrrrrrl",
                      {"Step", "Median, ms", "Worst, ms", "New pipelines", "Draw calls",
                       "Triangles", "Slots", "Awake", "Animated", ""}};
    for (const Reading& reading : readings) {
        const Percentiles times = percentilesOf(reading.shownMs).value_or(Percentiles());
        table.rows.push_back({reading.name, formatted("{:.1f}", times.p50),
                              formatted("{:.1f}", times.max), to_string(reading.newPipelines),
                              to_string(reading.drawCalls), to_string(reading.triangles),
                              to_string(reading.lightSlots), to_string(reading.awake),
                              to_string(reading.animated),
                              reading.problems.empty() ? "" : listed(reading.problems)});
    }
    const Budget& budget = world.budget;
    table.rows.push_back({"Budget", "", formatted("+{:g}", budget.stallMs), "0",
                          to_string(budget.drawCalls), to_string(budget.triangles),
                          to_string(budget.lightSlots), "", "", ""});
    std::cout << textOf({world.name + ", from a cold shader cache", {table}});
}

} // namespace

Outcome<> runProbe(const Launch& launch, const Graphics& graphics)
{
    const Outcome<std::vector<Reading>> readings = Probe(launch, graphics).run();
    if (!readings)
        return std::unexpected(readings.error());
    if (launch.options.json)
        printJson(toJson(*readings, launch.world->budget));
    else
        print(*readings, *launch.world);
    const auto over = std::ranges::count_if(
        *readings, [](const Reading& reading) { return !reading.problems.empty(); });
    if (over == 0)
        return {};
    return checkFailed(QString("%1 of %2 steps went over budget").arg(over).arg(readings->size()));
}

} // namespace sf
