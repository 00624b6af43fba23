#include "qa/panels/FlameView.h"

#include "analysis/Summary.h"
#include "text/Format.h"
#include "widgets/Controls.h"
#include "widgets/PanZoomKeys.h"

#include <QToolTip>

namespace sf {
namespace {

constexpr std::array kLaneNames{"GUI", "Render", "Worker", "Room", "GPU"};
constexpr int kLaneGap = 3;

/// A phase's zones have the phase's colour, as in the graphs.
QColor colourOfRoot(const ZoneSpan& root)
{
    const Theme& colours = theme();
    if (root.thread == ZoneThread::Worker)
        return colours.phases[std::to_underlying(Phase::Streaming)];
    if (root.thread == ZoneThread::Room)
        return colours.phases[std::to_underlying(Phase::Network)];
    if (root.thread == ZoneThread::Gpu)
        return colours.gpu;
    if (root.zone == Zone::Swap)
        return colours.swap;
    const auto phase = std::ranges::find(kPhases, root.zone, zoneOf);
    return colours.phases[std::to_underlying(phase == kPhases.end() ? Phase::Interface : *phase)];
}

QString captionOf(const ZoneSpan& span)
{
    return span.subject.empty()
               ? stringOf(span.label())
               : QString("%1: %2").arg(stringOf(span.label()), stringOf(span.subject));
}

} // namespace

void FlameView::Contents::fit()
{
    for (const ZoneSpan& span : spans)
        range = {std::min(range.first, span.begin), std::max(range.second, span.end())};
}

void FlameView::Contents::include(Lanes& lanes) const
{
    for (const ZoneSpan& span : spans)
        lanes[std::to_underlying(span.thread)] =
            std::max(lanes[std::to_underlying(span.thread)], span.depth + 1);
}

FlameView::FlameView(const QString& name, bool labelled)
    : m_gutter(labelled ? fontMetrics().horizontalAdvance("Worker") + 6 : 0)
{
    setNames(this, name, name);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void FlameView::setContents(Contents contents, const Lanes& lanes)
{
    m_contents = std::move(contents);
    m_lanes = lanes;
    m_outlined.assign(m_contents.spans.size(), false);
    moveTo(m_contents.range.first, Seconds(kInfinity));
}

void FlameView::pointOut(ZoneThread thread, Zone zone, const std::string& subject)
{
    constexpr double kLeastShareOfView = 1.0 / 8;
    const ZoneSpan* longest = nullptr;
    std::array<std::string_view, ZoneLog::kDeepest> subjects;
    for (const auto& [index, span] : std::views::enumerate(m_contents.spans)) {
        subjects[span.depth] =
            span.subject.empty() && span.depth > 0 ? subjects[span.depth - 1] : span.subject;
        m_outlined[index] =
            span.thread == thread && span.zone == zone && subjects[span.depth] == subject;
        if (m_outlined[index] && (!longest || span.ms > longest->ms))
            longest = &span;
    }
    if (const Seconds length(longest ? longest->ms / 1000 / kLeastShareOfView : 0); longest)
        moveTo((longest->begin + longest->end() - length) / 2, length);
    update();
}

void FlameView::moveTo(Seconds from, Seconds length)
{
    constexpr Seconds kShortestView{20e-6};
    const auto [first, last] = m_contents.range;
    length = std::max(std::min(length, last - first), kShortestView);
    from = std::max(std::min(from, last - length), first);
    m_view = {from, from + length};
    update();
}

void FlameView::zoom(double notches, Seconds about)
{
    const double factor = std::pow(0.7, notches);
    moveTo(about - (about - m_view.first) * factor, (m_view.second - m_view.first) * factor);
}

QRect FlameView::plot() const
{
    return rect().adjusted(m_gutter, fontMetrics().height(), 0, -fontMetrics().height());
}

int FlameView::rowHeight() const
{
    const int rows = std::max(std::reduce(m_lanes.begin(), m_lanes.end()), 1);
    const auto used =
        static_cast<int>(std::ranges::count_if(m_lanes, [](int depth) { return depth > 0; }));
    return std::clamp((plot().height() - used * kLaneGap) / rows, 3, fontMetrics().height() + 4);
}

int FlameView::topOf(ZoneThread thread) const
{
    int top = plot().top() + 1;
    for (const int depth : std::span(m_lanes).first(std::to_underlying(thread)))
        top += depth > 0 ? depth * rowHeight() + kLaneGap : 0;
    return top;
}

double FlameView::columnAt(Seconds time) const
{
    return plot().left() +
           std::clamp((time - m_view.first) / (m_view.second - m_view.first), -1.0, 2.0) *
               plot().width();
}

Seconds FlameView::timeAt(qreal x) const
{
    return m_view.first +
           (m_view.second - m_view.first) * (x - plot().left()) / std::max(plot().width(), 1);
}

QRect FlameView::boxOf(const ZoneSpan& span) const
{
    const int left = qRound(columnAt(span.begin));
    return QRect(left, topOf(span.thread) + span.depth * rowHeight(),
                 std::max(qRound(columnAt(span.end())) - left - 1, 1), rowHeight() - 1) &
           plot();
}

const ZoneSpan* FlameView::spanAt(QPoint point) const
{
    const ZoneSpan* found = nullptr;
    for (const ZoneSpan& span : m_contents.spans) {
        if (const QRect box = boxOf(span); !box.isEmpty() &&
                                           box.adjusted(-1, 0, 1, 1).contains(point) &&
                                           (!found || span.ms > found->ms))
            found = &span;
    }
    return found;
}

bool FlameView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const ZoneSpan* span = spanAt(help.pos());
    const QString text =
        span ? tr("%1, %2 ms").arg(captionOf(*span), QString::number(span->ms, 'f', 3))
             : tr("Scroll to zoom, and drag to pan. Double-click a zone to fill the view with it.");
    QToolTip::showText(help.globalPos(), "<qt>" + text.toHtmlEscaped() + "</qt>", this);
    return true;
}

void FlameView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(plot(), theme().plot);
    painter.setPen(theme().faint);
    m_text.draw(painter, {m_gutter, 0, plot().width(), plot().top()}, Qt::AlignLeft,
                m_contents.title);
    if (m_contents.spans.empty()) {
        painter.drawText(plot().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_placeholder);
    } else {
        paintAxes(painter);
        paintSpans(painter);
    }
    paintFocus(painter, *this, plot());
}

