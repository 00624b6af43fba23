#include "physics/NavGrid.h"

#include "world/LineOfSight.h"

namespace sf {

namespace {

/// More than half a cell's diagonal, so that no wall can lie between two open cells.
constexpr float kLeastRoom = 0.37F;

constexpr float kHighestRise = 0.56F; ///< From one cell to the next.
constexpr std::size_t kTileWays = 4;
constexpr int kMostExpansions = 5000;

bool liesOver(const Triangle& triangle, Vec2 point)
{
    const auto& [a, b, c] = triangle.corners;
    const auto side = [&](Vec3 from, Vec3 to) {
        return cross(flat(to - from), point - flat(from));
    };
    return std::max({side(a, b), side(b, c), side(c, a)}) <= 1e-4F;
}

/// From a point to where a triangle passes through a height.
float distanceAtHeight(const Triangle& triangle, Vec2 point, float y)
{
    std::array<Vec2, 3> cuts{};
    std::size_t count = 0;
    for (std::size_t index = 0; index < 3; ++index) {
        const Vec3 from = triangle.corners[index];
        const Vec3 to = triangle.corners[(index + 1) % 3];
        if ((from.y < y) != (to.y < y))
            cuts[count++] = flat(glm::mix(from, to, (y - from.y) / (to.y - from.y)));
    }
    return count == 2 ? Segment{cuts[0], cuts[1]}.distanceTo(point) : kInfinity;
}

} // namespace

NavGrid::NavGrid(const WorldPtr& world, std::size_t tiles)
    : m_scene(world),
      m_barriers(*world),
      m_labels(tiles),
      m_tiles(std::make_unique_for_overwrite<Tile[]>(tiles)),
      m_visits(std::size_t{kSearchSide} * kSearchSide)
{
    m_frontier.reserve(8UZ * kMostExpansions + 1);
}

void NavGrid::setFlags(const FlagView& flags)
{
    m_flags = flags;
    for (Label& label : m_labels)
        label = label.hasLimbs ? Label() : label;
}

NavGrid::Spot NavGrid::spotAt(Cell cell, std::optional<float> floor)
{
    const Cell inside = cell & (kTileSide - 1);
    const Cell tile = (cell - inside) / kTileSide;
    const auto holds = [&](const Label& label) {
        return label.tile == tile && label.floor == floor;
    };
    if (!holds(m_labels[m_last])) {
        const auto ways = std::span(m_labels).subspan(
            mixed(0, tile) % (m_labels.size() / kTileWays) * kTileWays, kTileWays);
        auto found = std::ranges::find_if(ways, holds);
        if (found == ways.end()) {
            found = std::ranges::min_element(ways, {}, &Label::usedAt);
            *found = {tile, floor};
            build(m_tiles[&*found - m_labels.data()], *found);
        }
        found->usedAt = ++m_clock;
        m_last = &*found - m_labels.data();
    }
    return m_tiles[m_last][inside.y * kTileSide + inside.x];
}

void NavGrid::build(Tile& tile, Label& label)
{
    constexpr float kStorey = 1.2F;
    constexpr std::array kBodyHeights{0.58F, 1.0F, 1.5F};
    const Rect area = Rect::ofCell(label.tile, kTileSide * kSpacing);
    const auto forEachSpotIn = [&](const Rect& part, const auto& visit) {
        forEachCell({glm::max(part.min - area.min, 0.0F),
                     glm::min(part.max - area.min, (kTileSide - 0.5F) * kSpacing)},
                    kSpacing, [&](Cell cell) {
                        visit(tile[cell.y * kTileSide + cell.x],
                              area.min + (Vec2(cell) + 0.5F) * kSpacing);
                    });
    };
    m_scene.follow(area.centre());
    Box space;
    forEachSpotIn(area, [&](Spot& spot, Vec2 at) {
        const float ground =
            label.floor ? m_scene.floorUnder(lifted(at, *label.floor)) : m_scene.groundHeight(at);
        spot = {ground, Wilds::kElbowRoom, ground != m_scene.groundHeight(at)};
        space.include(lifted(at, label.floor.value_or(ground)));
    });
    space = space.grown(2);
    const auto forEachTriangle = [&](const auto& visit) {
        m_scene.forEachSolidIn(space, visit);
        m_barriers.forEachIn(space.footprint(), m_flags, {}, {},
                             [&](const Prefab& limb, const Mat4& matrix) {
                                 label.hasLimbs = true;
                                 forEachColliderIn(limb, matrix, space, visit);
                             });
    };

    forEachTriangle([&](const Triangle& triangle) {
        if (facingOf(triangle).y < 0.7F)
            return;
        forEachSpotIn(triangle.bounds().footprint(), [&](Spot& spot, Vec2 at) {
            const float y = triangle.heightAt(at);
            if (y > spot.height && liesOver(triangle, at) &&
                y < label.floor.value_or(m_scene.groundHeight(at)) + kHighestRise)
                spot = {y, spot.room, true};
        });
    });
    forEachSpotIn(area, [&](Spot& spot, Vec2 at) {
        if (spot.height < m_scene.world().waterAt(lifted(at, spot.height)) ||
            std::abs(spot.height - label.floor.value_or(spot.height)) > kStorey)
            spot.room = -1;
    });
    forEachTriangle([&](const Triangle& triangle) {
        const Box bounds = triangle.bounds();
        forEachSpotIn(bounds.footprint().grown(Wilds::kElbowRoom), [&](Spot& spot, Vec2 at) {
            for (const float height : kBodyHeights) {
                if (const float y = spot.height + height; y > bounds.min.y && y <= bounds.max.y)
                    spot.room = std::min(spot.room, distanceAtHeight(triangle, at, y));
            }
        });
    });
}

bool NavGrid::allowsStep(Cell from, Cell to, const Walker& walker)
{
    const Spot here = spotAt(from, walker.floor);
    const Spot there = spotAt(to, walker.floor);
    // A large one squeezes through a door that a player can pass.
    const float needed = std::clamp(walker.radius * 0.6F, kLeastRoom, Wilds::kElbowRoom);
    return (there.room >= needed || there.room > here.room) &&
           std::abs(there.height - here.height) <= kHighestRise * glm::length(Vec2(to - from));
}

bool NavGrid::open(Vec2 from, Vec2 to, const Walker& walker)
{
    const int samples = 1 + static_cast<int>(2 * glm::distance(from, to) / kSpacing);
    Cell last = cellOf(from, kSpacing);
    for (int sample = 1; sample <= samples; ++sample) {
        const Vec2 point =
            glm::mix(from, to, static_cast<float>(sample) / static_cast<float>(samples));
        const Cell cell = cellOf(point, kSpacing);
        if (cell != last && !allowsStep(std::exchange(last, cell), cell, walker))
            return false;
        if (walker.within && (sample == samples || sample % 8 == 0) &&
            !walker.within->contains(point))
            return false;
    }
    return true;
}

Vec3 NavGrid::feetAt(Vec2 point, const Walker& walker)
{
    const Spot spot = spotAt(cellOf(point, kSpacing), walker.floor);
    return spot.raised ? lifted(point, spot.height) : m_scene.world().onGround(point);
}

/// A*. Returns the cell that it found nearest to the goal.
Cell NavGrid::search(Cell start, Vec3 goal, const Walker& walker)
{
    constexpr std::array<Cell, 8> kSteps{
        {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
    const auto middleOf = [](Cell cell) { return (Vec2(cell) + 0.5F) * kSpacing; };
    const auto left = [&](Cell cell) { return glm::distance(middleOf(cell), flat(goal)); };
    const auto dearer = [](const auto& a, const auto& b) { return a.first > b.first; };
    visitOf(start) = {++m_searches, 0, start};
    m_frontier.assign(1, {left(start), start});
    Cell nearest = start;
    for (int expansions = 0; expansions < kMostExpansions && !m_frontier.empty();) {
        std::ranges::pop_heap(m_frontier, dearer);
        const auto [estimate, cell] = m_frontier.back();
        m_frontier.pop_back();
        const float cost = visitOf(cell).cost;
        if (estimate > cost + left(cell) + 0.001F)
            continue;
        ++expansions;
        if (left(cell) < 1 &&
            !pieceBetween(m_scene.world(), lifted(middleOf(cell), goal.y + 1), goal + kUp))
            return cell;
        nearest = left(cell) < left(nearest) ? cell : nearest;
        for (const Cell step : kSteps) {
            const Cell next = cell + step;
            const float further = cost + glm::length(Vec2(step)) * kSpacing;
            if (std::max(std::abs(next.x - start.x), std::abs(next.y - start.y)) >=
                    kSearchSide / 2 ||
                (visitOf(next).search == m_searches && visitOf(next).cost <= further + 0.001F))
                continue;
            const bool cutsCorner = step.x != 0 && step.y != 0 &&
                                    !(allowsStep(cell, {next.x, cell.y}, walker) &&
                                      allowsStep(cell, {cell.x, next.y}, walker));
            if (cutsCorner || !allowsStep(cell, next, walker) ||
                (walker.within && !walker.within->contains(middleOf(next))))
                continue;
            visitOf(next) = {m_searches, further, cell};
            m_frontier.emplace_back(further + left(next), next);
            std::ranges::push_heap(m_frontier, dearer);
        }
    }
    return nearest;
}

Vec2 NavGrid::nextTowards(Vec3 from, Vec3 goal, const Walker& walker)
{
    constexpr float kFarthestSighted = 10;
    const Cell start = cellOf(flat(from), kSpacing);
    for (Cell cell = search(start, goal, walker);; cell = visitOf(cell).from) {
        const Vec2 point = (Vec2(cell) + 0.5F) * kSpacing;
        if (visitOf(cell).from == start ||
            (visitOf(cell).cost < kFarthestSighted && open(flat(from), point, walker)))
            return point;
    }
}

} // namespace sf
