#pragma once

#include "report/Plot.h"

#include <variant>

namespace sf {

/// A report, before it is set for a terminal, a browser or a panel. All its text is plain.
struct Page {
    struct Heading {
        std::string text;
    };

    struct Paragraph {
        std::string text;
        bool warning = false;
    };

    struct Table {
        std::string alignment; ///< 'l' or 'r' for each column.
        std::vector<std::string> titles;
        std::vector<std::vector<std::string>> rows;
    };

    struct Picture {
        std::string jpeg;
        std::string caption;
        std::string
            file; ///< If it is also saved beside the page, its name there. It is then shown large.
    };

    /// A line for a shell.
    struct Command {
        std::string text;
    };

    using Block = std::variant<Heading, Paragraph, Table, Plot, Picture, Command>;

    std::string title;
    std::vector<Block> blocks;

    void add(Block block) { blocks.push_back(std::move(block)); }
    void head(std::string text) { blocks.emplace_back(Heading{std::move(text)}); }
    void say(std::string text) { blocks.emplace_back(Paragraph{std::move(text)}); }
    void warn(std::string text) { blocks.emplace_back(Paragraph{std::move(text), true}); }
};

/// Without the plots and pictures.
std::string textOf(const Page& page);

/// GitHub's kind, without the plots, and with only the pictures that have a file.
std::string markdownOf(const Page& page);

/// The inside of an HTML body, in the subset that QTextDocument reads.
std::string htmlBodyOf(const Page& page, const std::function<std::string(const Plot&)>& embedPlot);
std::string styleSheetFor(const Theme& colours);

/// A whole page that loads nothing else and runs no script.
std::string htmlOf(const Page& page);

} // namespace sf
