#pragma once

#include "runtime/Runtime.h"

namespace sf {

/// Packs what a runtime holds as the parts of a `FrameDetail`. It allocates nothing once it is
/// made. Its cost is mostly that of touching cold memory, so the small parts share one buffer, and
/// the large ones are packed again only when they have changed.
class StatePacker {
public:
    struct Packed {
        FrameDetail detail;
        std::array<std::uint32_t, FrameDetail::kParts>
            versions{}; ///< Each changes when its part may have.
    };

    /// `runtime` must outlive it.
    explicit StatePacker(const Runtime& runtime);

    /// Call just after `Runtime::present`.
    void pack();
    /// Call when the world has been replaced.
    void forget() { m_revisions = {}; }

    /// Its bytes outlast one more `pack`, since the next frame may be prepared before this one is
    /// shown.
    const Packed& packed() const { return m_packed; }

private:
    void packSmall(FrameDetail::Part part, const auto& write);
    void packLarge(FrameDetail::Part part, std::int64_t revision, const auto& write);
    void packView(ArchiveWriter& archive) const;
    void packRoster(ArchiveWriter& archive) const;
    void packBodies(ArchiveWriter& archive, std::span<const std::uint32_t> indices) const;

    const Runtime& m_runtime;
    Packed m_packed;
    std::array<std::optional<std::int64_t>, FrameDetail::kParts> m_revisions;
    ArchiveWriter m_small{DetailBlock::kMostBytes / 2};
    ArchiveWriter m_earlierSmall{DetailBlock::kMostBytes / 2};
    std::map<FrameDetail::Part, std::pair<ArchiveWriter, ArchiveWriter>>
        m_large; ///< The latest, and the one before.
    LightPool::Status m_lights;
    Governor::Status m_governor;
};

} // namespace sf
