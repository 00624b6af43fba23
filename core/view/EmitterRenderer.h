#pragma once

#include "view/QuadBatch.h"

namespace sf {

/// Lists the smoke, fire and spray of entities. A particle is worked out from the time alone.
class EmitterRenderer {
public:
    /// The nearest so many are drawn.
    static constexpr std::size_t kMostEmitters = 96;
    static constexpr float kRange = 150;

    EmitterRenderer() { m_seen.reserve(16 * kMostEmitters); }

    /// Returns whether any of its emitters shows.
    bool add(const DrawListBuilder& builder, const Entity& entity);

    /// The farthest first.
    void addTo(const DrawListBuilder& builder, QuadBatch& quads);

private:
    struct Seen {
        float distance;
        const ParticleRules* rules;
        Vec3 at;
        float size;
        Seed seed;
    };

    std::vector<Seen> m_seen;
};

} // namespace sf
