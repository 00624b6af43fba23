#pragma once

#include "world/land/Heightmap.h"
#include "world/land/Paint.h"
#include "world/land/Waters.h"

#include <optional>
#include <span>

namespace sf {

/// The land before anything is built on it. The default is flat and dry at y = 0.
struct Landform {
    struct Coast {
        float radius = 0;
        float width = 0;  ///< Over which the land comes down to the sea.
        float wobble = 0; ///< How far bays and headlands stray from a circle.
    };
    struct Hill {
        Vec2 at{};
        float radius = 0;
        float height = 0;
        float rough = 0; ///< 0 is a dome; 1 is all ridges and gullies.
    };
    struct Flat {
        Vec2 at{};
        float radius = 0;
        float blend = 0;
        float height = 0;
    };

    /// A heightmap, spread over a square round the origin.
    struct Relief {
        std::shared_ptr<const Heightmap> map;
        Vec2 heights{}; ///< Of black, and of white.
        float size = 1;
    };

    Relief relief;
    float height = 0;
    float roll = 0; ///< How far rolling ground rises and falls.
    float wavelength = 200;
    std::optional<Coast> coast; ///< With a coast, the sea lies at y = 0.
    std::vector<Hill> hills;
    std::vector<Flat> flats;
};

/// The one height function: a landform with paint, waters, roads and then pads blended in.
/// Once filled it is safe on any thread, and a query allocates nothing.
class Terrain {
public:
    static constexpr float kSeaFloor = -14;

    Terrain() = default;
    Terrain(Landform landform, Seed seed);

    /// These come before any road.
    void setPaint(Paint paint) { m_paint = std::move(paint); }
    void setWaters(Waters waters) { m_waters = std::move(waters); }

    /// Levels the ground across a road and evens it out along it. Add all roads before any pad.
    void gradeRoad(std::span<const Vec2> centreLine, float width);

    /// Levels a disc at a height, which by default is that of its centre.
    void addPad(Vec2 centre, float radius, std::optional<float> height = {});

    /// A digest of all that shapes one part of the ground, with the area that it shapes.
    std::vector<std::pair<Seed, Rect>> features() const;

    float heightAt(Vec2 point) const;

    /// Of the landform alone.
    float naturalHeightAt(Vec2 point) const;
    /// Of the landform without its hills, from which a camera counts as being in the air.
    float baseHeightAt(Vec2 point) const;

    /// The level of the sea, lake or river at a point. Below everything, where there is none.
    float waterAt(Vec2 point) const { return std::max(seaLevel(), m_waters.levelAt(point)); }
    bool hasSea() const { return m_landform.coast.has_value(); }

    /// Below everything, where there is no sea.
    float seaLevel() const { return hasSea() ? 0 : -kInfinity; }
    const Landform& landform() const { return m_landform; }
    const Paint& paint() const { return m_paint; }
    const Waters& waters() const { return m_waters; }

private:
    /// Ground pulled to a set height within `radius` of a line.
    struct Grading {
        Segment line;
        float fromHeight;
        float toHeight;
        float radius;
    };

    struct Gradings {
        float blend; ///< The width of the bank that joins a grading to the ground round it.
        std::vector<Grading> all;
        SpatialGrid grid{16};

        void add(const Grading& grading);
        float applyTo(float height, Vec2 point) const;
    };

    float unbuiltHeightAt(Vec2 point) const;

    Landform m_landform;
    Seed m_seed = 0;
    Paint m_paint;
    Waters m_waters;
    Gradings m_roads{10};
    Gradings m_pads{6};
};

} // namespace sf
