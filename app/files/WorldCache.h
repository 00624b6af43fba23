#pragma once

#include "world/WorldPack.h"

#include <QString>

namespace sf {

/// The worlds that rooms have sent, each in a file named after its hash. Nothing is ever unpacked.
/// Beyond `kLargest`, those used least lately are deleted. Safe on any thread.
class WorldCache {
public:
    static constexpr qint64 kLargest = qint64{1} << 30;

    struct Entry {
        QString path;
        WorldPtr world;
    };

    /// `sources` says how pictures are decoded, and which world's models may be used again.
    explicit WorldCache(WorldSources sources) : m_sources(std::move(sources)) {}

    static QString folder();
    static QString pathOf(const WorldHash& hash);

    /// Nothing if it is not there, or is not what its name says.
    std::optional<Entry> find(const WorldHash& hash) const;

    /// Takes a pack, or a patch on the cached `base`, if it holds a sound world with that hash.
    Result<Entry> add(std::string_view bytes, const WorldHash& hash,
                      std::optional<WorldHash> base) const;

private:
    Result<WorldPtr> open(const WorldPack& pack, const WorldHash& hash) const;

    WorldSources m_sources;
};

} // namespace sf
