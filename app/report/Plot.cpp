#include "report/Plot.h"

#include "analysis/Summary.h"
#include "text/Strings.h"

#include <QRectF>
#include <QtMath>

namespace sf {
namespace {

using Mark = Plot::Mark;

constexpr int kFontPixels = 11;
constexpr double kLetterWidth = 6.2;

/// From quick to slow. It darkens steadily, so it reads without its hues.
QColor heatColour(double share)
{
    constexpr std::array<QRgb, 4> kStops{0xFDE9A6, 0xF6A04D, 0xD9485F, 0x8C2A9E};
    const double along = std::clamp(share, 0.0, 1.0) * (kStops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(along), kStops.size() - 2);
    const auto mix = [&](int (*channel)(QRgb)) {
        return qRound(std::lerp(channel(kStops[stop]), channel(kStops[stop + 1]), along - stop));
    };
    return {mix(qRed), mix(qGreen), mix(qBlue)};
}

std::string tickLabel(double value)
{
    if (std::abs(value) >= 1e6)
        return formatted("{:g}M", value / 1e6);
    return std::abs(value) >= 1e4 ? formatted("{:g}k", value / 1000) : formatted("{:g}", value);
}

struct Extent {
    double low = kInfinity;
    double high = -kInfinity;

    void include(double value)
    {
        low = std::min(low, value);
        high = std::max(high, value);
    }

    double span() const { return high - low; }
    double shareOf(double value) const { return span() > 0 ? (value - low) / span() : 0; }

    void widenTo(double wanted)
    {
        const double middle = low <= high ? (low + high) / 2 : 0;
        *this = {middle - wanted / 2, middle + wanted / 2};
    }

    std::vector<double> ticks(double most) const
    {
        const double step = roundStep(span() / std::max(most, 2.0));
        std::vector<double> all;
        for (auto count = static_cast<qint64>(std::ceil(low / step)); count * step <= high; ++count)
            all.push_back(count * step);
        return all;
    }

    /// For an extent in powers of ten, the round numbers within it.
    std::vector<double> logarithmicTicks(double most) const
    {
        const bool roomy = 3 * span() <= most;
        std::vector<double> all;
        for (int power = static_cast<int>(std::floor(low)); power <= high; ++power) {
            for (const double digit : {1.0, 2.0, 5.0}) {
                const double at = power + std::log10(digit);
                if (at >= low && at <= high && (roomy || digit == 1 || span() < 2))
                    all.push_back(digit * std::pow(10.0, power));
            }
        }
        return all;
    }
};

class Drawing {
public:
    Drawing(const Plot& plot, QSize size, const Theme& colours)
        : m_plot(plot), m_size(size), m_colours(colours)
    {
        m_area = QRectF({}, size).adjusted(40, 20, -10, plot.across.empty() ? -18 : -31);
        measure();
    }

    std::string svg()
    {
        write(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
              R"(viewBox="0 0 {0} {1}" font-family="Inter" font-size="{2}" )"
              R"(role="img"><title>{3}</title>)",
              m_size.width(), m_size.height(), kFontPixels, escaped(m_plot.title));
        drawAxes();
        for (const Plot::Series& series : m_plot.series)
            draw(series);
        drawLegend();
        return m_svg + "</svg>";
    }

private:
    template <typename... Arguments>
    void write(std::format_string<Arguments...> format, Arguments&&... arguments)
    {
        m_svg += formatted(format, std::forward<Arguments>(arguments)...);
    }

    void box(const QRectF& rect, const QColor& colour, float opacity = 1)
    {
        write(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" )"
              R"(fill-opacity="{}"/>)",
              rect.x(), rect.y(), rect.width(), rect.height(), colour.name().toStdString(),
              opacity);
    }

    void text(QPointF at, std::string_view anchor, const QColor& colour, std::string_view words)
    {
        write(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)", at.x(), at.y(),
              anchor, colour.name().toStdString(), escaped(words));
    }

