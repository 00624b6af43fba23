#pragma once

#include "editing/tools/Gizmo.h"
#include "editing/tools/Tool.h"
#include "entities/Entity.h"

namespace sf {

/// Selects by click and by box, and drags the selection, its gizmo and its handles.
class SelectTool final : public Tool {
public:
    /// Gives the entities that are awake, so that one is found where it has walked to.
    using Entities = std::function<std::span<const Entity>()>;

    SelectTool(Editor& editor, Gizmo::Mode mode, Entities entities)
        : Tool(editor), m_mode(mode), m_entities(std::move(entities))
    {
    }

    void hover(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void leave() override { m_lit = {}; }
    bool cancel() override;
    bool erase() override;
    void draw(Sketch& sketch, const Pointer& eye) const override;
    std::string hint() const override;

private:
    /// What of the selection a pointer is on.
    struct Grip {
        std::optional<Handle> handle;
        std::optional<Gizmo::Part> part;
    };

    /// The selection as it is drawn.
    struct Shown {
        std::size_t revision = SIZE_MAX;
        const Catalogue* catalogue = nullptr;
        std::vector<Entry> entries;
        std::vector<Outline> outlines;
        std::optional<Gizmo> gizmo;
    };

    const Shown& shown() const;
    Grip gripAt(const Pointer& pointer) const;
    std::optional<Entry> entryAt(const Pointer& pointer) const;
    void dragSelection(const Pointer& pointer);
    void dragHandle(const Pointer& pointer);
    void selectInBox(const Pointer& pointer);

    Gizmo::Mode m_mode;
    Entities m_entities;
    mutable Shown m_shown;
    Grip m_lit;
    std::optional<Pointer> m_pressed;
    std::optional<Entry> m_clicked;
    std::optional<Pointer> m_boxTo;
    bool m_dragged = false;
    Gizmo::Drag m_drag;
    std::optional<Displacement> m_motion;
    std::vector<Outline> m_moved; ///< As the drag has them.
    std::string m_readout;
    std::optional<std::pair<Entry, KeyPath>> m_chosenPoint; ///< That Delete takes away.
};

/// Adds the entries near a point that are not selected: the outlines of those that nothing else
/// shows, and a dot for each.
void drawUnselected(Sketch& sketch, const Editor& editor, Vec2 near);

} // namespace sf
