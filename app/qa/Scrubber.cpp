#include "qa/Scrubber.h"

#include "perf/Percentiles.h"
#include "widgets/Controls.h"
#include "widgets/PanZoomKeys.h"

#include <QMouseEvent>
#include <QPainter>

namespace sf {

Scrubber::Scrubber(QaWorkspace& qa) : m_qa(qa)
{
    setNames(this, "Scrubber", tr("Playhead"),
             tr("Drag to go back to any frame. The arrows step a frame, Page Up and Page Down a "
                "second."));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
}

Seconds Scrubber::playedTo(Seconds time) const
{
    const auto after = std::ranges::upper_bound(m_rests, time, {}, &Rest::end);
    return time - m_extent.first - (after == m_rests.begin() ? Seconds() : (after - 1)->leftOut);
}

Seconds Scrubber::timeAt(int column) const
{
    const Seconds played = playedTo(m_extent.second) * column / std::max(width() - 1, 1);
    const auto after = std::ranges::upper_bound(
        m_rests, played, {}, [this](const Rest& rest) { return playedTo(rest.end); });
    return m_extent.first + played + (after == m_rests.begin() ? Seconds() : (after - 1)->leftOut);
}

int Scrubber::columnAt(Seconds time) const
{
    const double share = playedTo(time) / std::max(playedTo(m_extent.second), Seconds(1e-3));
    return qRound(std::clamp(share, 0.0, 1.0) * std::max(width() - 1, 0));
}

void Scrubber::survey()
{
    // The usual frame is drawn this high, and one that is twice as long twice as high.
    constexpr float kUsualHeight = 0.3F;
    constexpr Seconds kShortestRest{1};
    const Timeline all = m_qa.timeline();
    m_extent = m_qa.extent();
    m_rests.clear();
    for (std::size_t index = 1; index < all.frames.size(); ++index) {
        const Seconds begin = all.frames[index].began();
        if (const Seconds rest = begin - all.frames[index - 1].time; rest > kShortestRest)
            m_rests.push_back(
                {begin, rest + (m_rests.empty() ? Seconds() : m_rests.back().leftOut)});
    }

    m_heights.assign(std::max(width(), 1), 0);
    for (const FrameRecord& frame : all.frames) {
        const int last = frame.judged() ? columnAt(frame.time) : -1;
        for (int column = columnAt(frame.began()); column <= last; ++column)
            m_heights[column] = std::max(m_heights[column], frame.frameMs);
    }
    auto played = m_heights | std::views::filter([](float ms) { return ms > 0; }) |
                  std::ranges::to<std::vector<double>>();
    const auto usualMs = static_cast<float>(played.empty() ? 1 : percentileOf(played, 50));
    for (float& height : m_heights)
        height = std::min(height / usualMs * kUsualHeight, 1.0F);

    m_hitches.clear();
    m_markers.clear();
    for (const Hitch& hitch : m_qa.hitches()) {
        if (const int column = columnAt(hitch.frame.time);
            m_hitches.empty() || m_hitches.back() != column)
            m_hitches.push_back(column);
    }
    for (const Marker& marker : all.markers)
        m_markers.push_back(columnAt(marker.time));
    update();
}

void Scrubber::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const Theme& colours = theme();
    painter.fillRect(rect(), colours.plot);
    if (const std::optional<QaWorkspace::Range>& range = m_qa.selection())
        painter.fillRect(
            QRect(QPoint(columnAt(range->first), 0), QPoint(columnAt(range->second), height())),
            withAlpha(colours.cpu, 0.22F));
    for (int column = 0; column < std::ssize(m_heights); ++column) {
        const int rows = qRound(m_heights[column] * height());
        painter.fillRect(column, height() - rows, 1, rows, colours.road);
    }
    for (const auto& [columns, colour] :
         {std::pair(&m_hitches, colours.budget), {&m_markers, colours.lamp}}) {
        for (const int column : *columns)
            paintFlag(painter, {column, 0}, colour);
    }
    if (const std::optional<Seconds> time = m_qa.playhead().time())
        painter.fillRect(std::clamp(columnAt(*time) - 1, 0, std::max(width() - 3, 0)), 0, 3,
                         height(), colours.lamp);
    paintFocus(painter, *this, rect());
}

void Scrubber::keyPressEvent(QKeyEvent* event)
{
    Playhead& playhead = m_qa.playhead();
    const Seconds now = playhead.time().value_or(m_extent.second);
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        return playhead.step(event->key() == Qt::Key_Left ? -1 : 1);
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        return playhead.seek(now + Seconds(event->key() == Qt::Key_PageUp ? -1 : 1));
    case Qt::Key_Home:
    case Qt::Key_End:
        return playhead.seek(Seconds(event->key() == Qt::Key_Home ? -kInfinity : kInfinity));
    default:
        QWidget::keyPressEvent(event);
    }
}

void Scrubber::mouseMoveEvent(QMouseEvent* event)
{
    constexpr int kSnapsWithin = 3;
    if (!event->buttons().testFlag(Qt::LeftButton))
        return;
    const int column = qRound(event->position().x());
    Seconds time = timeAt(column);

    // A press on a hitch's flag means that frame, of the many that share its column.
    float longestMs = 0;
    for (const Hitch& hitch : m_qa.hitches()) {
        if (event->type() != QEvent::MouseMove &&
            std::abs(columnAt(hitch.frame.time) - column) <= kSnapsWithin &&
            hitch.ms() > longestMs) {
            longestMs = hitch.ms();
            time = hitch.frame.time;
        }
    }
    m_qa.playhead().seek(column >= width() - 1 && longestMs == 0 ? Seconds(kInfinity) : time);
}

} // namespace sf
