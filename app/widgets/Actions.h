#pragma once

// What the menus share.

#include <QMenu>
#include <QToolButton>

#include <functional>

namespace sf {

/// A user's text, in which no & marks a letter.
inline QString asMenuText(QString text)
{
    return text.replace('&', "&&");
}

/// A toolbar's button for a menu. An & in `text` marks the letter that opens it with Alt.
QToolButton* makeMenuButton(const QString& text, QMenu* menu);

/// A menu's action that is on or off.
QAction* addSwitch(QMenu& menu, const QString& text, const QKeySequence& keys,
                   const std::function<void(bool)>& set);

/// Asks for a file to open or to save without stopping the game, and gives it to `then`.
void askForFile(QWidget& parent, const QString& title, const QString& start,
                const QStringList& filters, bool saving,
                const std::function<void(const QString&)>& then);

} // namespace sf
