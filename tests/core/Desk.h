#pragma once

#include "editing/Edits.h"
#include "editing/tools/Tool.h"
#include "support/Worlds.h"

namespace sf::test {

/// An editor with no window, on files that exist only in memory.
struct Desk {
    explicit Desk(MemoryFiles original) : files(std::move(original))
    {
        editor.refused = [this](const std::string& why) { refusal = why; };
        if (!reread())
            qFatal("%s", refusal.c_str());
    }

    /// As the window does on another thread after each step. Returns whether the world is sound.
    bool reread()
    {
        const WorldReading reading = readAll(files, {.unsaved = document.unsaved()});
        if (!reading.playable()) {
            refusal = reading.playable().error().text();
            return false;
        }
        for (const auto& [file, contents] : reading.texts)
            document.adopt(file, contents);
        const auto catalogue = std::make_shared<Catalogue>(reading, "world.toml");
        catalogue->revision = document.revision();
        editor.show(catalogue);
        editor.settle();
        return true;
    }

    bool perform(const Proposal& proposal) { return editor.perform(proposal) && reread(); }

    /// The files as a save would leave them.
    MemoryFiles saved() const
    {
        MemoryFiles all = files;
        for (const auto& [file, contents] : document.unsaved())
            all[file] = *contents;
        return all;
    }

    const std::string& text() const { return document.text("world.toml"); }
    const World& world() const { return editor.world(); }
    Entry named(std::string_view kind, std::string_view name) const
    {
        return editor.entryOfRow(editor.catalogue().rowNamed(kind, name).value()).value();
    }
    void selectPiece(std::size_t piece) { editor.select({editor.entryOfPiece(piece).value()}); }

    /// As on the map, with 20 points of the screen to a metre.
    static Pointer at(Vec2 point) { return Pointer::onMap(point, 0.05F); }

    static void click(Tool& tool, Vec2 point)
    {
        tool.hover(at(point));
        tool.press(at(point));
        tool.release(at(point));
    }

    /// Leaves the button down.
    static void drag(Tool& tool, Vec2 from, Vec2 to)
    {
        tool.hover(at(from));
        tool.press(at(from));
        tool.drag(at(to));
    }

    MemoryFiles files;
    Document document;
    Editor editor{document, KeyGuide(fileText(SOURCE_FOLDER "/resources/editor/keys.toml"))};
    std::string refusal;
};

} // namespace sf::test
