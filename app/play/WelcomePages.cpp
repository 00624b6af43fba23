// The pages of a first start: what to do, and who to be.

#include "play/MenuPages.h"

namespace sf {

MenuPages::Items MenuPages::welcome()
{
    return {{{.label = tr("Play"),
              .detail = tr("Explore, meet people and find what is hidden."),
              .icon = "play"},
             [this] {
                 m_menu.open(Menu::Page::Newcomer);
                 // At a keyboard people simply begin to type.
                 if (const Hud& hud = m_loop.viewport().hud(); !hud.byTouch && !hud.byGamepad)
                     m_menu.choose();
             }},
            {{.label = tr("Test performance"),
              .detail = tr("See what each frame costs, and why one was slow."),
              .icon = "graph"},
             leaveFor(Layout::Qa)},
            {{.label = tr("Build a world"),
              .detail = tr("Shape the land, and fill it with your own places."),
              .icon = "build"},
             leaveFor(Layout::Author)}};
}

MenuPages::Items MenuPages::newcomer()
{
    Items items = avatar();
    items.push_back({{.label = tr("Begin"),
                      .detail = tr("You can change all of this later, in the menu."),
                      .icon = "play",
                      .primary = true},
                     [this] { m_menu.close(); }});
    return items;
}

} // namespace sf
