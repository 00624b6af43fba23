#include "qa/panels/Graph.h"

#include "report/Report.h"
#include "widgets/PanZoomKeys.h"

#include <QApplication>
#include <QMouseEvent>

namespace sf {
namespace {

/// The least round number, with a round half, that is no less than `value`.
float roundedUp(float value)
{
    const float decade = std::pow(10.0F, std::floor(std::log10(value)));
    for (const float step : {1.0F, 2.0F, 3.0F, 4.0F, 6.0F, 8.0F}) {
        if (step * decade >= value)
            return step * decade;
    }
    return 10 * decade;
}

QString axisLabel(float value)
{
    if (std::abs(value) >= 1e6F)
        return QString("%1M").arg(value / 1e6F);
    return std::abs(value) >= 1000 ? QString("%1k").arg(value / 1000) : QString::number(value);
}

int rowOf(const QRect& plot, float share)
{
    return plot.bottom() - qRound(std::clamp(share, 0.0F, 1.0F) * (plot.height() - 1));
}

} // namespace

Graph::Contents Graph::Contents::of(const Column& column)
{
    return {stringOf(titleOf(column)), Style::Lines,
            [&column](const FrameRecord& frame) {
                return Values{column.read(frame).transform(
                    [](double value) { return static_cast<float>(value); })};
            },
            [](std::size_t) { return theme().cpu; }};
}

void Graph::setContents(Contents contents)
{
    m_contents = std::move(contents);
    setAccessibleName(m_contents.title);
}

Graph::Graph(Contents contents)
{
    setContents(std::move(contents));
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Graph::setFrames(const SplitSpan<FrameRecord>& frames, Range view, bool following)
{
    m_view = view;
    m_following = following;
    const int width = std::max(plot().width(), 0);
    std::vector<float> highest(width, -kInfinity);
    m_columns.assign(width, std::nullopt);
    float bottom = 0;
    float top = m_budgetInView ? *m_budget * 1.15F : 0;
    bool anyJudged = false;
    for (const FrameRecord& frame : frames)
        anyJudged = anyJudged || frame.judged();
    for (const FrameRecord& frame : frames) {
        const Values values = m_contents.read(frame);
        const float height = heightOf(values);
        bottom = std::min(bottom, height);
        // Loading frames run off the top: they would flatten everything else.
        top = std::max(top, frame.judged() || !anyJudged ? height : 0);
        const int last = columnAt(frame.time);
        const int first = std::min(columnAt(frame.began()) + 1, last);
        for (int column = std::max(first, 0); column <= std::min(last, width - 1); ++column) {
            if (height > highest[column]) {
                highest[column] = height;
                m_columns[column] = {frame.time, values};
            }
        }
    }
    m_top = top > 0 ? roundedUp(std::max(top, 0.01F)) : 1;
    m_bottom = bottom < 0 ? -roundedUp(-bottom) : 0;
    update();
}

void Graph::setBudget(float budget, bool alwaysInView)
{
    m_budget = budget;
    m_budgetInView = alwaysInView;
}

void Graph::setMarks(std::optional<Seconds> cursor, std::optional<Range> selection)
{
    m_cursor = cursor;
    m_selection = selection;
    update();
}

void Graph::setPlayhead(std::optional<Seconds> time)
{
    if (std::exchange(m_playhead, time) != time)
        update();
}

void Graph::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintAxes(painter);
    painter.setClipRect(plot());
    // Behind the frames, since it is wider than one.
    if (m_playhead)
        painter.fillRect(plot().left() + columnAt(*m_playhead) - 1, plot().top(), 3,
                         plot().height(), withAlpha(theme().lamp, 0.8F));
    paintSeries(painter);
    paintMarks(painter);
    if (std::ranges::none_of(m_columns, [](const std::optional<Sample>& sample) {
            return sample && sample->values.front();
        })) {
        painter.setPen(theme().faint);
        m_text.draw(painter, plot(), Qt::AlignCenter, m_placeholder);
    }
    paintFocus(painter, *this, plot());
}

void Graph::keyPressEvent(QKeyEvent* event)
{
    const Seconds span = m_view.second - m_view.first;
    const auto [pan, notches] = panZoomOf(*event);
    if (pan.x() != 0)
        emit panned(span * pan.x() / 8);
    else if (notches != 0)
        emit zoomed(std::pow(0.75, notches), m_view.first + span / 2);
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit dragged(m_selection ? std::nullopt : std::optional(m_view), true);
    else
        QWidget::keyPressEvent(event);
}

void Graph::mousePressEvent(QMouseEvent* event)
{
    m_press = {event->position(), timeAt(event->position().x())};
}

void Graph::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF at = event->position();
    if (!m_press) {
        const int column = at.toPoint().x() - plot().left();
        const bool inside = column >= 0 && column < std::ssize(m_columns) && m_columns[column];
        emit pointedAt(inside ? std::optional(m_columns[column]->time) : std::nullopt);
    } else if (event->buttons().testFlag(Qt::LeftButton)) {
        m_press->moved = m_press->moved || std::abs(at.x() - m_press->at.x()) >
                                               QApplication::startDragDistance() / 2.0;
        if (m_press->moved)
            emit dragged(rangeTo(at.x()), false);
    } else {
        emit panned(m_press->time - timeAt(at.x()));
    }
}

