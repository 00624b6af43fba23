#include "world/land/Paint.h"

#include "base/Digest.h"
#include "geometry/Png.h"

namespace sf {
namespace {

constexpr std::string_view kPaintFormat = "Steadyframe paint 1";
constexpr int kBands = 3;
constexpr std::size_t kBandSamples = 4UZ * PaintTile::kSide * PaintTile::kSide;
constexpr double kStepsPerMetre = 1024;
constexpr double kNoOffset = 1U << 31;
constexpr float kLargestOffset = 8000;

std::uint16_t sampleOf(float share)
{
    return static_cast<std::uint16_t>(std::lround(std::clamp(share, 0.0F, 1.0F) * UINT16_MAX));
}

} // namespace

Result<PaintTile> PaintTile::read(std::string_view bytes)
{
    const Result<Png> image = Png::read(bytes);
    if (!image)
        return std::unexpected(image.error());
    if (image->software != kPaintFormat || image->width != kSide ||
        image->height != kBands * kSide || image->channels != 4)
        return std::unexpected(formatted("it is not a tile of \"{}\"", kPaintFormat));
    PaintTile tile;
    tile.m_digest = Digest::of(bytes);
    for (auto [index, dab] : std::views::enumerate(tile.m_dabs)) {
        const std::uint16_t* height = &image->samples[4 * index];
        const auto shares = [&](int band) {
            const std::uint16_t* pixel = height + band * kBandSamples;
            return Vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / float{UINT16_MAX};
        };
        const auto offset =
            static_cast<float>((height[0] * 65536.0 + height[1] - kNoOffset) / kStepsPerMetre);
        dab = {shares(0).z,
               std::clamp(offset, -kLargestOffset, kLargestOffset),
               Colour(shares(1)),
               shares(1).w,
               shares(2).x,
               shares(2).y,
               height[2 * kBandSamples + 2]};
    }
    tile.digestPatches();
    return tile;
}

void PaintTile::digestPatches()
{
    constexpr int kPatch = 8;
    forEachCell({Vec2(0), Vec2(kSide - 1)}, kPatch, [&](Cell patch) {
        Digest digest;
        bool painted = false;
        forEachCell(Rect::ofCell(patch, kPatch).grown(-0.5F), 1, [&](Cell corner) {
            const auto& [kept, offset, colour, opacity, cleared, planted, layer] = (*this)[corner];
            digest.add(kept, offset, colour, opacity, cleared, planted, layer);
            painted = painted || (*this)[corner] != Dab();
        });
        if (painted)
            m_patches.emplace_back(digest.value(),
                                   Rect::ofCell(patch, kPatch * kSpacing).grown(kSpacing));
    });
}

std::string PaintTile::bytes() const
{
    Png image{kSide, kBands * kSide, 4, {}, std::string(kPaintFormat)};
    const auto add = [&](std::array<std::uint16_t, 4> pixel) { image.samples.append_range(pixel); };
    for (const Dab& dab : m_dabs) {
        const auto steps = static_cast<std::uint32_t>(
            std::round(std::clamp(dab.offset, -kLargestOffset, kLargestOffset) * kStepsPerMetre) +
            kNoOffset);
        add({static_cast<std::uint16_t>(steps >> 16), static_cast<std::uint16_t>(steps),
             sampleOf(dab.kept), UINT16_MAX});
    }
    for (const Dab& dab : m_dabs)
        add({sampleOf(dab.colour.r), sampleOf(dab.colour.g), sampleOf(dab.colour.b),
             sampleOf(dab.opacity)});
    for (const Dab& dab : m_dabs)
        add({sampleOf(dab.cleared), sampleOf(dab.planted), dab.layer, UINT16_MAX});
    return image.bytes();
}

Paint::TilePtr Paint::tile(Cell tile) const
{
    const auto found = m_tiles.find({tile.x, tile.y});
    return found == m_tiles.end() ? nullptr : found->second;
}

Dab Paint::at(Vec2 point, std::uint16_t layer) const
{
    Dab blend;
    if (empty())
        return blend;
    const Cell first = cellOf(point, PaintTile::kSpacing);
    const Vec2 past = point / PaintTile::kSpacing - Vec2(first);
    // The four corners nearly always share a tile, and most land has none.
    const Cell home = PaintTile::holding(first);
    const auto homeTile = m_tiles.find({home.x, home.y});
    if (homeTile == m_tiles.end() && PaintTile::holding(first + 1) == home)
        return blend;
    for (const Cell step : {Cell(0, 0), Cell(1, 0), Cell(0, 1), Cell(1, 1)}) {
        const Vec2 shares = glm::mix(1.0F - past, past, Vec2(step));
        const float weight = shares.x * shares.y;
        const Cell tile = PaintTile::holding(first + step);
        const auto found = tile == home ? homeTile : m_tiles.find({tile.x, tile.y});
        if (weight <= 0 || found == m_tiles.end())
            continue;
        const Dab& dab = (*found->second)[first + step];
        blend.kept += (dab.kept - 1) * weight;
        blend.offset += dab.offset * weight;
        blend.colour += dab.colour * dab.opacity * weight;
        blend.opacity += dab.opacity * weight;
        blend.cleared += dab.cleared * weight;
        blend.planted += dab.layer == layer ? dab.planted * weight : 0;
    }
    blend.colour /= std::max(blend.opacity, 1e-6F);
    return blend;
}

std::vector<std::pair<Seed, Rect>> Paint::features() const
{
    std::vector<std::pair<Seed, Rect>> all;
    for (const auto& [cell, tile] : m_tiles) {
        const Vec2 corner =
            Vec2(cell.first, cell.second) * (PaintTile::kSide * PaintTile::kSpacing);
        for (const auto& [digest, area] : tile->patches())
            all.emplace_back(Digest::of(digest, area.min + corner),
                             Rect{area.min + corner, area.max + corner});
    }
    return all;
}

} // namespace sf
