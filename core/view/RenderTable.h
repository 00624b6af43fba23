#pragma once

#include "quality/Ladder.h"

#include <algorithm>

// The passes and materials of RenderTable.def, as enums and tables.
namespace sf {

enum class Pass : std::uint8_t {
#define PASS(id, ...) id,
#define POST_PASS(id, ...) id,
#define MATERIAL(...)
#include "view/RenderTable.def"
};

/// Names a material.
enum class Shading : std::uint8_t {
#define PASS(...)
#define POST_PASS(id, ...) id,
#define MATERIAL(id, ...) id,
#include "view/RenderTable.def"
};

/// The order of drawing. What usually hides most comes first, so fewer pixels are shaded; what
/// blends comes last.
enum class Layer : std::uint8_t {
    Figures,
    Pieces,
    Scatter,
    Cover,
    FarScatter,
    Terrain,
    Sky,
    Ambient, ///< The first that blends, so that it darkens only what is solid.
    Sea,
    Distant,
    Blobs,
    Panes,
    Halos,
    Quads,
    Bloom,
};

struct PassSpec {
    enum class Format : std::uint8_t { Rgba8, Depth16 };

    Pass pass;
    std::string_view name;         ///< The census adds up the passes that share one.
    Format format = Format::Rgba8; ///< A depth target has the size of the shadow map.
    int shrink = 2;                ///< Any other has the picture's size divided by this.
    bool depth = false;            ///< Whether a colour target has a depth buffer.
    bool filtered = true;          ///< Whether its readers get a blend of texels, or the nearest.
    std::optional<Feature> when[2]{}; ///< It is drawn if either is on, or if there is none.
};

struct MaterialSpec {
    enum class Meshes : std::uint8_t { Any, Plain, Instanced };
    enum class Blend : std::uint8_t { Opaque, Alpha, Add, Premultiplied, Multiply, Screen };
    enum class Cull : std::uint8_t { Back, Front, Neither };
    enum class DepthWrite : std::uint8_t { IfOpaque, Always, Never };

    /// Each is a list of words. Of files, the last is a .vert or .frag, and the others are .glsl.
    struct Shader {
        std::string_view vertex;
        std::string_view fragment;
        std::string_view defines;
    };
    struct Input {
        std::string_view sampler;
        Pass pass = Pass::Main;
    };

    Shading shading;
    std::string_view name;
    Pass pass;
    Shader shader;
    Shader textured;                   ///< For meshes that read the atlas or have a skin,
    std::optional<Shading> texturedAs; ///< or else the material that draws those in its place.
    Meshes meshes = Meshes::Any;
    Input inputs[2]{};
    bool readsShore = false;
    bool needsGlow = false; ///< It is left out while no lamp or window shines.
    Blend blend = Blend::Opaque;
    Cull cull = Cull::Back;
    DepthWrite depthWrite = DepthWrite::IfOpaque;
    Layer layer = Layer::Pieces; ///< Of a fullscreen material.

    /// It is drawn as one triangle, whenever its pass and those of its inputs are.
    constexpr bool fullscreen() const { return shader.vertex == "fullscreen"; }
};

constexpr std::array kPassSpecs = [] {
    using enum PassSpec::Format;
    return std::array{
#define FIELDS(...) __VA_ARGS__
#define PASS(id, ...) PassSpec{.pass = Pass::id, __VA_ARGS__},
#define POST_PASS(id, fields, ...) PassSpec{.pass = Pass::id, FIELDS fields},
#define MATERIAL(...)
#include "view/RenderTable.def"
#undef FIELDS
    };
}();

constexpr std::array kMaterialSpecs = [] {
    using enum MaterialSpec::Meshes;
    using enum MaterialSpec::Blend;
    using enum MaterialSpec::Cull;
    using enum MaterialSpec::DepthWrite;
    return std::array{
#define PASS(...)
#define MATERIAL(id, in, ...)                                                                      \
    MaterialSpec{.shading = Shading::id, .name = #id, .pass = Pass::in, __VA_ARGS__},
#define POST_PASS(id, fields, ...) MATERIAL(id, id, __VA_ARGS__)
#include "view/RenderTable.def"
    };
}();

constexpr const PassSpec& specOf(Pass pass)
{
    return kPassSpecs[std::to_underlying(pass)];
}

constexpr const MaterialSpec& specOf(Shading shading)
{
    return kMaterialSpecs[std::to_underlying(shading)];
}

constexpr auto kPasses = [] {
    std::array<Pass, kPassSpecs.size()> all{};
    std::ranges::transform(kPassSpecs, all.begin(), &PassSpec::pass);
    return all;
}();

template <typename T>
struct ByPass : std::array<T, kPasses.size()> {
    T& operator[](Pass pass) { return this->data()[std::to_underlying(pass)]; }
    const T& operator[](Pass pass) const { return this->data()[std::to_underlying(pass)]; }
};

/// Whether a quality ever draws a pass.
inline bool draws(const Quality& quality, Pass pass)
{
    const auto& [first, second] = specOf(pass).when;
    return !first || quality.has(*first) || (second && quality.has(*second));
}

} // namespace sf
