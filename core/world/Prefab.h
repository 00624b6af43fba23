#pragma once

#include "geometry/Model.h"
#include "geometry/Shapes.h"
#include "gltf/Import.h"
#include "world/Occluders.h"
#include "world/Problem.h"
#include "world/moving/Kinds.h"
#include "world/story/Flags.h"

#include <set>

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
    Vec3 normal;
    std::shared_ptr<const Swatch> swatch;
    float brightness = 1;
    Finish finish = Finish::Plain;
    float sway = 0;
    /// From 1, for trim that lies flat on a wall. Those with one number face the same way.
    int wall = 0;
};

/// Somewhere to sit.
struct Seat {
    Vec3 position{}; ///< On the surface that is sat on.
    float heading = 0;

    Seat movedBy(const Mat4& matrix) const
    {
        const Vec3 facing(matrix * Vec4(lifted(directionOf(heading), 0), 0));
        return {transformed(matrix, position), headingOf(flat(facing))};
    }
};

/// A primitive with its paint, or a model, placed in a prefab.
struct Part {
    Shape shape;
    Mat4 transform{1};
    std::shared_ptr<const Swatch> swatch;
    Finish finish = Finish::Plain;
    float sway = 0;             ///< Metres that wind moves it, at the height of the prefab's top.
    std::optional<Detail> only; ///< Empty for a part that is in both detail levels.
    bool solid = true;
    ModelPtr model; ///< It takes the place of the shape and its paint.
    float opacity = 1;
    bool skinned = false; ///< Its model's vertices are tied to joints.

    bool imported() const { return model != nullptr; }
    bool drawnAt(Detail detail) const { return only.value_or(detail) == detail; }
};

/// A translucent triangle. These are in no mesh, since each frame sorts them.
struct Pane {
    std::array<ModelVertex, 3> corners;
    TexturePtr texture;
    Vec3 tile{}; ///< Of its texture in the atlas.
};

/// A design that pieces and scatter place. Its origin is on the ground, and its front faces +z.
struct Prefab {
    static constexpr std::size_t kColliderRun = 16;
    /// A model with a floor at ground level is raised this much, to lie over the ground and its
    /// paving.
    static constexpr float kFloorLift = 0.04F;

    std::string name;
    Source source;
    Priority priority = Priority::Scenery;
    bool landmark = false; ///< Built as far away as the terrain is.
    bool pad = false;      ///< Levels the ground under it.
    bool designed =
        false; ///< It has a table of its own, as a limb or an object of a scene has not.
    bool instanced = false; ///< Its pieces are rows of a table, and are not merged.

    std::vector<Part> parts; ///< Those that stand still.
    std::vector<Light> lights;
    std::vector<Seat> seats;
    std::vector<Box> interiors;
    std::vector<Emitter> emitters;

    std::optional<Armature> armature;
    std::vector<Prefab> limbDesigns;   ///< By limb, until the world has them as prefabs of its own.
    std::optional<std::size_t> limbOf; ///< The prefab that it is a limb of.
    std::optional<BodyRules> body;
    std::optional<WalkerRules> walker;
    std::vector<std::string> states; ///< The game's, then one for each of its flags, then the rest.
    std::vector<Flag> flags;         ///< Each piece has its own copy of these.
    bool usable = false;
    std::string modelFile;               ///< Empty if it has no model.
    std::vector<gltf::ClipLength> clips; ///< All that its model has,
    std::vector<std::string> nodes;      ///< and the names of that one's nodes.

    // Worked out from the parts by `compile`.
    ByDetail<std::vector<Facet>> facets;
    std::vector<Facet> undersides; ///< These face the ground, and join `facets` when shown.
    std::vector<Pane> panes;
    std::vector<Triangle> colliders;
    std::vector<Box> colliderBounds; ///< Of each run of `kColliderRun`.
    std::vector<PrefabOccluder> occluders;
    ByDetail<int> triangles{}; ///< As drawn.
    int backs = 0;             ///< Of the near ones, those that are the backs of others.
    std::size_t bytes = 0;     ///< Of one copy, at both detail levels.
    std::set<int> floors;      ///< The heights of its models' level surfaces, in centimetres.
    Box bounds;                ///< With its limbs at rest, as are the next two.
    float radius = 0;          ///< From the origin, horizontally, to the farthest corner.
    Rect footprint;            ///< Of what stands on the ground, without eaves and crowns.

    // Set by `seal`.
    std::shared_ptr<const Atlas> atlas;
    Seed digest = 0; ///< Of all that the meshes, scatter and stand-ins made from it depend on.

    /// Whether its pieces are entities.
    bool lively() const
    {
        return armature || walker || usable || !emitters.empty() || !flags.empty();
    }

    /// Whether its pieces leave the place where they are put.
    bool roams() const { return body || walker; }

    /// Whether it is a limb that joints place.
    bool isSkin() const { return !parts.empty() && parts.front().skinned; }

    /// Widens its bounds, radius and footprint.
    void enclose(Vec3 corner);

    /// Adds the model as a part, and its lights as lamps.
    void addModel(const ModelPtr& model, const Mat4& transform, bool solid);

    void compile();

    /// Adds `undersides` to what is drawn, for a piece that can be seen from below.
    void showUndersides();

    /// Whether a palette list gives its copies different colours.
    bool variesInColour() const;
    bool dependsOnPieceId() const { return variesInColour() || !flags.empty(); }

    /// Whether a model of it has a surface that faces up at a height, and would flicker against
    /// ground there.
    bool hasFloorAt(float y) const { return floors.contains(std::lround(y * 100)); }

    float lift() const { return hasFloorAt(0) ? kFloorLift : 0; }

    /// After `compile`, with the atlas that holds its models' textures, if they have any.
    void seal(std::shared_ptr<const Atlas> textures);

    /// The first of `interiors` that holds a point, or comes within `margin` of it.
    std::optional<std::size_t> interiorAt(Vec3 point, float margin = 0) const;

    /// Adds one copy to `mesh`. `seed` picks its colours. A copy that is `indoors` gets no sun.
    /// Its trim becomes clusters, and the rest is left for the caller to close.
    void addTo(Mesh& mesh, Detail detail, const Placement& placement, Seed seed,
               bool indoors = false) const;

    /// Calls `visit(corners, colour)` for each face of the far detail level that can be seen from
    /// outside.
    void forEachFarFace(Seed seed, const std::function<void(const Polygon&, Colour)>& visit) const;

    /// As `addTo`, with only the far faces of at least `leastArea`, marked as a stand-in.
    void addStandInTo(Mesh& mesh, const Placement& placement, Seed seed, float leastArea) const;
};

} // namespace sf
