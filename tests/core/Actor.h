#pragma once

#include "runtime/Commands.h"

#include <functional>

namespace sf::test {

/// A scripted player, who has only a player's commands. Each deed returns when it is done.
class Actor final : public Pilot {
public:
    /// `frame` advances the game by one step.
    Actor(Commands commands, std::function<void()> frame)
        : m_commands(commands), m_frame(std::move(frame))
    {
        m_commands.setPilot(this);
        until([&] { return runtime().playerCanAct(); });
        wait(0.3);
    }

    ~Actor() override { m_commands.setPilot(nullptr); }
    Actor(Actor&&) = delete;

    MoveInput steer(LocalPlayer&) override { return input; }
    float cameraHeading(float) const override { return 0; }

    /// Returns whether `done` came true in time.
    bool until(const std::function<bool()>& done, double seconds = 30)
    {
        for (long steps = std::lround(Seconds(seconds) / kStep); steps > 0 && !done(); --steps)
            m_frame();
        return done();
    }

    void wait(double seconds)
    {
        until([] { return false; }, seconds);
    }

    bool approach(const std::function<Vec2()>& goal, float within, double seconds = 20)
    {
        const bool arrived = until(
            [&] {
                const Vec2 way = goal() - flat(feet());
                input.direction = directionOf(headingOf(way));
                return glm::length(way) < within;
            },
            seconds);
        input = {};
        wait(0.3);
        return arrived;
    }

    bool walkTo(Vec2 goal, double seconds = 20)
    {
        return approach([=] { return goal; }, 0.2F, seconds);
    }

    void perform(Action action, double seconds = 0.5)
    {
        m_commands.perform(action);
        wait(seconds);
    }

    /// Returns the label of what was on offer.
    std::string use()
    {
        std::string label(runtime().offer().label);
        perform(Action::Use);
        return label;
    }

    /// Catches up with a person. Returns what they say first.
    std::string talkTo(std::string_view name)
    {
        approach([&] { return flat(entityOf(name).transform.position); }, 1.2F);
        use();
        return line();
    }

    std::string line() const
    {
        const auto& talk = runtime().story().conversation();
        return talk ? runtime().world().story.lines[talk->line].text : "";
    }

    /// Fights the nearest monster until `done`.
    bool fightUntil(const std::function<bool()>& done)
    {
        const bool won = until(
            [&] {
                input = {};
                for (const MonsterView& monster :
                     runtime().combat().combatView().monsters | std::views::take(1)) {
                    if (const Vec2 way = flat(monster.state.feet - feet()); glm::length(way) > 1.6F)
                        input.direction = glm::normalize(way);
                    else
                        m_commands.perform(Action::Strike);
                }
                return done();
            },
            60);
        input = {};
        wait(1);
        return won;
    }

    FlagValue flag(std::string_view name) const
    {
        const std::vector<Flag>& flags = runtime().world().story.flags;
        return runtime()
            .story()
            .flags()[static_cast<FlagId>(findNamed(flags, std::string(name)) - flags.data())];
    }

    const Entity& entityOf(std::string_view name) const
    {
        const std::vector<Piece>& pieces = runtime().world().pieces;
        return *runtime().entities().entityOf(findNamed(pieces, std::string(name)) - pieces.data());
    }

    const Runtime& runtime() const { return m_commands.runtime(); }
    const Bodies& bodies() const { return runtime().entities().bodies(); }
    Vec3 feet() const { return runtime().player().pose().avatar.feet; }

    MoveInput input;

private:
    Commands m_commands;
    std::function<void()> m_frame;
};

} // namespace sf::test
