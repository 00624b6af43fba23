#pragma once

#include "widgets/Theme.h"

#include <QSize>

namespace sf {

/// A figure that does not move. Pages and panels both show it as SVG.
struct Plot {
    enum class Mark {
        Line,
        Dots,
        Bars,  ///< Each starts at its x.
        Cells, ///< Squares round their points, coloured by `level`.
        Names,
        Rules, ///< Upright lines, each with its text.
    };

    struct Point {
        double x = 0;
        double y = 0;
        double level = 0;
        std::string text;
    };

    struct Series {
        Mark mark = Mark::Line;
        QColor Theme::* colour = &Theme::frame;
        std::string name; ///< For the legend; may be empty. Of cells, the unit of their levels.
        std::vector<Point> points;
        double width = 0; ///< Of a bar or a cell.
        float opacity = 1;
    };

    std::string title; ///< Names what is up the side, with its unit.
    std::string across;
    std::vector<Series> series;

    /// If there are any, they stand for x from 0 to 1, 1 to 2 and so on.
    std::vector<std::string> categories;

    bool map = false;         ///< Both axes have one scale, and y runs down.
    bool wide = false;        ///< It wants a row of a page to itself.
    bool logarithmic = false; ///< Across. A bar's width is then in powers of ten.

    /// Its categories are in order, so only as many are named as fit, and y need not start at 0.
    bool trend = false;
};

std::string svgOf(const Plot& plot, QSize size, const Theme& colours);

/// Text as it must be written in HTML or SVG to stay text.
std::string escaped(std::string_view text);

/// With control characters, which could work a terminal or break XML, turned into spaces.
std::string printable(std::string_view text);

} // namespace sf
