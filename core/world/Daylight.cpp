#include "world/Daylight.h"
#include "base/Format.h"

#include <charconv>

namespace sf {
namespace {

constexpr float kSunrise = 6;
constexpr float kSunset = 19;
constexpr float kNoonHeight = glm::radians(56.0F);

struct Mood {
    float hour;
    Colour zenith, horizon, glow;
    Vec3 direct, fromSky, fromBelow;
    float lamps;
};

// Direct light is zero at sunrise and sunset, when shadows change between the sun and the moon.
// clang-format off
constexpr std::array<Mood, 12> kMoods{{
    { 0.0F, rgb(0x0A1230), rgb(0x223358), rgb(0x223358), {.09F, .12F, .21F}, {.055F, .075F, .16F}, {.03F, .035F, .07F}, 1},
    { 4.8F, rgb(0x0C1535), rgb(0x28385E), rgb(0x28385E), {.08F, .11F, .19F}, {.055F, .075F, .16F}, {.03F, .035F, .07F}, 1},
    { 6.0F, rgb(0x46609F), rgb(0xD6A49A), rgb(0xFFB070), {0, 0, 0},          {.30F, .28F, .40F},   {.17F, .13F, .15F},  .8F},
    { 6.8F, rgb(0x5B8FCF), rgb(0xEFD3B8), rgb(0xFFD9A0), {.95F, .60F, .32F}, {.42F, .44F, .56F},   {.28F, .23F, .21F},  0},
    { 9.0F, rgb(0x4C93DE), rgb(0xC9E2F0), rgb(0xFFF4DA), {.84F, .72F, .50F}, {.49F, .54F, .66F},   {.50F, .43F, .35F},  0},
    {15.5F, rgb(0x4A90DB), rgb(0xCDE2EC), rgb(0xFFF2D4), {.86F, .73F, .51F}, {.49F, .54F, .66F},   {.50F, .43F, .35F},  0},
    {17.6F, rgb(0x5585C8), rgb(0xF0D5B0), rgb(0xFFD98F), {1.1F, .70F, .34F}, {.42F, .43F, .56F},   {.32F, .25F, .21F},  0},
    {18.5F, rgb(0x4A62A6), rgb(0xEBAC8A), rgb(0xFFAA55), {1.0F, .44F, .17F}, {.32F, .30F, .45F},   {.22F, .15F, .16F},  .7F},
    {19.0F, rgb(0x33407F), rgb(0xB97C84), rgb(0xF98A52), {0, 0, 0},          {.22F, .19F, .34F},   {.13F, .09F, .13F},  1},
    {19.7F, rgb(0x172050), rgb(0x4C4674), rgb(0x8A5670), {.06F, .08F, .15F}, {.09F, .10F, .21F},   {.05F, .05F, .09F},  1},
    {20.6F, rgb(0x0A1230), rgb(0x223358), rgb(0x223358), {.09F, .12F, .21F}, {.055F, .075F, .16F}, {.03F, .035F, .07F}, 1},
    {24.0F, rgb(0x0A1230), rgb(0x223358), rgb(0x223358), {.09F, .12F, .21F}, {.055F, .075F, .16F}, {.03F, .035F, .07F}, 1},
}};
// clang-format on

/// The sun rises in the east and crosses the southern sky.
Vec3 sunDirection(float hour)
{
    constexpr float kDay = kSunset - kSunrise;
    const float sinceSunrise = std::fmod(hour - kSunrise + 24, 24.0F);
    const float angle =
        kPi * (sinceSunrise < kDay ? sinceSunrise / kDay : 1 + (sinceSunrise - kDay) / (24 - kDay));
    return {std::cos(angle), std::sin(angle) * std::sin(kNoonHeight),
            std::sin(angle) * std::cos(kNoonHeight)};
}

} // namespace

Daylight daylightAt(float hour)
{
    const auto* next =
        std::ranges::upper_bound(kMoods.begin() + 1, kMoods.end() - 1, hour, {}, &Mood::hour);
    const Mood& from = *(next - 1);
    const Mood& to = *next;
    const float share = (hour - from.hour) / (to.hour - from.hour);
    const auto blend = [&](auto Mood::* field) { return glm::mix(from.*field, to.*field, share); };

    const Vec3 toSun = sunDirection(hour);
    Vec3 toLight = toSun.y >= 0 ? toSun : -toSun;
    // Shadows of a light on the horizon would outrun the shadow map.
    toLight.y = std::max(toLight.y, 0.22F);
    return {toSun,
            glm::normalize(toLight),
            blend(&Mood::zenith),
            blend(&Mood::horizon),
            blend(&Mood::glow),
            blend(&Mood::direct),
            blend(&Mood::fromSky),
            blend(&Mood::fromBelow),
            blend(&Mood::lamps)};
}

Daylight underWater(Daylight above, Colour water)
{
    constexpr Vec3 kFilter{0.45F, 0.85F, 0.95F};
    above.horizon = above.glow = above.zenith = water * (0.15F + above.horizon.g);
    above.direct *= kFilter;
    above.fromSky *= kFilter;
    above.fromBelow *= kFilter;
    return above;
}

std::optional<float> parseHour(std::string_view text)
{
    const char* begin = std::to_address(text.begin());
    const char* end = std::to_address(text.end());
    unsigned hours = 0;
    unsigned minutes = 0;
    const auto [colon, hoursError] = std::from_chars(begin, end, hours);
    if (hoursError != std::errc{} || end - colon != 3 || *colon != ':' ||
        std::from_chars(colon + 1, end, minutes).ptr != end)
        return std::nullopt;
    if (minutes > 59 || hours > 24 || (hours == 24 && minutes > 0))
        return std::nullopt;
    return hours % 24 + minutes / 60.0F;
}

std::string formatHour(float hour)
{
    const int minutes = static_cast<int>(hour * 60 + 0.01F);
    return formatted("{:02}:{:02}", minutes / 60 % 24, minutes % 60);
}

} // namespace sf
