#include "panels/Graph.h"

#include "panels/Theme.h"

#include <QMouseEvent>
#include <QPainter>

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
    return value >= 1000 ? QString("%1k").arg(value / 1000) : QString::number(value);
}

int rowOf(const QRect& plot, float share)
{
    return plot.bottom() - qRound(std::min(share, 1.0F) * (plot.height() - 1));
}

} // namespace

Graph::Graph(QString title, Style style, std::vector<Series> series)
    : m_title(std::move(title)), m_style(style), m_series(std::move(series))
{
    setAccessibleName(m_title);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Graph::setFrames(std::span<const FrameRecord> frames)
{
    m_frames = frames;
    update();
}

void Graph::setBudget(float budget, bool alwaysInView)
{
    m_budget = budget;
    m_budgetInView = alwaysInView;
}

void Graph::setCursorAge(std::optional<Seconds> age)
{
    m_cursorAge = age;
    update();
}

void Graph::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const QRect area = plot();
    const float top = topOfScale();
    paintAxes(painter, top);
    paintSeries(painter, top);
    if (m_budget && *m_budget <= top) {
        painter.setPen(QPen(theme().budget, 1, Qt::DashLine));
        const int row = rowOf(area, *m_budget / top);
        painter.drawLine(area.left(), row, area.right(), row);
    }
    if (m_cursorAge)
        painter.fillRect(area.left() + columnAt(*m_cursorAge), area.top(), 1, area.height(),
                         theme().text);
}

void Graph::mouseMoveEvent(QMouseEvent* event)
{
    const std::vector<const FrameRecord*> columns = framesByColumn();
    const int column = event->position().toPoint().x() - plot().left();
    const FrameRecord* frame =
        column >= 0 && column < std::ssize(columns) ? columns[column] : nullptr;
    emit pointedAt(frame ? std::optional(m_frames.back().time - frame->time) : std::nullopt);
}

void Graph::leaveEvent(QEvent*)
{
    emit pointedAt(std::nullopt);
}

QRect Graph::plot() const
{
    const int line = fontMetrics().height();
    return rect().adjusted(m_scaleWidth, line, 0, m_timeAxis ? -line : 0);
}

int Graph::columnAt(Seconds age) const
{
    return qRound((1 - age / kSpan) * (plot().width() - 1));
}

float Graph::heightOf(const FrameRecord& frame) const
{
    float height = 0;
    for (const Series& series : m_series) {
        const float value = series.read(frame).value_or(0);
        height = m_style == Style::Areas ? height + value : std::max(height, value);
    }
    return height;
}

float Graph::topOfScale() const
{
    // Loading frames run off the top: they would flatten everything else for ten seconds.
    float highest = m_budgetInView ? *m_budget * 1.15F : 1;
    for (const FrameRecord& frame : m_frames)
        highest = std::max(highest, frame.judged ? heightOf(frame) : 0);
    return roundedUp(highest);
}

std::vector<const FrameRecord*> Graph::framesByColumn() const
{
    std::vector<const FrameRecord*> columns(std::max(plot().width(), 0));
    for (const FrameRecord& frame : m_frames) {
        const Seconds age = m_frames.back().time - frame.time;
        const int last = columnAt(age);
        const int first = std::min(columnAt(age + Seconds(frame.frameMs / 1000)) + 1, last);
        for (int column = std::max(first, 0); column <= last; ++column) {
            if (!columns[column] || heightOf(frame) > heightOf(*columns[column]))
                columns[column] = &frame;
        }
    }
    return columns;
}

void Graph::paintAxes(QPainter& painter, float top) const
{
    const QRect area = plot();
    const int line = fontMetrics().height();
    painter.fillRect(area, theme().plot);
    painter.fillRect(area.left(), rowOf(area, 0.5F), area.width(), 1, theme().line);
    painter.setPen(theme().faint);
    m_text.draw(painter, QRect(area.left(), 0, area.width(), line), Qt::AlignLeft, m_title);

    const QRect scale(0, area.top() - 2, area.left() - 4, area.height() + 4);
    m_text.draw(painter, scale, Qt::AlignRight | Qt::AlignTop, axisLabel(top));
    m_text.draw(painter, scale, Qt::AlignRight | Qt::AlignBottom, "0");
    if (area.height() > 3 * line)
        m_text.draw(painter, scale, Qt::AlignRight | Qt::AlignVCenter, axisLabel(top / 2));
    if (m_timeAxis) {
        const QRect below(area.left(), area.bottom() + 1, area.width(), line);
        m_text.draw(painter, below, Qt::AlignLeft, tr("−%1 s").arg(kSpan.count()));
        m_text.draw(painter, below, Qt::AlignHCenter, tr("−%1 s").arg(kSpan.count() / 2));
        m_text.draw(painter, below, Qt::AlignRight, tr("0 s"));
    }
}

void Graph::paintSeries(QPainter& painter, float top) const
{
    const QRect area = plot();
    const std::vector<const FrameRecord*> columns = framesByColumn();
    std::vector<float> floors(columns.size());
    for (const Series& series : m_series) {
        const QColor colour = series.colour();
        std::optional<int> lastRow;
        for (int column = 0; column < std::ssize(columns); ++column) {
            const auto value = columns[column] ? series.read(*columns[column]) : std::nullopt;
            if (!value) {
                lastRow.reset();
                continue;
            }
            const int row = rowOf(area, (floors[column] + *value) / top);
            const int x = area.left() + column;
            if (m_style == Style::Areas) {
                painter.fillRect(x, row + 1, 1, rowOf(area, floors[column] / top) - row, colour);
                floors[column] += *value;
            } else {
                const int from = std::exchange(lastRow, row).value_or(row);
                painter.fillRect(x, std::min(from, row), 1, std::abs(from - row) + 1, colour);
            }
        }
    }
}

} // namespace sf
