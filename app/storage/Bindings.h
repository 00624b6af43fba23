#pragma once

#include "game/Action.h"

#include <QString>

#include <map>

namespace sf {

/// Settings files know the actions by these. Pause is always Esc, and is not among them.
constexpr std::array<std::string_view, 28> kBindableNames{
    "forward",  "back",     "left",     "right",   "run",      "jump",     "use",
    "summon",   "wave",     "map",      "journal", "players",  "chat",     "strike",
    "heavy",    "whirl",    "ultimate", "potion",  "weapon_1", "weapon_2", "weapon_3",
    "weapon_4", "weapon_5", "weapon_6", "dodge",   "lock_on",  "gestures", "panels"};

/// A key by its position, so that W, A, S and D lie together on any keyboard.
struct Key {
    QString position; ///< As `keyPositionOf` names it.
    QString name;     ///< What it typed when it was chosen.

    bool operator==(const Key&) const = default;
};

/// Which key does what. No two actions share a key.
class Bindings {
public:
    const Key& keyFor(Action action) const { return m_keys[std::to_underlying(action)]; }

    /// The arrow keys, the right Shift and Enter work too, unless they have been bound to something
    /// else.
    std::optional<Action> actionOf(const QString& position) const
    {
        static const std::map<QString, Action> alternatives{
            {"ArrowUp", Action::Forward},  {"ArrowDown", Action::Back}, {"ArrowLeft", Action::Left},
            {"ArrowRight", Action::Right}, {"ShiftRight", Action::Run}, {"Enter", Action::Chat}};
        if (const auto key = std::ranges::find(m_keys, position, &Key::position);
            key != m_keys.end())
            return static_cast<Action>(key - m_keys.begin());
        if (const auto found = alternatives.find(position); found != alternatives.end())
            return found->second;
        return std::nullopt;
    }

    /// An action that had `key` gets this action's old one.
    void bind(Action action, Key key)
    {
        Key& bound = m_keys[std::to_underlying(action)];
        if (const auto taken = std::ranges::find(m_keys, key.position, &Key::position);
            taken != m_keys.end())
            *taken = bound;
        bound = std::move(key);
    }

    bool operator==(const Bindings&) const = default;

private:
    static Key letter(char name) { return {QString("Key") + name, QChar(name)}; }
    static Key digit(char name) { return {QString("Digit") + name, QChar(name)}; }

    // clang-format off
    std::array<Key, kBindableNames.size()> m_keys{{
        letter('W'), letter('S'), letter('A'), letter('D'), {"ShiftLeft", "Shift"}, {"Space", "Space"},
        letter('F'), letter('V'), letter('G'), letter('M'), letter('L'), letter('P'), letter('T'),
        letter('J'), letter('K'), letter('E'), letter('R'), letter('Q'),
        digit('1'), digit('2'), digit('3'), digit('4'), digit('5'), digit('6'),
        letter('C'), letter('X'), letter('B'), {"Backquote", "`"}}};
    // clang-format on
};

} // namespace sf
