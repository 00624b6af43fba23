#pragma once

#include "game/Action.h"

#include <QObject>

#include <map>

namespace sf {

/// One device that the player plays with. While the menu is open, it works that instead.
class InputSource : public QObject {
    Q_OBJECT

public:
    /// Is shown each event of the viewport. Returns whether that ends here.
    virtual bool take(QEvent&) { return false; }
    virtual Controls held() const { return {}; }
    /// The key or button to name in a prompt, or nothing if it has none for the action.
    virtual QString nameOf(Action) const { return {}; }

signals:
    /// It is now the device that prompts should name.
    void used();
    void performed(sf::Action action);
    void heldChanged();
    /// In radians, to the right and down.
    void turned(sf::Vec2 by);
    /// It has changed the game in some other way.
    void acted();

protected:
    template <typename From, typename To>
    static std::optional<To> lookUp(const std::map<From, To>& table, const From& key)
    {
        const auto found = table.find(key);
        return found == table.end() ? std::nullopt : std::optional(found->second);
    }
};

} // namespace sf
