#pragma once

// Metres, seconds and radians. Y is up and north is -z. A Vec2 on the ground holds (x, z).

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <limits>
#include <numbers>
#include <utility>

namespace sf {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Mat4 = glm::mat4;
using Cell = glm::ivec2;
using Seconds = std::chrono::duration<double>;
using FloatMs = std::chrono::duration<float, std::milli>;

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr Vec3 kUp{0, 1, 0};

inline Vec2 flat(Vec3 point)
{
    return {point.x, point.z};
}

inline Vec3 lifted(Vec2 point, float y)
{
    return {point.x, y, point.y};
}

/// Positive when `b` points to the right of `a`, seen from above.
inline float cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/// A heading is measured anticlockwise from north, seen from above.
inline Vec2 directionOf(float heading)
{
    return {-std::sin(heading), -std::cos(heading)};
}

inline float headingOf(Vec2 direction)
{
    return std::atan2(-direction.x, -direction.y);
}

inline Vec2 rightOf(Vec2 direction)
{
    return {-direction.y, direction.x};
}

/// `point` turned anticlockwise about the origin, seen from above.
inline Vec2 turned(Vec2 point, float angle)
{
    const float sine = std::sin(angle);
    const float cosine = std::cos(angle);
    return {cosine * point.x + sine * point.y, cosine * point.y - sine * point.x};
}

/// The shortest signed turn from one heading to another.
inline float turnBetween(float from, float to)
{
    return std::remainder(to - from, 2 * kPi);
}

/// Interpolates between two angles, the shortest way round.
inline float turnedTowards(float from, float to, float share)
{
    return from + turnBetween(from, to) * share;
}

/// `value`, moved at most `most` towards `target`.
inline float approached(float value, float target, float most)
{
    return std::clamp(target, value - most, value + most);
}

/// 0 at `from` and 1 at `to`, smooth between; `from` may be the larger.
inline float ramp(float from, float to, float value)
{
    const float t = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

/// The share of a gap that closes in `seconds` at `rate` per second, at any frame rate.
inline float easing(float rate, float seconds)
{
    return 1 - std::exp(-rate * seconds);
}

inline Cell cellOf(Vec2 point, float cellSize)
{
    return {glm::floor(point / cellSize)};
}

/// An axis-aligned rectangle on the ground. The default one is empty.
struct Rect {
    Vec2 min{kInfinity};
    Vec2 max{-kInfinity};

    static Rect around(Vec2 centre, float radius) { return {centre - radius, centre + radius}; }
    static Rect ofCell(Cell cell, float size) { return {Vec2(cell) * size, Vec2(cell + 1) * size}; }

    Vec2 centre() const { return (min + max) * 0.5F; }
    Rect grown(float margin) const { return {min - margin, max + margin}; }
    std::array<Vec2, 4> corners() const { return {min, {min.x, max.y}, max, {max.x, min.y}}; }
    Vec2 nearestTo(Vec2 point) const { return glm::clamp(point, min, max); }
    float distanceTo(Vec2 point) const { return glm::distance(point, nearestTo(point)); }

    float farthestFrom(Vec2 point) const { return glm::length(glm::max(point - min, max - point)); }

    bool empty() const { return min.x > max.x; }

    void include(Vec2 point)
    {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    bool overlaps(const Rect& other) const
    {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
               other.min.y <= max.y;
    }
};

struct Disc {
    Vec2 centre{};
    float radius = 0;
};

/// Calls `visit(Cell)` for each cell that `area` touches.
void forEachCell(const Rect& area, float cellSize, const auto& visit)
{
    const Cell first = cellOf(area.min, cellSize);
    const Cell last = cellOf(area.max, cellSize);
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x)
            visit(Cell{x, z});
    }
}

/// An axis-aligned box. The default one is empty.
struct Box {
    Vec3 min{kInfinity};
    Vec3 max{-kInfinity};

    static Box around(Vec3 centre, float radius) { return {centre - radius, centre + radius}; }
    static Box between(Vec3 a, Vec3 b) { return {glm::min(a, b), glm::max(a, b)}; }

