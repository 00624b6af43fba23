#pragma once

// How an editor's camera moves.

#include "base/Transform.h"
#include "view/Camera.h"

namespace sf {

/// Swings a camera round a point, to the left and down.
inline Camera orbited(Camera camera, Vec3 pivot, Vec2 radians)
{
    constexpr float kSteepest = glm::radians(89.5F);
    const float pitch = std::clamp(camera.pitch + radians.y, -kSteepest, kSteepest);
    const Vec3 right = camera.right();
    camera.position = pivot + glm::angleAxis(radians.x, kUp) *
                                  glm::angleAxis(camera.pitch - pitch, right) *
                                  (camera.position - pivot);
    camera.heading += radians.x;
    camera.pitch = pitch;
    return camera;
}

/// Slides it so that `held` moves with the pointer, by shares of the picture's height.
inline Camera panned(Camera camera, Vec3 held, Vec2 shares)
{
    const Vec3 right = camera.right();
    const Vec2 metres = shares * 2.0F * std::tan(camera.verticalFov / 2) *
                        glm::dot(held - camera.position, camera.forward());
    camera.position += glm::cross(right, camera.forward()) * metres.y - right * metres.x;
    return camera;
}

/// Takes it towards a point, by notches of a mouse's wheel, and never quite there.
inline Camera dollied(Camera camera, Vec3 target, float notches)
{
    const float distance = std::max(glm::distance(camera.position, target), 0.01F);
    camera.position = target + (camera.position - target) / distance *
                                   std::clamp(distance * std::pow(0.82F, notches), 0.6F, 6000.0F);
    return camera;
}

/// Looking the same way, with all of a box in its picture.
inline Camera framing(Camera camera, const Box& box)
{
    camera.position = box.centre() - camera.forward() * (3 + 1.15F * glm::length(box.size()));
    return camera;
}

} // namespace sf
