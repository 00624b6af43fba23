#pragma once

#include "room/SoloLink.h"
#include "runtime/Commands.h"

namespace sf::test {

/// Finishes jobs only when told to, and then newest first.
class HeldRunner final : public JobRunner {
public:
    HeldRunner() { m_jobs.reserve(kCapacity); }

    void submit(Job& job) override { m_jobs.push_back(&job); }
    void abandonAll() override { m_jobs.clear(); }

    void finishAll()
    {
        for (; !m_jobs.empty(); m_jobs.pop_back())
            m_jobs.back()->run();
    }

private:
    std::vector<Job*> m_jobs;
};

/// A game with no window, on invented time.
struct Solo {
    explicit Solo(const WorldPtr& world, const RuntimeOptions& options = {})
        : link(world, true), runtime(world, link, runner, options)
    {
    }

    /// Builds that the frame starts stay unfinished.
    void frameWithoutBuilds(double hertz = 60)
    {
        now += Seconds(1 / hertz);
        runtime.simulate(now);
        runtime.present(16.0F / 9);
        runtime.finishFrame({.time = now, .frameMs = static_cast<float>(1000 / hertz)});
    }

    void frame(double hertz = 60)
    {
        frameWithoutBuilds(hertz);
        runner.finishAll();
    }

    void play(double seconds, double hertz = 60)
    {
        for (long count = std::lround(seconds * hertz); count > 0; --count)
            frame(hertz);
    }

    void settle()
    {
        do {
            frame();
        } while (!runtime.streamer().settled());
    }

    int replace(const WorldPtr& world)
    {
        return runtime.replaceWorld(BatchIndex(world),
                                    WorldChange::between(runtime.world(), *world));
    }

    Vec3 feet() const { return runtime.player().pose().avatar.feet; }

    SoloLink link;
    HeldRunner runner;
    Runtime runtime;
    Commands commands{runtime};
    Seconds now{};
};

} // namespace sf::test
