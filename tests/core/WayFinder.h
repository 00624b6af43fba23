#pragma once

#include "game/Avatar.h"

#include <functional>

namespace sf::test {

/// A short walk, run or jump, from standing still to standing still.
struct Stride {
    Vec2 direction{};
    int held = 0; ///< For how many steps the direction is held.
    bool run = false;
    bool jump = false;
    Vec3 end{};

    /// Gives `step` each input in turn. That returns whether the body is then at rest.
    void take(const std::function<bool(const MoveInput&)>& step) const;
};

/// Searches for a way on foot by trying strides with a real avatar, the most promising first. It
/// knows nothing of what moves, so doors count as open.
class WayFinder {
public:
    explicit WayFinder(const WorldPtr& world) : m_world(world), m_avatar(world) {}

    /// A way that ends within `within` of `to`.
    std::optional<std::vector<Stride>> find(Vec3 from, Vec3 to, float within);

private:
    Stride tried(Vec3 from, Stride stride);
    std::vector<Stride> stridesFrom(Vec3 feet, bool far);

    WorldPtr m_world;
    Avatar m_avatar;
};

bool atRest(const Avatar& avatar);

} // namespace sf::test
