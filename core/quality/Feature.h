#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace sf {

/// Something that can be switched off: by a rung, by `--without`, or by an experiment.
enum class Feature : std::uint8_t {
    Shadow,
    SoftShadow,
    Water,
    Reflection,
    Refraction,
    AmbientOcclusion,
    Bloom,
    AntiAliasing,
    Hud,
    RenderScale,
    // The rest are techniques, which save time and should not change the picture much.
    Culling,
    OcclusionCulling,
    DetailLevels,
    Merging,
    Streaming,
};

constexpr std::array<std::string_view, 15> kFeatureNames{
    "shadow",        "soft_shadow",   "water",    "reflection",   "refraction", "ambient_occlusion",
    "bloom",         "anti_aliasing", "hud",      "render_scale", "culling",    "occlusion_culling",
    "detail_levels", "merging",       "streaming"};

constexpr std::array<std::string_view, kFeatureNames.size()> kFeatureLabels{
    "Shadow",        "Soft shadow edges", "Water",    "Reflection",
    "Refraction",    "Ambient occlusion", "Bloom",    "Anti-aliasing",
    "HUD",           "Render scale",      "Culling",  "Occlusion culling",
    "Detail levels", "Merging",           "Streaming"};

using FeatureSet = std::bitset<kFeatureNames.size()>;

constexpr FeatureSet setOf(std::initializer_list<Feature> features)
{
    FeatureSet set;
    for (const Feature feature : features)
        set.set(std::to_underlying(feature));
    return set;
}

constexpr bool isTechnique(Feature feature)
{
    return feature >= Feature::Culling;
}

} // namespace sf
