#pragma once

#include "report/Plot.h"
#include "text/Strings.h"

#include <QPainter>
#include <QSvgRenderer>
#include <QWidget>

namespace sf {

/// `size` is in points.
inline QImage pictureOf(const Plot& plot, QSize size, qreal pixelsPerPoint)
{
    QImage picture(size * pixelsPerPoint, QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(pixelsPerPoint);
    picture.fill(theme().window);
    QPainter painter(&picture);
    QSvgRenderer(QByteArray::fromStdString(svgOf(plot, size, theme())))
        .render(&painter, QRect({}, size));
    return picture;
}

/// Shows a plot at whatever size it is given.
class PlotView : public QWidget {
    Q_OBJECT

public:
    PlotView() { setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding); }

    void setPlot(Plot plot)
    {
        m_plot = std::move(plot);
        m_picture = {};
        setAccessibleName(stringOf(m_plot.title));
        update();
    }

    const Plot& plot() const { return m_plot; }

    QSize minimumSizeHint() const override { return {150, 80}; }

protected:
    void paintEvent(QPaintEvent*) override
    {
        if (m_picture.size() != size() * devicePixelRatio())
            m_picture = pictureOf(m_plot, size(), devicePixelRatio());
        QPainter(this).drawImage(QPoint(), m_picture);
    }

    void changeEvent(QEvent*) override { m_picture = {}; }

private:
    Plot m_plot;
    QImage m_picture;
};

} // namespace sf
