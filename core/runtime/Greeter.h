#pragma once

#include "runtime/Runtime.h"

#include <set>

namespace sf {

/// Finds someone to say hello to: the nearest other player within reach and in plain sight who is
/// not muted, and has not been greeted.
class Greeter {
public:
    /// Null if there is nobody. It is valid until the runtime next simulates.
    const Company::Member* find(const Runtime& runtime) const;

    void greeted(AccountId account) { m_greeted.insert(account); }

private:
    std::set<AccountId> m_greeted;
};

} // namespace sf
