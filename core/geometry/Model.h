#pragma once

#include "geometry/Atlas.h"
#include "geometry/Mesh.h"

namespace sf {

struct Light {
    static constexpr float kUsualRange = 14;
    static constexpr float kLongestRange = 60;

    Vec3 position{};
    Colour colour{1};
    float range = 0;

    bool shines() const { return colour != Colour(0); }
    Light movedBy(const Mat4& by) const { return {transformed(by, position), colour, range}; }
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
    std::vector<Triangle> colliders;
    std::vector<TexturePtr> textures;
    std::vector<Light> lights;
    int triangles = 0; ///< As its file counts them.
    Seed digest = 0;

    /// A triangle's colour with its texture, as seen from afar.
    Colour colourAt(Detail detail, std::size_t firstIndex) const;
};

using ModelPtr = std::shared_ptr<const Model>;

/// A triangle's normal, or up if it has no area.
Vec3 facingOf(const Triangle& triangle);

} // namespace sf
