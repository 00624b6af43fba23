#pragma once

#include "runtime/Runtime.h"

namespace sf {

/// Packs what a runtime holds as the parts of a `FrameDetail`. It allocates nothing once it is
/// made, and packs the larger parts again only when they have changed.
class StatePacker {
public:
    /// `runtime` must outlive it.
    explicit StatePacker(const Runtime& runtime);

    /// Call just after `Runtime::present`.
    void pack();
    /// Call when the world has been replaced.
    void forget() { m_revisions = {}; }

    /// Valid until the next `pack`.
    std::string_view part(std::size_t index) const { return m_parts[index].bytes(); }

private:
    ArchiveWriter& begin(FrameDetail::Part part);
    bool changed(FrameDetail::Part part, std::int64_t revision)
    {
        return std::exchange(m_revisions[part], revision) != revision;
    }
    void packView();
    void packRoster();
    void packBodies(FrameDetail::Part part, std::span<const std::uint32_t> indices);

    const Runtime& m_runtime;
    std::vector<ArchiveWriter> m_parts;
    std::array<std::optional<std::int64_t>, FrameDetail::kParts> m_revisions;
    LightPool::Status m_lights;
    Governor::Status m_governor;
};

} // namespace sf
