#include "editing/Geometry.h"

#include <glm/gtx/euler_angles.hpp>

namespace sf {
namespace {

constexpr std::array<std::string_view, 3> kKeysOfSpots{"at", "origin", "gate"};
constexpr std::array<std::string_view, 4> kKeysOfLines{"points", "route", "via", "lairs"};
constexpr std::array<std::string_view, 3> kKeysOfStops{"round", "dens", "caches"};

/// Less than this is rounding.
constexpr double kLeastChange = 0.0006;

bool isPoint(const Value& value)
{
    return value.isList() && (value.items.size() == 2 || value.items.size() == 3) &&
           value[0].type == Value::Type::Number;
}

double tidyDegrees(double radians)
{
    const double degrees = std::round(std::remainder(glm::degrees(radians), 360.0) * 100) / 100;
    return degrees == -180 ? 180 : degrees;
}

/// Keeps the numbers that have not changed, however finely they are written.
Value updated(const Value& before, Value after)
{
    const auto keep = [](const Value& was, Value& is) {
        is = std::abs(was.number - is.number) < kLeastChange ? was : is;
    };
    if (!isPoint(before))
        return after;
    keep(before.items.front(), after.items.front());
    keep(before.items.back(), after.items.back());
    if (before.items.size() == 3 && after.items.size() == 3)
        keep(before[1], after.items[1]);
    return after;
}

} // namespace

Spot Geometry::spotAt(KeyPath path, bool listed) const
{
    const Value& point = value.at(path);
    const Vec2 at =
        flat(frame.position) +
        turned({point.items.front().numberOr(0), point.items.back().numberOr(0)}, frame.turn);
    const bool absolute = point.items.size() == 3;
    float y = absolute ? frame.position.y + point[1].numberOr(0) : world->onGround(at).y;
    const bool own = path.front() == kind->spot;
    if (kind->height == Kind::Height::Above && (own || kind->spot.empty()))
        y += value["above"].numberOr(0) + (absolute ? 0 : frame.position.y);
    else if (kind->is("hole") && !absolute)
        y -= value["depth"].numberOr(4);
    else if (!absolute && !own && value["at"].items.size() == 3)
        y = frame.position.y + value["at"][1].numberOr(0);
    else if (!absolute)
        y = value["floor"].numberOr(std::max(y, world->terrain.waterAt(at)));
    return {std::move(path), lifted(at, y), absolute, listed};
}

void Geometry::gather(const Value& table, const KeyPath& path, std::vector<Spot>& found) const
{
    for (const Value& field : table.items) {
        KeyPath inner = path;
        inner.push_back(field.key);
        if (std::ranges::contains(kKeysOfSpots, field.key) && isPoint(field))
            found.push_back(spotAt(inner, false));
        inner.emplace_back();
        for (const auto& [index, element] : std::views::enumerate(field.items)) {
            inner.back() = std::to_string(index);
            if (std::ranges::contains(kKeysOfLines, field.key) && isPoint(element))
                found.push_back(spotAt(inner, true));
            else if (std::ranges::contains(kKeysOfStops, field.key))
                gather(element, inner, found);
        }
    }
}

std::vector<Spot> Geometry::spots() const
{
    std::vector<Spot> found;
    if (kind->placed())
        gather(value, {}, found);
    return found;
}

std::optional<Vec3> Geometry::pivot() const
{
    if (!kind->spot.empty() && isPoint(value[kind->spot]))
        return spotAt({std::string(kind->spot)}, false).position;
    if (kind->is("region"))
        return world->onGround({}) + kUp * value["above"].numberOr(0);
    Box all;
    for (const Spot& spot : spots())
        all.include(spot.position);
    return all.empty() ? std::nullopt : std::optional(all.centre());
}

Placement Geometry::placement() const
{
    return {pivot().value_or(Vec3()), heading(), value["scale"].numberOr(1),
            glm::radians(Vec2(value["tilt"][0].numberOr(0), value["tilt"][1].numberOr(0)))};
}

Value Geometry::written(Vec2 point, std::optional<float> y) const
{
    const Vec2 local = turned(point - flat(frame.position), -frame.turn);
    return y ? Value::numbers({local.x, *y - frame.position.y, local.y})
             : Value::numbers({local.x, local.y});
}

void Geometry::setNumber(std::string_view key, double number, std::optional<double> usual)
{
    const std::optional<double> was = value[key] ? value[key].number : usual;
    if (!was || std::abs(*was - number) >= kLeastChange)
        value.set(key,
                  usual && std::abs(*usual - number) < kLeastChange ? Value() : Value::of(number));
}

void Geometry::move(const Spot& spot, Vec2 to, float rise)
{
    const bool rises = std::abs(rise) >= kLeastChange;
    std::optional<float> y;
    if (spot.absolute)
        y = frame.position.y + value.at(spot.path)[1].numberOr(0) + rise;
    else if (rises && kind->is("hole"))
        setNumber("depth", value["depth"].numberOr(4) - rise, 4);
    else if (rises && kind->height == Kind::Height::Absolute)
        y = spot.position.y + rise;
    else if (rises && kind->height == Kind::Height::Above && spot.path.front() == kind->spot)
        setNumber("above", value["above"].numberOr(0) + rise, 0);
    value.set(spot.path, updated(value.at(spot.path), written(to, y)));
}

void Geometry::putDown(const Spot& spot, Vec2 to, const Displacement::Footing& footing)
{
    value.set(spot.path,
              updated(value.at(spot.path),
                      written(to, footing.ground ? std::nullopt : std::optional(footing.y))));
    if (kind->height == Kind::Height::Above)
        setNumber("above", footing.ground ? footing.y - frame.position.y : 0, 0);
}

void Geometry::move(const Displacement& motion)
{
    if (kind->is("region") && !value["origin"])
        value.set("origin", Value::numbers({0, 0}));
    for (const Spot& spot : spots()) {
        const Vec3 to = motion.of(spot.position);
        // What turns or grows about a point keeps to the ground that it then stands on.
        const float rise = motion.tilt || spot.absolute ? to.y - spot.position.y : motion.by.y;
        if (motion.footing && spot.path.front() == kind->spot)
            putDown(spot, flat(to), *motion.footing);
        else
            move(spot, flat(to), rise);
    }
    if (kind->height == Kind::Height::Above && kind->spot.empty())
        setNumber("above", value["above"].numberOr(0) + motion.by.y, 0);
    if (kind->turns)
        turn(motion);
    if (motion.scale != 1)
        resize(motion.scale);
}

void Geometry::turn(const Displacement& motion)
{
    if (motion.tilt && kind->is("piece")) {
        Vec3 angles;
        glm::extractEulerAngleYXZ(
            glm::mat4_cast(*motion.tilt * Transform::of(placement()).rotation), angles.y, angles.x,
            angles.z);
        setNumber("turn", tidyDegrees(angles.y - frame.turn), 0);
        const Value tilt = Value::numbers({tidyDegrees(angles.x), tidyDegrees(angles.z)});
        value.set("tilt", tilt == Value::numbers({0, 0}) ? Value() : tilt);
    } else if (motion.turn != 0) {
        setNumber("turn", tidyDegrees(heading() + motion.turn - frame.turn), 0);
    }
}

void Geometry::resize(float factor)
{
    if (kind->size == Kind::Size::Scale)
        setNumber("scale", std::clamp(value["scale"].numberOr(1) * factor, 0.01F, 100.0F), 1);
    const auto grow = [&](this const auto& self, Value& numbers) -> void {
        if (numbers.type == Value::Type::Number)
            numbers.number = Value::of(numbers.number * factor).number;
        std::ranges::for_each(numbers.items, std::cref(self));
    };
    for (Value& field : value.items) {
        if (field.key == "size" || field.key == "radius" || field.key == "area")
            grow(field);
    }
}

void Geometry::reframe(const Placement& next)
{
    const std::vector<Spot> all = spots();
    const Placement before = std::exchange(frame, next);
    for (const Spot& spot : all)
        value.set(spot.path,
                  updated(value.at(spot.path),
                          written(flat(spot.position),
                                  spot.absolute ? std::optional(before.position.y +
                                                                value.at(spot.path)[1].numberOr(0))
                                                : std::nullopt)));
    if (kind->height == Kind::Height::Above && value[kind->spot].items.size() != 3)
        setNumber("above", value["above"].numberOr(0) + before.position.y - next.position.y, 0);
    if (kind->turns && before.turn != next.turn)
        setNumber("turn", tidyDegrees(heading() - 2 * next.turn + before.turn), 0);
}

} // namespace sf
