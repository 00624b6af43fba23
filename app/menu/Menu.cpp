#include "menu/Menu.h"
#include "base/Zone.h"

namespace sf {

QStringList Menu::titles()
{
    return {tr("Game"),     tr("Map"),      tr("Journal"), tr("Avatar"),
            tr("Settings"), tr("Controls"), tr("Together")};
}

void Menu::open(Page page)
{
    const ZoneScope zone(Zone::Hud, [page](ZoneSubject& text) {
        text << "opening " << titles()[std::to_underlying(page)].toStdString();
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
    if (std::exchange(m_wanted.asking, Asking::Nothing) != Asking::Nothing)
        return work();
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
        close();
        break;
    case Command::PreviousPage:
    case Command::NextPage:
        open(static_cast<Page>(
            wrapped(std::to_underlying(page()) + (command == Command::NextPage ? 1 : -1),
                    titles().size())));
        break;
    }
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
    if (m_items.empty() || !m_items[current()].adjust)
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
