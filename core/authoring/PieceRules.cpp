#include "authoring/Explanation.h"
#include "authoring/LampOverlap.h"
#include "authoring/Warnings.h"
#include "base/Digest.h"
#include "physics/BodyWorld.h"
#include "world/LineOfSight.h"
#include "world/story/Reach.h"

namespace sf {
namespace {

constexpr float kWidestGap = 0.3F;
constexpr float kMostBuriedShare = 0.45F;
constexpr float kLargestModel = 200;
constexpr float kSmallestModel = 0.05F;

bool judgedByHeight(const World& world, const Piece& piece)
{
    // A body falls, and a platform is meant to be where nothing holds it.
    const Prefab& prefab = world.prefabs[piece.prefab];
    return !piece.anyHeight &&
           (prefab.triangles.near > 0 ||
            (prefab.armature && !prefab.body &&
             !std::ranges::contains(prefab.armature->motions, 0UZ, &Motion::node)));
}

/// Whether `all` or `any` of its parts are models, counting those of its limbs.
bool hasModel(const World& world, const Prefab& prefab, const auto& quantifier)
{
    const std::size_t limbs = prefab.armature ? prefab.armature->limbs.size() : 0;
    const auto withLimbs =
        std::span(world.prefabs).subspan(&prefab - world.prefabs.data(), 1 + limbs);
    return quantifier(withLimbs | std::views::transform(&Prefab::parts) | std::views::join,
                      &Part::imported);
}

/// From a body's middle to points a little inside its skin, so that one may rest against a wall.
std::vector<Vec3> spokesOf(const BodyRules& body)
{
    constexpr float kInside = 0.88F;
    std::vector<Vec3> spokes = body.points;
    for (int index = 0; index < 27 && body.points.empty(); ++index) {
        Vec3 way(glm::ivec3(index % 3, index / 3 % 3, index / 9) - 1);
        if (body.form == BodyRules::Form::Ball)
            way /= std::max(glm::length(way), 1.0F);
        else if (body.form == BodyRules::Form::Cylinder)
            way = lifted(flat(way) / std::max(glm::length(flat(way)), 1.0F), way.y);
        spokes.push_back(way * body.half);
    }
    for (Vec3& spoke : spokes)
        spoke *= kInside;
    return spokes;
}

/// How long a batch keeps streaming busy on a slow machine: in being built, or else in being
/// handed over at the frame's budget.
Seconds timeToStream(std::size_t bytes)
{
    constexpr double kBuiltPerSecond = 20e6;
    constexpr double kFramesPerSecond = 30;
    const double frames = std::min(1.0 * bytes / StreamingBudget().bytes, 1.0);
    return Seconds(std::max(bytes / kBuiltPerSecond, frames / kFramesPerSecond));
}

} // namespace

void findDuplicates(const WorldPtr& world, Warnings& warnings)
{
    std::unordered_map<Seed, std::size_t> seen;
    for (const auto& [index, piece] : std::views::enumerate(world->pieces)) {
        const auto& [position, turn, scale, tilt] = piece.placement;
        const auto [first, isNew] =
            seen.try_emplace(Digest::of(piece.prefab, glm::ivec3(glm::round(position * 50.0F)),
                                        glm::ivec2(glm::round(directionOf(turn) * scale * 50.0F)),
                                        glm::ivec2(glm::round(tilt * 50.0F))),
                             index);
        if (!isNew) {
            warnings.about(index, "is a duplicate of the piece at {}",
                           world->pieces[first->second].source.text());
        }
    }
}

void findFloating(const WorldPtr& world, Warnings& warnings)
{
    GroundSampler ground(world->terrain);
    std::map<std::size_t, float> gaps;
    for (const auto& [index, piece] : std::views::enumerate(world->pieces)) {
        if (!judgedByHeight(*world, piece) ||
            piece.bounds.min.y <= ground.heightAt(piece.anchor()) + kWidestGap)
            continue;
        const float support = std::max(ground.rangeUnder(piece.bounds.footprint()).y,
                                       world->terrain.waterAt(piece.anchor()));
        if (const float gap = piece.bounds.min.y - support; gap > kWidestGap)
            gaps[index] = gap;
    }
    // Support spreads from what stands on the ground to whatever touches it.
    const auto reachOf = [&](std::size_t piece) {
        return world->pieces[piece].bounds.grown(kWidestGap);
    };
    SpatialGrid standing(16);
    SpatialGrid floating(16);
    for (const auto& [index, piece] : std::views::enumerate(world->pieces)) {
        if (!gaps.empty() && world->trianglesOf(world->prefabs[piece.prefab]) > 0)
            (gaps.contains(index) ? floating : standing).insert(index, piece.bounds.footprint());
    }
    std::vector<std::size_t> held;
    for (const std::size_t piece : std::views::keys(gaps)) {
        const Box reach = reachOf(piece);
        const auto touches = [&](std::size_t other) {
            return world->pieces[other].bounds.overlaps(reach);
        };
        if (standing.anyIn(reach.footprint(), touches))
            held.push_back(piece);
    }
    for (const std::size_t piece : held)
        gaps.erase(piece);
    while (!held.empty() && !gaps.empty()) {
        const Box reach = reachOf(held.back());
        held.pop_back();
        floating.forEachIn(reach.footprint(), [&](std::size_t other) {
            if (world->pieces[other].bounds.overlaps(reach) && gaps.erase(other) > 0)
                held.push_back(other);
        });
    }
    for (const auto& [piece, gap] : gaps)
        warnings.about(piece, "floats {:.1f} m above the ground", gap);
}

void findBuried(const WorldPtr& world, Warnings& warnings)
{
    GroundSampler sampler(world->terrain);
    for (const auto& [index, piece] : std::views::enumerate(world->pieces)) {
        // Parts below a prefab's origin are foundations. A model's may be a misplaced origin.
        const bool imported = hasModel(*world, world->prefabs[piece.prefab], std::ranges::all_of);
        const float top = piece.bounds.max.y;
        const float foot = std::max(
            piece.bounds.min.y, imported ? -kInfinity : std::min(piece.placement.position.y, top));
        const Vec3 size = piece.bounds.size();
        const bool slab = top - foot < std::max(0.2F * std::min(size.x, size.z), kWidestGap);
        const float deepest = slab ? top + 0.01F : glm::mix(foot, top, kMostBuriedShare);
        if (!judgedByHeight(*world, piece) || world->hollows.floorAt(piece.bounds.centre()) ||
            sampler.heightAt(flat(piece.bounds.centre())) <= deepest)
            continue;
        const float ground = sampler.rangeUnder(piece.bounds.footprint()).x;
        if (ground > deepest && ground > top)
            warnings.about(index, "is buried: its top is {:.2g} m under the ground", ground - top);
        else if (ground > deepest)
            warnings.about(index, "is buried: {:.1f} m of its {:.1f} are under the ground",
                           ground - foot, top - foot);
    }
}

void findBodiesInWalls(const WorldPtr& world, Warnings& warnings)
{
    CollisionScene scene(world);
    Barriers barriers(*world);
    const std::vector<FlagValue> shared = valuesOf(world->story.flags, true);
    for (const auto& [body, index] : std::views::enumerate(world->bodies)) {
        const Piece& piece = world->pieces[index];
        const BodyRules& rules = *world->prefabs[piece.prefab].body;
        const Vec3 middle = homeOfBody(*world, body).position;
        world->pieceGrid.anyIn(piece.bounds.footprint(), [&](std::size_t candidate) {
            const Piece& other = world->pieces[candidate];
            const Prefab& wall = world->prefabs[other.prefab];
            if (wall.roams() || !other.bounds.overlaps(piece.bounds))
                return false;
            const auto pierces = [&](Vec3 spoke) {
                const Vec3 tip = transformed(piece.placement.matrix(), rules.centre + spoke);
                return crosses(wall, other.placement.localOf(middle),
                               other.placement.localOf(tip)) ||
                       (wall.armature &&
                        barriers.between(middle, tip, {world->story.flags, shared}, {}));
            };
            scene.follow(flat(middle));
            if (std::ranges::none_of(spokesOf(rules), pierces) &&
                (other.bounds.distanceTo(middle) > 0 || !scene.inside(middle)))
                return false;
            warnings.about(index, "starts inside a wall of \"{}\", at {}", other.name,
                           other.source.text());
            return true;
        });
    }
}

void findBlockedWalks(const WorldPtr& world, Warnings& warnings)
{
    for (const Thing& thing : world->story.things) {
        const auto chestAt = [&](const Trail& trail, float time) {
            const Vec3 feet = trail.at(time).feet;
            return (thing.round->onGround ? world->onGround(flat(feet)) : feet) + kChest;
        };
        const auto blocks = [&](const Trail& trail) {
            for (int second = 0; static_cast<float>(second) < trail.seconds(); ++second) {
                const Vec3 from = chestAt(trail, static_cast<float>(second));
                const Vec3 to =
                    chestAt(trail, std::min(static_cast<float>(second + 1), trail.seconds()));
                if (from != to && pieceBetween(*world, from, to)) {
                    warnings.about(
                        thing.piece,
                        "walks through a wall near [{:.0f}, {:.0f}]; add points that lead round it",
                        to.x, to.z);
                    return true;
                }
            }
            return false;
        };
        for (const Round::Stop& stop :
             thing.round ? thing.round->stops : std::span<const Round::Stop>()) {
            if (blocks(stop.way) || blocks(stop.loop))
                break;
        }
    }
}

void findImplausibleScales(const WorldPtr& world, Warnings& warnings)
{
    for (const auto& [index, piece] : std::views::enumerate(world->pieces)) {
        const Prefab& prefab = world->prefabs[piece.prefab];
        const Vec3 size = prefab.bounds.size() * piece.placement.scale;
        const float longest = std::max({size.x, size.y, size.z});
        if ((longest > kLargestModel || longest < kSmallestModel) &&
            world->trianglesOf(prefab) > 0 && hasModel(*world, prefab, std::ranges::any_of)) {
            warnings.about(index,
                           "is {:.4g} m across, an implausible scale; models are read in "
                           "metres, and 'scale' converts other units",
                           longest);
        }
    }
}

void findCrowdedLamps(const WorldPtr& world, Warnings& warnings)
{
    const float longest = longestLampRange(*world);
    std::set<std::pair<int, int>> cells;
    for (const Lamp& lamp : world->lamps) {
        forEachCell(Rect::around(flat(lamp.light.position),
                                 std::min(lamp.light.range, Light::kLongestRange)),
                    kCellSize, [&](Cell cell) { cells.emplace(cell.x, cell.y); });
    }
    std::vector<LampOverlap> crowds;
    crowds.reserve(cells.size());
    for (const auto& [x, z] : cells)
        crowds.push_back(largestLampOverlapIn(*world, Rect::ofCell({x, z}, kCellSize), longest));
    std::ranges::stable_sort(crowds, std::greater(),
                             [](const LampOverlap& crowd) { return crowd.lamps.size(); });
    std::set<std::size_t> told;
    for (const auto& [spot, lamps] : crowds) {
        if (lamps.size() <= LightPool::kSlots ||
            std::ranges::any_of(lamps, [&](std::size_t lamp) { return told.contains(lamp); }))
            continue;
        told.insert_range(lamps);
        const std::size_t nearest = std::ranges::min(lamps, {}, [&](std::size_t lamp) {
            return glm::distance(world->lamps[lamp].light.position, spot);
        });
        warnings.about(world->lamps[nearest].piece,
                       "has one of {} lamps whose ranges cover [{:.0f}, {:.0f}, {:.0f}], and "
                       "there are {} light slots",
                       lamps.size(), spot.x, spot.y, spot.z, LightPool::kSlots);
    }
}

void findPopIns(const WorldPtr& world, Warnings& warnings)
{
    const float topSpeed = world->content->fastest();
    const StreamingRanges ranges;
    // From being queued to leaving the fade band.
    const Seconds notice = ranges.lookAhead + Seconds((ranges.build - ranges.fadeStart) / topSpeed);
    // A disc of about the area that comes into range in that time.
    const float rivalsWithin = topSpeed * static_cast<float>(notice.count());

    const BatchIndex batchIndex(world);
    const auto bytesAt = [&](std::size_t piece) { return bytesOf(*world, world->pieces[piece]); };
    std::vector<Seconds> times;
    times.reserve(batchIndex.batches());
    for (std::size_t batch = 0; batch < batchIndex.batches(); ++batch)
        times.push_back(timeToStream(std::ranges::fold_left(
            batchIndex.batch(batch).pieces | std::views::transform(bytesAt), 0UZ, std::plus())));
    for (std::size_t index = 0; index < batchIndex.batches(); ++index) {
        const Batch& batch = batchIndex.batch(index);
        if (batch.landmark)
            continue;
        const Vec2 centre = flat(batch.bounds.centre());
        Seconds wait{};
        const Rect area = Rect::around(centre, rivalsWithin);
        batchIndex.forEachBatchIn(area, false, [&](std::size_t other) {
            const Batch& rival = batchIndex.batch(other);
            if (rival.priority <= batch.priority &&
                glm::distance(flat(rival.bounds.centre()), centre) < rivalsWithin)
                wait += times[other];
        });
        if (wait > notice) {
            warnings.about(std::ranges::max(batch.pieces, {}, bytesAt),
                           "can pop in at top speed: it and what is built before it take "
                           "about {:.1f} s, and {:.0f} m/s leaves {:.1f}",
                           wait.count(), topSpeed, notice.count());
        }
        for (const std::size_t piece : batch.pieces) {
            const float height = world->pieces[piece].bounds.size().y;
            if (height > kTallestUnmarked) {
                warnings.about(piece,
                               "is {:.0f} m high, and can be seen to pop in {:.0f} m away; "
                               "give its prefab landmark = true, or a smaller 'scale'",
                               height, ranges.build);
            }
        }
    }
}

} // namespace sf
