#pragma once

#include "base/TokenBucket.h"
#include "physics/CharacterController.h"
#include "room/MoveValidator.h"
#include "world/OpenGround.h"

namespace sf {

/// Decides where a guest may be put, so that travel saves a walk and gains nothing else.
class TravelRules {
public:
    /// For one player, in cells of the search for a way out. Each look at a point counts as 200.
    static constexpr Rate kEffort{600, 8000};

    /// What one player may spend on being judged.
    struct Budget {
        TokenBucket& bucket;
        Seconds now;

        bool spend(double cells) const { return bucket.spend(kEffort, now, cells); }
    };

    explicit TravelRules(WorldPtr world) : m_world(std::move(world)) {}

    /// Where a client stands its player when they are placed at `feet`: on top of anything solid.
    Vec3 settled(Vec3 feet);

    /// Whether the world names the point as a place, or parks the vehicle there.
    bool named(const message::Travel& travel) const;

    /// A car may be brought anywhere, and a plane only to where the world has one.
    bool mayBring(const message::Travel& travel) const;

    /// What keeps a guest from arriving at `feet`, which are settled.
    std::optional<Barred> judge(const Surroundings& around, Vec3 feet, Budget budget) const;

    /// Ground near someone who is where nobody may arrive.
    std::optional<Vec3> openGroundNear(const Surroundings& around, Vec3 feet, Budget budget);

    /// A sentence for the player.
    static std::string explain(Barred why);

private:
    bool hasWayOut(const Surroundings& around, Vec3 feet, Budget budget) const;

    WorldPtr m_world;
    std::optional<CharacterController> m_walker; ///< Made for the first guest.
};

} // namespace sf
