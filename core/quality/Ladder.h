#pragma once

#include "quality/Feature.h"
#include <algorithm>
#include <limits>

namespace sf {

/// How well the world is drawn. Nothing here reaches physics or the rules.
struct Quality {
    float renderScale = 1;
    int mostLines = std::numeric_limits<int>::max(); ///< Of the picture, from top to bottom.
    int shadowSize = 2048;
    int shadowEvery = 1;       ///< Frames between redraws of the shadow map.
    bool pixelLighting = true; ///< Otherwise per vertex, with blobs in place of a shadow map.
    float vegetation = 1;      ///< The share drawn of scatter that has no collider.
    float reach = 1;           ///< Scales the build, drop and fade distances.
    float detailDistance = 85; ///< Beyond this, things are drawn at their far detail level.
    float fogDistance = 1500;  ///< Where fog is full, and terrain and landmarks end.

    FeatureSet off;

    /// Whether a feature is on, and so is all that it builds on.
    bool has(Feature feature) const;
    Quality without(FeatureSet features) const;
    /// The picture's size over that of a window which is `lines` pixels high.
    double scaleFor(int lines) const
    {
        return std::min<double>(renderScale, 1.0 * mostLines / lines);
    }

    bool operator==(const Quality&) const = default;
};

/// What a rung gives up.
enum class Lever { None, Effect, Resolution, ShadowSize, ShadowRate, Lighting, Distance };

struct Rung {
    std::string_view name;
    Lever lever;
    Quality values; ///< The fields that do not belong to `lever` keep their defaults.
};

/// From best to cheapest. A rung also keeps the savings of the rungs above it.
constexpr std::array<Rung, 16> kLadder{{
    {"Everything on", Lever::None, {}},
    {"No ambient occlusion", Lever::Effect, {.off = setOf({Feature::AmbientOcclusion})}},
    {"Plain water", Lever::Effect, {.off = setOf({Feature::Reflection, Feature::Refraction})}},
    {"No bloom", Lever::Effect, {.off = setOf({Feature::Bloom})}},
    {"Hard shadows", Lever::Effect, {.off = setOf({Feature::SoftShadow})}},
    {"No anti-aliasing", Lever::Effect, {.off = setOf({Feature::AntiAliasing})}},
    {"Render scale 85%", Lever::Resolution, {.renderScale = 0.85F}},
    {"Render scale 70%", Lever::Resolution, {.renderScale = 0.7F}},
    {"Shadow map 1024", Lever::ShadowSize, {.shadowSize = 1024}},
    {"Shadow every 2nd frame", Lever::ShadowRate, {.shadowEvery = 2}},
    {"Shadow every 3rd frame", Lever::ShadowRate, {.shadowEvery = 3}},
    {"Vertex lighting", Lever::Lighting, {.pixelLighting = false}},
    {"Thinner and nearer",
     Lever::Distance,
     {.vegetation = 0.7F, .reach = 0.85F, .detailDistance = 55, .fogDistance = 1300}},
    {"Thinnest and nearest",
     Lever::Distance,
     {.vegetation = 0.45F, .reach = 0.7F, .detailDistance = 36, .fogDistance = 1100}},
    {"At most 720 lines", Lever::Resolution, {.mostLines = 720}},
    {"At most 540 lines", Lever::Resolution, {.mostLines = 540}},
}};
constexpr int kRungCount = static_cast<int>(kLadder.size());

using RungSet = std::bitset<kLadder.size()>;

/// The quality at `rung`, without the savings of the rungs in `skipped`.
Quality qualityAt(int rung, RungSet skipped = {});

enum class Preset { Auto, High, Medium, Low };
constexpr std::array<std::string_view, 4> kPresetNames{"auto", "high", "medium", "low"};

/// The rung that a preset holds. Auto holds none, and gives the top.
int rungOf(Preset preset);

enum class Machine { DesktopGpu, Small, Software, Tablet };

enum class GraphicsApi : std::uint8_t { Auto, OpenGl, Vulkan };
constexpr std::array<std::string_view, 3> kGraphicsApiNames{"auto", "opengl", "vulkan"};

/// Sizes up a machine from its renderer's name and its number of hardware threads. One with a
/// touch screen counts as a size smaller, since it is likely to be thin and to run on a battery.
Machine classifyMachine(std::string_view renderer, unsigned threads, bool touchScreen = false);

/// Where Auto starts.
int startingRung(Machine machine);

} // namespace sf
