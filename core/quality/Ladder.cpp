#include "quality/Ladder.h"

#include <algorithm>

namespace sf {
namespace {

/// Takes the cheaper of the two values of each field.
void apply(const Quality& saving, Quality& quality)
{
    for (const auto field : {&Quality::renderScale, &Quality::vegetation, &Quality::reach,
                             &Quality::detailDistance, &Quality::fogDistance})
        quality.*field = std::min(quality.*field, saving.*field);
    quality.mostLines = std::min(quality.mostLines, saving.mostLines);
    quality.shadowSize = std::min(quality.shadowSize, saving.shadowSize);
    quality.shadowEvery = std::max(quality.shadowEvery, saving.shadowEvery);
    quality.pixelLighting = quality.pixelLighting && saving.pixelLighting;
    quality.off |= saving.off;
}

} // namespace

bool Quality::has(Feature feature) const
{
    if (off[std::to_underlying(feature)])
        return false;
    switch (feature) {
    case Feature::Shadow:
    case Feature::AmbientOcclusion:
    case Feature::Bloom:
    case Feature::AntiAliasing:
        return pixelLighting;
    case Feature::SoftShadow:
        return has(Feature::Shadow);
    case Feature::Reflection:
    case Feature::Refraction:
        return pixelLighting && has(Feature::Water);
    case Feature::OcclusionCulling:
        return has(Feature::Culling);
    default:
        return true;
    }
}

Quality Quality::without(FeatureSet features) const
{
    Quality less = *this;
    less.off |= features;
    if (!less.has(Feature::RenderScale)) {
        less.renderScale = 1;
        less.mostLines = Quality().mostLines;
    }
    return less;
}

Quality qualityAt(int rung, RungSet skipped)
{
    Quality quality;
    for (int index = 0; index <= rung; ++index) {
        if (!skipped[index])
            apply(kLadder[index].values, quality);
    }
    return quality;
}

int rungOf(Preset preset)
{
    constexpr std::array kRungs{0, 0, 9, 13};
    static_assert(kLadder[kRungs[3]].lever == Lever::Distance);
    static_assert(kLadder[kRungs[2]].values.shadowEvery == 2);
    return kRungs[static_cast<std::size_t>(preset)];
}

Machine classifyMachine(std::string_view renderer, unsigned threads, bool touchScreen)
{
    const auto mentions = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](auto word) { return renderer.contains(word); });
    };
    if (mentions({"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"}))
        return Machine::Software;
    const bool card = mentions({"Arc(tm) A", "Arc(tm) B", "Radeon RX", "Radeon Pro", "Radeon PRO"});
    const bool integrated = !card && mentions({"Intel", "Radeon", "AMD Custom GPU", "Mali",
                                               "Adreno", "V3D", "virgl", "SVGA3D"});
    if (integrated || threads < 4)
        return touchScreen ? Machine::Tablet : Machine::Small;
    return touchScreen ? Machine::Small : Machine::DesktopGpu;
}

int startingRung(Machine machine)
{
    constexpr std::array kPresets{Preset::High, Preset::Medium, Preset::Low, Preset::Low};
    return rungOf(kPresets[static_cast<std::size_t>(machine)]);
}

} // namespace sf
