#pragma once

#include "view/DrawLists.h"

#include <bitset>
#include <cassert>

namespace sf {

/// One material. Its name is that of its shaders, and of its object in `qml/WorldView.qml`.
struct Variant {
    std::string_view name;
    Shading shading;
    bool instanced;
    bool textured = false;
};

constexpr std::array<Variant, 52> kVariants{{
    {"vertex", Shading::Vertex, false},
    {"vertex-instanced", Shading::Vertex, true},
    {"vertex-lamps", Shading::VertexLamps, false},
    {"vertex-lamps-instanced", Shading::VertexLamps, true},
    {"pixel", Shading::Pixel, false},
    {"pixel-instanced", Shading::Pixel, true},
    {"pixel-lamps", Shading::PixelLamps, false},
    {"pixel-lamps-instanced", Shading::PixelLamps, true},
    {"soft", Shading::Soft, false},
    {"soft-instanced", Shading::Soft, true},
    {"soft-lamps", Shading::SoftLamps, false},
    {"soft-lamps-instanced", Shading::SoftLamps, true},
    {"distant", Shading::Distant, false},
    {"distant-instanced", Shading::Distant, true},
    {"depth", Shading::Depth, false},
    {"depth-instanced", Shading::Depth, true},
    {"prepass", Shading::Prepass, false},
    {"prepass-instanced", Shading::Prepass, true},
    {"mirrored", Shading::Mirrored, false},
    {"mirrored-instanced", Shading::Mirrored, true},
    {"sunk", Shading::Sunk, false},
    {"sunk-instanced", Shading::Sunk, true},
    {"sky", Shading::Sky, false},
    {"mirrored-sky", Shading::MirroredSky, false},
    {"sea-instanced", Shading::Sea, true},
    {"glassy-sea-instanced", Shading::GlassySea, true},
    {"blob-instanced", Shading::Blob, true},
    {"halo-instanced", Shading::Halo, true},
    {"patch-instanced", Shading::Patch, true},
    {"lacquer-instanced", Shading::Lacquer, true},
    {"ambient", Shading::Ambient, false},
    {"ambient-blur", Shading::AmbientBlur, false},
    {"darken", Shading::Darken, false},
    {"bloom-across", Shading::BloomAcross, false},
    {"bloom-down", Shading::BloomDown, false},
    {"bloom", Shading::Bloom, false},
    {"textured", Shading::VertexLamps, false, true},
    {"textured-instanced", Shading::VertexLamps, true, true},
    {"textured-pixel", Shading::PixelLamps, false, true},
    {"textured-pixel-instanced", Shading::PixelLamps, true, true},
    {"textured-soft", Shading::SoftLamps, false, true},
    {"textured-soft-instanced", Shading::SoftLamps, true, true},
    {"textured-distant", Shading::Distant, false, true},
    {"textured-distant-instanced", Shading::Distant, true, true},
    {"textured-depth", Shading::Depth, false, true},
    {"textured-depth-instanced", Shading::Depth, true, true},
    {"textured-prepass", Shading::Prepass, false, true},
    {"textured-prepass-instanced", Shading::Prepass, true, true},
    {"textured-mirrored", Shading::Mirrored, false, true},
    {"textured-mirrored-instanced", Shading::Mirrored, true, true},
    {"textured-sunk", Shading::Sunk, false, true},
    {"textured-sunk-instanced", Shading::Sunk, true, true},
}};

using VariantSet = std::bitset<kVariants.size()>;

/// The index in `kVariants` of the material that a draw needs.
inline std::size_t variantOf(const Draw& draw)
{
    // Beside a texture the slots cost little, so those variants always have them.
    Shading shading = draw.shading;
    if (draw.textured && shading == Shading::Vertex)
        shading = Shading::VertexLamps;
    if (draw.textured && shading == Shading::Pixel)
        shading = Shading::PixelLamps;
    if (draw.textured && shading == Shading::Soft)
        shading = Shading::SoftLamps;
    const auto* found = std::ranges::find_if(kVariants, [&](const Variant& variant) {
        return variant.shading == shading && variant.instanced == (draw.table != nullptr) &&
               variant.textured == draw.textured;
    });
    assert(found != kVariants.end());
    return static_cast<std::size_t>(found - kVariants.begin());
}

inline VariantSet variantsIn(const DrawLists& lists)
{
    VariantSet used;
    for (const Draw& draw : lists | std::views::join)
        used.set(variantOf(draw));
    return used;
}

} // namespace sf
