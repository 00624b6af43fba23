#pragma once

#include "report/Plot.h"

#include <QWidget>

namespace sf {

/// `size` is in points.
QImage pictureOf(const Plot& plot, QSize size, qreal pixelsPerPoint);

/// Shows a plot at whatever size it is given.
class PlotView : public QWidget {
    Q_OBJECT

public:
    PlotView() { setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding); }

    void setPlot(Plot plot);
    const Plot& plot() const { return m_plot; }

    QSize minimumSizeHint() const override { return {150, 80}; }

protected:
    void paintEvent(QPaintEvent*) override;
    void changeEvent(QEvent*) override { m_picture = {}; }

private:
    Plot m_plot;
    QImage m_picture;
};

} // namespace sf
