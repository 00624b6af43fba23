#pragma once

#include "editing/tools/Pointer.h"

namespace sf {

/// What the pointer does in the editor. One is in use at a time.
class Tool {
public:
    /// `editor` must outlive it.
    explicit Tool(Editor& editor) : m_editor(editor) {}
    virtual ~Tool() = default;

    virtual void hover(const Pointer&) {}
    /// Returns whether it takes the drag. A map pans with those that it does not.
    virtual bool press(const Pointer& pointer) = 0;
    /// Only once the pointer has left the place where it was pressed.
    virtual void drag(const Pointer&) {}
    virtual void release(const Pointer&) {}
    /// The pointer has left the view.
    virtual void leave() {}
    /// At each frame while the button is down.
    virtual void hold(float /*seconds*/) {}

    // These are for keys, and return whether they were the tool's.
    virtual bool confirm() { return false; }
    virtual bool cancel() { return false; }
    virtual bool erase() { return false; }
    virtual bool turn(float /*radians*/) { return false; }

    /// `eye` tells how large things look.
    virtual void draw(Sketch& sketch, const Pointer& eye) const = 0;
    /// One line that says what it does.
    virtual std::string hint() const = 0;

    /// What letting go would do now.
    const std::optional<Proposal>& proposal() const { return m_proposal; }
    /// Grows with each new proposal.
    int proposals() const { return m_proposals; }
    /// It has done its one job, and gives way to selecting.
    bool finished() const { return m_finished; }

protected:
    Editor& editor() const { return m_editor; }
    void finish() { m_finished = true; }

    void propose(std::optional<Proposal> proposal)
    {
        m_proposal = std::move(proposal);
        ++m_proposals;
    }

    bool commit()
    {
        const std::optional<Proposal> proposal = m_proposal;
        propose({});
        return proposal && m_editor.perform(*proposal);
    }

private:
    Editor& m_editor;
    std::optional<Proposal> m_proposal;
    int m_proposals = 0;
    bool m_finished = false;
};

constexpr Colour kSelectionColour = rgb(0xFF4FD8);

inline void trace(Sketch& sketch, const Outline& outline, Colour colour, float width = 1.6F,
                  float alpha = 1)
{
    for (const auto& [from, to] : outline.lines)
        sketch.strokes.push_back({from, to, colour, Vec2(width), alpha});
}

} // namespace sf
