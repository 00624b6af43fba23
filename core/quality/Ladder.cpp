#include "quality/Ladder.h"

#include <algorithm>
#include <initializer_list>

namespace sf {
namespace {

void apply(const Rung& rung, Quality& quality)
{
    switch (rung.lever) {
    case Lever::None:
        break;
    case Lever::Resolution:
        quality.renderScale = rung.values.renderScale;
        break;
    case Lever::ShadowSize:
        quality.shadowSize = rung.values.shadowSize;
        break;
    case Lever::ShadowRate:
        quality.shadowEvery = rung.values.shadowEvery;
        break;
    case Lever::Lighting:
        quality.pixelLighting = rung.values.pixelLighting;
        break;
    case Lever::Distance:
        quality.vegetation = rung.values.vegetation;
        quality.reach = rung.values.reach;
        quality.detailDistance = rung.values.detailDistance;
        quality.fogDistance = rung.values.fogDistance;
        break;
    }
}

} // namespace

Quality qualityAt(int rung, RungSet skipped)
{
    Quality quality;
    for (int index = 0; index <= rung; ++index) {
        if (!skipped[index])
            apply(kLadder[index], quality);
    }
    return quality;
}

int rungOf(Preset preset)
{
    constexpr std::array kRungs{0, 0, kRungCount / 2, kRungCount - 1};
    return kRungs[static_cast<std::size_t>(preset)];
}

Machine classifyMachine(std::string_view renderer, unsigned threads)
{
    const auto mentions = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](auto word) { return renderer.contains(word); });
    };
    if (mentions({"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"}))
        return Machine::Software;
    const bool card = mentions({"Arc(tm) A", "Arc(tm) B", "Radeon RX", "Radeon Pro", "Radeon PRO"});
    const bool integrated = !card && mentions({"Intel", "Radeon", "AMD Custom GPU", "Mali",
                                               "Adreno", "V3D", "virgl", "SVGA3D"});
    return integrated || threads < 4 ? Machine::Small : Machine::DesktopGpu;
}

int startingRung(Machine machine)
{
    constexpr std::array kPresets{Preset::High, Preset::Medium, Preset::Low};
    return rungOf(kPresets[static_cast<std::size_t>(machine)]);
}

} // namespace sf
