#pragma once

#include "base/TokenBucket.h"

#include <QHash>
#include <QHostAddress>
#include <QRandomGenerator>

namespace sf {

/// What limits know an address by. Whoever has one address of IPv6 has its whole /64.
inline QString limitKeyOf(const QHostAddress& address)
{
    bool fourBytes = false;
    if (const quint32 old = address.toIPv4Address(&fourBytes); fourBytes)
        return QHostAddress(old).toString();
    Q_IPV6ADDR bytes = address.toIPv6Address();
    std::fill_n(&bytes[8], 8, 0);
    return QHostAddress(bytes).toString() + "/64";
}

/// A rate limit for each of any number of addresses, in fixed memory. It forgets nobody: a few
/// share a bucket instead, and nobody outside can tell which.
class AddressLimiter {
public:
    /// A negative cost gives back what was spent.
    bool spend(const QString& key, const Rate& rate, Seconds now, double cost = 1)
    {
        return bucketOf(key).spend(rate, now, cost);
    }

    bool couldSpend(const QString& key, const Rate& rate, Seconds now)
    {
        return TokenBucket(bucketOf(key)).spend(rate, now);
    }

private:
    static constexpr std::size_t kBuckets = 1 << 15;

    TokenBucket& bucketOf(const QString& key) { return m_buckets[qHash(key, m_seed) % kBuckets]; }

    std::vector<TokenBucket> m_buckets{kBuckets};
    std::size_t m_seed = QRandomGenerator::system()->generate64();
};

} // namespace sf
