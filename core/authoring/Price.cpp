#include "authoring/Price.h"

namespace sf {
namespace {

void bringTo(std::unique_ptr<Surveyor>& surveyor, const WorldPtr& world)
{
    if (surveyor)
        surveyor->replaceWorld(world);
    else
        surveyor = std::make_unique<Surveyor>(world);
}

/// What is indoors is seen from beside it.
Place viewOf(const World& world, const Box& subject, float heading)
{
    constexpr float kStandOff = 6;
    constexpr float kFarthest = 80;
    const Vec2 centre = glm::round(flat(subject.centre()));
    if (world.interiorAt(subject.centre()))
        return {.at = centre, .heading = heading, .y = subject.min.y};
    const float distance = std::min(glm::length(flat(subject.size())) / 2 + kStandOff, kFarthest);
    return {.at = world.bounds().nearestTo(glm::round(centre - directionOf(heading) * distance)),
            .heading = heading};
}

Cost costAt(Surveyor& surveyor, const Place& view, const Box& subject)
{
    const DrawLoad load = surveyor.look(view);
    return {load.drawCalls, load.triangles, surveyor.memory(view).amount,
            surveyor.lamps(Rect::around(flat(subject.centre()), Light::kUsualRange)).amount};
}

/// Its draw calls are those of the colour pass, with all of it in view.
Cost costOfRegion(const World& world, const std::string& name)
{
    const Region* region = findNamed(world.regions, name);
    if (!region || region->pieces == 0)
        return {};
    const std::size_t index = region - world.regions.data();
    std::set<std::tuple<std::size_t, std::uint64_t, Priority>> draws;
    for (const Piece& piece : world.pieces) {
        if (piece.region != index)
            continue;
        const Prefab& prefab = world.prefabs[piece.prefab];
        if (prefab.instanced)
            draws.emplace(piece.prefab, 0, Priority());
        else if (prefab.triangles.near > 0)
            draws.emplace(SIZE_MAX, packed(cellOf(piece.anchor(), kCellSize)), piece.priority);
        for (const Limb& limb :
             prefab.armature ? prefab.armature->limbs : std::span<const Limb>()) {
            if (limb.drawn)
                draws.emplace(limb.prefab, 0, Priority());
        }
    }
    const RegionLoad load = regionLoads(world)[index];
    return {std::ssize(draws), load.triangles, static_cast<std::int64_t>(load.bytes),
            std::ssize(largestLampOverlapIn(world, region->bounds, longestLampRange(world)).lamps)};
}

} // namespace

std::optional<Price> Pricer::priceOf(const WorldPtr& before, const WorldPtr& after,
                                     const Box& subject, const std::string& region,
                                     const std::stop_token& stop)
{
    bringTo(m_before, before);
    bringTo(m_after, after);
    const Budget& budget = after->budget;
    Price price{.ofView = {.limit = {budget.drawCalls, budget.triangles, 0, LightPool::kSlots}}};
    double worst = -1;
    for (int direction = 0; direction < SweepRules::kDirections; ++direction) {
        if (stop.stop_requested())
            return std::nullopt;
        const Place view = viewOf(*after, subject, 2 * kPi * direction / SweepRules::kDirections);
        const DrawLoad load = m_after->look(view);
        const double share = std::max(1.0 * load.drawCalls / std::max(budget.drawCalls, 1),
                                      1.0 * load.triangles / std::max(budget.triangles, 1));
        if (share > worst) {
            worst = share;
            price.view = view;
        }
    }
    price.ofView.before = costAt(*m_before, price.view, subject);
    price.ofView.after = costAt(*m_after, price.view, subject);
    if (const Region* found = findNamed(after->regions, region); found && found->budget) {
        price.region = region;
        price.ofRegion = {costOfRegion(*before, region),
                          costOfRegion(*after, region),
                          {0, found->budget->triangles,
                           static_cast<std::int64_t>(found->budget->mebibytes * (1 << 20)),
                           LightPool::kSlots}};
    }
    return price;
}

} // namespace sf
