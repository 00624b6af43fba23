#pragma once

#include "base/Archive.h"

#include <functional>
#include <memory>
#include <vector>

namespace sf {

/// What is kept of a frame beside its figures, in packed parts. docs/captures.md gives the layout.
struct FrameDetail {
    /// Captures store these by number, so new ones go last.
    enum Part : std::uint8_t {
        Zones,
        View,
        Draws,
        Units,
        Lights,
        Governor,
        Traffic,
        Roster,
        Others,
        Combat,
        RestingBodies,
        MovingBodies,
        Flags
    };
    static constexpr std::size_t kParts = Flags + 1;
    using PartSet = std::bitset<kParts>;

    Seconds time{}; ///< Its frame's.
    std::array<std::string_view, kParts> parts;
};

/// The details of a run of frames, in memory or in a file.
class Details {
public:
    /// The detail's parts are valid only during the call, in which it may throw an `Error`.
    using Visitor = std::function<void(const FrameDetail&)>;

    virtual ~Details() = default;

    /// Those that it has of the frames from `first` to `last`, both included, in order.
    virtual Result<> visit(Seconds first, Seconds last, const Visitor& visitor) const = 0;

    /// At least those of the same frames, in a form that does not change and that any thread may
    /// read.
    virtual std::shared_ptr<const Details> keep(Seconds first, Seconds last) const = 0;
};

/// The details of frames that follow each other. The first has all its parts, and each later one
/// only those that have changed, so a block can be read on its own.
struct DetailBlock {
    /// A frame whose details take more has none.
    static constexpr std::size_t kMostBytes = 1 << 20;

    Seconds first{};
    Seconds last{};
    ArchiveWriter packed{kMostBytes};
    /// The time and the offset of a late frame that has all its parts too, and of the one such
    /// before it.
    std::array<std::pair<Seconds, std::size_t>, 2> restarts{};

    /// Throws if `bytes` are damaged.
    static void visit(std::string_view bytes, Seconds from, Seconds to,
                      const Details::Visitor& visitor);
};

/// Details in memory.
class DetailLog final : public Details {
public:
    /// It grows as it needs to.
    DetailLog() = default;
    /// It takes its memory at once, and then forgets its oldest block to make room.
    explicit DetailLog(std::size_t blocks) : m_blocks(blocks), m_bounded(true) {}

    /// Of those that can be read.
    static std::shared_ptr<const Details> copyOf(const Details& details,
                                                 Seconds first = Seconds(-kInfinity),
                                                 Seconds last = Seconds(kInfinity));

    /// The parts in `same` are known to be as they were in the last. False if it is too large to
    /// keep.
    bool add(const FrameDetail& detail, FrameDetail::PartSet same = {});

    Result<> visit(Seconds first, Seconds last, const Visitor& visitor) const override;
    std::shared_ptr<const Details> keep(Seconds first, Seconds last) const override
    {
        return copyOf(*this, first, last);
    }

    /// Oldest first.
    std::span<const DetailBlock> blocks() const { return std::span(m_blocks).first(m_used); }
    /// The memory that has been written to.
    std::size_t bytes() const;

private:
    void beginBlock(Seconds time);

    std::vector<DetailBlock> m_blocks;
    std::size_t m_used = 0;
    bool m_bounded = false;
    FrameDetail m_last; ///< Borrows from the newest block.
    int m_sinceRestart = 0;
};

} // namespace sf
