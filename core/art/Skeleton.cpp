#include "art/Skeleton.h"

#include "art/FigureMeshes.h"

namespace sf {
namespace {

constexpr float kStandingHips = 0.735F;
constexpr float kForearm = 0.23F;
constexpr std::array kSides{-1.0F, 1.0F};

/// A posture, as values that can be blended. Wrists are relative to the trunk.
struct Stance {
    Vec3 hips{0, kStandingHips, 0};
    float lean = 0;
    float twist = 0;
    float sway = 0; ///< Of the trunk, to its left.
    std::array<Vec3, 2> ankles{{{-0.11F, kAnkleHeight, 0}, {0.11F, kAnkleHeight, 0}}};
    std::array<Vec3, 2> wrists{{{-0.31F, 0.02F, -0.04F}, {0.31F, 0.02F, -0.04F}}};

    void blend(const Stance& other, float share)
    {
        hips = glm::mix(hips, other.hips, share);
        lean = glm::mix(lean, other.lean, share);
        twist = glm::mix(twist, other.twist, share);
        sway = glm::mix(sway, other.sway, share);
        for (std::size_t side = 0; side < kSides.size(); ++side) {
            ankles[side] = glm::mix(ankles[side], other.ankles[side], share);
            wrists[side] = glm::mix(wrists[side], other.wrists[side], share);
        }
    }
};

float cycle(float seconds, float period)
{
    return std::sin(2 * kPi * seconds / period);
}

Stance idling(float seconds)
{
    Stance stance;
    // The weight goes from one leg to the other, and the shoulders answer it.
    const float weight = std::clamp(2 * cycle(seconds, 12), -1.0F, 1.0F);
    stance.hips += Vec3(0.035F * weight, 0.007F * cycle(seconds, 3) - 0.008F * std::abs(weight), 0);
    stance.sway = 0.06F * weight;
    stance.twist = 0.05F * cycle(seconds, 10);
    for (Vec3& wrist : stance.wrists)
        wrist.z += 0.015F * cycle(seconds, 3);
    return stance;
}

Stance striding(float stride, float speed)
{
    constexpr float kLongestReach = 0.78F;
    const float run = ramp(2.5F, 7, speed);
    const float length = strideLength(speed);
    const float reach = std::min(0.55F * length, kLongestReach);
    // The share of the cycle for which a foot is down. Below a half, the walk has become a run.
    const float planted = reach / length;

    Stance stance{.lean = 0.03F + 0.03F * speed, .twist = std::cos(stride) * (0.1F + 0.1F * run)};
    stance.hips.y = 0.635F + 0.035F * std::pow(std::sin(stride), 2.0F) + 0.03F * ramp(2, 1, speed);
    stance.hips.x = 0.022F * std::sin(stride) * (1 - run);
    stance.sway = 0.05F * std::sin(stride);
    for (std::size_t side = 0; side < kSides.size(); ++side) {
        const float phase = glm::fract(stride / (2 * kPi) + 0.5F * side + planted / 2 - 0.25F);
        const float swing = std::max(phase - planted, 0.0F) / (1 - planted);
        const float back = phase < planted ? phase / planted : 1 - ramp(0, 1, swing);
        stance.ankles[side].z = (back - 0.5F) * reach;
        stance.ankles[side].y += std::sin(kPi * swing) * (0.09F + 0.27F * run);
        const float ahead = kSides[side] * std::cos(stride);
        stance.wrists[side] += Vec3(0, run * (0.17F + 0.07F * ahead) + 0.04F,
                                    -ahead * (0.17F + 0.08F * run) - 0.08F * run);
    }
    return stance;
}

Stance leaping(float upwardSpeed)
{
    const float raised = 0.45F - 0.2F * std::clamp(upwardSpeed / 7, -1.0F, 1.0F);
    return {.lean = 0.1F,
            .ankles = {{{-0.12F, 0.32F, -0.2F}, {0.12F, 0.2F, 0.26F}}},
            .wrists = {{{-0.6F, raised, 0.05F}, {0.6F, raised, -0.12F}}}};
}

/// Treads water when still, and swims the crawl when moving.
Stance swimming(float stride, float speed, float seconds)
{
    Stance treading{.hips = {0, 0.7F + 0.025F * cycle(seconds, 2), 0}, .lean = 0.15F};
    Stance crawling{.hips = {0, 1.06F, 0.35F}, .lean = 1.25F, .twist = 0.3F * std::sin(stride)};
    for (std::size_t index = 0; index < kSides.size(); ++index) {
        const float side = kSides[index];
        treading.wrists[index] = {side * (0.5F + 0.1F * cycle(seconds, 2)), 0.42F, -0.25F};
        treading.ankles[index] += Vec3(0, 0.12F, 0.15F * side * cycle(seconds, 1.5F));
        crawling.wrists[index] = {side * 0.34F, 0.46F + 0.42F * side * std::cos(stride),
                                  -0.36F * side * std::sin(stride)};
        crawling.ankles[index] = {side * 0.1F, 0.98F + 0.13F * side * std::sin(3 * stride), 0.98F};
    }
    treading.blend(crawling, ramp(0.2F, 1.5F, speed));
    return treading;
}

Stance seated(float seconds)
{
    const float dangle = 0.04F * cycle(seconds, 2.5F);
    return {.hips = {0, 0.1F, 0},
            .lean = -0.04F,
            .ankles = {{{-0.12F, -0.25F, -0.38F + dangle}, {0.12F, -0.25F, -0.38F - dangle}}},
            .wrists = {{{-0.17F, 0.2F, -0.33F}, {0.17F, 0.2F, -0.33F}}}};
}

/// `base` is what the figure would otherwise be doing.
Stance gesturing(Stance base, Gesture gesture, float seconds)
{
    const float beat = cycle(seconds, 0.5F);
    const float bar = cycle(seconds, 1);
    switch (gesture) {
    case Gesture::Wave:
        base.wrists[1] = {0.48F + 0.13F * beat, 0.82F, -0.1F};
        break;
    case Gesture::Cheer:
        base.wrists = {
            {{-0.4F, 0.82F + 0.08F * beat, -0.05F}, {0.4F, 0.82F + 0.08F * beat, -0.05F}}};
        base.hips.y += 0.04F * (beat - 1);
        base.lean = -0.12F;
        break;
    case Gesture::Clap: {
        const float apart = 0.12F + 0.08F * cycle(seconds, 0.3F);
        base.wrists = {{{-apart, 0.42F, -0.34F}, {apart, 0.42F, -0.34F}}};
        break;
    }
    case Gesture::Bow:
        base.lean = 0.95F;
        base.hips += Vec3(0, -0.02F, 0.1F);
        base.wrists = {{{-0.2F, 0.15F, 0.25F}, {-0.02F, 0.25F, -0.24F}}};
        break;
    case Gesture::Dance:
        base.hips += Vec3(0.1F * bar, -0.07F + 0.04F * beat, 0);
        base.sway = 0.25F * bar;
        base.twist = 0.4F * cycle(seconds, 2);
        base.wrists = {{{-0.42F, 0.55F + 0.3F * bar, -0.2F}, {0.42F, 0.55F - 0.3F * bar, -0.2F}}};
        break;
    case Gesture::Point:
        base.twist = 0.25F;
        base.wrists = {{{-0.28F, 0.12F, 0.02F}, {0.3F, 0.58F, -0.6F}}};
        break;
    }
    return base;
}

Stance talking(Stance base, float seconds)
{
    base.wrists[1] = {0.3F + 0.07F * cycle(seconds, 1.5F), 0.26F + 0.09F * cycle(seconds, 1.2F),
                      -0.3F};
    base.wrists[0] += Vec3(0, 0.18F, -0.24F) * std::max(cycle(seconds, 4), 0.0F);
    base.lean = 0.04F * cycle(seconds, 2);
    return base;
}

/// Curled up, for a roll.
Stance tucked()
{
    return {.hips = {0, 0.4F, 0.2F},
            .lean = 1.1F,
            .ankles = {{{-0.12F, 0.12F, 0}, {0.12F, 0.12F, 0}}},
            .wrists = {{{-0.2F, 0.3F, -0.3F}, {0.2F, 0.3F, -0.3F}}}};
}

/// Leans the whole figure into a turn, or turns it head over heels.
Mat4 tumbleOf(const AvatarPose& pose)
{
    constexpr Vec3 kMiddleOfARoll{0, 0.5F, 0};
    if (pose.rolled == 0)
        return glm::rotate(Mat4(1), pose.bank * (1 - pose.swimming), {0, 0, 1});
    return glm::translate(glm::rotate(glm::translate(Mat4(1), kMiddleOfARoll),
                                      -2 * kPi * ramp(0, 1, pose.rolled), {1, 0, 0}),
                          -kMiddleOfARoll);
}

/// Two bones of equal length from `root` towards `end`, bent the way of `bend`.
Skeleton::Chain chain(Vec3 root, Vec3 end, float bone, Vec3 bend)
{
    const Vec3 along = glm::normalize(end - root);
    const float half = std::min(glm::distance(root, end) / 2, bone);
    const Vec3 out = glm::normalize(bend - along * glm::dot(bend, along));
    return {root, root + along * half + out * std::sqrt(bone * bone - half * half),
            root + along * 2.0F * half};
}

/// Postures with no share are not worked out, since in a crowd that is most of the cost.
Stance stanceOf(const AvatarPose& pose, float speed, float seconds)
{
    const float walking = ramp(0, 0.7F, speed);
    Stance stance = striding(pose.stride, speed);
    if (walking < 1)
        stance.blend(idling(seconds), 1 - walking);
    if (pose.airborne > 0)
        stance.blend(leaping(pose.velocity.y), pose.airborne);
    if (pose.swimming > 0)
        stance.blend(swimming(pose.stride, speed, seconds), pose.swimming);
    if (pose.sitting > 0)
        stance.blend(seated(seconds), pose.sitting);
    for (std::size_t side = 0; pose.carrying > 0 && side < kSides.size(); ++side)
        stance.wrists[side] =
            glm::mix(stance.wrists[side], Vec3(0.27F * kSides[side], 0.3F, -0.44F), pose.carrying);
    if (pose.talking > 0)
        stance.blend(talking(stance, seconds), pose.talking);
    if (pose.waving > 0)
        stance.blend(gesturing(stance, pose.gesture, seconds), pose.waving);
    const float give =
        std::sin(kPi * pose.crouch * pose.crouch) * (1 - pose.swimming) * (1 - pose.sitting);
    stance.hips.y -= 0.13F * give;
    stance.lean += 0.22F * give;
    if (pose.rolled > 0)
        stance.blend(tucked(), ramp(0, 0.15F, pose.rolled) * ramp(1, 0.8F, pose.rolled));
    return stance;
}

AttackPose attackPoseOf(const AttackRules& rules, float time)
{
    const float share = std::clamp(time / rules.seconds, 0.0F, 1.0F);
    const auto next =
        std::ranges::lower_bound(std::span(rules.poses).subspan(1), share, {}, &AttackPose::share);
    const AttackPose& from = *(next - 1);
    const float between = (share - from.share) / (next->share - from.share);
    AttackPose pose{share, glm::mix(from.wrist, next->wrist, between)};
    for (const auto part : {&AttackPose::yaw, &AttackPose::pitch, &AttackPose::twist,
                            &AttackPose::lean, &AttackPose::rise, &AttackPose::turns})
        pose.*part = glm::mix(from.*part, (*next).*part, between);
    return pose;
}

/// Blends an attack into a stance, and returns how the weapon points and the figure moves.
AttackPose blendAttack(const Content& content, Stance& stance, const WeaponState& arms)
{
    constexpr AttackPose kCarried{.yaw = -12, .pitch = 38};
    if (!arms.attack)
        return kCarried;
    AttackPose swing = attackPoseOf(content[*arms.attack], arms.time);
    const float share = std::min(ramp(-0.03F, 0.05F, arms.time),
                                 ramp(-0.05F, 0.05F, content[*arms.attack].seconds - arms.time));
    Stance striking = stance;
    striking.hips.y += std::min(swing.rise, 0.0F) - 0.03F;
    striking.lean = swing.lean;
    striking.twist = swing.twist;
    striking.wrists = {{{-0.45F, 0.25F, 0.1F * swing.twist}, swing.wrist}};
    striking.ankles[0] += Vec3(-0.07F, 0, -0.2F);
    striking.ankles[1] += Vec3(0.07F, 0, 0.16F);
    stance.blend(striking, share);
    swing.yaw = glm::mix(kCarried.yaw, swing.yaw, share);
    swing.pitch = glm::mix(kCarried.pitch, swing.pitch, share);
    return swing;
}

} // namespace

Skeleton skeletonOf(const Content& content, const AvatarPose& pose, float seconds, Detail detail,
                    const WeaponState& arms)
{
    const float speed = glm::length(flat(pose.velocity));
    Stance stance = stanceOf(pose, speed, seconds);
    const AttackPose swing = blendAttack(content, stance, arms);
    const bool near = detail == Detail::Near;

    Skeleton skeleton{};
    const Mat4 leaning = glm::rotate(glm::translate(Mat4(1), stance.hips), -stance.lean, {1, 0, 0});
    skeleton.trunk =
        glm::rotate(leaning, stance.sway, {0, 0, 1}) * Placement{.turn = stance.twist}.matrix();
    if (pose.bank != 0 || pose.rolled > 0)
        skeleton.whole = tumbleOf(pose);
    if (near) {
        const float glance = 0.35F * cycle(seconds, 12) * cycle(seconds, 5) * ramp(0.5F, 0, speed);
        const Mat4 neck = glm::rotate(glm::translate(leaning, Vec3(-0.56F * stance.sway, 0.56F, 0)),
                                      stance.lean * 0.7F, {1, 0, 0});
        skeleton.head = glm::rotate(neck, pose.gaze + glance, kUp);
    }
    const auto limb = [near](Vec3 root, Vec3 end, float bone, Vec3 bend) {
        return near ? chain(root, end, bone, bend) : Skeleton::Chain{root, end, end};
    };
    const auto onTrunk = [&](Vec3 point) { return transformed(skeleton.trunk, point); };
    for (std::size_t index = 0; index < kSides.size(); ++index) {
        const float side = kSides[index];
        skeleton.arms[index] =
            limb(onTrunk({0.235F * side, 0.45F, 0}), onTrunk(stance.wrists[index]), kForearm,
                 {0.4F * side, -0.3F, 1});
        skeleton.legs[index] = limb(stance.hips + Vec3(0.105F * side, 0, 0), stance.ankles[index],
                                    kLimbLength, {0.05F * side, 0.3F - pose.swimming, -1});
    }
    if (arms.weapon || arms.attack) {
        skeleton.whole *=
            Placement{kUp * std::max(swing.rise, 0.0F), 2 * kPi * swing.turns}.matrix();
        skeleton.grip =
            glm::rotate(Placement{skeleton.arms[1].end, glm::radians(swing.yaw)}.matrix(),
                        glm::radians(swing.pitch - 90), {1, 0, 0});
    }
    return skeleton;
}

} // namespace sf
