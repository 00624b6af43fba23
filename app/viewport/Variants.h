#pragma once

#include "text/Strings.h"
#include "view/DrawLists.h"

namespace sf {

/// One shader program: a material, for plain or instanced meshes, with or without the atlas.
/// One for skins is always instanced, and reads the atlas.
struct Variant {
    Shading shading{};
    bool instanced = false;
    bool textured = false;
    bool skinned = false;

    QString name() const
    {
        return stringOf(specOf(shading).name).toLower() + (textured ? "-textured" : "") +
               (instanced ? "-instanced" : "") + (skinned ? "-skinned" : "");
    }

    bool operator==(const Variant&) const = default;
};

constexpr std::vector<Variant> allVariants()
{
    using enum MaterialSpec::Meshes;
    std::vector<Variant> all;
    for (const bool textured : {false, true}) {
        for (const MaterialSpec& material : kMaterialSpecs) {
            if ((textured ? material.textured : material.shader).vertex.empty())
                continue;
            if (material.meshes != Instanced)
                all.push_back({material.shading, false, textured});
            if (material.meshes != Plain && !material.fullscreen())
                all.push_back({material.shading, true, textured});
            if (textured && material.meshes == Any)
                all.push_back({material.shading, true, true, true});
        }
    }
    return all;
}

constexpr auto kVariants = [] {
    std::array<Variant, allVariants().size()> all;
    std::ranges::copy(allVariants(), all.begin());
    return all;
}();

using VariantSet = std::bitset<kVariants.size()>;

/// The index in `kVariants` of the one that a draw needs.
inline std::size_t variantOf(const Draw& draw)
{
    const Shading shading =
        draw.textured ? specOf(draw.shading).texturedAs.value_or(draw.shading) : draw.shading;
    const auto* found = std::ranges::find(
        kVariants, Variant{shading, draw.table != nullptr, draw.textured, draw.skinned});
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
