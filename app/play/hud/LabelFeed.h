#pragma once

#include "play/hud/DamageNumbers.h"
#include "viewport/FrameLoop.h"

#include <QCache>

namespace sf {

/// Puts names and speech bubbles over players' and people's heads, a mark over a quest's next step,
/// and numbers over blows, in each frame.
class LabelFeed : public QObject {
    Q_OBJECT

public:
    explicit LabelFeed(FrameLoop& game);

private:
    enum class Kind { Name, Bubble, Mark };

    void refresh();
    void namePeople();
    void markWaypoint();
    /// Where a point lies in the picture, from 0 to 1, if it is in it.
    std::optional<Vec2> spotOf(Vec3 point) const;
    void standOn(Vec2 spot, const QImage& image, qreal lift = 0);
    void label(PlayerId player, Vec2 spot, bool named);
    qreal liftFor(PlayerId player, const QRectF& wanted);
    const std::string* speechOf(AccountId account) const;
    QImage pictureOf(Kind kind, const std::string& text);

    const Runtime& m_runtime;
    Viewport& m_viewport;
    std::vector<LabelLayer::Label> m_labels;
    std::vector<QRectF> m_taken; ///< Where this frame's nearer labels are heading.
    std::vector<std::pair<PlayerId, qreal>> m_lifts;
    std::vector<std::pair<PlayerId, qreal>> m_lastLifts;
    Seconds m_refreshedAt{};
    float m_easing = 1;
    QCache<std::pair<int, std::string>, QImage> m_pictures{512};
    qreal m_pixelsPerPoint = 0;
    qreal m_textScale = 1;
    DamageNumbers m_numbers;
};

} // namespace sf
