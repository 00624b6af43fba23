#include "authoring/SweepPlan.h"

#include "streaming/StreamingRanges.h"

namespace sf {
namespace {

constexpr int kMostSquaresASide = 128;

/// Bare ground is still looked at this many times across the world.
constexpr int kFewestStopsASide = 4;

/// Landmarks alone look much the same from anywhere in a square of this width.
constexpr float kWidestAmongLandmarks = 4 * kCellSize;

/// The stop is among the square's pieces, since players will be there. If it has none, it is in
/// the middle, or on whatever land the square has.
std::optional<Vec2> standpointIn(const World& world, const Rect& square, Cell parts)
{
    Vec3 sum{};
    world.pieceGrid.forEachIn(square, [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        if (square.distanceTo(piece.anchor()) == 0)
            sum += Vec3(piece.anchor() - square.min, 1);
    });
    if (sum.z > 0)
        return glm::round(square.min + Vec2(sum) / sum.z);

    std::optional<Vec2> nearest;
    forEachCell({Vec2(0), Vec2(parts - 1)}, 1, [&](Cell part) {
        const Vec2 at = glm::mix(square.min, square.max, (Vec2(part) + 0.5F) / Vec2(parts));
        if (world.terrain.heightAt(at) >= world.terrain.waterAt(at) &&
            (!nearest ||
             glm::distance(at, square.centre()) < glm::distance(*nearest, square.centre())))
            nearest = glm::round(at);
    });
    return nearest;
}

class Planner {
public:
    explicit Planner(const World& world)
        : m_world(world),
          m_squares(std::clamp(static_cast<int>(std::ceil(world.size / kCellSize)),
                               std::min(static_cast<int>(world.size / 16), 16), kMostSquaresASide))
    {
        for (const Piece& piece : world.pieces)
            noteContent(piece.bounds.footprint(),
                        world.prefabs[piece.prefab].landmark ? &m_landmarks : nullptr);
        for (const Paving::Slab& slab : world.paving.slabs(Detail::Far))
            noteContent(slab.bounds());
        for (const ScatterLayer& layer : world.scatter)
            noteContent(layer.within ? Rect::around(layer.within->centre, layer.within->radius)
                                     : world.bounds());
        for (const Crowd& crowd : world.crowds)
            noteContent(crowd.bounds);
        for (const Wilds& wilds : world.wilds)
            noteContent(wilds.bounds);
    }

    std::vector<std::vector<SweepStop>> plan() &&
    {
        cover({0, 0}, Cell(m_squares));
        for (const Place& place : m_world.places) {
            const Cell square = squareOf(place.at);
            m_stops.push_back({square, {areaOf(square, square + 1), place}});
        }
        std::ranges::stable_sort(m_stops, {}, [](const auto& stop) {
            const Cell square = stop.first;
            return std::pair(square.y, square.y % 2 == 0 ? square.x : -square.x);
        });
        const int across = std::max(static_cast<int>(kSweepBandWidth / m_side), 1);
        std::vector<std::vector<SweepStop>> bands((m_squares + across - 1) / across);
        for (const auto& [square, stop] : m_stops)
            bands[square.x / across].push_back(stop);
        std::ranges::sort(bands, std::greater(), [](const auto& band) { return band.size(); });
        return bands;
    }

private:
    /// Which squares of the grid hold something.
    using Marks = std::vector<bool>;

    Cell squareOf(Vec2 point) const
    {
        return glm::clamp(cellOf(point - m_world.bounds().min, m_side), 0, m_squares - 1);
    }

    Rect areaOf(Cell first, Cell end) const
    {
        const Vec2 corner = m_world.bounds().min;
        return {corner + Vec2(first) * m_side, corner + Vec2(end) * m_side};
    }

    void forEachSquareIn(const Rect& area, const auto& visit) const
    {
        forEachCell({squareOf(area.min), squareOf(area.max)}, 1,
                    [&](Cell square) { visit(square.y * m_squares + square.x); });
    }

    void noteContent(const Rect& area, Marks* also = nullptr)
    {
        forEachSquareIn(area, [&](int square) {
            m_content[square] = true;
            if (also)
                (*also)[square] = true;
        });
    }

    bool anyWithin(float range, const Rect& area, const Marks& marks) const
    {
        bool any = false;
        forEachSquareIn(area.grown(range), [&](int square) { any = any || marks[square]; });
        return any;
    }

    /// Makes one stop of the squares from `first` up to `end`, or else of each quarter of them.
    void cover(Cell first, Cell end)
    {
        const Cell parts = end - first;
        if (parts.x == 0 || parts.y == 0)
            return;
        const Rect area = areaOf(first, end);
        const int longer = std::max(parts.x, parts.y);
        const StreamingRanges ranges;
        const bool divide = longer > 1 && ((longer - 1) * kFewestStopsASide >= m_squares ||
                                           anyWithin(ranges.build, area, m_content) ||
                                           (longer * m_side > kWidestAmongLandmarks &&
                                            anyWithin(ranges.horizon, area, m_landmarks)));
        if (divide) {
            const Cell middle = first + (parts + 1) / 2;
            cover(first, middle);
            cover({middle.x, first.y}, {end.x, middle.y});
            cover({first.x, middle.y}, {middle.x, end.y});
            cover(middle, end);
        } else if (const std::optional<Vec2> at = standpointIn(m_world, area, parts)) {
            m_stops.push_back({first, {area, {.at = m_world.bounds().nearestTo(*at)}}});
        }
    }

    const World& m_world;
    int m_squares; ///< Along a side.
    float m_side = m_world.size / m_squares;
    Marks m_content = Marks(static_cast<std::size_t>(m_squares) * m_squares);
    Marks m_landmarks = m_content;
    std::vector<std::pair<Cell, SweepStop>> m_stops; ///< Each with its first square.
};

} // namespace

std::vector<std::vector<SweepStop>> planSweep(const World& world)
{
    return Planner(world).plan();
}

} // namespace sf
