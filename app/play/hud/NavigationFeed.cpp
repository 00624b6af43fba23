#include "play/hud/NavigationFeed.h"

#include "maps/PlayerMap.h"
#include "play/hud/StoryFeed.h"

namespace sf {
namespace {

constexpr int kChartSamples = 512;
/// No power of two, for which llvmpipe would compile another shader.
constexpr int kChartPixels = 1000;

qreal bearingOf(float heading)
{
    return std::fmod(360 - glm::degrees(std::remainder(heading, 2 * kPi)), 360);
}

/// From close by, what matters is the storey.
QString describeWay(Vec3 way)
{
    constexpr float kAStorey = 2.5F;
    constexpr float kCloseBy = 15;
    const float along = glm::length(flat(way));
    if (along > kCloseBy || std::abs(way.y) < kAStorey)
        return NavigationFeed::tr("%1 m").arg(qRound(along));
    return (way.y > 0 ? NavigationFeed::tr("%1 m up") : NavigationFeed::tr("%1 m down"))
        .arg(qRound(std::abs(way.y)));
}

} // namespace

QPointF spotOf(const World& world, Vec2 point)
{
    return toQt(point / world.size + 0.5F);
}

NavigationFeed::NavigationFeed(FrameLoop& game)
    : m_loop(game), m_runtime(game.runtime()), m_hud(game.viewport().hud()), m_minimap(m_runtime)
{
    connect(&game, &FrameLoop::presented, this, [this] {
        m_hud.bearing = bearingOf(m_runtime.frame().eye().heading);
        if (!m_loop.playing())
            sample();
    });
    connect(&game.viewport().menu(), &Menu::changed, this, &NavigationFeed::sample);
    connect(&game, &FrameLoop::worldReplaced, this, [this] {
        m_minimap.outdate();
        m_chart.outdate();
    });
    connect(&m_sample, &QTimer::timeout, this, &NavigationFeed::sample);
    m_sample.setTimerType(Qt::PreciseTimer);
    m_sample.start(kSampleEvery);
}

void NavigationFeed::sample()
{
    // None of this shows at the chessboard, where a ticking clock would still cause frames.
    if (!m_hud.shown || !m_loop.viewport().isExposed() ||
        (m_hud.atBoard && !m_loop.viewport().menu().isOpen()))
        return;
    // The coordinates are in the form that --at takes.
    const std::optional<Camera>& free = m_runtime.inspection().freeCamera;
    const glm::ivec3 at(glm::round(free ? free->position : m_runtime.player().pose().avatar.feet));
    m_hud.coordinates = QString("%1, %2, %3").arg(at.x).arg(at.y).arg(at.z);
    m_hud.clock = stringOf(formatHour(m_runtime.clock().hour));
    showGoals();
    if (const auto picture =
            m_minimap.sample(markedPoint(), m_loop.viewport().effectiveDevicePixelRatio()))
        m_hud.minimap = *picture;
    if (m_loop.viewport().menu().isOpen())
        showChart();
}

QString NavigationFeed::describe(std::size_t goal) const
{
    const Goal& rules = m_runtime.world().goals[goal];
    const Journal::Entry& entry = m_runtime.journal().entries()[goal];
    QStringList parts{stringOf(rules.title)};
    if (entry.next > 0) {
        parts << tr("%1 of %2").arg(entry.next).arg(rules.points.size());
        if (rules.limit)
            parts << tr("%1 s left").arg(std::ceil((*rules.limit - entry.running).count()));
    } else if (nextPointOf(goal, m_runtime.simulation())) {
        const Vec3 feet = m_runtime.player().pose().avatar.feet;
        parts << tr("%1 m").arg(qRound(glm::distance(rules.points.front(), feet)));
    } else {
        parts << stringOf(rules.hint);
    }
    parts.removeAll("");
    return parts.join("  ·  ");
}

void NavigationFeed::showGoals()
{
    const Waypoint waypoint = m_runtime.waypoint();
    const Vec2 here = flat(m_runtime.player().pose().avatar.feet);
    QList<qreal> bearings;
    if (waypoint.point)
        bearings << bearingOf(headingOf(flat(*waypoint.point) - here));
    for (const auto& [goal, entry] : std::views::enumerate(m_runtime.journal().entries())) {
        const std::optional<Vec3> point = nextPointOf(goal, m_runtime.simulation());
        if (point && !entry.best && waypoint.goal != static_cast<std::size_t>(goal))
            bearings << bearingOf(headingOf(flat(*point) - here));
    }
    m_hud.goalBearings = bearings;
    m_hud.tracking = waypoint.point.has_value();
    QString title = waypoint.quest ? stringOf(waypoint.quest->title) : QString();
    if (waypoint.quest && waypoint.point)
        title += "  ·  " + describeWay(*waypoint.point - m_runtime.player().pose().avatar.feet);
    m_hud.goalTitle = title;
    if (waypoint.step)
        m_hud.goal = describeStep(*waypoint.step, m_runtime.story().flags());
    else
        m_hud.goal = waypoint.goal ? describe(*waypoint.goal) : QString();
}

void NavigationFeed::showChart()
{
    const World& world = m_runtime.world();
    if (m_chart.cover(world.bounds(), [shared = m_loop.world()](const Rect& area) {
            return playerMapOf(*shared, area, kChartSamples, kChartPixels);
        }))
        m_hud.chart = m_chart.image();
    m_hud.playerSpot = spotOf(world, flat(m_runtime.player().pose().avatar.feet));
    m_hud.goalSpot = spotOf(world, markedPoint().value_or(Vec2()));
}

} // namespace sf
