#pragma once

#include "base/Random.h"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace sf {

/// Red, green and blue from 0 to 1, as a screen shows them.
using Colour = Vec3;

constexpr Colour rgb(std::uint32_t hex)
{
    return Colour((hex >> 16) & 0xFF, (hex >> 8) & 0xFF, hex & 0xFF) / 255.0F;
}

/// A colour as an instance's dye, which is 0xRRGGBB.
inline std::uint32_t dyeOf(Colour colour)
{
    const glm::uvec3 bytes = glm::round(colour * 255.0F);
    return bytes.r << 16 | bytes.g << 8 | bytes.b;
}

/// How a surface takes its light and colour. `resources/shaders/vertex.glsl` has the same list.
enum class Finish : std::uint8_t {
    Plain,
    Window,     ///< Glows after dusk.
    Lamp,       ///< Shines in its own colour after dusk.
    Indoor,     ///< Gets no sun, and the same soft light at every hour.
    IndoorLamp, ///< Shines all day.
    FirstDye,   ///< These three are multiplied by one of their instance's dyes.
    SecondDye,
    ThirdDye,
};

inline Finish indoorFinishOf(Finish finish)
{
    return finish == Finish::Lamp || finish == Finish::IndoorLamp ? Finish::IndoorLamp
                                                                  : Finish::Indoor;
}

/// Wind moves a corner by up to `kMostSway` steps of this many metres.
constexpr float kSwayStep = 0.05F;
constexpr int kMostSway = 6;
constexpr float kSwayReach = kMostSway * kSwayStep;

constexpr std::uint8_t tagOf(Finish finish, int sway = 0)
{
    return static_cast<std::uint8_t>(static_cast<int>(finish) | sway << 3);
}

constexpr Finish finishOf(std::uint8_t tag)
{
    return static_cast<Finish>(tag & 7);
}

/// Marks a stand-in, which sinks into the ground as the real thing fades in.
constexpr std::uint8_t kStandInTag = tagOf(Finish::Plain, kMostSway + 1);

/// One corner of a polygon, before it is packed into a vertex.
struct Corner {
    Vec3 position{};
    Vec3 normal = kUp;
    Colour colour{1};
    std::uint8_t tag = 0; ///< 0 to 63. See `tagOf`; the sky gives it its own meanings.

    /// What a lamp emits, if not its own colour. A vertex then has 4 bits a channel for each.
    std::optional<Colour> glow;
};

/// 20 bytes. Quick3D has no 8- or 16-bit attributes, so the rest is packed into two floats, each
/// holding a whole number of 24 bits. `resources/shaders/vertex.glsl` unpacks them.
struct Vertex {
    Vec3 position;
    float colour;       ///< 8 bits each of red, green and blue. Negative if the low 4 are a glow.
    float normalAndTag; ///< 6 bits each of tag, x, y and z.
};

Vertex packed(const Corner& corner);

/// Where a vertex lies on a texture.
struct Mapping {
    Vec2 uv{};
    Vec3 tile{}; ///< From `Atlas::tileOf`, or 0 for no texture.
};

/// The joints that move a vertex, the heaviest first.
struct Influences {
    std::array<std::uint16_t, 4> joints{};
    std::array<std::uint8_t, 3>
        weights{}; ///< Of the last three, out of 255. The first has the rest.

    int weightOf(std::size_t slot) const
    {
        return slot > 0 ? weights[slot - 1] : 255 - weights[0] - weights[1] - weights[2];
    }

    /// What they do to the vertex, as `resources/shaders/vertex.glsl` works it out.
    Mat4 blendOf(std::span<const Mat4> palette) const;

    /// As three whole numbers of 24 bits, for the renderer.
    Vec3 packed() const
    {
        return {joints[0] | joints[1] << 12, joints[2] | joints[3] << 12,
                weights[0] | weights[1] << 8 | weights[2] << 16};
    }
};

struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    std::uint32_t end() const { return first + count; }
};

/// Triangles that are culled together: a piece of a batch, the trim on one of its walls, or a patch
/// of a tile.
struct Cluster {
    IndexRange range;
    Box bounds; ///< In the world. They allow for wind.
    /// Of trim, which lies flat on a wall and so casts no shadow: the plane behind which none of it
    /// shows.
    std::optional<Vec4> wall;
    Seed owner = 0; ///< The digest of its piece, by which an editor leaves it out.

    bool faces(Vec3 eye) const { return !wall || glm::dot(*wall, Vec4(eye, 1)) > 0; }
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<Mapping> mappings; ///< By vertex, up to the last that has a texture.
    std::vector<Influences>
        influences; ///< By vertex, if it is skinned. It then has `mappings` too.
    std::vector<std::uint32_t> indices;
    std::vector<Cluster> clusters; ///< In order. None for a mesh that is only ever drawn whole.
    Box bounds;

    /// Where in the world the vertices and `bounds` count from. Empty for a mesh that instances or
    /// its shader place.
    std::optional<Vec3> origin;

    bool empty() const { return indices.empty(); }
    int triangles() const { return static_cast<int>(indices.size() / 3); }
    bool textured() const { return !mappings.empty(); }
    bool skinned() const { return !influences.empty(); }
    std::size_t bytes() const
    {
        return bytesFor(vertices.size(), indices.size(), textured()) +
               influences.size() * sizeof(Vec3);
    }
    Seed digest() const;

    /// As the renderer holds them.
    static std::size_t bytesFor(std::size_t vertexCount, std::size_t indexCount, bool mapped);

    Corner cornerAt(std::size_t vertex) const;
    Mapping mappingAt(std::size_t vertex) const;

    /// Returns the new vertex's index.
    std::uint32_t addVertex(const Corner& corner);
    void mapLastVertex(const Mapping& mapping);

    /// Adds a convex polygon whose corners run anticlockwise, seen from the front.
    void addPolygon(std::span<const Corner> corners) { addPolygon(corners, std::identity()); }

    /// The same, with `cornerOf(point)` for each of `points`.
    void addPolygon(const auto& points, const auto& cornerOf)
    {
        if (points.size() < 3)
            return;
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (const auto& point : points)
            addVertex(cornerOf(point));
        for (std::uint32_t next = 2; next < points.size(); ++next)
            indices.insert(indices.end(), {first, first + next - 1, first + next});
    }

    /// Makes a cluster of the triangles that are in none yet, if there are any.
    void closeCluster();
    /// The same, of trim that all faces one way.
    void closeTrim(Vec3 normal);
};

/// Near things are drawn in full; far ones leave out trim and may use simpler parts.
enum class Detail : std::uint8_t { Near, Far };

/// One value for each detail level.
template <typename T>
struct ByDetail {
    T near{};
    T far{};

    T& operator[](Detail detail) { return detail == Detail::Near ? near : far; }
    const T& operator[](Detail detail) const { return detail == Detail::Near ? near : far; }
};

constexpr std::array kDetails{Detail::Near, Detail::Far};

} // namespace sf
