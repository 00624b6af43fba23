#pragma once

#include "core/Actor.h"
#include "core/Solo.h"
#include "core/WayFinder.h"

namespace sf::test {

/// A scripted player who gets about the island by walking, driving and flying. Each deed returns
/// whether it was done in time.
class Islander {
public:
    explicit Islander(const RuntimeOptions& options = {});

    bool walkTo(Vec3 goal, float within = 1);
    bool walkTo(Vec2 goal) { return walkTo(world().onSurface(goal)); }

    /// Where the compass shows for a quest's present step.
    Vec3 compass(std::string_view quest) const;

    /// Talks to the end, giving the reply in row `row` wherever there is a choice.
    bool talkTo(std::string_view name, std::size_t row = 0);
    void listen(std::size_t row = 0);

    bool steerAlong(std::span<const Vec2> points, float speed);
    /// Walks to the first point, summons the car, and gets out at the last.
    bool drive(const std::vector<Vec2>& points);
    /// Drives the shorter way along the ring road, to where it comes nearest.
    bool driveTowards(Vec3 goal);

    /// Boards the plane, and heads for the compass's mark until `done`.
    bool fly(std::string_view quest, const std::function<bool()>& done);
    bool fight(std::string_view breed, const std::function<bool()>& done);

    Vec3 whereIs(std::string_view body) const;
    bool pickUp(std::string_view body);
    bool putDownAt(Vec2 point);

    bool done(std::string_view quest) const;
    const World& world() const { return solo.runtime.world(); }

    Solo solo;

private:
    void step();
    bool follow(const std::vector<Stride>& way);

    WayFinder m_finder;
    int m_steps = 0;

public:
    Actor actor{solo.commands, [this] { step(); }};
};

} // namespace sf::test