    bool empty() const { return min.x > max.x; }
    Vec3 centre() const { return (min + max) * 0.5F; }
    Vec3 size() const { return max - min; }
    Rect footprint() const { return {flat(min), flat(max)}; }
    Box grown(float margin) const { return {min - margin, max + margin}; }
    float distanceTo(Vec3 point) const { return glm::distance(point, glm::clamp(point, min, max)); }

    void include(Vec3 point) { include(Box{point, point}); }

    void include(const Box& other)
    {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool overlaps(const Box& other) const
    {
        return min.y <= other.max.y && other.min.y <= max.y &&
               footprint().overlaps(other.footprint());
    }
};

/// A line between two points on the ground. They may coincide.
struct Segment {
    Vec2 from{};
    Vec2 to{};

    Rect bounds() const { return {glm::min(from, to), glm::max(from, to)}; }

    /// How far along, from 0 to 1, the point nearest to `point` lies.
    float nearestShare(Vec2 point) const
    {
        const Vec2 span = to - from;
        const float squared = glm::dot(span, span);
        return squared > 0 ? std::clamp(glm::dot(point - from, span) / squared, 0.0F, 1.0F) : 0;
    }

    Vec2 nearestTo(Vec2 point) const { return glm::mix(from, to, nearestShare(point)); }
    float distanceTo(Vec2 point) const { return glm::distance(point, nearestTo(point)); }

    float distanceTo(const Rect& area) const
    {
        float nearest = std::min({area.distanceTo(from), area.distanceTo(to),
                                  area.distanceTo(nearestTo(area.centre()))});
        for (const Vec2 corner : area.corners())
            nearest = std::min(nearest, distanceTo(corner));
        return nearest;
    }
};

/// Corners run anticlockwise, seen from the front.
struct Triangle {
    std::array<Vec3, 3> corners{};

    Vec3 centre() const { return (corners[0] + corners[1] + corners[2]) / 3.0F; }

    Vec3 normal() const
    {
        return glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    }

    Box bounds() const
    {
        return {glm::min(corners[0], glm::min(corners[1], corners[2])),
                glm::max(corners[0], glm::max(corners[1], corners[2]))};
    }

    /// The height of the triangle's plane over a point. The triangle must not be vertical.
    float heightAt(Vec2 point) const
    {
        const Vec3 facing = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        return corners[0].y - glm::dot(flat(facing), point - flat(corners[0])) / facing.y;
    }
};

/// Where a thing stands.
struct Placement {
    Vec3 position{};
    float turn = 0;
    float scale = 1;
    Vec2 tilt{}; ///< About its own x, and then about its own z.

    bool upright() const { return tilt == Vec2(0); }

    Mat4 matrix() const
    {
        const float sine = std::sin(turn) * scale;
        const float cosine = std::cos(turn) * scale;
        const Mat4 standing{Vec4(cosine, 0, -sine, 0), Vec4(0, scale, 0, 0),
                            Vec4(sine, 0, cosine, 0), Vec4(position, 1)};
        return upright() ? standing
                         : glm::rotate(glm::rotate(standing, tilt.x, {1, 0, 0}), tilt.y, {0, 0, 1});
    }

    /// The same with its origin elsewhere.
    Placement movedTo(Vec3 point) const { return {point, turn, scale, tilt}; }

    /// The inverse of `matrix`, for one point.
    Vec3 localOf(Vec3 point) const
    {
        const Vec3 offset = (point - position) / scale;
        return upright() ? lifted(turned(flat(offset), -turn), offset.y)
                         : offset * glm::mat3(matrix()) / scale;
    }
};

inline Vec3 transformed(const Mat4& matrix, Vec3 point)
{
    return {matrix * Vec4(point, 1)};
}

/// The smallest box round one that has been placed.
inline Box boundsWhenPlaced(const Box& box, const Placement& placement)
{
    const Mat4 matrix = placement.matrix();
    Box result;
    for (const Vec2 corner : box.footprint().corners()) {
        result.include(transformed(matrix, lifted(corner, box.min.y)));
        result.include(transformed(matrix, lifted(corner, box.max.y)));
    }
    return result;
}

} // namespace sf
