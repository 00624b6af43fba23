#pragma once

#include "editing/tools/Tool.h"

namespace sf {

/// Makes a new entry of any kind but a piece: a line by clicking its points, a box by dragging its
/// corners, and a point by one click.
class DrawTool final : public Tool {
public:
    /// `keys` are given to it beside those of its kind's starter.
    DrawTool(Editor& editor, const Kind& kind, Value keys = {})
        : Tool(editor), m_kind(kind), m_keys(std::move(keys))
    {
    }

    void hover(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override { hover(pointer); }
    void release(const Pointer& pointer) override;
    bool confirm() override;
    bool erase() override;
    void draw(Sketch& sketch, const Pointer& eye) const override;
    std::string hint() const override;

    /// An interior that is dug out under the ground, and not one that stands on it.
    void setBuried(bool buried) { m_buried = buried; }

private:
    bool isBox() const { return m_kind.size >= Kind::Size::Rectangle; }
    std::size_t fewestPoints() const;
    void plan(std::span<const Surface> points);
    void shapeLine(Geometry& geometry, std::span<const Surface> points) const;
    void shapeBox(Geometry& geometry, const Surface& from, const Surface& to) const;

    const Kind& m_kind;
    Value m_keys;
    bool m_buried = false;
    std::vector<Surface> m_points;
    std::optional<Surface> m_next;
    float m_heading = 0; ///< Of the camera.
    Outline m_outline;
};

} // namespace sf
