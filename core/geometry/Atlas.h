#pragma once

#include "base/Random.h"

#include <glm/ext/vector_uint4_sized.hpp>

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace sf {

/// A square picture whose side is a power of two. Rows run from the top.
struct Image {
    int side = 0;
    std::vector<glm::u8vec4> pixels; ///< Red, green, blue and alpha, as a screen shows them.
};

/// How a picture goes on beyond its edge. `resources/shaders/texture.glsl` has the same list.
enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

/// What a surface is painted with. Where alpha is under a half, the surface is cut away.
struct Texture {
    static constexpr int kLargestSide = 512;

    Image image;
    std::array<Wrap, 2> wraps{}; ///< Across, and down.
    Seed digest = 0;

    /// The nearest pixel to a point.
    Vec4 at(Vec2 uv) const;
};

using TexturePtr = std::shared_ptr<const Texture>;

/// All of a world's textures in one picture. When they do not fit, the largest are halved.
class Atlas {
public:
    static constexpr int kLargestSide = 2048;
    static constexpr std::size_t kMostTextures = 1024;

    explicit Atlas(std::span<const TexturePtr> textures);

    /// Its left, top and side as shares of the atlas. Twice its `Wrap` on each axis is added to
    /// the left and the top.
    Vec3 tileOf(const Texture& texture) const { return m_tiles.at(texture.digest); }

    Image imageOf(Vec3 tile) const;
    static std::array<Wrap, 2> wrapsOf(Vec3 tile);

    /// The side that larger textures were shrunk to, if they did not all fit.
    std::optional<int> shrunkTo() const { return m_shrunkTo; }
    const Image& image() const { return m_image; }
    Seed digest() const { return m_digest; }

private:
    Image m_image;
    std::map<Seed, Vec3> m_tiles;
    Seed m_digest = 0;
    std::optional<int> m_shrunkTo;
};

} // namespace sf
