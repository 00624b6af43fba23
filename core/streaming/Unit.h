#pragma once

#include "base/Zone.h"
#include "geometry/MeshStore.h"
#include "streaming/BatchIndex.h"

#include <compare>

namespace sf {

/// Terrain tiles form a quadtree. Level 0 is a cell; each level above is twice as wide and coarse.
constexpr int kCoarsestLevel = 4;

/// The owner of the cluster of ground that lies over interiors.
constexpr Seed kLidOfAnInterior = 1;

/// Names one thing that streaming builds and drops as a whole.
struct UnitKey {
    enum class Kind : std::uint8_t {
        Terrain,
        Pieces,
        Scatter, ///< A cell's trees, rocks and bushes.
        Cover,   ///< A cell's grass and flowers.
    };

    Kind kind = Kind::Terrain;
    int level = 0;
    int x = 0; ///< For pieces, the batch's index.
    int z = 0;

    static UnitKey tile(int level, Cell cell) { return {Kind::Terrain, level, cell.x, cell.y}; }
    static UnitKey pieces(std::size_t batch) { return {Kind::Pieces, 0, static_cast<int>(batch)}; }

    Cell cell() const { return {x, z}; }
    std::size_t batch() const { return static_cast<std::size_t>(x); }
    float size() const { return kCellSize * static_cast<float>(1 << level); }
    Rect area() const { return Rect::ofCell(cell(), size()); }
    UnitKey parent() const { return tile(level + 1, {x >> 1, z >> 1}); }

    std::array<UnitKey, 4> children() const
    {
        const auto child = [&](int dx, int dz) {
            return tile(level - 1, {2 * x + dx, 2 * z + dz});
        };
        return {child(0, 0), child(1, 0), child(0, 1), child(1, 1)};
    }

    auto operator<=>(const UnitKey&) const = default;
};

/// Names a unit for a zone: "scatter at 96, -32", or its region and place.
struct UnitSubject {
    const BatchIndex& batchIndex;
    UnitKey key;

    void operator()(ZoneSubject& text) const;
};

/// One row of an instance table, laid out as Quick3D reads it.
struct Instance {
    std::array<Vec4, 3> rows{}; ///< Of its transform.
    Vec4 colour{1};

    /// The distance at which it has shrunk away, or 0 for none, or -1 for a piece indoors; then
    /// three dyes as 0xRRGGBB, or a skin's first joint.
    Vec4 data{};

    static Instance of(const Mat4& transform, Vec4 colour = Vec4(1));
    Mat4 matrix() const
    {
        return glm::transpose(Mat4(rows[0], rows[1], rows[2], Vec4(0, 0, 0, 1)));
    }
    Vec3 position() const { return {rows[0].w, rows[1].w, rows[2].w}; }
    bool operator==(const Instance&) const = default;
};

/// A scattered item, ready to be culled and drawn.
struct ScatterInstance {
    Vec3 centre{};
    float radius = 0;
    float range = 0;
    float rank = 0; ///< It is drawn while this is below the quality's share of vegetation.
    std::uint32_t prefab = 0;
    bool castsShadow = false;
    Detail detail = Detail::Far; ///< The level it was last drawn at, for hysteresis.
    Instance instance;
    Vec3 groundNormal = kUp;
    float crownRadius = 0;
    float top = 0;

    Box bounds() const
    {
        const Rect crown = Rect::around(flat(instance.position()), crownRadius + kSwayReach);
        return {lifted(crown.min, 2 * centre.y - top), lifted(crown.max, top)};
    }
};

/// Scattered items that stand near one another, and are passed over together.
struct ScatterCluster {
    IndexRange items;
    Box bounds;
    float range = 0; ///< The longest range of its items.
};

/// What a build returns.
struct UnitContents {
    ByDetail<Mesh> meshes; ///< Of a terrain tile: its ground, and its stand-ins.
    std::vector<ScatterInstance> scattered;
    std::vector<ScatterCluster> clusters;
    std::vector<Occluder> occluders;
    std::vector<Rect> waters; ///< Of a terrain tile: the parts that dip below the sea.
    Box bounds;

    std::size_t bytes() const;
};

/// Builds a unit from the world alone. Safe on any thread, and the same every time.
UnitContents buildUnit(const BatchIndex& batchIndex, UnitKey key);

enum class UnitState : std::uint8_t { Unbuilt, Queued, Building, Built };

/// A built unit whose part of the world has been edited is drawn as it was until it is rebuilt.
enum class Rebuild : std::uint8_t { None, Wanted, Running };

/// A unit that is in range.
struct Unit {
    UnitKey key;
    UnitState state = UnitState::Queued;
    Rebuild rebuild = Rebuild::None;
    int urgency = 0; ///< Lower is built first.
    float distance = 0;
    Box bounds; ///< Until it is built, a box of any height.
    ByDetail<MeshId> meshes;
    std::vector<ScatterInstance> scattered;
    std::vector<ScatterCluster> clusters;
    std::vector<Occluder> occluders;
    std::vector<Rect> waters;
    std::size_t bytes = 0;

    // The view's notes on it.
    Detail detail = Detail::Far; ///< A terrain tile at Near is drawn as its four children.
    bool drawn = false;          ///< Of pieces: whether the last frame drew them.
    bool countedLate = false;

    /// The lowest is built next.
    auto turn() const { return std::tuple(urgency, distance, key); }
};

} // namespace sf
