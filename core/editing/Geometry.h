#pragma once

#include "base/Transform.h"
#include "document/Value.h"
#include "editing/Kind.h"
#include "world/World.h"

namespace sf {

/// A move, a turn and a change of size, about one point.
struct Displacement {
    /// What a thing is put down on.
    struct Footing {
        bool ground = true;
        float y = 0; ///< Over the ground, or else in the world.

        bool operator==(const Footing&) const = default;
    };

    Vec3 pivot{};
    Vec3 by{};
    float turn = 0;
    std::optional<Quat> tilt; ///< In place of `turn`, about any axis.
    float scale = 1;
    std::optional<Footing> footing; ///< In place of the height in `by`.

    Vec3 of(Vec3 point) const
    {
        return pivot + by + tilt.value_or(glm::angleAxis(turn, kUp)) * (point - pivot) * scale;
    }
    bool operator==(const Displacement&) const = default;
};

/// One of the points that an entry's keys give.
struct Spot {
    KeyPath path;
    Vec3 position{};       ///< In the world.
    bool absolute = false; ///< Its height is written.
    bool listed = false;   ///< It is one of a line.
};

/// The geometry of one entry's keys. The world must outlive it.
struct Geometry {
    const World* world = nullptr;
    const Kind* kind = nullptr;
    Placement frame; ///< Of its region.
    Value value;

    std::vector<Spot> spots() const;
    /// Where it stands, or the middle of its points. Empty if it has none.
    std::optional<Vec3> pivot() const;
    float heading() const { return frame.turn + glm::radians(value["turn"].numberOr(0)); }
    /// Of a piece, without its prefab's lift.
    Placement placement() const;

    /// Raises it by `rise`, if it can leave the ground.
    void move(const Spot& spot, Vec2 to, float rise);
    void move(const Displacement& motion);

    /// Writes it again to count from another frame, without moving it.
    void reframe(const Placement& next);

    /// A point of the world as it would be written here.
    Value written(Vec2 point, std::optional<float> y = {}) const;

    /// Leaves a number as it is written if it is the same, and out if it is `usual` and is not
    /// there.
    void setNumber(std::string_view key, double number, std::optional<double> usual = {});

private:
    void gather(const Value& table, const KeyPath& path, std::vector<Spot>& found) const;
    Spot spotAt(KeyPath path, bool listed) const;
    void putDown(const Spot& spot, Vec2 to, const Displacement::Footing& footing);
    void turn(const Displacement& motion);
    void resize(float factor);
};

} // namespace sf
