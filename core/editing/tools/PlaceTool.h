#pragma once

#include "editing/tools/Tool.h"

namespace sf {

/// A prefab that is to be placed, whether or not the world has it yet.
struct Stamp {
    std::string prefab;
    Value design;        ///< Missing if the world or the island has it.
    MeshPtr mesh;        ///< Null if it is not known.
    bool varies = false; ///< Its colours or flags hang on each piece's id.
};

/// Puts down a piece at each click, and a run of them end to end along a drag.
class PlaceTool final : public Tool {
public:
    PlaceTool(Editor& editor, Stamp stamp);

    void hover(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void leave() override;
    bool cancel() override;
    bool turn(float radians) override;
    void draw(Sketch& sketch, const Pointer& eye) const override;
    std::string hint() const override;

private:
    struct Spot {
        Vec3 at{};
        float turn = 0;
        bool ground = true;

        bool operator==(const Spot&) const = default;
    };

    Box bounds() const;
    std::optional<Spot> spotAt(const Pointer& pointer) const;
    void plan(std::vector<Spot> spots);

    Stamp m_stamp;
    float m_turn = 0;
    std::optional<Pointer> m_pointer;
    std::optional<Spot> m_first; ///< While the button is down.
    std::vector<Spot> m_spots;
};

} // namespace sf
