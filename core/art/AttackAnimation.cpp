#include "art/AttackAnimation.h"

#include <span>

namespace sf {
namespace {

struct StrokeKey {
    Attack attack;
    float share; ///< Of its time.
    AttackPose stroke;
};

constexpr Vec3 kOverhead{0.14F, 0.88F, 0.05F};
constexpr Vec3 kDriven{0.06F, 0.26F, -0.42F};
constexpr Vec3 kHeldOut{0.68F, 0.42F, -0.06F};

// clang-format off
constexpr auto kStrokeKeys = std::to_array<StrokeKey>({
    // attack         share   wrist                    yaw   pitch twist  lean   rise    turns
    {Attack::Thrust,  0,     {{0.34F, 0.2F, 0.15F},    0,    6,    -0.5F}},
    {Attack::Thrust,  0.25F, {{0.32F, 0.24F, 0.25F},   2,    3,    -0.7F, -0.05F}},
    {Attack::Thrust,  0.5F,  {{0.36F, 0.4F, -0.44F},   2,    0,    0.7F,  0.3F,  -0.08F}},
    {Attack::Thrust,  1,     {{0.4F, 0.34F, -0.25F},   -30,  10,   0.1F,  0.1F}},
    {Attack::Slash,   0,     {{0.55F, 0.4F, 0.05F},    -95,  15,   -0.5F}},
    {Attack::Slash,   0.28F, {{0.58F, 0.44F, 0.1F},    -125, 14,   -0.8F}},
    {Attack::Slash,   0.5F,  {{0.3F, 0.4F, -0.45F},    -5,   0,    0.1F,  0.2F,  -0.06F}},
    {Attack::Slash,   0.72F, {{0.05F, 0.34F, -0.42F},  105,  -8,   0.95F, 0.2F,  -0.06F}},
    {Attack::Slash,   1,     {{0.1F, 0.5F, -0.35F},    80,   40,   0.5F}},
    {Attack::Chop,    0,     {{0.15F, 0.7F, -0.2F},    20,   80,   0.2F}},
    {Attack::Chop,    0.38F, {kOverhead,               8,    150,  0,     -0.2F, 0.06F}},
    {Attack::Chop,    0.62F, {kDriven,                 4,    -18,  0.2F,  0.5F,  -0.14F}},
    {Attack::Chop,    1,     {kDriven,                 -20,  -8,   0,     0.25F}},
    {Attack::Spin,    0,     {{0.5F, 0.35F, -0.2F},    -60,  0,    -0.3F}},
    {Attack::Spin,    0.2F,  {kHeldOut,                -110, 4,    -0.6F, 0.1F,  -0.1F}},
    {Attack::Spin,    0.8F,  {kHeldOut,                -70,  0,    0.2F,  0.1F,  0.12F,  1}},
    {Attack::Spin,    1,     {{0.45F, 0.25F, -0.2F},   -30,  15,   0,     0,     0,      1}},
    {Attack::Dive,    0,     {kOverhead,               0,    140,  0,     -0.2F}},
    {Attack::Dive,    0.3F,  {kDriven,                 0,    -55,  0,     0.6F,  -0.25F}},
    {Attack::Dive,    1,     {kDriven,                 0,    -45,  0,     0.4F,  -0.15F}},
    {Attack::Whirl,   0,     {kHeldOut,                -95,  2,    0,     0.05F}},
    {Attack::Whirl,   1,     {kHeldOut,                -85,  2,    0,     0.05F, 0,      8}},
    {Attack::Heavy,   0,     {{0.4F, 0.3F, 0.1F},      -20,  100,  -0.4F, 0.1F,  -0.12F}},
    {Attack::Heavy,   0.48F, {kOverhead,               0,    170,  0,     -0.35F, 0.6F}},
    {Attack::Heavy,   0.6F,  {kDriven,                 0,    -22,  0.1F,  0.65F, -0.24F}},
    {Attack::Heavy,   1,     {kDriven,                 0,    -18,  0,     0.4F,  -0.12F}},
    {Attack::Ultimate, 0,    {{0.3F, 0.3F, -0.2F},     0,    50,   0,     0.2F,  -0.2F}},
    {Attack::Ultimate, 0.15F, {kOverhead,              0,    90,   0,     -0.1F}},
    {Attack::Ultimate, 0.4F, {kOverhead,               0,    95,   0,     -0.15F, 1.5F,  1}},
    {Attack::Ultimate, 0.51F, {kOverhead,              0,    165,  0,     -0.4F, 1.7F,   1}},
    {Attack::Ultimate, 0.55F, {kDriven,                0,    -50,  0,     0.7F,  -0.3F,  1}},
    {Attack::Ultimate, 0.85F, {kDriven,                0,    -50,  0,     0.6F,  -0.28F, 1}},
    {Attack::Ultimate, 1,    {{0.3F, 0.1F, -0.15F},    0,    20,   0,     0.1F,  0,      1}},
});
// clang-format on

} // namespace

AttackPose attackPoseOf(Attack attack, float time)
{
    const std::span keys = std::ranges::equal_range(kStrokeKeys, attack, {}, &StrokeKey::attack);
    const float share = std::clamp(time / rulesOf(attack).seconds, 0.0F, 1.0F);
    const auto next = std::ranges::lower_bound(keys.subspan(1), share, {}, &StrokeKey::share);
    const auto& [same, before, from] = *(next - 1);
    const float between = (share - before) / (next->share - before);
    const auto mix = [&](auto AttackPose::* part) {
        return glm::mix(from.*part, next->stroke.*part, between);
    };
    return {mix(&AttackPose::wrist), mix(&AttackPose::yaw),  mix(&AttackPose::pitch), mix(&AttackPose::twist),
            mix(&AttackPose::lean),  mix(&AttackPose::rise), mix(&AttackPose::turns)};
}

} // namespace sf
