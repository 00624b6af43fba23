#include "editing/Outline.h"

#include "editing/Entry.h"

namespace sf {
namespace {

using Role = Handle::Role;

constexpr std::array kOutwards{Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)};

float radiusOf(const Geometry& geometry)
{
    return geometry.value["radius"].numberOr(geometry.kind->is("goal") ? 4 : 0);
}

/// Its rectangle or block round its pivot. Empty if it has none.
Box boxOf(const Geometry& geometry, const Rect& contents)
{
    if (geometry.kind->size == Kind::Size::Area) {
        const Rect area = areaOfRegion(geometry.value, contents);
        return area.empty() ? Box() : Box{lifted(area.min, 0), lifted(area.max, 0)};
    }
    const Value& size = geometry.value["size"];
    if (size.items.size() < 2)
        return {};
    const Vec2 half = Vec2(size.items.front().numberOr(0), size.items.back().numberOr(0)) / 2.0F;
    return {lifted(-half, 0), lifted(half, size.items.size() == 3 ? size[1].numberOr(0) : 0)};
}

class Tracer {
public:
    explicit Tracer(const Geometry& geometry) : m_geometry(geometry) {}

    Outline trace(const Rect& contents) &&
    {
        const Kind& kind = *m_geometry.kind;
        const std::vector<Spot> spots = m_geometry.spots();
        for (const Spot& spot : spots) {
            m_outline.bounds.include(spot.position);
            if (spot.path.front() != kind.spot)
                m_outline.handles.push_back({Role::Spot, spot.position, spot.path});
        }
        const auto sameLine = [](const Spot& a, const Spot& b) {
            return a.listed && b.listed &&
                   std::ranges::equal(std::span(a.path).first(a.path.size() - 1),
                                      std::span(b.path).first(b.path.size() - 1));
        };
        for (const auto line : spots | std::views::chunk_by(sameLine)) {
            if (line.front().listed && line.front().path.front() != "lairs")
                addLine(line);
        }
        const std::optional<Vec3> pivot = m_geometry.pivot();
        if (kind.size == Kind::Size::Width)
            m_outline.width = m_geometry.value["width"].numberOr(kind.is("road") ? 4 : 10);
        if (const float radius = radiusOf(m_geometry); radius > 0 && !spots.empty()) {
            for (const Spot& spot : spots)
                addRing(spot, radius);
            m_outline.handles.push_back(
                {Role::Radius,
                 levelWith(spots.front(), flat(spots.front().position) + Vec2(radius, 0))});
        }
        if (const Box box = boxOf(m_geometry, contents); pivot && !box.empty())
            addBlock(box, {*pivot, m_geometry.heading()});
        if (pivot && (kind.is("place") || kind.is("vehicle")))
            addArrow(*pivot);
        for (const Vec3 point : m_outline.lines | std::views::join)
            m_outline.bounds.include(point);
        return std::move(m_outline);
    }

private:
    Vec3 onSurface(Vec2 point) const
    {
        return lifted(point, std::max(terrain().heightAt(point), terrain().waterAt(point)));
    }
    const Terrain& terrain() const { return m_geometry.world->terrain; }
    Vec3 levelWith(const Spot& spot, Vec2 point) const
    {
        return spot.absolute ? lifted(point, spot.position.y) : onSurface(point);
    }

    void addDraped(Vec2 from, Vec2 to)
    {
        const int steps = std::clamp(static_cast<int>(glm::distance(from, to) / 8), 1, 24);
        for (int step = 0; step < steps; ++step)
            m_outline.lines.push_back({onSurface(glm::mix(from, to, 1.0F * step / steps)),
                                       onSurface(glm::mix(from, to, (step + 1.0F) / steps))});
    }

    void addStretch(Vec3 from, Vec3 to)
    {
        const auto grounded = [this](Vec3 point) {
            return std::abs(point.y - onSurface(flat(point)).y) < 1;
        };
        if (grounded(from) && grounded(to))
            addDraped(flat(from), flat(to));
        else
            m_outline.lines.push_back({from, to});
    }

