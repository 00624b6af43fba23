#include "view/EmitterRenderer.h"

namespace sf {

bool EmitterRenderer::add(const DrawListBuilder& builder, const Entity& entity)
{
    const std::size_t before = m_seen.size();
    for (const auto& [index, emitter] : std::views::enumerate(entity.prefab->emitters)) {
        const ParticleRules& rules = builder.content.particles[emitter.particles];
        const Vec3 at = transformed(entity.transform.matrix(), emitter.at);
        const float size = emitter.size * entity.transform.scale.y;
        const float distance = builder.frame.distanceTo(at);
        const bool on =
            (entity.animator.states() & bitOf(emitter.state.value_or(State::Idle))) != 0 &&
            !entity.hidden();
        if (on && distance < kRange && builder.shows(at, rules.reach() * size))
            m_seen.push_back({distance, &rules, at, size, mixed(entity.source, index)});
    }
    return m_seen.size() > before;
}

void EmitterRenderer::addTo(const DrawListBuilder& builder, QuadBatch& quads)
{
    // It blows from the west, as it does in the trees.
    constexpr Vec3 kWind{0.91F, 0, 0.41F};
    // A round quad is faint at its rim, and this gives it a body.
    constexpr float kDensity = 1.5F;
    const Frame& frame = builder.frame;
    const Colour daylight = frame.daylight.onSmoke();
    std::ranges::sort(m_seen, {}, &Seen::distance);
    for (const auto& [distance, rules, at, size, seed] :
         m_seen | std::views::take(kMostEmitters) | std::views::reverse) {
        for (int particle = 0; particle < rules->count; ++particle) {
            const double lives = frame.moment.time.count() / rules->seconds + unitOf(seed) +
                                 1.0 * particle / rules->count;
            const auto share = static_cast<float>(lives - std::floor(lives));
            const float age = share * rules->seconds;
            Random random(
                mixed(mixed(seed, particle), static_cast<std::int64_t>(std::floor(lives))));
            const Vec2 sideways =
                directionOf(random.between(0, 2 * kPi)) * rules->spread * std::sqrt(random.unit());
            const Vec3 velocity = lifted(sideways, rules->rise * random.between(0.85F, 1) -
                                                       rules->gravity * age / 2) +
                                  kWind * rules->drift * share;
            const Colour colour = glm::mix(rules->colours[0], rules->colours[1], share);
            const float alpha = kDensity * rules->opacity * ramp(0, 0.08F, share) *
                                ramp(1, 0.55F, share) * ramp(kRange, 0.8F * kRange, distance);
            quads.addGlow(at + velocity * age * size,
                          glm::mix(rules->radii.x, rules->radii.y, share) * size,
                          rules->glows ? Tint{colour, alpha, 0.6F} : Tint{colour * daylight, alpha},
                          rules->glows ? 1.5F : 1);
        }
    }
    m_seen.clear();
}

} // namespace sf
