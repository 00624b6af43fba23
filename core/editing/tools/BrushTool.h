#pragma once

#include "editing/tools/Tool.h"

#include <unordered_map>

namespace sf {

struct Brush {
    enum class Effect : std::uint8_t { Raise, Lower, Smooth, Flatten, Tint, Plant, Clear, Restore };

    static constexpr std::array<std::string_view, 8> kTitles{
        "Raise the ground",  "Lower the ground", "Smooth the ground", "Flatten the ground",
        "Colour the ground", "Add scatter",      "Clear scatter",     "Take the paint off"};

    Effect effect = Effect::Raise;
    float radius = 20;
    float strength = 0.5F; ///< From 0 to 1.
    sf::Colour colour = rgb(0xB59A68);
    std::string layer; ///< Of scatter, that it plants.
};

/// Paints the ground. A stroke is one step, which is written again as it grows, so that the ground
/// follows it as fast as it can be rebuilt.
class BrushTool final : public Tool {
public:
    /// `brush` must outlive it, and may change.
    BrushTool(Editor& editor, const Brush& brush) : Tool(editor), m_brush(brush) {}

    void hover(const Pointer& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void leave() override { m_at.reset(); }
    void hold(float seconds) override;
    bool cancel() override;
    void draw(Sketch& sketch, const Pointer& eye) const override;
    std::string hint() const override;

private:
    struct Stroke {
        WorldPtr world;     ///< As it began.
        std::string folder; ///< As [terrain] names it.
        Value listed;       ///< The tiles that there were.
        std::map<std::pair<int, int>, PaintTile> tiles;
        std::set<std::pair<int, int>> touched;
        std::unordered_map<std::uint64_t, float> land; ///< The unpainted heights of corners.
        Vec2 last{};
        float level = 0; ///< That it flattens to.
        bool unwritten = false;
        int step = 0; ///< In the document, once it has one.
    };

    std::string fileOf(Cell tile) const;
    Dab& dabAt(Cell corner);
    float landAt(Cell corner);
    float heightAt(Cell corner) { return dabAt(corner).heightOver(landAt(corner)); }
    Dab painted(Cell corner, float weight, float seconds);
    void apply(Vec2 centre, float seconds);
    void write();
    void takeBack();

    const Brush& m_brush;
    std::optional<Vec2> m_at;
    std::optional<Stroke> m_stroke;
};

} // namespace sf