    void addLine(std::span<const Spot> line)
    {
        const Kind& kind = *m_geometry.kind;
        const bool own = line.front().path.front() == "points";
        const bool closed = own && kind.line == Kind::Line::Closed;
        for (std::size_t index = 0; index + !closed < line.size(); ++index) {
            const Vec3 to = line[(index + 1) % line.size()].position;
            if (kind.size != Kind::Size::Width)
                addStretch(line[index].position, to);
            const Vec3 middle = (line[index].position + to) / 2.0F;
            m_outline.handles.push_back({Role::Middle,
                                         own ? levelWith(line[index], flat(middle)) : middle,
                                         line[index].path});
        }
        if (kind.size == Kind::Size::Width)
            addCurve(line);
        // A person walks a route from where they stand, and back.
        if (line.front().path.front() == "route") {
            addStretch(*m_geometry.pivot(), line.front().position);
            if (line.size() > 1)
                addStretch(line.back().position, *m_geometry.pivot());
            m_outline.handles.push_back(
                {Role::Middle,
                 glm::mix(line.back().position, *m_geometry.pivot(), line.size() > 1 ? 0.5F : 0.3F),
                 line.back().path});
        }
    }

    void addCurve(std::span<const Spot> line)
    {
        constexpr float kMostStretches = 200;
        std::vector<Vec2> points;
        for (const Spot& spot : line) {
            if (points.empty() || points.back() != flat(spot.position))
                points.push_back(flat(spot.position));
        }
        if (points.size() < 2)
            return;
        const Path curve =
            Path::curveThrough(points, std::max(Path(points).length() / kMostStretches, 6.0F));
        for (const auto [from, to] : curve.points() | std::views::pairwise)
            m_outline.lines.push_back({onSurface(from), onSurface(to)});
    }

    void addRing(const Spot& centre, float radius)
    {
        constexpr int kSides = 32;
        const auto at = [&](int side) {
            return levelWith(centre,
                             flat(centre.position) + directionOf(2 * kPi * side / kSides) * radius);
        };
        for (int side = 0; side < kSides; ++side)
            m_outline.lines.push_back({at(side), at(side + 1)});
    }

    void addBlock(Box box, const Placement& placement)
    {
        const Kind& kind = *m_geometry.kind;
        const auto placed = [&](Vec2 local, float y) {
            return transformed(placement.matrix(), lifted(local, y));
        };
        if (kind.is("hole"))
            box.max.y =
                std::max(onSurface(flat(placement.position)).y - placement.position.y, 0.1F);
        const std::array corners = box.footprint().corners();
        if (box.max.y > 0)
            m_outline.addBox(box, placement);
        for (std::size_t side = 0; side < corners.size() && box.max.y == 0; ++side)
            addDraped(flat(placed(corners[side], 0)),
                      flat(placed(corners[(side + 1) % corners.size()], 0)));
        if (kind.is("hole") && m_geometry.value["ramp"].number != 0) {
            for (const float x : {box.min.x, box.max.x})
                m_outline.lines.push_back(
                    {placed({x, box.min.z}, box.max.y), placed({x, box.max.z}, 0)});
        }
        for (const Vec2 outward : kOutwards) {
            const Vec3 at =
                placed(flat(box.centre()) + outward * flat(box.size()) / 2.0F, box.centre().y);
            m_outline.handles.push_back(
                {Role::Side, box.max.y > 0 ? at : onSurface(flat(at)), {}, outward});
        }
        if (kind.size == Kind::Size::Block)
            m_outline.handles.push_back({Role::Top, placed({}, box.max.y)});
    }

