#pragma once

#include "geometry/Atlas.h"
#include "geometry/Mesh.h"
#include "geometry/Rig.h"

namespace sf {

struct Light {
    static constexpr float kUsualRange = 14;
    static constexpr float kLongestRange = 60;
    static constexpr float kStrongest = 4;

    Vec3 position{};
    Colour colour{1};
    float range = 0;
    float strength = 1; ///< Multiplies its light, up to `kStrongest`.
    float flicker = 0;  ///< The share of its light that comes and goes.

    bool shines() const { return colour != Colour(0); }
    /// Multiplies its colour, as a screen shows that. Each period divides ten minutes.
    float levelAt(float seconds) const
    {
        const float phase = 2 * kPi * seconds + position.x + 3 * position.z;
        const float dip = flicker > 0
                              ? 0.5F + 0.25F * std::sin(1.3F * phase) +
                                    0.15F * std::sin(3.1F * phase) + 0.1F * std::sin(7.7F * phase)
                              : 0;
        return std::sqrt(strength * (1 - flicker * dip));
    }

    Light movedBy(const Mat4& by) const
    {
        return {transformed(by, position), colour, range, strength, flicker};
    }
};

/// Which sides of a triangle can be seen.
enum class Sidedness : std::uint8_t {
    Front,
    Both,
    BothThroughHoles, ///< Its texture may be cut away, and show what lies behind.
};

/// A vertex of an imported model. It has no padding, so that equal vertices have equal bytes.
struct ModelVertex {
    Vec3 position{};
    Vec3 normal{};
    Colour colour{1};
    Vec2 uv{};
    Colour glow{0};            ///< What it emits, if its finish is a lamp's.
    std::int16_t texture = -1; ///< In the model's `textures`, or -1 for none.
    Finish finish = Finish::Plain;
    Sidedness sides = Sidedness::Front;
    std::array<std::uint16_t, 4> joints{}; ///< With `weights`, the `Influences` of a rigged model.
    std::array<std::uint8_t, 3> weights{};
    std::uint8_t opacity =
        255; ///< A triangle is translucent if all its corners have less than this.

    Influences influences() const { return {joints, weights}; }

    /// The vertex in the place that a palette gives it, and tied to no joint.
    ModelVertex posedBy(std::span<const Mat4> palette) const;
};

struct ModelMesh {
    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> indices;

    int triangles() const { return static_cast<int>(indices.size() / 3); }

    Triangle triangleAt(std::size_t first) const
    {
        return {{vertices[indices[first]].position, vertices[indices[first + 1]].position,
                 vertices[indices[first + 2]].position}};
    }
};

/// Triangles from a model file, made ready to be drawn and walked into. It never changes.
struct Model {
    /// `corners` has three for each triangle.
    Model(std::span<const ModelVertex> corners, std::vector<TexturePtr> usedTextures,
          std::vector<Light> itsLights);

    /// A double-sided triangle is here twice, unless it is part of a closed solid.
    ByDetail<ModelMesh> meshes;
    std::vector<ModelVertex> translucent; ///< Three for each triangle. They are not in `meshes`.
    std::vector<Triangle> colliders;
    std::vector<TexturePtr> textures;
    std::vector<Light> lights;
    int triangles = 0; ///< As its file counts them.
    Seed digest = 0;

    /// A triangle's colour with its texture, as seen from afar.
    Colour colourAt(Detail detail, std::size_t firstIndex) const;
};

using ModelPtr = std::shared_ptr<const Model>;

/// A model file's triangles, tied to its nodes.
struct RiggedModel {
    Rig rig;
    std::vector<ModelVertex> corners; ///< Three for each triangle, as they are bound to the joints.
    std::vector<std::size_t> nodes;   ///< By triangle: the node whose mesh it is of.
    std::vector<TexturePtr> textures;
};

/// A triangle's normal, or up if it has no area.
Vec3 facingOf(const Triangle& triangle);

} // namespace sf
