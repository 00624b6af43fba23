#include "world/reading/ContentTables.h"

#include "geometry/SmoothShapes.h"

namespace sf::reading {
namespace {

// With these, and a den's toughness, no health or blow overflows its 16 bits on the wire.
constexpr int kMostHealth = 40'000;
constexpr int kMostAttack = 1000;
constexpr Range kPower{0, 20};

constexpr Range kDuration{0.05F, 30};
constexpr Range kReach{0.1F, 30};
constexpr Range kSpeed{1, 100};
constexpr Range kRate{0.1F, 200};

AttackPose readPose(const TomlTable& pose)
{
    constexpr Range kBend{-3, 3};
    return {pose.number("share", kShare),       pose.triple("wrist", {-2, 2}),
            pose.number("yaw", kAngle, 0),      pose.number("pitch", kAngle, 0),
            pose.number("twist", kBend, 0),     pose.number("lean", kBend, 0),
            pose.number("rise", {-0.5F, 3}, 0), pose.number("turns", {-50, 50}, 0)};
}

Assault readAssault(const TomlTable& table)
{
    using enum Assault::Pattern;
    constexpr std::array<std::string_view, 3> kPatternNames{"fan", "hurl", "charge"};
    const auto pattern = table.choice<Assault::Pattern>("pattern", kPatternNames);
    return {pattern,
            table.number("from", kReach),
            pattern == Hurl ? 0 : table.number("reach", kReach),
            table.number("width", pattern == Fan ? Range{1, 360} : kReach),
            table.number("wind_up", kDuration),
            table.number("recovery", kDuration),
            table.number("power", kPower, 1),
            table.number("wounds", kShare, 0)};
}

/// "scale" sizes all that is drawn. It also sizes the capsule, unless the table gives that itself.
void readAnatomy(const FieldReader& read, BreedRules& breed)
{
    const float scale = read.table.number("scale", {0.1F, 10}, 1);
    const auto readLimbs = [&](Key key, LimbPair& pair) {
        read.inner(key, [&](const FieldReader& limb) {
            limb.point("at", pair.joint);
            limb("length", pair.length, {0, 10});
            limb("girth", pair.girth, {0, 5});
        });
        pair = {pair.joint * scale, pair.length * scale, pair.girth * scale};
    };
    readLimbs("legs", breed.legs);
    readLimbs("forelimbs", breed.forelimbs);
    read("upright", breed.upright);
    read.colour("limb_colour", breed.limbColour);
    read.mesh("parts", breed.body);
    if (read.table.has("parts"))
        breed.prefab.reset();
    if (scale != 1) {
        const Mesh unscaled = std::exchange(breed.body, {});
        addCopy(breed.body, unscaled, Placement{.scale = scale}.matrix());
    }
    constexpr Range kRadius{0.1F, 8};
    constexpr Range kHeight{0.1F, 20};
    breed.radius = read.table.number("radius", kRadius,
                                     std::clamp(breed.radius * scale, kRadius.low, kRadius.high));
    breed.height = read.table.number("height", kHeight,
                                     std::clamp(breed.height * scale, kHeight.low, kHeight.high));
}

void readCar(const FieldReader& read, CarHandling& car)
{
    read("top_speed", car.topSpeed, kSpeed);
    read("reverse_speed", car.reverseSpeed, {1, 30});
    read("acceleration", car.acceleration, kRate);
    read("braking", car.braking, kRate);
    read("coasting", car.coasting, kRate);
    read("tightest_turn", car.tightestTurn, {1, 100});
    read("cornering", car.cornering, kRate);
    read("grip", car.grip, kRate);
    read("handbrake_grip", car.handbrakeGrip, kRate);
    read("handbrake_turn", car.handbrakeTurn, {0.1F, 5});
    read("drift_slip", car.driftSlip, {1, 90});
    read("drift_speed", car.driftSpeed, kSpeed);
    read("gravity", car.gravity, {1, 40});
    read("deepest_ford", car.deepestFord, {0, 10});
    read("drift_per_bottle", car.driftPerBottle, {1, 10'000});
    read("bottles", car.mostBottles, 0, 3);
    read("boost_factor", car.boostFactor, {1, 10});
    read("boost_seconds", car.boostSeconds, kDuration);
    read("boost_acceleration", car.boostAcceleration, kRate);
    car.wheel = read.table.pair("wheels", {0.2F, 5}, car.wheel);
    read("wheel_radius", car.wheelRadius, {0.05F, 3});
    read.point("exhaust", car.exhaust);
    if (const float boosted = car.topSpeed * car.boostFactor; boosted > kSpeed.high)
        read.table.refuse(
            "top_speed",
            "'top_speed' times 'boost_factor' ({:g}) is {:g} m/s, and may be at most {:g}",
            car.boostFactor, boosted, kSpeed.high);
}

void readPlane(const FieldReader& read, PlaneHandling& plane)
{
    constexpr Range kSlope{0.01F, 0.5F};
    constexpr Range kSpan{-10, 10};
    read("slowest", plane.slowest, kSpeed);
    read("cruise", plane.cruise, kSpeed);
    read("top_speed", plane.topSpeed, kSpeed);
    read("lift_off", plane.liftOff, kSpeed);
    read("acceleration", plane.acceleration, kRate);
    read("braking", plane.braking, kRate);
    read("turn_radius", plane.turnRadius, {10, 150});
    read("taxi_radius", plane.taxiRadius, {1, 100});
    read("steepest_climb", plane.steepestClimb, kSlope);
    read("glide", plane.glide, kSlope);
    read("safe_height", plane.safeHeight, {1, 100});
    read("ceiling", plane.ceiling, {20, 3500});
    read("roughest_field", plane.roughestField, {1, 60});
    read("hardest_bump", plane.hardestBump, kSpeed);
    plane.wingRoot = read.table.triple("wing_root", kSpan, plane.wingRoot);
    plane.wingTip = read.table.triple("wing_tip", kSpan, plane.wingTip);
    read.point("nose", plane.nose);
    if (plane.slowest > plane.cruise || std::max(plane.cruise, plane.liftOff) > plane.topSpeed)
        read.table.refuse("top_speed",
                          "'slowest' ({:g}), 'cruise' ({:g}) and 'top_speed' ({:g}) must rise, and "
                          "'lift_off' ({:g}) must be within reach",
                          plane.slowest, plane.cruise, plane.topSpeed, plane.liftOff);
}

} // namespace

void readWeapon(const FieldReader& read, ItemRules& weapon)
{
    read.title(weapon.title);
    read("slot", weapon.slot, 1, ItemRules::kSlots);
    read("attack", weapon.attack, 0, kMostAttack);
    read("length", weapon.length, {0.1F, 5});
    read.colour("trail", weapon.trail);
    read.colour("halo", weapon.halo);
    read.mesh("parts", weapon.mesh);
}

void readPickup(const FieldReader& read, ItemRules& pickup)
{
    read("restores", pickup.restores, kShare);
    read.colour("halo", pickup.halo);
    read.mesh("parts", pickup.mesh);
}

void readAttack(const FieldReader& read, Attack attack, Content& content)
{
    AttackRules& rules = content.attacks[std::to_underlying(attack)];
    read("seconds", rules.seconds, {0.2F, 30});
    read("opens", rules.opens, kDuration);
    read("closes", rules.closes, kDuration);
    read("pulses", rules.pulses, 1, 32);
    read("range", rules.range, kReach);
    read("cone", rules.cone, {1, 360});
    read("power", rules.power, kPower);
    read("knock_back", rules.knockBack, {0, 20});
    read("pace", rules.pace, kShare);
    read("mana", rules.mana, 0, 300);
    read("cooldown", rules.cooldown, {0, 600});
    read.list("poses", "a pose", rules.poses, 2, 32, readPose);
    if (attack == Attack::Ultimate) {
        read.inner("crater", [&crater = content.crater](const FieldReader& inner) {
            inner("radius", crater.radius, {1, kReach.high});
            inner("seconds", crater.seconds, {1, kDuration.high});
            inner("pulses", crater.pulses, 1, 100);
            inner("power", crater.power, kPower);
        });
    }
    if (rules.opens >= rules.closes || rules.closes > rules.seconds)
        read.table.refuse("closes",
                          "the window from 'opens' ({:g}) to 'closes' ({:g}) "
                          "must lie within 'seconds' ({:g})",
                          rules.opens, rules.closes, rules.seconds);
    if (rules.poses.front().share != 0 || rules.poses.back().share != 1 ||
        std::ranges::adjacent_find(rules.poses, std::greater_equal(), &AttackPose::share) !=
            rules.poses.end())
        read.table.refuse("poses", "the shares of 'poses' must rise from 0 to 1");
}

void readBreed(const FieldReader& read, BreedRules& breed, const Content& content)
{
    read.title(breed.title);
    read("boss", breed.boss);
    read("band", breed.band, 1, 100);
    read("weight", breed.weight, {0, 1000});
    read("health", breed.health, 1, kMostHealth);
    read("attack", breed.attack, 0, kMostAttack);
    read("defence", breed.defence, 0, 10'000);
    read("guard", breed.guard, kShare);
    read("experience", breed.experience, 0, 1'000'000);
    read("speed", breed.speed, {0, 12});
    read("notices", breed.notices, {0, 26});
    read("respawn", breed.respawn, {1, 86'400});
    read.list("assaults", "an assault", breed.assaults, 1, 8, readAssault);
    read.list("drops", "a drop", breed.drops, 0, 8, [&](const TomlTable& drop) {
        return DropChance{drop.oneOf<Item>(content.items, "item"),
                          drop.number("chance", kShare, 1)};
    });
    readAnatomy(read, breed);
}

void readVehicleKind(const FieldReader& read, VehicleRules& vehicle)
{
    read.inner("hull", [&](const FieldReader& hull) {
        hull("height", vehicle.hullHeight, {0.4F, 5});
        hull("radius", vehicle.hullRadius, {0.4F, 3});
    });
    if (vehicle.hullRadius > vehicle.hullHeight)
        read.table.refuse("hull",
                          "a 'hull' whose 'radius' is over its 'height' would be in the ground");
    read.inner("outline", [&](const FieldReader& outline) {
        outline("half_length", vehicle.halfLength, {0, 6});
        outline("radius", vehicle.outlineRadius, {0.3F, 5});
    });
    read.inner("camera", [&](const FieldReader& camera) {
        camera("height", vehicle.cameraHeight, {0.5F, 8});
        camera("distance", vehicle.cameraDistance, {0.2F, 10});
    });
    read("shadow", vehicle.shadowRadius, {0, 20});
    read.point("seat", vehicle.seat);
    // With a seat of its own, a kind would otherwise have its passenger in another's.
    if (read.table.has("seat"))
        vehicle.passengerSeat = vehicle.seat.x < -0.25F ? vehicle.seat * Vec3(-1, 1, 1)
                                                        : vehicle.seat + Vec3(0, 0, 0.9F);
    read.point("passenger_seat", vehicle.passengerSeat);
    read.colour("paint", vehicle.paint);
    read.colour("trim", vehicle.trim);
    read.mesh("parts", vehicle.body, true);
    read.mesh(vehicle.flies ? "propeller" : "wheel", vehicle.rotor);
    if (vehicle.flies)
        return readPlane(read, vehicle.plane);
    read.mesh("flame", vehicle.flame);
    readCar(read, vehicle.car);
}

void readParticles(const FieldReader& read, ParticleRules& particles)
{
    read("count", particles.count, 1, 64);
    read("seconds", particles.seconds, {0.1F, 10});
    read("rise", particles.rise, {0, 20});
    read("spread", particles.spread, {0, 10});
    read("gravity", particles.gravity, {0, 20});
    read("drift", particles.drift, {0, 5});
    particles.radii = read.table.pair("radius", {0.01F, 5}, particles.radii);
    read.colour("colour", particles.colours[0]);
    read.colour("end_colour", particles.colours[1]);
    read("opacity", particles.opacity, kShare);
    read("glows", particles.glows);
}

void readWear(const FieldReader& read, WearSlot slot, WearRules& wear)
{
    read.title(wear.title);
    read("free", wear.free);
    if (slot == WearSlot::Build) {
        wear.size = read.table.pair("size", {0.7F, 1.4F}, wear.size);
    } else if (slot == WearSlot::Paint) {
        for (const auto& [key, field] : {std::pair("colour", &wear.paint), {"trim", &wear.trim}}) {
            if (read.table.has(key))
                read.colour(key, field->emplace());
        }
    } else {
        read.mesh("parts", wear.mesh, true);
    }
    if (slot == WearSlot::Clothes)
        read("bare_arms", wear.bareArms);
    if (slot == WearSlot::Clothes && wear.mesh.empty())
        read.table.refuse("parts", "clothes are the whole trunk, and need 'parts'");
}

void readSea(const FieldReader& read, SeaColours& sea)
{
    read.colour("shallow", sea.shallow);
    read.colour("deep", sea.deep);
    read.colour("foam", sea.foam);
    read.colour("underwater", sea.underwater);
    read.colour("shallow_bed", sea.shallowBed);
    read.colour("deep_bed", sea.deepBed);
    read.colour("shallow_on_map", sea.shallowOnMap);
    read.colour("deep_on_map", sea.deepOnMap);
}

} // namespace sf::reading