void FlameView::paintAxes(QPainter& painter) const
{
    constexpr int kTickEvery = 80;
    const QRect area = plot();
    for (const auto& [index, depth] : std::views::enumerate(m_lanes)) {
        const int top = topOf(static_cast<ZoneThread>(index));
        if (depth > 0 && m_gutter > 0)
            m_text.draw(painter, {0, top, m_gutter, rowHeight()}, Qt::AlignLeft | Qt::AlignVCenter,
                        kLaneNames[index]);
        if (depth > 0 && top > area.top() + 1)
            painter.fillRect(area.left(), top - 2, area.width(), 1, theme().line);
    }

    const double fromMs = 1000 * (m_view.first - m_contents.range.first).count();
    const double lengthMs = 1000 * (m_view.second - m_view.first).count();
    const double step = roundStep(lengthMs * kTickEvery / std::max(area.width(), kTickEvery) / 1.5);
    for (auto tick = static_cast<qint64>(std::ceil(fromMs / step)); tick * step < fromMs + lengthMs;
         ++tick) {
        const int column = qRound(columnAt(m_contents.range.first + Seconds(tick * step / 1000)));
        const QString label = tr("%1 ms").arg(tick * step, 0, 'g', 8);
        painter.fillRect(column, area.bottom() + 1, 1, 4, theme().faint);
        if (const int room = width() - column - 3;
            room >= fontMetrics().horizontalAdvance(label) + 2)
            m_text.draw(painter,
                        {column + 3, area.bottom() + 1, std::min(room, kTickEvery), area.top()},
                        Qt::AlignLeft, label);
    }
    // Too many would hide the zones.
    for (std::size_t index = 0; index < m_contents.frameEnds.size(); ++index) {
        const double column = columnAt(m_contents.frameEnds[index]);
        if (column >= area.left() &&
            (index == 0 || column - columnAt(m_contents.frameEnds[index - 1]) > 8))
            painter.fillRect(qRound(column), area.top(), 1, area.height(),
                             withAlpha(theme().text, 0.25F));
    }
}

void FlameView::paintSpans(QPainter& painter) const
{
    constexpr int kNarrowestWithText = 26;
    QFont font = painter.font();
    font.setPixelSize(std::clamp(rowHeight() - 3, 1, fontInfo().pixelSize() - 1));
    painter.setFont(font);

    QColor colour;
    for (const auto& [index, span] : std::views::enumerate(m_contents.spans)) {
        colour = span.depth == 0 ? colourOfRoot(span) : colour;
        const QRect box =
            span.end() < m_view.first || span.begin > m_view.second ? QRect() : boxOf(span);
        if (box.isEmpty())
            continue;
        // The phases count a software renderer's drawing as part of the swap.
        const QColor shade =
            span.zone == Zone::Finish ? theme().swap : colour.lighter(100 + 10 * span.depth);
        painter.fillRect(box, shade);
        if (m_outlined[index]) {
            painter.setPen(theme().text);
            painter.drawRect(box.adjusted(0, 0, -1, -1));
        }
        if (box.width() >= kNarrowestWithText && font.pixelSize() >= 8) {
            painter.setPen(qGray(shade.rgb()) > 135 ? Qt::black : Qt::white);
            const QString text =
                QString("%1  %2").arg(captionOf(span), formatMs(static_cast<float>(span.ms)));
            painter.drawText(
                box.adjusted(3, 0, -2, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                painter.fontMetrics().elidedText(text, Qt::ElideRight, box.width() - 5));
        }
    }
}

void FlameView::keyPressEvent(QKeyEvent* event)
{
    const Seconds length = m_view.second - m_view.first;
    const auto [pan, notches] = panZoomOf(*event);
    if (pan.x() != 0)
        moveTo(m_view.first + length * pan.x() / 8, length);
    else if (notches != 0)
        zoom(notches, m_view.first + length / 2);
    else
        QWidget::keyPressEvent(event);
}

void FlameView::wheelEvent(QWheelEvent* event)
{
    zoom(event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep},
         timeAt(event->position().x()));
}

void FlameView::mouseMoveEvent(QMouseEvent* event)
{
    moveTo(m_view.first + m_heldAt - timeAt(event->position().x()), m_view.second - m_view.first);
}

void FlameView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const ZoneSpan* span = spanAt(event->position().toPoint()))
        moveTo(span->begin - Seconds(span->ms / 20'000), Seconds(span->ms * 1.1 / 1000));
    else
        moveTo(m_contents.range.first, Seconds(kInfinity));
    m_heldAt = timeAt(event->position().x());
}

} // namespace sf
