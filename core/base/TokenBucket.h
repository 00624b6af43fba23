#pragma once

#include "base/Math.h"

namespace sf {

/// How often something may happen: `burst` times at once, and `perSecond` in the long run.
struct Rate {
    double perSecond = 0;
    double burst = 0;

    static constexpr Rate unlimited() { return {0, kInfinity}; }
};

/// Limits how often something happens. It starts with the whole burst to spend.
class TokenBucket {
public:
    /// False, with nothing spent, if `cost` is more than is left.
    bool spend(const Rate& rate, Seconds now, double cost = 1)
    {
        m_spent = std::max(m_spent - rate.perSecond * (now - m_at).count(), 0.0);
        m_at = now;
        if (m_spent + cost > rate.burst)
            return false;
        m_spent += cost;
        return true;
    }

private:
    double m_spent = 0;
    Seconds m_at{};
};

} // namespace sf