    void addArrow(Vec3 feet)
    {
        const auto towards = [&](float turn, float length) {
            return feet + lifted(directionOf(m_geometry.heading() + turn) * length, 0);
        };
        m_outline.lines.append_range(
            std::to_array<std::array<Vec3, 2>>({{feet, feet + kUp * 1.8F},
                                                {feet, towards(0, 2)},
                                                {towards(0, 2), towards(0.3F, 1.4F)},
                                                {towards(0, 2), towards(-0.3F, 1.4F)}}));
    }

    const Geometry& m_geometry;
    Outline m_outline;
};

void moveSide(Geometry& geometry, const Handle& handle, Vec3 to, const Rect& contents)
{
    constexpr float kNarrowest = 0.5F;
    const Placement placement{*geometry.pivot(), geometry.heading()};
    Rect area = boxOf(geometry, contents).footprint();
    const int axis = handle.outward.x != 0 ? 0 : 1;
    const float reached = flat(placement.localOf(to))[axis];
    if (handle.outward[axis] > 0)
        area.max[axis] = std::max(reached, area.min[axis] + kNarrowest);
    else
        area.min[axis] = std::min(reached, area.max[axis] - kNarrowest);
    if (geometry.kind->size == Kind::Size::Area)
        return geometry.value.set("area", Value::list({Value::numbers({area.min.x, area.min.y}),
                                                       Value::numbers({area.max.x, area.max.y})}));
    const std::size_t last = geometry.value["size"].items.size() - 1;
    geometry.value.set(KeyPath{"size", std::to_string(axis == 0 ? 0 : last)},
                       Value::of((area.max - area.min)[axis]));
    geometry.move({.by = lifted(turned(area.centre(), placement.turn), 0)});
}

} // namespace

Outline Outline::of(const Geometry& geometry, const Rect& contents)
{
    return Tracer(geometry).trace(contents);
}

void Outline::addBox(const Box& box, const Placement& placement)
{
    const Mat4 matrix = placement.matrix();
    const auto corner = [&](int bits) {
        return transformed(matrix,
                           glm::mix(box.min, box.max, glm::bvec3(bits & 1, bits & 2, bits & 4)));
    };
    for (int bits = 0; bits < 8; ++bits) {
        bounds.include(corner(bits));
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0)
                lines.push_back({corner(bits), corner(bits | axis)});
        }
    }
}

Rect areaOfRegion(const Value& region, const Rect& contents)
{
    Rect area;
    for (const Value& corner : region["area"].items)
        area.include({corner[0].numberOr(0), corner[1].numberOr(0)});
    if (!area.empty() || contents.empty())
        return area;
    for (const Vec2 corner : contents.corners())
        area.include(glm::round(flat(frameIn(region).localOf(lifted(corner, 0)))));
    return area;
}

Geometry withHandleAt(Geometry geometry, const Handle& handle, Vec3 to, const Rect& contents)
{
    const std::vector<Spot> spots = geometry.spots();
    const auto spot = std::ranges::find(spots, handle.path, &Spot::path);
    switch (handle.role) {
    case Role::Spot:
        geometry.move(*spot, flat(to), 0);
        break;
    case Role::Middle: {
        const KeyPath line(handle.path.begin(), handle.path.end() - 1);
        Value points = geometry.value.at(line);
        points.items.insert(
            points.items.begin() + std::stoi(handle.path.back()) + 1,
            geometry.written(flat(to), spot->absolute ? std::optional(to.y) : std::nullopt));
        geometry.value.set(line, points);
        break;
    }
    case Role::Radius:
        geometry.setNumber(
            "radius",
            std::max(std::round(glm::distance(flat(to), flat(spots.front().position)) * 10) / 10,
                     1.0F));
        break;
    case Role::Side:
        moveSide(geometry, handle, to, contents);
        break;
    case Role::Top:
        geometry.value.set(
            KeyPath{"size", "1"},
            Value::of(std::max(std::round((to.y - geometry.pivot()->y) * 10) / 10, 0.5F)));
        break;
    }
    return geometry;
}

} // namespace sf