    double scaled(double x) const { return m_plot.logarithmic ? std::log10(x) : x; }

    QPointF placeOf(double x, double y) const
    {
        const double down = m_plot.map ? m_y.shareOf(y) : 1 - m_y.shareOf(y);
        return {m_area.left() + m_x.shareOf(scaled(x)) * m_area.width(),
                m_area.top() + down * m_area.height()};
    }

    void measure()
    {
        for (const Plot::Series& series : m_plot.series) {
            for (const Plot::Point& point : series.points) {
                if (series.mark == Mark::Names || series.mark == Mark::Rules)
                    continue;
                m_x.include(scaled(point.x));
                m_x.include(scaled(point.x) + (series.mark == Mark::Bars ? series.width : 0));
                m_y.include(point.y);
                if (series.mark == Mark::Cells)
                    m_levels.include(point.level);
            }
        }
        if (m_plot.map) {
            const double perPoint = std::max(
                {m_x.span() * 1.2 / m_area.width(), m_y.span() * 1.2 / m_area.height(), 0.15});
            m_x.widenTo(perPoint * m_area.width());
            m_y.widenTo(perPoint * m_area.height());
            return;
        }
        if (m_plot.trend && m_y.high > 0) {
            // Never so close that a few per cent of noise look like a cliff.
            m_y.widenTo(std::max(m_y.span() * 1.5, m_y.high * 0.2));
            m_y.low = std::max(m_y.low, 0.0);
        } else {
            m_y = {0, m_y.high > 0 ? m_y.high * 1.08 : 1};
        }
        if (!m_plot.categories.empty())
            m_x = {0, static_cast<double>(m_plot.categories.size())};
        else if (!(m_x.span() > 1e-6))
            m_x.widenTo(2);
        else if (m_plot.series.front().mark == Mark::Dots)
            m_x.widenTo(m_x.span() * 1.06);
    }

    void drawAxes()
    {
        const QColor faint = m_colours.faint;
        box(m_area, m_colours.plot);
        text({m_area.left(), 13}, "start", m_colours.text, m_plot.title);
        text({m_area.center().x(), m_size.height() - 4.0}, "middle", faint, m_plot.across);
        for (const double tick : m_y.ticks(m_area.height() / 26)) {
            const double row = std::floor(placeOf(1, tick).y());
            box({m_area.left(), row, m_area.width(), 1}, m_colours.line);
            text({m_area.left() - 5, row + 4}, "end", faint, tickLabel(tick));
        }
        const double below = m_area.bottom() + 14;
        if (!m_plot.categories.empty())
            return nameCategories(below);
        const double most = m_area.width() / 44;
        for (const double tick :
             m_plot.logarithmic ? m_x.logarithmicTicks(most) : m_x.ticks(most)) {
            const double column = std::floor(placeOf(tick, 0).x());
            box({column, m_area.top(), 1, m_area.height()}, m_colours.line, 0.5F);
            text({column, below}, "middle", faint, tickLabel(tick));
        }
    }

    void nameCategories(double row)
    {
        constexpr qsizetype kMostLetters = 20;
        const qsizetype count = std::ssize(m_plot.categories);
        const double lettersEach = m_area.width() / count / kLetterWidth;
        qsizetype longest = 0;
        for (const std::string& name : m_plot.categories)
            longest = std::max(longest, std::min(stringOf(name).size(), kMostLetters));
        const qsizetype stride = m_plot.trend ? qCeil((longest + 2) / lettersEach) : 1;
        const qsizetype letters = m_plot.trend ? longest : static_cast<qsizetype>(lettersEach);
        for (qsizetype index = count - 1; index >= 0; index -= stride) {
            QString name = stringOf(m_plot.categories[index]);
            if (name.size() > letters)
                name = name.left(letters - 1) + "…";
            const double column = placeOf(index + 0.5, 0).x();
            const bool fits = column + name.size() * kLetterWidth / 2 <= m_size.width();
            if (m_plot.trend)
                box({std::floor(column), m_area.top(), 1, m_area.height()}, m_colours.line, 0.5F);
            text({fits ? column : m_size.width(), row}, fits ? "middle" : "end", m_colours.faint,
                 name.toStdString());
        }
    }

