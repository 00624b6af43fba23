#include "menu/Menu.h"
#include "base/Zone.h"

#include <QMetaEnum>

namespace sf {

QStringList Menu::titles()
{
    return {tr("Game"),     tr("Map"),      tr("Journal"), tr("Avatar"),
            tr("Settings"), tr("Controls"), tr("Together")};
}

void Menu::open(Page page)
{
    const ZoneScope zone(Zone::Hud, [page](ZoneSubject& text) {
        text << "opening " << QMetaEnum::fromType<Page>().valueToKey(std::to_underlying(page));
    });
    m_wanted = {.open = true, .page = page};
    work();
}

void Menu::close()
{
    const ZoneScope zone(Zone::Hud, "closing the menu");
    m_wanted.open = false;
    m_wanted.asking = Asking::Nothing;
    work();
}

void Menu::back()
{
    if (std::exchange(m_wanted.asking, Asking::Nothing) != Asking::Nothing)
        work();
    else if (page() == Page::Newcomer)
        open(Page::Welcome);
    else
        close();
}

void Menu::toggle(Page page)
{
    if (isOpen() && m_shown.page == page)
        close();
    else
        open(page);
}

void Menu::handle(Command command)
{
    const auto wrapped = [](int index, qsizetype count) {
        return count == 0 ? 0 : static_cast<int>((index + count) % count);
    };
    if (asking() == Asking::Text)
        return spell(command);
    if (asking() == Asking::Key)
        return back();
    // These pages lay their rows side by side.
    if ((page() == Page::Welcome || page() == Page::Gestures) &&
        (command == Command::Left || command == Command::Right))
        command = command == Command::Left ? Command::Up : Command::Down;
    switch (command) {
    case Command::Up:
    case Command::Down:
        select(wrapped(current() + (command == Command::Up ? -1 : 1), rows().size()));
        emit worked();
        break;
    case Command::Left:
    case Command::Right:
        adjust(command == Command::Left ? -1 : 1);
        break;
    case Command::Choose:
        choose();
        break;
    case Command::Close:
        back();
        break;
    case Command::PreviousPage:
    case Command::NextPage:
        if (tabbed())
            open(static_cast<Page>(
                wrapped(std::to_underlying(page()) + (command == Command::NextPage ? 1 : -1),
                        titles().size())));
        break;
    }
}

void Menu::spell(Command command)
{
    if (command == Command::Choose)
        return pressLetter(letter());
    if (command == Command::Close)
        return back();
    m_wanted.board.move(int{command == Command::Right} - int{command == Command::Left},
                        int{command == Command::Down} - int{command == Command::Up});
    work();
}

void Menu::pressLetter(int key)
{
    if (m_wanted.board.press(key))
        answerText(m_wanted.board.text());
    else
        work();
}

void Menu::select(int row)
{
    if (asking() != Asking::Nothing)
        return;
    m_wanted.current = row;
    refresh();
}

void Menu::choose()
{
    if (m_items.empty() || asking() != Asking::Nothing)
        return;
    // A copy, since what it does may replace the items.
    const MenuItem item = m_items[current()];
    if (item.choose)
        item.choose();
    else if (item.adjust)
        item.adjust(1);
    work();
}

void Menu::adjust(int step)
{
    if (m_items.empty() || !m_items[current()].adjust || asking() != Asking::Nothing)
        return;
    const MenuItem item = m_items[current()];
    item.adjust(step);
    work();
}

void Menu::refresh()
{
    if (m_wanted.open && m_source) {
        m_items = m_source(m_wanted.page);
        m_wanted.rows.clear();
        for (MenuItem& item : m_items) {
            item.row.adjustable = item.adjust != nullptr;
            m_wanted.rows.append(item.row);
        }
    }
    const int last = static_cast<int>(m_items.size()) - 1;
    m_wanted.current = std::max(std::min(m_wanted.current, last), 0);
    if (std::exchange(m_shown, m_wanted) != m_wanted)
        emit changed();
}

void Menu::askText(std::function<void(const QString&)> take)
{
    m_takeText = std::move(take);
    m_draft.clear();
    m_wanted.board = {};
    m_wanted.asking = Asking::Text;
}

void Menu::askKey(std::function<void(const Key&)> take)
{
    m_takeKey = std::move(take);
    m_wanted.asking = Asking::Key;
}

void Menu::answerText(const QString& text)
{
    if (std::exchange(m_wanted.asking, Asking::Nothing) == Asking::Text)
        m_takeText(text);
    work();
}

void Menu::settle()
{
    if (asking() != Asking::Nothing)
        answerText(m_draft);
}

void Menu::answerKey(const Key& key)
{
    if (std::exchange(m_wanted.asking, Asking::Nothing) == Asking::Key)
        m_takeKey(key);
    work();
}

void Menu::work()
{
    refresh();
    emit worked();
}

} // namespace sf
