#pragma once

#include "world/story/Reach.h"

namespace sf {

/// What stops someone who goes in a straight line: pieces, the lining of hollows, and doors at
/// rest. Scatter, bodies and what moves by itself do not count. It reads the layout and keeps
/// nothing for each mover, so a room can ask it about every move.
class Walls {
public:
    /// How far a mover reaches from the line, so that it cannot slip between bars or rails.
    struct Girth {
        float sideways = 0;
        float upright = 0;
    };

    /// How doors stand for one player.
    struct Doors {
        FlagView flags;
        /// How long ago a flag last changed. A door counts once it must have come to rest on the
        /// player's screen too.
        std::function<Seconds(FlagId)> age;
    };

    /// Of someone on foot: the height of the line above their feet, and their girth.
    static constexpr float kMiddle = 1.1F;
    static constexpr Girth kWalker{0.15F, 0.3F};

    /// `world` must outlive it.
    explicit Walls(const World& world) : m_world(&world), m_barriers(world) {}

    bool between(Vec3 from, Vec3 to, Girth girth, const Doors* doors = nullptr);

private:
    bool isDoorAtRest(const Piece& piece, const Doors& doors) const;

    const World* m_world;
    Barriers m_barriers;
};

} // namespace sf
