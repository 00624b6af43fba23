#pragma once

#include "menu/LetterBoard.h"
#include "storage/Bindings.h"

#include <QColor>
#include <QImage>
#include <QObject>
#include <QPointF>
#include <QtQml/qqmlregistration.h>

#include <functional>

namespace sf {

/// What one line of the menu shows.
struct MenuRow {
    Q_GADGET
    QML_VALUE_TYPE(menuRow)
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString value MEMBER value)
    Q_PROPERTY(QString detail MEMBER detail)
    Q_PROPERTY(QColor swatch MEMBER swatch)
    Q_PROPERTY(bool adjustable MEMBER adjustable)
    Q_PROPERTY(QPointF spot MEMBER spot)
    Q_PROPERTY(bool labelBelow MEMBER labelBelow)
    Q_PROPERTY(QString icon MEMBER icon)
    Q_PROPERTY(QImage picture MEMBER picture)
    Q_PROPERTY(bool pictured READ pictured)
    Q_PROPERTY(bool careful MEMBER careful)
    Q_PROPERTY(bool primary MEMBER primary)
    Q_PROPERTY(bool opensGroup MEMBER opensGroup)

public:
    QString label;
    QString value;
    QString detail; ///< Shown while the row is selected.
    QColor swatch = Qt::transparent;
    QPointF spot; ///< On the map, from 0 to 1.
    bool labelBelow = false;
    bool adjustable = false;
    QString icon;            ///< A name in qml/Icons.qml.
    QImage picture;          ///< In place of an icon.
    bool careful = false;    ///< A first tap only selects it, to show its detail.
    bool primary = false;    ///< A page's last row, kept in sight as a button.
    bool opensGroup = false; ///< A line parts it from the row above.

    bool pictured() const { return !picture.isNull(); }
    bool operator==(const MenuRow&) const = default;
};

/// A row and what it does. Choosing one that can only be adjusted moves it on by a step.
struct MenuItem {
    MenuRow row;
    std::function<void()> choose;
    std::function<void(int step)> adjust;
};

/// `index` moved by `step` round a list of `count`.
constexpr std::size_t cycled(std::size_t index, int step, std::size_t count)
{
    return (index + count + step) % count;
}

/// The pause menu and the welcome: pages of rows, worked alike by keys, pointer, gamepad and touch.
/// It holds all of the menu's state, and QML only draws it.
class Menu : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The viewport owns it")
    Q_PROPERTY(bool shown READ isOpen NOTIFY changed)
    Q_PROPERTY(QStringList titles READ titles CONSTANT)
    Q_PROPERTY(Page page READ page NOTIFY changed)
    Q_PROPERTY(QList<sf::MenuRow> rows READ rows NOTIFY changed)
    Q_PROPERTY(int current READ current NOTIFY changed)
    Q_PROPERTY(Asking asking READ asking NOTIFY changed)
    Q_PROPERTY(bool tabbed READ tabbed NOTIFY changed)
    Q_PROPERTY(QString letters READ letters CONSTANT)
    Q_PROPERTY(int letter READ letter NOTIFY changed)
    Q_PROPERTY(QString spelt READ spelt NOTIFY changed)

public:
    /// Those up to `Players` have tabs.
    enum class Page {
        Game,
        Map,
        Journal,
        Avatar,
        Settings,
        Controls,
        Players,
        Welcome,
        Newcomer,
        Shop,
        Gestures
    };
    Q_ENUM(Page)

    /// What the selected row is waiting for.
    enum class Asking { Nothing, Text, Key };
    Q_ENUM(Asking)

    enum class Command { Up, Down, Left, Right, Choose, Close, PreviousPage, NextPage };

    /// Gives a page's items as they stand now. It is asked again after each change.
    using Source = std::function<std::vector<MenuItem>(Page)>;

    void setSource(Source source) { m_source = std::move(source); }

    Q_INVOKABLE void open(sf::Menu::Page page);
    Q_INVOKABLE void close();
    /// Gives up a question, or else leaves the page.
    Q_INVOKABLE void back();

    /// Closes the menu if it is on that page, and otherwise turns to it.
    void toggle(Page page);

    void handle(Command command);

    /// Whether holding a key down should give the command again.
    static bool repeats(Command command) { return command < Command::Choose; }

    Q_INVOKABLE void select(int row);
    Q_INVOKABLE void choose();
    Q_INVOKABLE void adjust(int step);

    /// Reads the page again, for what has changed behind the menu's back.
    void refresh();

    void askText(std::function<void(const QString&)> take);
    void askKey(std::function<void(const Key&)> take);
    Q_INVOKABLE void answerText(const QString& text);
    Q_INVOKABLE void draft(const QString& text) { m_draft = text; }
    /// For a click elsewhere: takes the draft as the answer, or stops waiting for a key.
    Q_INVOKABLE void settle();
    Q_INVOKABLE void pressLetter(int key);
    void answerKey(const Key& key);

    bool isOpen() const { return m_shown.open; }
    bool tabbed() const { return page() <= Page::Players; }
    bool welcoming() const
    {
        return isOpen() && (page() == Page::Welcome || page() == Page::Newcomer);
    }
    /// Whether a world that is not shared should stand still behind it.
    bool pauses() const { return isOpen() && tabbed(); }
    static QStringList titles();
    Page page() const { return m_shown.page; }
    const QList<MenuRow>& rows() const { return m_shown.rows; }
    int current() const { return m_shown.current; }
    Asking asking() const { return m_shown.asking; }
    static QString letters() { return LetterBoard::kLetters.toString(); }
    int letter() const { return m_shown.board.cursor(); }
    QString spelt() const { return m_shown.board.text(); }

signals:
    void changed();

    /// The player has done something that should make a click sound.
    void worked();

private:
    struct State {
        bool open = false;
        Page page = Page::Game;
        QList<MenuRow> rows;
        int current = 0;
        Asking asking = Asking::Nothing;
        LetterBoard board;

        bool operator==(const State&) const = default;
    };

    void spell(Command command);
    void work();

    Source m_source;
    std::vector<MenuItem> m_items;
    QString m_draft;
    State m_wanted;
    State m_shown;
    std::function<void(const QString&)> m_takeText;
    std::function<void(const Key&)> m_takeKey;
};

} // namespace sf
