#pragma once

#include "base/Math.h"

#include <glm/gtc/quaternion.hpp>

namespace sf {

using Quat = glm::quat;

/// Where something is, which way it is turned and how large it is.
struct Transform {
    Vec3 position{};
    Quat rotation = glm::identity<Quat>();
    Vec3 scale{1};

    static Transform of(const Placement& placement)
    {
        const Quat lean = glm::angleAxis(placement.tilt.x, Vec3(1, 0, 0)) *
                          glm::angleAxis(placement.tilt.y, Vec3(0, 0, 1));
        return {placement.position, glm::angleAxis(placement.turn, kUp) * lean,
                Vec3(placement.scale)};
    }

    Mat4 matrix() const
    {
        const glm::mat3 turn = glm::mat3_cast(rotation);
        return {Vec4(turn[0] * scale.x, 0), Vec4(turn[1] * scale.y, 0), Vec4(turn[2] * scale.z, 0),
                Vec4(position, 1)};
    }

    Transform towards(const Transform& next, float share) const
    {
        return {glm::mix(position, next.position, share),
                glm::normalize(glm::slerp(rotation, next.rotation, share)),
                glm::mix(scale, next.scale, share)};
    }

    bool operator==(const Transform&) const = default;
};

/// The smallest box round one that has been moved, turned and scaled in any way.
inline Box boundsWhenMoved(const Box& box, const Mat4& matrix)
{
    if (box.empty())
        return box;
    const glm::mat3 spread(glm::abs(Vec3(matrix[0])), glm::abs(Vec3(matrix[1])),
                           glm::abs(Vec3(matrix[2])));
    const Vec3 centre = transformed(matrix, box.centre());
    const Vec3 half = spread * (box.size() / 2.0F);
    return {centre - half, centre + half};
}

/// Whether a matrix leaves things any volume, so that it has an inverse.
inline bool keepsVolume(const Mat4& matrix)
{
    return std::abs(glm::determinant(glm::mat3(matrix))) > 1e-24F;
}

/// Whether the line between two points touches a box.
inline bool touches(const Box& box, Vec3 from, Vec3 to)
{
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const float span = std::abs(to[axis] - from[axis]) < 1e-9F ? 1e-9F : to[axis] - from[axis];
        const auto [first, last] =
            std::minmax({(box.min[axis] - from[axis]) / span, (box.max[axis] - from[axis]) / span});
        enters = std::max(enters, first);
        leaves = std::min(leaves, last);
    }
    return enters <= leaves;
}

} // namespace sf
