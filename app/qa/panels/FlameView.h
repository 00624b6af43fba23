#pragma once

#include "perf/ZoneSpans.h"
#include "widgets/TextCache.h"

#include <QMouseEvent>
#include <QWidget>

namespace sf {

/// Zones along a time axis, with a lane for each thread and a row for each depth. The wheel zooms,
/// a drag pans, and a double click fits a zone or everything.
class FlameView : public QWidget {
    Q_OBJECT

public:
    using Range = std::pair<Seconds, Seconds>;
    /// How many rows each thread has.
    using Lanes = std::array<int, kZoneThreadKeys.size()>;

    struct Contents {
        QString title;
        std::vector<ZoneSpan> spans; ///< Each thread's in order, with parents first.
        std::vector<Seconds> frameEnds;
        Range range{};

        /// Widens `range` to hold them all.
        void fit();
        void include(Lanes& lanes) const;
    };

    /// With `labelled`, the lanes have their threads' names.
    FlameView(const QString& name, bool labelled);

    void setContents(Contents contents, const Lanes& lanes);
    const Contents& contents() const { return m_contents; }
    QRect plot() const;
    void setPlaceholder(const QString& text) { m_placeholder = text; }
    /// Outlines the spans of a zone, and brings the longest into view.
    void pointOut(ZoneThread thread, Zone zone, const std::string& subject);

    QSize minimumSizeHint() const override { return {120, 80}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent*) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { m_heldAt = timeAt(event->position().x()); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    int rowHeight() const;
    int topOf(ZoneThread thread) const;
    QRect boxOf(const ZoneSpan& span) const;
    const ZoneSpan* spanAt(QPoint point) const;
    double columnAt(Seconds time) const;
    Seconds timeAt(qreal x) const;
    void moveTo(Seconds from, Seconds length);
    void zoom(double notches, Seconds about);
    void paintAxes(QPainter& painter) const;
    void paintSpans(QPainter& painter) const;

    Contents m_contents;
    Lanes m_lanes{};
    Range m_view{0, 1};
    Seconds m_heldAt{};
    int m_gutter;
    QString m_placeholder;
    std::vector<bool> m_outlined; ///< By span.
    mutable TextCache m_text;
};

} // namespace sf