    void drawRule(double column, const QColor& colour, const std::string& words)
    {
        const bool left = column > m_area.center().x();
        box({std::floor(column), m_area.top(), 1, m_area.height()}, colour);
        text({column + (left ? -5 : 5), m_area.top() + 13}, left ? "end" : "start", colour, words);
    }

    void draw(const Plot::Series& series)
    {
        const QColor colour = m_colours.*series.colour;
        const double width = series.width / m_x.span() * m_area.width();
        std::string line;
        for (const Plot::Point& point : series.points) {
            const QPointF at = placeOf(point.x, point.y);
            if (series.mark == Mark::Line) {
                line += formatted("{:.1f},{:.1f} ", at.x(), std::min(at.y(), m_area.bottom()));
            } else if (series.mark == Mark::Dots) {
                write(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}" fill-opacity="{}"/>)",
                      at.x(), at.y(), series.opacity < 1 ? 1.6 : 3, colour.name().toStdString(),
                      series.opacity);
            } else if (series.mark == Mark::Bars) {
                // One frame in thousands must still show.
                const double top = std::min(at.y(), m_area.bottom() - (point.y > 0 ? 3 : 0));
                box({at.x(), top, std::max(width - 1, 1.0), m_area.bottom() - top}, colour,
                    series.opacity);
            } else if (series.mark == Mark::Cells) {
                box({at - QPointF(width, width) / 2, QSizeF(width, width)},
                    heatColour(m_levels.shareOf(point.level)));
            } else if (series.mark == Mark::Rules) {
                drawRule(at.x(), colour, point.text);
            } else if (m_area.adjusted(24, 16, -24, 0).contains(at)) {
                box({at - QPointF(1.5, 1.5), QSizeF(3, 3)}, colour);
                text(at - QPointF(0, 6), "middle", colour, point.text);
            }
        }
        if (!line.empty())
            write(R"(<polyline points="{}" fill="none" stroke="{}"/>)", line,
                  colour.name().toStdString());
    }

    /// From the right, along the top.
    void drawLegend()
    {
        double right = m_area.right();
        const auto entry = [&](const QColor& colour, const std::string& name) {
            right -= kLetterWidth * stringOf(name).size() + 12;
            box({right, 5, 8, 8}, colour);
            text({right + 12, 13}, "start", m_colours.faint, name);
            right -= 8;
        };
        for (const Plot::Series& series : m_plot.series | std::views::reverse) {
            if (series.name.empty() || series.points.empty())
                continue;
            if (series.mark != Mark::Cells) {
                entry(m_colours.*series.colour, series.name);
                continue;
            }
            for (const double share : {1.0, 0.5, 0.0}) {
                const double level = std::lerp(m_levels.low, m_levels.high, share);
                entry(heatColour(m_levels.shareOf(level)),
                      formatted("{:.1f} {}", level, series.name));
            }
        }
    }

    const Plot& m_plot;
    QSize m_size;
    const Theme& m_colours;
    QRectF m_area;
    Extent m_x;
    Extent m_y;
    Extent m_levels;
    std::string m_svg;
};

} // namespace

std::string svgOf(const Plot& plot, QSize size, const Theme& colours)
{
    return Drawing(plot, size.expandedTo({80, 70}), colours).svg();
}

std::string printable(std::string_view text)
{
    QString line = QString::fromUtf8(text);
    for (QChar& letter : line) {
        if (letter.category() == QChar::Other_Control || letter.isNonCharacter())
            letter = ' ';
    }
    return line.toStdString();
}

std::string escaped(std::string_view text)
{
    return stringOf(printable(text)).toHtmlEscaped().toStdString();
}

} // namespace sf
