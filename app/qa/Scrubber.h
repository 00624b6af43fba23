#pragma once

#include "qa/QaWorkspace.h"

#include <QWidget>

namespace sf {

/// All of a timeline as a strip of frame times, with its hitches and markers. Dragging on it moves
/// the playhead.
class Scrubber : public QWidget {
    Q_OBJECT

public:
    explicit Scrubber(QaWorkspace& qa);

    /// Looks at the timeline again. Moving the playhead alone does not need this.
    void survey();

    QSize minimumSizeHint() const override { return {120, 24}; }

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override { survey(); }
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// A time in which no frame was drawn. The strip leaves it out.
    struct Rest {
        Seconds end;
        Seconds leftOut; ///< With all those before it.
    };

    Seconds playedTo(Seconds time) const;
    int columnAt(Seconds time) const;
    Seconds timeAt(int column) const;

    QaWorkspace& m_qa;
    QaWorkspace::Range m_extent;
    std::vector<Rest> m_rests;
    std::vector<float> m_heights; ///< From 0 to 1, of each column's longest frame.
    std::vector<int> m_hitches;   ///< Columns.
    std::vector<int> m_markers;
};

} // namespace sf
