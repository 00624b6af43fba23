#include "report/Page.h"

namespace sf {
namespace {

std::string textOf(const Page::Table& table)
{
    std::vector<std::vector<QString>> rows;
    std::vector<qsizetype> widths(table.alignment.size());
    const auto add = [&](const std::vector<std::string>& cells) {
        std::vector<QString>& row = rows.emplace_back();
        for (const auto& [cell, width] : std::views::zip(cells, widths))
            width = std::max(width, row.emplace_back(printable(cell).c_str()).size());
    };
    if (!table.titles.empty())
        add(table.titles);
    std::ranges::for_each(table.rows, add);

    std::string text;
    for (const std::vector<QString>& row : rows) {
        QString line;
        for (const auto& [cell, width, side] : std::views::zip(row, widths, table.alignment))
            line += "  " + (side == 'r' ? cell.rightJustified(width) : cell.leftJustified(width));
        while (line.endsWith(' '))
            line.chop(1);
        text += line.toStdString() + '\n';
    }
    return text;
}

std::string htmlOf(const Page::Table& table)
{
    const auto rowOf = [&](std::string_view tag, const std::vector<std::string>& cells) {
        std::string html;
        for (const auto& [cell, side] : std::views::zip(cells, table.alignment)) {
            html += formatted(R"(<{0} class="{1}" align="{1}">{2}</{0}>)", tag,
                              side == 'r' ? "right" : "left", escaped(cell));
        }
        return "<tr>" + html + "</tr>\n";
    };
    std::string html = R"(<table cellspacing="0">)";
    if (!table.titles.empty())
        html += rowOf("th", table.titles);
    for (const std::vector<std::string>& row : table.rows)
        html += rowOf("td", row);
    return html + "</table>\n";
}

std::string htmlOf(const Page::Picture& picture)
{
    return formatted(R"(<img width="{}" alt="{}" src="data:image/jpeg;base64,{}"> )",
                     picture.file.empty() ? 320 : 960, escaped(picture.caption),
                     QByteArray::fromStdString(picture.jpeg).toBase64().toStdString());
}

} // namespace

std::string textOf(const Page& page)
{
    std::string text = printable(page.title) + '\n';
    for (const Page::Block& block : page.blocks) {
        if (const auto* heading = std::get_if<Page::Heading>(&block))
            text += '\n' + printable(heading->text) + '\n';
        else if (const auto* paragraph = std::get_if<Page::Paragraph>(&block))
            text += (paragraph->warning ? "  Note: " : "  ") + printable(paragraph->text) + '\n';
        else if (const auto* table = std::get_if<Page::Table>(&block))
            text += textOf(*table);
        else if (const auto* command = std::get_if<Page::Command>(&block))
            text += "    " + printable(command->text) + '\n';
    }
    return text;
}

std::string htmlBodyOf(const Page& page, const std::function<std::string(const Plot&)>& embedPlot)
{
    std::string html = formatted("<h1>{}</h1>\n", escaped(page.title));
    // Plots and pictures that follow each other share a paragraph, and flow as words do.
    std::string figures;
    const auto endFigures = [&] {
        if (!figures.empty())
            html += "<p>" + std::exchange(figures, {}) + "</p>\n";
    };
    for (const Page::Block& block : page.blocks) {
        if (const auto* plot = std::get_if<Plot>(&block)) {
            figures += embedPlot(*plot) + ' ';
            continue;
        }
        if (const auto* picture = std::get_if<Page::Picture>(&block)) {
            figures += htmlOf(*picture);
            continue;
        }
        endFigures();
        if (const auto* heading = std::get_if<Page::Heading>(&block))
            html += formatted("<h2>{}</h2>\n", escaped(heading->text));
        else if (const auto* paragraph = std::get_if<Page::Paragraph>(&block))
            html += formatted("<p{}>{}</p>\n", paragraph->warning ? R"( class="warning")" : "",
                              escaped(paragraph->text));
        else if (const auto* command = std::get_if<Page::Command>(&block))
            html += formatted("<pre>{}</pre>\n", escaped(command->text));
        else
            html += htmlOf(std::get<Page::Table>(block));
    }
    endFigures();
    return html;
}

std::string styleSheetFor(const Theme& colours)
{
    return QString("h2 { font-size: large; margin-top: 20px; margin-bottom: 6px; }"
                   "h1 { font-size: x-large; margin-top: 0; }"
                   "p, table { margin-top: 6px; margin-bottom: 6px; }"
                   "table { border-collapse: collapse; }"
                   "th, td { padding: 2px 14px 2px 0; border-bottom: 1px solid %1; }"
                   "th { color: %2; font-weight: normal; }"
                   "td.right { white-space: nowrap; }"
                   ".warning { color: %3; }")
        .arg(colours.line.name(), colours.faint.name(), colours.budget.name())
        .toStdString();
}

std::string htmlOf(const Page& page)
{
    const Theme& colours = themeOf(false);
    const auto embed = [&](const Plot& plot) {
        return svgOf(plot, plot.wide ? QSize(960, plot.map ? 400 : 220) : QSize(316, 200), colours);
    };
    return formatted(
        R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{}</title>
<style>
body {{ font: 14px/1.45 Inter, system-ui, sans-serif; font-variant-numeric: tabular-nums;
       max-width: 960px; margin: 32px auto; padding: 0 16px; background: {}; color: {}; }}
svg, img {{ max-width: 100%; height: auto; font-family: inherit; }}
td {{ vertical-align: top; }}
pre {{ white-space: pre-wrap; user-select: all; }}
{}
</style></head><body>
{}</body></html>
)",
        escaped(page.title), colours.window.name().toStdString(), colours.text.name().toStdString(),
        styleSheetFor(colours), htmlBodyOf(page, embed));
}

} // namespace sf
