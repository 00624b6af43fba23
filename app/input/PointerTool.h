#pragma once

#include "base/Math.h"

#include <Qt>

namespace sf {

/// Something that the pointer can do in the viewport. Tools are asked in order, and the first to
/// return true has that click, or owns that drag until it ends. A spot is from 0 to 1 across and
/// down the picture.
class PointerTool {
public:
    virtual ~PointerTool() = default;

    virtual void hover(Vec2 /*spot*/) {}
    virtual bool click(Vec2 /*spot*/) { return false; }
    /// Goes only to the tool that had the first click. If false, it counts as a second click.
    virtual bool doubleClick() { return false; }
    virtual bool beginDrag() { return false; }
    virtual void drag(Vec2 /*points*/) {}
    /// A drag that hardly moved is a click instead.
    virtual void endDrag(Vec2 /*spot*/) {}
    /// The pointer was lost, or went to the HUD.
    virtual void cancelDrag() {}
    /// An arrow leaves the choice to the next tool.
    virtual Qt::CursorShape cursorAt(Vec2 /*spot*/, bool /*dragging*/) const
    {
        return Qt::ArrowCursor;
    }
};

} // namespace sf
