#include "world/story/Reach.h"

#include "world/LineOfSight.h"

namespace sf {

bool Barriers::between(Vec3 from, Vec3 to, const FlagView& flags, const Moment& moment,
                       std::optional<std::size_t> except)
{
    bool barred = false;
    forEachIn(Segment{flat(from), flat(to)}.bounds(), flags, moment, except,
              [&](const Prefab& limb, const Mat4& matrix) {
                  const Mat4 inverse = glm::inverse(matrix);
                  barred =
                      barred || crosses(limb, transformed(inverse, from), transformed(inverse, to));
              });
    return barred;
}

const Use* useOf(const World& world, const Thing& thing, const FlagView& flags)
{
    const auto& armature = world.prefabs[world.pieces[thing.piece].prefab].armature;
    const auto found = std::ranges::find_if(
        thing.uses, [&](const Use& use) { return flags.meets(use.effect.when); });
    return found == thing.uses.end() || (armature && armature->hiddenIn(thing.statesIn(flags)))
               ? nullptr
               : &*found;
}

Vec3 handleOf(const World& world, const Thing& thing, const Use& use, const Placement& placement,
              Vec3 feet)
{
    const Prefab& prefab = world.prefabs[world.pieces[thing.piece].prefab];
    Box box = prefab.bounds;
    if (prefab.armature)
        box.include(prefab.armature->travel);
    return transformed(
        placement.matrix(),
        use.at.value_or(glm::clamp(placement.localOf(feet + kChest), box.min, box.max)));
}

bool canReach(const World& world, Barriers& barriers, const Thing& thing, Vec3 handle, float reach,
              Vec3 feet, const FlagView& flags, const Moment& moment)
{
    // A lever may be sunk a little into the wall that holds it.
    constexpr float kSunk = 0.04F;
    const Vec3 chest = feet + kChest;
    const float distance = glm::distance(chest, handle);
    if (distance <= kSunk || distance > reach)
        return distance <= reach;
    const Vec3 nearly = glm::mix(handle, chest, kSunk / distance);
    return !pieceBetween(world, chest, nearly, thing.piece) &&
           !barriers.between(chest, nearly, flags, moment, thing.piece);
}

} // namespace sf
