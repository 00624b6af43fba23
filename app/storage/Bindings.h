#pragma once

#include "game/Action.h"

#include <QString>

#include <map>

namespace sf {

/// Settings files know the actions by these. Pause is always Esc, and is not among them.
constexpr std::array<std::string_view, 27> kBindableNames{
    "forward",  "back",     "left",     "right",   "run",      "jump",     "use",
    "summon",   "wave",     "map",      "journal", "players",  "chat",     "strike",
    "heavy",    "whirl",    "ultimate", "potion",  "weapon_1", "weapon_2", "weapon_3",
    "weapon_4", "weapon_5", "weapon_6", "dodge",   "lock_on",  "gestures"};

/// A key by its position, so that W, A, S and D lie together on any keyboard.
struct Key {
    quint32 code = 0; ///< An XKB key code, which X11 and Wayland share.
    QString name;     ///< What it typed when it was chosen.

    bool operator==(const Key&) const = default;
};

/// Which key does what. No two actions share a key.
class Bindings {
public:
    const Key& keyFor(Action action) const { return m_keys[std::to_underlying(action)]; }

    /// The arrow keys, the right Shift and Enter work too, unless they have been bound to something
    /// else.
    std::optional<Action> actionOf(quint32 code) const
    {
        static const std::map<quint32, Action> alternatives{
            {111, Action::Forward}, {116, Action::Back}, {113, Action::Left},
            {114, Action::Right},   {62, Action::Run},   {36, Action::Chat}};
        if (const auto* key = std::ranges::find(m_keys, code, &Key::code); key != m_keys.end())
            return static_cast<Action>(key - m_keys.begin());
        if (const auto found = alternatives.find(code); found != alternatives.end())
            return found->second;
        return std::nullopt;
    }

    /// An action that had `key` gets this action's old one.
    void bind(Action action, Key key)
    {
        Key& bound = m_keys[std::to_underlying(action)];
        if (auto* taken = std::ranges::find(m_keys, key.code, &Key::code); taken != m_keys.end())
            *taken = bound;
        bound = std::move(key);
    }

    bool operator==(const Bindings&) const = default;

private:
    // clang-format off
    std::array<Key, kBindableNames.size()> m_keys{{
        {25, "W"}, {39, "S"}, {38, "A"}, {40, "D"}, {50, "Shift"}, {65, "Space"}, {41, "F"},
        {55, "V"}, {42, "G"}, {58, "M"}, {46, "L"}, {33, "P"}, {28, "T"},
        {44, "J"}, {45, "K"}, {26, "E"}, {27, "R"}, {24, "Q"},
        {10, "1"}, {11, "2"}, {12, "3"}, {13, "4"}, {14, "5"}, {15, "6"},
        {54, "C"}, {53, "X"}, {56, "B"}}};
    // clang-format on
};

} // namespace sf
