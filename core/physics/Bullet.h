#pragma once

#include "base/Transform.h"

#include <LinearMath/btTransform.h>

namespace sf {

// Between core's vectors and Bullet's. Only source files of this folder include it.

inline btVector3 toBullet(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

inline btQuaternion toBullet(Quat rotation)
{
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

/// Bullet works relative to a nearby origin, so precision is the same anywhere in the world.
inline std::array<btVector3, 3> toBullet(const Triangle& triangle, Vec3 origin)
{
    return {toBullet(triangle.corners[0] - origin), toBullet(triangle.corners[1] - origin),
            toBullet(triangle.corners[2] - origin)};
}

inline Vec3 fromBullet(const btVector3& vector)
{
    return {vector.x(), vector.y(), vector.z()};
}

inline Quat fromBullet(const btQuaternion& rotation)
{
    return Quat::wxyz(rotation.w(), rotation.x(), rotation.y(), rotation.z());
}

} // namespace sf
