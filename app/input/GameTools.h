#pragma once

#include "input/PointerTool.h"
#include "runtime/Commands.h"

namespace sf {

/// Has the pointer while the player sits at the chessboard.
class ChessTool final : public PointerTool {
public:
    explicit ChessTool(Commands commands) : m_commands(commands) {}

    void hover(Vec2 spot) override
    {
        if (const Camera& eye = m_runtime.frame().eye(); seated())
            m_commands.pointAtBoard(eye.position, eye.rayThrough(spot));
    }
    bool click(Vec2) override
    {
        if (seated())
            m_runtime.frozen() ? m_commands.letGoOfChessman() : m_commands.dropChessman();
        return seated();
    }
    bool beginDrag() override
    {
        if (seated() && !m_runtime.frozen())
            m_commands.grabChessman();
        return seated();
    }
    void endDrag(Vec2 spot) override { click(spot); }
    void cancelDrag() override { m_commands.letGoOfChessman(); }
    Qt::CursorShape cursorAt(Vec2, bool) const override
    {
        return m_runtime.chess().scene().dragged ? Qt::ClosedHandCursor : Qt::ArrowCursor;
    }

private:
    bool seated() const { return m_runtime.chess().side() && !m_runtime.inspection().freeCamera; }

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
};

/// Strikes the monster that is clicked.
class AttackTool final : public PointerTool {
public:
    explicit AttackTool(Commands commands) : m_commands(commands) {}

    bool click(Vec2 spot) override
    {
        const std::optional<MonsterId> target = monsterAt(spot);
        if (!target || !m_runtime.playerCanAct())
            return false;
        m_commands.attack(Attack::Thrust, target);
        return true;
    }
    Qt::CursorShape cursorAt(Vec2 spot, bool dragging) const override
    {
        return !dragging && monsterAt(spot) ? Qt::CrossCursor : Qt::ArrowCursor;
    }

private:
    std::optional<MonsterId> monsterAt(Vec2 spot) const
    {
        const Camera& eye = m_runtime.frame().eye();
        return m_runtime.player().pose().vehicle()
                   ? std::nullopt
                   : m_runtime.combat().monsterMetBy(eye.position, eye.rayThrough(spot));
    }

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
};

} // namespace sf
