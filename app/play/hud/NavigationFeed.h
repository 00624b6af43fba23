#pragma once

#include "play/hud/Minimap.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// Where a point lies on the map of the whole world, from 0 to 1.
QPointF spotOf(const World& world, Vec2 point);

/// Feeds the parts of the HUD that say where the player is and where the goals are: the compass,
/// the coordinates, the minimap and the full map.
class NavigationFeed : public QObject {
    Q_OBJECT

public:
    static constexpr std::chrono::milliseconds kSampleEvery{200};

    explicit NavigationFeed(FrameLoop& game);

private:
    void sample();
    void showGoals();
    void showChart();

    QString describe(std::size_t goal) const;
    std::optional<Vec2> markedPoint() const { return m_runtime.waypoint().point.transform(flat); }

    FrameLoop& m_loop;
    const Runtime& m_runtime;
    Hud& m_hud;
    Minimap m_minimap;
    MapBackground m_chart{0};
    QTimer m_sample;
};

} // namespace sf
