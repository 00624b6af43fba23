#pragma once

#include "quality/Ladder.h"

namespace sf {

/// In the order they are drawn. Each but the last has a target of its own.
enum class Pass : std::uint8_t {
    Shadow,
    Prepass, ///< The distance and the glow of what is solid, for the next four.
    Ambient,
    AmbientBlur,
    BloomAcross,
    BloomDown,
    Reflection,
    Refraction,
    Main,
};

constexpr std::array kPasses{Pass::Shadow,      Pass::Prepass,     Pass::Ambient,
                             Pass::AmbientBlur, Pass::BloomAcross, Pass::BloomDown,
                             Pass::Reflection,  Pass::Refraction,  Pass::Main};

/// As the census counts them. The two steps of one effect share a name.
constexpr std::array<std::string_view, kPasses.size()> kPassNames{
    "shadow", "prepass", "ambient_occlusion", "ambient_occlusion",
    "bloom",  "bloom",   "reflection",        "refraction",
    "colour"};

template <typename T>
struct ByPass : std::array<T, kPasses.size()> {
    T& operator[](Pass pass) { return this->data()[std::to_underlying(pass)]; }
    const T& operator[](Pass pass) const { return this->data()[std::to_underlying(pass)]; }
};

/// Whether a quality ever draws a pass.
inline bool draws(const Quality& quality, Pass pass)
{
    switch (pass) {
    case Pass::Shadow:
        return quality.has(Feature::Shadow);
    case Pass::Prepass:
        return quality.has(Feature::AmbientOcclusion) || quality.has(Feature::Bloom);
    case Pass::Ambient:
    case Pass::AmbientBlur:
        return quality.has(Feature::AmbientOcclusion);
    case Pass::BloomAcross:
    case Pass::BloomDown:
        return quality.has(Feature::Bloom);
    case Pass::Reflection:
        return quality.has(Feature::Reflection);
    case Pass::Refraction:
        return quality.has(Feature::Refraction);
    case Pass::Main:
        break;
    }
    return true;
}

} // namespace sf
