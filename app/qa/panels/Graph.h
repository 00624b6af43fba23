#pragma once

#include "perf/Recording.h"
#include "widgets/TextCache.h"

#include <QWidget>

#include <functional>

namespace sf {

/// Plots figures of frames against time. Where frames share a column of pixels, it shows the
/// highest, so that no spike is lost. It reports the pointer, and leaves the moving to its owner.
class Graph : public QWidget {
    Q_OBJECT

public:
    using Range = std::pair<Seconds, Seconds>;

    static constexpr std::size_t kMostSeries = 14;
    using Values = std::array<std::optional<float>, kMostSeries>;

    /// Lines are drawn each on its own; areas are stacked, the first lowest.
    enum class Style { Lines, Areas };

    struct Contents {
        QString title;
        Style style = Style::Lines;
        std::function<Values(const FrameRecord&)> read;
        std::function<QColor(std::size_t series)> colourOf;

        /// One line, under the column's own name and unit.
        static Contents of(const Column& column);
    };

    /// A small triangle on the top edge.
    struct Flag {
        Seconds time{};
        QColor colour;
    };

    explicit Graph(Contents contents);

    /// Call `setFrames` afterwards.
    void setContents(Contents contents);

    /// Keeps what it needs of `frames` at its present size. The axis counts back from the end of a
    /// view that is `following` live play.
    void setFrames(const SplitSpan<FrameRecord>& frames, Range view, bool following);

    void setBudget(float budget, bool alwaysInView);
    void setFlags(std::vector<Flag> flags) { m_flags = std::move(flags); }
    void setMarks(std::optional<Seconds> cursor, std::optional<Range> selection);
    void setPlayhead(std::optional<Seconds> time);
    /// Shown in place of frames while there are none.
    void setPlaceholder(const QString& text) { m_placeholder = text; }
    void showTimeAxis() { m_timeAxis = true; }

    QSize minimumSizeHint() const override { return {130, 52}; }

signals:
    /// The pointer is over the frame of this time, or over none.
    void pointedAt(std::optional<sf::Seconds> time);

    /// A drag, or with no range a click. It is `finished` once the button is let go.
    void dragged(std::optional<sf::Graph::Range> range, bool finished);

    void clicked(sf::Seconds time);
    void zoomed(double factor, sf::Seconds about);
    void panned(sf::Seconds by);
    void resized();

protected:
    void paintEvent(QPaintEvent*) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent*) override { emit pointedAt(std::nullopt); }
    void resizeEvent(QResizeEvent*) override { emit resized(); }

private:
    struct Press {
        QPointF at;
        Seconds time{};
        bool moved = false;
    };

    struct Sample {
        Seconds time{};
        Values values;
    };

    QRect plot() const;
    int columnAt(Seconds time) const;
    Seconds timeAt(qreal x) const;
    std::optional<Range> rangeTo(qreal x) const;
    float heightOf(const Values& values) const;
    void paintAxes(QPainter& painter) const;
    void paintSeries(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;

    Contents m_contents;
    QString m_placeholder;
    std::vector<std::optional<Sample>> m_columns;
    Range m_view{0, 1};
    bool m_following = true;
    float m_top = 1;
    float m_bottom = 0;
    std::optional<float> m_budget;
    bool m_budgetInView = false;
    std::vector<Flag> m_flags;
    std::optional<Seconds> m_cursor;
    std::optional<Seconds> m_playhead;
    std::optional<Range> m_selection;
    std::optional<Press> m_press;
    bool m_timeAxis = false;
    int m_scaleWidth = fontMetrics().horizontalAdvance("000k") + 6;
    mutable TextCache m_text;
};

} // namespace sf
