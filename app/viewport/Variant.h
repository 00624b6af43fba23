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
};

constexpr std::array<Variant, 16> kVariants{{
    {"vertex", Shading::Vertex, false},
    {"vertex-instanced", Shading::Vertex, true},
    {"vertex-lamps", Shading::VertexLamps, false},
    {"vertex-lamps-instanced", Shading::VertexLamps, true},
    {"pixel", Shading::Pixel, false},
    {"pixel-instanced", Shading::Pixel, true},
    {"pixel-lamps", Shading::PixelLamps, false},
    {"pixel-lamps-instanced", Shading::PixelLamps, true},
    {"distant", Shading::Distant, false},
    {"distant-instanced", Shading::Distant, true},
    {"depth", Shading::Depth, false},
    {"depth-instanced", Shading::Depth, true},
    {"sky", Shading::Sky, false},
    {"sea-instanced", Shading::Sea, true},
    {"blob-instanced", Shading::Blob, true},
    {"halo-instanced", Shading::Halo, true},
}};

using VariantSet = std::bitset<kVariants.size()>;

/// The index in `kVariants` of the material that a draw needs.
inline std::size_t variantOf(const Draw& draw)
{
    const auto* found = std::ranges::find_if(kVariants, [&](const Variant& variant) {
        return variant.shading == draw.shading && variant.instanced == (draw.table != nullptr);
    });
    assert(found != kVariants.end());
    return static_cast<std::size_t>(found - kVariants.begin());
}

inline VariantSet variantsIn(const DrawLists& lists)
{
    VariantSet used;
    for (const std::vector<Draw>* pass : {&lists.colour, &lists.shadow}) {
        for (const Draw& draw : *pass)
            used.set(variantOf(draw));
    }
    return used;
}

} // namespace sf
