#include "editing/tools/BrushTool.h"

namespace sf {
namespace {

using BrushEffect = Brush::Effect;

/// What one touch counts for, in seconds of holding the brush still.
constexpr float kTouch = 0.12F;

} // namespace

std::string BrushTool::fileOf(Cell tile) const
{
    std::string folder = m_stroke->folder;
    std::ranges::replace(folder, '\\', '/');
    return (FilePath(editor().catalogue().terrainFile()).folder() / folder /
            PaintTile::fileNameOf(tile))
        .normal()
        .text();
}

Dab& BrushTool::dabAt(Cell corner)
{
    const Cell tile = PaintTile::holding(corner);
    const auto [found, isNew] = m_stroke->tiles.try_emplace({tile.x, tile.y});
    if (!isNew)
        return found->second[corner];
    if (std::ranges::contains(m_stroke->listed.items, Value::numbers({1.0 * tile.x, 1.0 * tile.y})))
        found->second =
            PaintTile::read(editor().document().text(fileOf(tile))).value_or(PaintTile());
    else if (const Paint::TilePtr inherited = m_stroke->world->terrain.paint().tile(tile))
        found->second = *inherited;
    return found->second[corner];
}

float BrushTool::landAt(Cell corner)
{
    const auto [found, isNew] = m_stroke->land.try_emplace(packed(corner));
    return isNew ? found->second =
                       m_stroke->world->terrain.naturalHeightAt(Vec2(corner) * PaintTile::kSpacing)
                 : found->second;
}

Dab BrushTool::painted(Cell corner, float weight, float seconds)
{
    Dab dab = dabAt(corner);
    const float share = std::min(weight * m_brush.strength * seconds * 18, 1.0F);
    const auto towards = [&](float& value, float target) {
        value = glm::mix(value, target, share);
    };
    switch (m_brush.effect) {
    case BrushEffect::Raise:
    case BrushEffect::Lower:
        dab.offset += weight * m_brush.strength * seconds * m_brush.radius *
                      (m_brush.effect == BrushEffect::Raise ? 0.6F : -0.6F);
        break;
    case BrushEffect::Smooth: {
        const int step = std::max(static_cast<int>(m_brush.radius / 24), 1);
        float sum = 0;
        forEachCell(Rect::around({}, 1), 1,
                    [&](Cell offset) { sum += heightAt(corner + offset * step); });
        dab.offset += (sum / 9 - heightAt(corner)) * share;
        break;
    }
    case BrushEffect::Flatten:
        towards(dab.kept, 0);
        towards(dab.offset, m_stroke->level);
        break;
    case BrushEffect::Tint:
        dab.colour = glm::mix(dab.opacity > 0 ? dab.colour : m_brush.colour, m_brush.colour, share);
        towards(dab.opacity, 1);
        break;
    case BrushEffect::Plant:
        dab.planted *=
            std::exchange(dab.layer, Paint::tagOf(m_brush.layer)) == Paint::tagOf(m_brush.layer);
        towards(dab.planted, 1);
        break;
    case BrushEffect::Clear:
        towards(dab.planted, 0);
        towards(dab.cleared, 1);
        break;
    case BrushEffect::Restore:
        towards(dab.kept, 1);
        for (float* value : {&dab.offset, &dab.opacity, &dab.cleared, &dab.planted})
            towards(*value, 0);
        dab = share == 1 ? Dab() : dab;
        break;
    }
    return dab;
}

void BrushTool::apply(Vec2 centre, float seconds)
{
    const bool mounds = m_brush.effect <= BrushEffect::Lower;
    std::vector<std::pair<Cell, Dab>> dabs;
    forEachCell(Rect::around(centre, m_brush.radius + PaintTile::kSpacing), PaintTile::kSpacing,
                [&](Cell corner) {
                    const float weight =
                        ramp(m_brush.radius, mounds ? 0 : m_brush.radius * 0.7F,
                             glm::distance(Vec2(corner) * PaintTile::kSpacing, centre));
                    if (weight > 0)
                        dabs.emplace_back(corner, painted(corner, weight, seconds));
                });
    for (const auto& [corner, dab] : dabs) {
        if (std::exchange(dabAt(corner), dab) == dab)
            continue;
        m_stroke->touched.emplace(PaintTile::holding(corner).x, PaintTile::holding(corner).y);
        m_stroke->unwritten = true;
    }
    m_stroke->last = centre;
}

void BrushTool::takeBack()
{
    if (const Document::Step* last = editor().document().lastStep();
        last && last->id == m_stroke->step)
        editor().retract(true);
}

void BrushTool::write()
{
    if (!std::exchange(m_stroke->unwritten, false))
        return;
    takeBack();
    const auto work = [this](WorldEdit& edit) {
        Value listed = Value::list(m_stroke->listed.items);
        for (const auto& [x, z] : m_stroke->touched) {
            edit.write(fileOf({x, z}), m_stroke->tiles.at({x, z}).bytes());
            if (const Value tile = Value::numbers({1.0 * x, 1.0 * z});
                !std::ranges::contains(listed.items, tile))
                listed.items.push_back(tile);
        }
        edit.changeTop(
            "terrain",
            [&](Value& terrain) {
                terrain.set("paint", Value::table({{"folder", Value::of(m_stroke->folder)},
                                                   {"tiles", listed}}));
            },
            editor().catalogue().terrainFile());
    };
    if (editor().perform({std::string(Brush::kTitles[std::to_underlying(m_brush.effect)]), work}))
        m_stroke->step = editor().document().lastStep()->id;
    else
        m_stroke.reset();
}

void BrushTool::hover(const Pointer& pointer)
{
    m_at = Surfaces(editor()).land(pointer).transform(
        [](const Surface& land) { return flat(land.point); });
}

bool BrushTool::press(const Pointer& pointer)
{
    hover(pointer);
    if (!m_at)
        return true;
    const Catalogue& catalogue = editor().catalogue();
    if (m_brush.effect == BrushEffect::Plant && m_brush.layer.empty()) {
        editor().refused("There is no layer of scatter. Right-click a prefab in the Library, and "
                         "choose Paint as scatter.");
        return true;
    }
    const Value paint = attempt([&] {
                            return EntryReader(editor().document().texts(), catalogue.main())
                                .topValue(catalogue.terrainFile(), "terrain")["paint"];
                        }).value_or(Value());
    m_stroke = {catalogue.world(),
                paint ? paint["folder"].text : FilePath(catalogue.main()).stem() + "-paint",
                paint["tiles"]};
    // A level in whole half metres is one that a person can type.
    m_stroke->level =
        std::round(heightAt(cellOf(*m_at + PaintTile::kSpacing / 2, PaintTile::kSpacing)) * 2) / 2;
    apply(*m_at, kTouch);
    return true;
}

void BrushTool::drag(const Pointer& pointer)
{
    constexpr int kMostTouches = 40;

    hover(pointer);
    if (!m_stroke || !m_at)
        return;
    const float spacing = m_brush.radius / 4;
    for (int touch = 0; touch < kMostTouches && glm::distance(m_stroke->last, *m_at) >= spacing;
         ++touch)
        apply(m_stroke->last + glm::normalize(*m_at - m_stroke->last) * spacing, kTouch);
}

void BrushTool::hold(float seconds)
{
    if (!m_stroke)
        return;
    apply(m_stroke->last, std::min(seconds, kTouch));
    // A stroke that was written any sooner would cancel the building of its own ground.
    if (editor().settled())
        write();
}

void BrushTool::release(const Pointer&)
{
    if (m_stroke)
        write();
    m_stroke.reset();
}

bool BrushTool::cancel()
{
    if (m_stroke)
        takeBack();
    return std::exchange(m_stroke, {}).has_value();
}

void BrushTool::draw(Sketch& sketch, const Pointer&) const
{
    constexpr int kSides = 48;
    if (!m_at)
        return;
    const auto at = [&](int side) {
        return editor().world().onGround(*m_at +
                                         directionOf(2 * kPi * side / kSides) * m_brush.radius);
    };
    for (int side = 0; side < kSides; ++side)
        sketch.strokes.push_back({at(side), at(side + 1), Colour(1), Vec2(2)});
    sketch.dots.push_back({editor().world().onGround(*m_at),
                           m_brush.effect == BrushEffect::Tint ? m_brush.colour : Colour(1), 3});
}

std::string BrushTool::hint() const
{
    return formatted(
        "{}{}  ·  [ and ]: radius  ·  Esc: done",
        Brush::kTitles[std::to_underlying(m_brush.effect)],
        m_brush.effect == BrushEffect::Flatten ? " to the height where the stroke begins" : "");
}

} // namespace sf
