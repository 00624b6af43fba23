#pragma once

#include "geometry/Mesh.h"
#include "geometry/Shapes.h"

#include <memory>
#include <optional>
#include <string>

namespace sf {

/// The order in which things are built.
enum class Priority : std::uint8_t { Structure, Scenery, Decoration };
constexpr std::array<std::string_view, 3> kPriorityNames{"structure", "scenery", "decoration"};
constexpr std::array kPriorities{Priority::Structure, Priority::Scenery, Priority::Decoration};

/// A colour, or several of which each piece picks one.
struct Swatch {
    std::string name;
    std::vector<Colour> choices;

    Colour pick(Seed seed) const { return choices[mixed(seed, name) % choices.size()]; }
};

/// One flat face of a prefab.
struct Facet {
    Polygon polygon;
    std::shared_ptr<const Swatch> swatch;
    float brightness = 1;
    Glow glow = Glow::None;
};

struct Light {
    Vec3 position{};
    Colour colour{1};
    float range = 0;
};

/// A primitive with its paint, placed in a prefab.
struct Part {
    Shape shape;
    Mat4 transform{1};
    std::shared_ptr<const Swatch> swatch;
    Glow glow = Glow::None;
    std::optional<Detail> only; ///< Empty for a part that is in both detail levels.
    bool solid = true;
};

/// A design that pieces and scatter place. Its origin is on the ground, and its front faces +z.
struct Prefab {
    std::string name;
    Priority priority = Priority::Scenery;
    bool landmark = false; ///< Built as far away as the terrain is.
    bool pad = false;      ///< Levels the ground under it.

    std::vector<Part> parts;
    std::vector<Light> lights;

    // Worked out from the parts by `compile`.
    ByDetail<std::vector<Facet>> facets;
    std::vector<Triangle> colliders;
    int triangles = 0; ///< At the near detail level.
    Box bounds;
    float radius = 0; ///< From the origin, horizontally, to the farthest corner.
    Rect footprint;   ///< Of what stands on the ground, without eaves and crowns.

    void compile();

    /// Adds one copy to `mesh`. `seed` picks its colours.
    void addTo(Mesh& mesh, Detail detail, const Placement& placement, Seed seed) const;
};

} // namespace sf
