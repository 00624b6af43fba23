#include "report/Page.h"
#include "text/Strings.h"

#include <QRegularExpression>

namespace sf {
namespace {

/// Text as it must be written in Markdown to stay text.
std::string markdownText(std::string_view text)
{
    // The marks that work anywhere, an underscore but for one inside a word, what makes an address
    // a link, and what makes a line's start a list or a rule.
    static const QRegularExpression active(
        R"([\\`*\[\]<>|&~#$@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=//)|(?<=www)\.)"
        R"(|^[-+=](?![\p{N}])|^\d+\K[.)](?= |$))");
    const QString plain = stringOf(printable(text)).trimmed();
    QString safe;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : active.globalMatch(plain)) {
        safe += plain.mid(copied, match.capturedStart() - copied) + '\\';
        copied = match.capturedStart();
    }
    return (safe + plain.mid(copied)).toStdString();
}

std::string markdownOf(const Page::Table& table)
{
    const auto rowOf = [&](const std::vector<std::string>& cells) {
        std::string row = "|";
        for (std::size_t column = 0; column < table.alignment.size(); ++column)
            row += ' ' + (column < cells.size() ? markdownText(cells[column]) : "") + " |";
        return row + '\n';
    };
    std::string text = rowOf(table.titles) + '|';
    for (const char side : table.alignment)
        text += side == 'r' ? "--:|" : "---|";
    text += '\n';
    for (const std::vector<std::string>& row : table.rows)
        text += rowOf(row);
    return text;
}

} // namespace

std::string markdownOf(const Page& page)
{
    std::string text = "# " + markdownText(page.title) + '\n';
    for (const Page::Block& block : page.blocks) {
        if (const auto* heading = std::get_if<Page::Heading>(&block))
            text += "\n## " + markdownText(heading->text) + '\n';
        else if (const auto* paragraph = std::get_if<Page::Paragraph>(&block))
            text += (paragraph->warning ? "\n> " : "\n") + markdownText(paragraph->text) + '\n';
        else if (const auto* table = std::get_if<Page::Table>(&block))
            text += '\n' + markdownOf(*table);
        else if (const auto* command = std::get_if<Page::Command>(&block))
            text += "\n    " + printable(command->text) + '\n';
        else if (const auto* picture = std::get_if<Page::Picture>(&block);
                 picture && !picture->file.empty())
            text += formatted("\n![{}]({})\n", markdownText(picture->caption), picture->file);
    }
    return text;
}

} // namespace sf
