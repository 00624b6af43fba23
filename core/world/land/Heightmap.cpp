#include "world/land/Heightmap.h"

#include "base/Digest.h"
#include "geometry/Png.h"

namespace sf {
namespace {

Result<Png> readRawHeights(std::string_view bytes)
{
    const auto side = static_cast<int>(std::lround(std::sqrt(bytes.size() / 2.0)));
    if (2UZ * side * side != bytes.size())
        return std::unexpected(
            formatted("its {} bytes are no square of 16-bit heights", bytes.size()));
    if (side > Png::kLargestSide)
        return std::unexpected(formatted("a side may have {} pixels", Png::kLargestSide));
    Png image{side, side, 1};
    image.samples.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at < bytes.size(); at += 2)
        image.samples.push_back(static_cast<std::uint8_t>(bytes[at]) |
                                static_cast<std::uint8_t>(bytes[at + 1]) << 8);
    return image;
}

} // namespace

Result<Heightmap> Heightmap::read(std::string_view bytes, bool raw)
{
    const Result<Png> image = raw ? readRawHeights(bytes) : Png::read(bytes);
    if (!image)
        return std::unexpected(image.error());
    if (std::min(image->width, image->height) < 2)
        return std::unexpected("it needs two pixels or more along each side");
    Heightmap map;
    map.m_size = {image->width, image->height};
    map.m_digest = Digest::of(bytes);
    map.m_samples.reserve(image->samples.size() / image->channels);
    for (const auto pixel : image->samples | std::views::chunk(image->channels)) {
        if (image->channels >= 3 && (pixel[0] != pixel[1] || pixel[0] != pixel[2]))
            return std::unexpected("it has colours, and a heightmap is grey");
        map.m_fingerprint = mixed(map.m_fingerprint, map.m_samples.emplace_back(pixel[0]));
    }
    return map;
}

float Heightmap::at(Vec2 share) const
{
    const Vec2 point = glm::clamp(share, 0.0F, 1.0F) * Vec2(m_size - 1);
    const Cell cell = glm::min(Cell(point), m_size - 2);
    const Vec2 past = point - Vec2(cell);
    const auto along = [&](int row) {
        const std::uint16_t* first = &m_samples[std::size_t{1} * row * m_size.x + cell.x];
        return glm::mix<float>(first[0], first[1], past.x);
    };
    return glm::mix(along(cell.y), along(cell.y + 1), past.y) / UINT16_MAX;
}

} // namespace sf
