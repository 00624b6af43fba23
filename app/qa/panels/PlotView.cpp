#include "qa/panels/PlotView.h"

#include <QPainter>
#include <QSvgRenderer>

namespace sf {

QImage pictureOf(const Plot& plot, QSize size, qreal pixelsPerPoint)
{
    QImage picture(size * pixelsPerPoint, QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(pixelsPerPoint);
    picture.fill(theme().window);
    QPainter painter(&picture);
    QSvgRenderer(QByteArray::fromStdString(svgOf(plot, size, theme())))
        .render(&painter, QRect({}, size));
    return picture;
}

void PlotView::setPlot(Plot plot)
{
    m_plot = std::move(plot);
    m_picture = {};
    setAccessibleName(QString::fromStdString(m_plot.title));
    update();
}

void PlotView::paintEvent(QPaintEvent*)
{
    if (m_picture.size() != size() * devicePixelRatio())
        m_picture = pictureOf(m_plot, size(), devicePixelRatio());
    QPainter(this).drawImage(QPoint(), m_picture);
}

} // namespace sf
