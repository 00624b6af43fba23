#pragma once

#include "base/Random.h"

#include <string>
#include <vector>

namespace sf {

/// A flat convex polygon whose corners run anticlockwise, seen from the front.
using Polygon = std::vector<Vec3>;

/// Exact for a rectangle or a triangle, and rough for any other polygon.
inline float areaOf(const Polygon& face)
{
    return glm::length(glm::cross(face[1] - face[0], face[2] - face[0])) *
           static_cast<float>(face.size() - 2) / 2;
}

Vec3 normalOf(const Polygon& polygon);

/// A primitive that fills `size` and stands on the origin.
struct Shape {
    enum class Kind {
        Box,
        Gable,    ///< A triangular prism whose ridge runs along x.
        Roof,     ///< Two slabs that cover a gable of the same size.
        Cylinder, ///< Upright; a cone when its taper is 0.
        Ball,
        Panel, ///< One upright rectangle that faces +z.
        Blade, ///< One upright triangle, seen from both sides.
        Text,  ///< A line of capitals that faces +z.
    };

    Kind kind = Kind::Box;
    Vec3 size{1};
    Vec2 taper{1};   ///< The top of a box or cylinder over its base, along x and z.
    int sides = 8;   ///< Round a cylinder or ball.
    float rough = 0; ///< How far a ball's corners stray, as a share of its radius.
    Seed seed = 0;
    std::string text;
};

constexpr std::array<std::string_view, 8> kShapeNames{"box",  "gable", "roof",  "cylinder",
                                                      "ball", "panel", "blade", "text"};

std::vector<Polygon> facesOf(const Shape& shape);

} // namespace sf
