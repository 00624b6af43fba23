#include "view/CombatEffects.h"

#include "art/Skeleton.h"

namespace sf {
namespace {

constexpr Tint kDanger{rgb(0xF01C28)};
constexpr Tint kEmber{rgb(0xFF8A24), 1, 0.75F};
constexpr Tint kWhiteHeat{rgb(0xFFE9A8), 1, 0.3F};
constexpr Tint kDust{rgb(0xF2E6CC), 0.7F};
constexpr float kFarthestEffect = 60;

/// A ring that races out along the ground.
void addWave(QuadBatch& quads, Vec2 centre, float reach, float share, const Tint& tint,
             float heading = 0, float degrees = 360)
{
    if (share <= 0 || share >= 1)
        return;
    const float front = reach * share * (2 - share);
    quads.addArc(centre, {std::max(front - std::min(reach * 0.3F, 2.2F), 0.0F), front},
                 tint.faded(ramp(1, 0.6F, share)), {0, 1}, heading, degrees);
}

/// Motes that wind upwards round a figure.
void addMotes(QuadBatch& quads, Vec3 feet, float share, int count, const Tint& tint)
{
    for (int mote = 0; mote < count; ++mote) {
        const float place = static_cast<float>(mote) / count;
        const Vec2 out = directionOf(2.4F * mote + share * 5) * (0.55F + 0.6F * place);
        quads.addGlow(feet + lifted(out, place * 1.2F + share * 1.6F), 0.11F,
                      tint.faded(std::sin(kPi * share)));
    }
}

void addCrater(const Content& content, QuadBatch& quads, const CombatEffect& effect, float age)
{
    const float radius = content.crater.radius;
    constexpr int kFlames = 48;
    const Vec2 centre = flat(effect.at);
    const float left = ramp(effect.lifetime, effect.lifetime - 0.8F, age);
    quads.addArc(centre, {0, radius - 0.7F}, {rgb(0x1C0A08), 0.88F * left}, {1, 0.9F});
    quads.addArc(centre, {radius - 0.7F, radius}, {rgb(0xE8481A), 0.9F * left}, {1, 0.1F});
    Random random(effect.seed);
    for (int crack = 0; crack < 9; ++crack) {
        const float heading = 0.7F * static_cast<float>(crack);
        Vec2 from = centre + directionOf(heading) * 0.5F;
        for (int bend = 1; bend <= 4; ++bend) {
            const auto out = static_cast<float>(bend);
            const Vec2 to = centre + directionOf(heading + random.between(-0.45F, 0.45F) / out) *
                                         out * random.between(1.2F, 1.45F);
            quads.addStrip({std::exchange(from, to), to}, 0.13F - 0.022F * out,
                           {rgb(0xFF6A1C), left * (1.1F - 0.15F * out)});
        }
    }
    for (int flame = 0; flame < kFlames; ++flame) {
        const Vec3 foot = quads.onGround(centre + directionOf(random.between(0, 2 * kPi)) * radius *
                                                      std::pow(random.unit(), 0.3F));
        const float share = glm::fract(age * random.between(1.1F, 1.8F) + random.unit());
        quads.addGlow(foot + kUp * (0.35F + share), 0.42F - 0.25F * share,
                      {glm::mix(rgb(0xFFC83C), rgb(0xF0401A), share),
                       1.5F * left * std::sin(kPi * share), 0.6F},
                      2.3F);
    }
    addWave(quads, centre, content[Attack::Ultimate].range, age / 0.55F, kWhiteHeat);
    addSparks(quads, effect.at + kUp * 0.3F, effect.seed, 36, 9, age / 0.9F, kEmber);
}

void addEffect(const Content& content, QuadBatch& quads, const CombatEffect& effect, float age)
{
    using enum CombatEffect::Kind;
    const float share = age / effect.lifetime;
    if (effect.isBlow()) {
        const Tint& tint = effect.kind == Suffered ? kDanger : kWhiteHeat;
        quads.addGlow(effect.at, 0.7F, tint.faded(ramp(0.14F, 0, age)));
        addSparks(quads, effect.at, effect.seed, 7, 1.6F, age / 0.38F, tint);
    } else if (effect.kind == Death) {
        Random random(effect.seed);
        for (int puff = 0; puff < 6; ++puff) {
            const Vec3 way =
                lifted(directionOf(random.between(0, 2 * kPi)), random.between(0.2F, 1.2F));
            quads.addGlow(effect.at + way * effect.size * std::sqrt(share),
                          effect.size * (0.4F + 0.4F * share),
                          kDust.faded(std::sin(kPi * std::sqrt(share))));
        }
    } else if (effect.kind == Crater) {
        addCrater(content, quads, effect, age);
    } else if (effect.kind == Blessing) {
        addMotes(quads, effect.at, share, 12, {rgb(0x8CF08C), 1, 0.5F});
    } else {
        addMotes(quads, effect.at, share, 30, kWhiteHeat);
        addWave(quads, flat(effect.at), 3, share * 2, kWhiteHeat);
    }
}

/// The whole ground that is threatened, and within it a part that grows until the blow lands.
void addTelegraph(QuadBatch& quads, const MonsterView& monster, const Telegraph& telegraph)
{
    const Assault& assault = *telegraph.assault;
    const float landed = monster.state.mood == Mood::Recovering ? monster.inMood / 0.35F : -1;
    const float grown = std::min(monster.inMood / assault.windUp, 1.0F);
    if (assault.pattern == Assault::Pattern::Charge) {
        const Segment lane = telegraph.lane();
        quads.addStrip(lane, assault.width,
                       landed < 0 ? kDanger.faded(0.4F) : kDust.faded(1 - landed));
        if (landed < 0)
            quads.addStrip({lane.from, glm::mix(lane.from, lane.to, grown)}, assault.width,
                           kDanger.faded(0.4F));
    } else if (landed >= 0) {
        addWave(quads, telegraph.origin, telegraph.radius(), landed, kDust, telegraph.heading,
                telegraph.degrees());
    } else {
        const float radius = telegraph.radius();
        if (const float high = (assault.windUp - monster.inMood) * 30;
            telegraph.hurled() && high > 0) {
            const Vec3 boulder = quads.onGround(telegraph.origin) + kUp * high;
            quads.addStreak(boulder, boulder + kUp * 6.0F, 1.4F, kDust);
            quads.addGlow(boulder, 1.5F, {rgb(0x4A505E), 8});
        }
        quads.addArc(telegraph.origin, {radius - 0.16F, radius}, kDanger.faded(0.85F), Vec2(1),
                     telegraph.heading, telegraph.degrees());
        quads.addArc(telegraph.origin, {0, radius * grown}, kDanger, {0.15F, 0.55F},
                     telegraph.heading, telegraph.degrees());
    }
}

void addTrail(const Content& content, QuadBatch& quads, const AvatarPose& pose, WeaponState arms,
              const Mat4& root)
{
    constexpr int kSamples = 9;
    const AttackRules& rules = content[*arms.attack];
    const float length = arms.weapon ? content[*arms.weapon].length : 0.25F;
    const Tint tint{arms.weapon ? content[*arms.weapon].trail : Colour(1), 0.85F, 0.6F};
    const float now = arms.time;
    std::array<Vec3, 2> last{};
    for (int sample = 0; sample < kSamples; ++sample) {
        arms.time = std::clamp(now - 0.018F * static_cast<float>(sample),
                               std::max(rules.opens - 0.08F, 0.0F), rules.closes);
        const Skeleton skeleton = skeletonOf(content, pose, 0, Detail::Far, arms);
        const Mat4 grip = root * skeleton.whole * skeleton.grip;
        const std::array edge{transformed(grip, kUp * length * 0.3F),
                              transformed(grip, kUp * (length + 0.45F))};
        const Vec2 alpha = 1.0F - Vec2(sample - 1, sample) / (kSamples - 1.0F);
        if (sample > 0)
            quads.add({last[0], edge[0], edge[1], last[1]}, tint, {0, 0, alpha.y, alpha.x});
        last = edge;
    }
}

} // namespace

void addSparks(QuadBatch& quads, Vec3 at, Seed seed, int count, float speed, float share,
               const Tint& tint)
{
    Random random(seed);
    for (int spark = 0; spark < count && share < 1; ++spark) {
        const Vec3 way = lifted(directionOf(random.between(0, 2 * kPi)) * random.between(0.3F, 1),
                                random.between(-0.1F, 1)) *
                         speed;
        const auto after = [&](float t) {
            return at + way * t * (2 - t) - kUp * t * t * speed * 0.5F;
        };
        quads.addStreak(after(share), after(std::max(share - 0.4F / (speed + 0.4F), 0.0F)),
                        0.05F + 0.005F * speed, tint.faded(1 - share * share));
    }
}

void addCombatEffects(const DrawListBuilder& builder, QuadBatch& quads)
{
    const CombatView& combat = *builder.frame.combatView;
    const auto shows = [&](Vec3 at, float radius) {
        return builder.frame.distanceTo(at) < kFarthestEffect && builder.view.sees(at, radius);
    };
    const float craterReach =
        std::max(builder.content[Attack::Ultimate].range, builder.content.crater.radius);
    const auto addEffects = [&](bool craters) {
        for (const CombatEffect& effect : combat.effects) {
            if ((effect.kind == CombatEffect::Kind::Crater) == craters &&
                shows(effect.at, craters ? craterReach : 4))
                addEffect(builder.content, quads, effect, combat.ageOf(effect));
        }
    };
    addEffects(true);
    for (const MonsterView& monster : combat.monsters) {
        const std::optional<Telegraph> telegraph = monster.state.telegraph(builder.content);
        if (telegraph &&
            shows(lifted(telegraph->origin, monster.state.feet.y), telegraph->radius() + 2))
            addTelegraph(quads, monster, *telegraph);
    }
    addEffects(false);
}

void addAttackEffects(const Content& content, QuadBatch& quads, const AvatarPose& pose,
                      const WeaponState& arms, const Mat4& root)
{
    const Attack attack = *arms.attack;
    const AttackRules& rules = content[attack];
    const float since = arms.time - rules.opens;
    if (since > -0.06F && arms.time < rules.closes + 0.15F)
        addTrail(content, quads, pose, arms, root);
    if (attack == Attack::Dive || attack == Attack::Heavy) {
        addWave(quads, flat(pose.feet), rules.range, since / 0.35F, kWhiteHeat, pose.heading,
                rules.cone);
    } else if (attack == Attack::Ultimate && since < 0) {
        const float share = arms.time / rules.opens;
        const float radius = rules.range * (1 - share * share);
        quads.addArc(flat(pose.feet), {radius, radius + 0.3F}, kEmber.faded(ramp(0, 0.2F, share)));
        addMotes(quads, pose.feet + kUp * share, share, 24, kEmber);
    }
}

EffectLights lightsOf(const CombatView& combat, Vec3 here)
{
    constexpr float kFarthestLit = 35;
    EffectLights lights;
    std::size_t craters = 0;
    for (const CombatEffect& effect : combat.effects | std::views::reverse) {
        const float age = combat.ageOf(effect);
        if (glm::distance(effect.at, here) > kFarthestLit)
            continue;
        // The last light is reserved for the latest blow.
        if (effect.kind == CombatEffect::Kind::Crater && craters + 1 < lights.size()) {
            const float glow = (0.85F + 0.08F * std::sin(age * 17)) *
                               ramp(effect.lifetime, effect.lifetime - 1, age);
            lights[craters++] = Light{effect.at + kUp * 2.0F, rgb(0xFF9A48) * glow, 16};
        } else if (effect.kind == CombatEffect::Kind::Dealt && age < 0.2F && !lights.back()) {
            lights.back() =
                Light{effect.at + kUp * 0.6F, rgb(0xFFE0A0) * 0.7F * ramp(0.2F, 0, age), 6};
        }
    }
    return lights;
}

} // namespace sf