void Graph::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_press && event->button() == Qt::LeftButton)
        emit dragged(rangeTo(event->position().x()), true);
    if (const int column = event->position().toPoint().x() - plot().left();
        m_press && !m_press->moved && event->button() == Qt::LeftButton && column >= 0 &&
        column < std::ssize(m_columns) && m_columns[column])
        emit clicked(m_columns[column]->time);
    m_press.reset();
}

void Graph::wheelEvent(QWheelEvent* event)
{
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    const Seconds span = m_view.second - m_view.first;
    if (notches.x() != 0 || event->modifiers().testFlag(Qt::ShiftModifier))
        emit panned(span * -(notches.x() + notches.y()) / 8);
    else
        emit zoomed(std::pow(0.75, notches.y()), timeAt(event->position().x()));
}

QRect Graph::plot() const
{
    const int line = fontMetrics().height();
    return rect().adjusted(m_scaleWidth, line, 0, m_timeAxis ? -line : 0);
}

int Graph::columnAt(Seconds time) const
{
    const double share = (time - m_view.first) / (m_view.second - m_view.first);
    return qRound(std::clamp(share, -1.0, 2.0) * (plot().width() - 1));
}

Seconds Graph::timeAt(qreal x) const
{
    return m_view.first +
           (m_view.second - m_view.first) * (x - plot().left()) / std::max(plot().width() - 1, 1);
}

std::optional<Graph::Range> Graph::rangeTo(qreal x) const
{
    if (!m_press->moved)
        return std::nullopt;
    const auto inView = [&](Seconds time) { return std::clamp(time, m_view.first, m_view.second); };
    return Range(std::minmax({inView(m_press->time), inView(timeAt(x))}));
}

float Graph::heightOf(const Values& values) const
{
    float height = values.front().value_or(0);
    for (const std::optional<float> value : values | std::views::drop(1)) {
        if (value)
            height = m_contents.style == Style::Areas ? height + *value : std::max(height, *value);
    }
    return height;
}

void Graph::paintAxes(QPainter& painter) const
{
    const QRect area = plot();
    const int line = fontMetrics().height();
    painter.fillRect(area, theme().plot);
    painter.fillRect(area.left(), rowOf(area, 0.5F), area.width(), 1, theme().line);
    painter.setPen(theme().faint);
    m_text.draw(painter, QRect(area.left(), 0, area.width(), line), Qt::AlignLeft,
                m_contents.title);

    const QRect scale(0, area.top() - 2, area.left() - 4, area.height() + 4);
    m_text.draw(painter, scale, Qt::AlignRight | Qt::AlignTop, axisLabel(m_top));
    m_text.draw(painter, scale, Qt::AlignRight | Qt::AlignBottom, axisLabel(m_bottom));
    if (area.height() > 3 * line)
        m_text.draw(painter, scale, Qt::AlignRight | Qt::AlignVCenter,
                    axisLabel((m_top + m_bottom) / 2));
    if (!m_timeAxis)
        return;
    const auto label = [&](double share) {
        const Seconds before = (m_view.second - m_view.first) * (1 - share);
        if (!m_following)
            return stringOf(formatMoment(m_view.second - before));
        return share == 1 ? tr("0 s") : tr("−%1 s").arg(before.count(), 0, 'g', 3);
    };
    const QRect below(area.left(), area.bottom() + 1, area.width(), line);
    m_text.draw(painter, below, Qt::AlignLeft, label(0));
    m_text.draw(painter, below, Qt::AlignRight, label(1));
    if (area.width() > 10 * line)
        m_text.draw(painter, below, Qt::AlignHCenter, label(0.5));
}

void Graph::paintSeries(QPainter& painter) const
{
    const QRect area = plot();
    std::vector<float> floors(m_columns.size());
    for (std::size_t series = 0; series < kMostSeries; ++series) {
        const QColor colour = m_contents.colourOf(series);
        std::optional<int> lastRow;
        for (int column = 0; column < std::ssize(m_columns); ++column) {
            const auto value = m_columns[column] ? m_columns[column]->values[series] : std::nullopt;
            if (!value) {
                lastRow.reset();
                continue;
            }
            const int row = rowOf(area, (floors[column] + *value - m_bottom) / (m_top - m_bottom));
            const int x = area.left() + column;
            if (m_contents.style == Style::Areas) {
                if (const int rows = rowOf(area, floors[column] / m_top) - row; rows > 0)
                    painter.fillRect(x, row + 1, 1, rows, colour);
                floors[column] += *value;
            } else {
                const int from = std::exchange(lastRow, row).value_or(row);
                painter.fillRect(x, std::min(from, row), 1, std::abs(from - row) + 1, colour);
            }
        }
    }
}

void Graph::paintMarks(QPainter& painter) const
{
    const QRect area = plot();
    const auto band = [&](Seconds from, Seconds to, const QColor& colour) {
        painter.fillRect(area.left() + columnAt(from), area.top(),
                         columnAt(to) - columnAt(from) + 1, area.height(), colour);
    };
    if (m_budget && *m_budget <= m_top) {
        painter.setPen(QPen(theme().budget, 1, Qt::DashLine));
        const int row = rowOf(area, *m_budget / m_top);
        painter.drawLine(area.left(), row, area.right(), row);
    }
    if (m_selection)
        band(m_selection->first, m_selection->second, withAlpha(theme().cpu, 0.22F));
    if (m_cursor)
        band(*m_cursor, *m_cursor, withAlpha(theme().text, 0.7F));

    for (const Flag& flag : m_flags)
        paintFlag(painter, {area.left() + columnAt(flag.time), area.top()}, flag.colour);
}

} // namespace sf
