#include "input/TouchLayout.h"

#include <QLineF>

namespace sf {
namespace {

/// On a smaller screen everything shrinks, so that the stick and the buttons stay apart.
constexpr QSizeF kRoomyScreen{620, 600};
constexpr qreal kHubInset = 96;

/// A button's place round the hub, in degrees from the right and points.
struct Spoke {
    Action action;
    qreal angle;
    qreal reach;
    qreal radius;
};

std::vector<Spoke> spokesFor(const Runtime& runtime, Doing doing)
{
    using enum Action;
    if (doing == Doing::Watching)
        return {};
    if (doing != Doing::Walking)
        return {
            {Forward, 0, 0, 54}, {Back, 192, 128, 40}, {Jump, 140, 132, 38}, {Run, 90, 128, 38}};
    if (!runtime.combat().engaged())
        return {{Strike, 0, 0, 50},
                {Jump, 190, 124, 42},
                {Summon, 138, 122, 31},
                {Gestures, 92, 120, 31}};
    return {{Strike, 0, 0, 50},       {Heavy, 196, 122, 32},  {Whirl, 160, 122, 32},
            {Ultimate, 124, 122, 32}, {Potion, 88, 122, 32},  {Jump, 190, 204, 37},
            {Dodge, 162, 204, 37},    {LockOn, 124, 198, 27}, {NextWeapon, 94, 198, 27}};
}

} // namespace

TouchLayout TouchLayout::of(const Runtime& runtime, QSizeF screen)
{
    const qreal unit = std::min(
        {1.0, screen.width() / kRoomyScreen.width(), screen.height() / kRoomyScreen.height()});
    TouchLayout layout{.doing = doingIn(runtime)};
    const qreal small = std::max(27 * unit, 21.0);
    for (const Action action : {Action::Pause, Action::Map, Action::Journal}) {
        const auto row = static_cast<qreal>(layout.buttons.size());
        if (action == Action::Pause || layout.doing != Doing::Watching)
            layout.buttons.push_back(
                {action, {12 + small, 12 + small + row * (2 * small + 8)}, small});
    }
    const QPointF corner(screen.width(), screen.height());
    const QPointF hub = corner - QPointF(kHubInset, kHubInset) * unit;
    for (const auto& [action, angle, reach, radius] : spokesFor(runtime, layout.doing)) {
        const QPointF centre = hub + QLineF::fromPolar(reach * unit, angle).p2();
        layout.buttons.push_back({action, centre, radius * unit});
        const QPointF taken = corner - centre + QPointF(radius, radius) * unit;
        layout.cluster = layout.cluster.expandedTo({taken.x(), taken.y()});
    }
    if (layout.doing == Doing::Watching)
        return layout;
    layout.stickRadius = 64 * unit;
    layout.stickHome = {124 * unit, screen.height() - 124 * unit};
    const QSizeF zone(std::min(340 * unit, 0.42 * screen.width()), 320 * unit);
    layout.stickZone = {{0, screen.height() - zone.height()}, zone};
    return layout;
}

const TouchLayout::Button* TouchLayout::buttonAt(QPointF point) const
{
    constexpr qreal kSlack = 10;
    const auto miss = [&](const Button& button) {
        return QLineF(button.centre, point).length() - button.radius;
    };
    const auto nearest = std::ranges::min_element(buttons, {}, miss);
    return nearest != buttons.end() && miss(*nearest) <= kSlack ? &*nearest : nullptr;
}

} // namespace sf
