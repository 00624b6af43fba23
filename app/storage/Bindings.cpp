#include "storage/Bindings.h"

#include <algorithm>
#include <map>

namespace sf {

std::optional<Action> Bindings::actionOf(quint32 code) const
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

void Bindings::bind(Action action, Key key)
{
    Key& bound = m_keys[std::to_underlying(action)];
    if (auto* taken = std::ranges::find(m_keys, key.code, &Key::code); taken != m_keys.end())
        *taken = bound;
    bound = std::move(key);
}

} // namespace sf
