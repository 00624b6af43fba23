#pragma once

#include "panels/TextCache.h"
#include "perf/FrameRecord.h"

#include <QWidget>

#include <functional>
#include <span>

namespace sf {

/// Plots figures of recent frames against time. Where frames share a column of pixels, it shows
/// the highest, so that no spike is lost.
class Graph : public QWidget {
    Q_OBJECT

public:
    static constexpr Seconds kSpan{10};

    struct Series {
        std::function<std::optional<float>(const FrameRecord&)> read;
        std::function<QColor()> colour;
    };

    /// Lines are drawn each on its own; areas are stacked.
    enum class Style { Lines, Areas };

    Graph(QString title, Style style, std::vector<Series> series);

    /// `frames` is oldest first, and must stay as it is until the next call.
    void setFrames(std::span<const FrameRecord> frames);
    void setBudget(float budget, bool alwaysInView);
    void setCursorAge(std::optional<Seconds> age);
    void showTimeAxis() { m_timeAxis = true; }

    QSize minimumSizeHint() const override { return {130, 52}; }

signals:
    /// The pointer is over the frame that lies `age` before the newest, or over none.
    void pointedAt(std::optional<sf::Seconds> age);

protected:
    void paintEvent(QPaintEvent*) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent*) override;

private:
    QRect plot() const;
    int columnAt(Seconds age) const;
    float heightOf(const FrameRecord& frame) const;
    float topOfScale() const;
    std::vector<const FrameRecord*> framesByColumn() const;
    void paintAxes(QPainter& painter, float top) const;
    void paintSeries(QPainter& painter, float top) const;

    QString m_title;
    Style m_style;
    std::vector<Series> m_series;
    std::span<const FrameRecord> m_frames;
    std::optional<float> m_budget;
    bool m_budgetInView = false;
    std::optional<Seconds> m_cursorAge;
    bool m_timeAxis = false;
    int m_scaleWidth = fontMetrics().horizontalAdvance("000k") + 6;
    mutable TextCache m_text;
};

} // namespace sf
