#pragma once

#include "base/SpatialGrid.h"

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

    float height = 0;
    float roll = 0; ///< How far rolling ground rises and falls.
    float wavelength = 200;
    std::optional<Coast> coast; ///< With a coast, the sea lies at y = 0.
    std::vector<Hill> hills;
    std::vector<Flat> flats;
};

/// The one height function: a landform with roads, then pads, blended in.
/// Once filled it is safe on any thread, and a query allocates nothing.
class Terrain {
public:
    static constexpr float kSeaFloor = -14;

    Terrain() = default;
    Terrain(Landform landform, Seed seed);

    /// Levels the ground across a road and evens it out along it. Add all roads before any pad.
    void gradeRoad(std::span<const Vec2> centreLine, float width);

    /// Levels a disc at a height, which by default is that of its centre.
    void addPad(Vec2 centre, float radius, std::optional<float> height = {});

    /// A digest of each hill, flat, stretch of road and pad, with the area that it shapes.
    std::vector<std::pair<Seed, Rect>> features() const;

    float heightAt(Vec2 point) const;
    bool hasSea() const { return m_landform.coast.has_value(); }

    /// Below everything, where there is no sea.
    float seaLevel() const { return hasSea() ? 0 : -kInfinity; }
    const Landform& landform() const { return m_landform; }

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

    float naturalHeightAt(Vec2 point) const;

    Landform m_landform;
    Seed m_seed = 0;
    Gradings m_roads{10};
    Gradings m_pads{6};
};

} // namespace sf
