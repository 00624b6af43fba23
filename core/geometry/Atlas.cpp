#include "geometry/Atlas.h"

#include <cassert>

namespace sf {
namespace {

std::size_t areaOf(int side)
{
    return static_cast<std::size_t>(side) * side;
}

Image halved(const Image& image)
{
    Image half{image.side / 2};
    half.pixels.reserve(areaOf(half.side));
    for (int y = 0; y < image.side; y += 2) {
        for (int x = 0; x < image.side; x += 2) {
            glm::ivec4 sum(0);
            for (const int offset : {0, 1, image.side, image.side + 1})
                sum += image.pixels[y * image.side + x + offset];
            half.pixels.emplace_back(sum / 4);
        }
    }
    return half;
}

/// The pixel at a distance along the Z-order curve, on which squares that come largest first lie
/// side by side, each on a multiple of its own side. So no mipmap mixes two of them.
Cell alongZOrder(std::size_t distance)
{
    Cell cell{0, 0};
    for (int bit = 0; distance > 0; ++bit, distance >>= 2)
        cell |= Cell(distance & 1, distance >> 1 & 1) << bit;
    return cell;
}

} // namespace

Vec4 Texture::at(Vec2 uv) const
{
    for (int axis = 0; axis < 2; ++axis) {
        if (wraps[axis] == Wrap::Repeat)
            uv[axis] = glm::fract(uv[axis]);
        else if (wraps[axis] == Wrap::Mirror)
            uv[axis] = 1 - std::abs(glm::mod(uv[axis], 2.0F) - 1);
    }
    const Cell cell =
        glm::min(Cell(glm::clamp(uv, 0.0F, 1.0F) * static_cast<float>(image.side)), image.side - 1);
    return Vec4(image.pixels[cell.y * image.side + cell.x]) / 255.0F;
}

Atlas::Atlas(std::span<const TexturePtr> textures)
{
    std::vector<const Texture*> distinct;
    for (const TexturePtr& texture : textures) {
        if (m_tiles.try_emplace(texture->digest).second)
            distinct.push_back(texture.get());
    }
    assert(distinct.size() <= kMostTextures);
    std::ranges::stable_sort(distinct, std::greater(),
                             [](const Texture* texture) { return texture->image.side; });
    const auto areaWithin = [&](int largest) {
        return std::ranges::fold_left(distinct, 0UZ, [&](std::size_t sum, const Texture* texture) {
            return sum + areaOf(std::min(texture->image.side, largest));
        });
    };
    int largest = Texture::kLargestSide;
    while (areaWithin(largest) > areaOf(kLargestSide))
        m_shrunkTo = largest /= 2;
    for (m_image.side = 4; areaOf(m_image.side) < areaWithin(largest);)
        m_image.side *= 2;
    m_image.pixels.resize(areaOf(m_image.side));

    std::size_t filled = 0;
    for (const Texture* texture : distinct) {
        Image image = texture->image;
        while (image.side > largest)
            image = halved(image);
        const Cell corner = alongZOrder(std::exchange(filled, filled + areaOf(image.side)));
        for (int y = 0; y < image.side; ++y) {
            const int source = y * image.side;
            std::copy_n(&image.pixels[source], image.side,
                        &m_image.pixels[(corner.y + y) * m_image.side + corner.x]);
        }
        const Vec3 wraps(std::to_underlying(texture->wraps[0]),
                         std::to_underlying(texture->wraps[1]), 0);
        m_tiles[texture->digest] =
            Vec3(corner, image.side) / static_cast<float>(m_image.side) + 2.0F * wraps;
        m_digest = mixed(m_digest, texture->digest);
    }
}

std::array<Wrap, 2> Atlas::wrapsOf(Vec3 tile)
{
    const Cell codes(Vec2(tile) / 2.0F);
    return {static_cast<Wrap>(codes.x), static_cast<Wrap>(codes.y)};
}

Image Atlas::imageOf(Vec3 tile) const
{
    const glm::ivec3 place(glm::mod(tile, 2.0F) * static_cast<float>(m_image.side));
    Image image{place.z};
    for (int y = place.y; y < place.y + place.z; ++y)
        image.pixels.append_range(
            std::span(m_image.pixels).subspan(y * m_image.side + place.x, place.z));
    return image;
}

} // namespace sf
