#include "perf/Details.h"

namespace sf {
namespace {

/// Frames' times are stored to the microsecond.
constexpr Seconds kHalfAMicrosecond{0.5e-6};
/// A time, a mask and the parts' lengths.
constexpr std::size_t kMostOverhead = 10 * (FrameDetail::kParts + 3);

std::size_t sizeOf(const FrameDetail& detail)
{
    std::size_t size = kMostOverhead;
    for (const std::string_view part : detail.parts)
        size += part.size();
    return size;
}

} // namespace

void DetailBlock::visit(std::string_view bytes, Seconds from, Seconds to,
                        const Details::Visitor& visitor)
{
    FrameDetail detail;
    for (ArchiveReader reader(bytes); !reader.atEnd();) {
        std::uint32_t changed = 0;
        reader.time(detail.time);
        reader.whole(changed);
        if (detail.time > to + kHalfAMicrosecond)
            return;
        for (; changed != 0; changed &= changed - 1) {
            std::string_view part;
            reader.text(part);
            if (const std::size_t index = std::countr_zero(changed); index < FrameDetail::kParts)
                detail.parts[index] = part;
        }
        if (detail.time >= from - kHalfAMicrosecond)
            visitor(detail);
    }
}

bool DetailLog::add(const FrameDetail& detail, FrameDetail::PartSet same)
{
    const std::size_t size = sizeOf(detail);
    if (size > DetailBlock::kMostBytes)
        return false;
    if (m_used == 0 ||
        m_blocks[m_used - 1].packed.bytes().size() + size > DetailBlock::kMostBytes) {
        beginBlock(detail.time);
        same.reset();
    }

    DetailBlock& block = m_blocks[m_used - 1];
    // A capture is written from the newest frames, which then need no walk through the whole block.
    constexpr int kRestartEvery = 64;
    const bool restarts = m_bounded && ++m_sinceRestart % kRestartEvery == 0;
    if (restarts)
        block.restarts = {{{detail.time, block.packed.bytes().size()}, block.restarts.front()}};

    FrameDetail::PartSet changed;
    for (std::size_t part = 0; part < FrameDetail::kParts; ++part)
        changed[part] = restarts || (!same[part] && detail.parts[part] != m_last.parts[part]);
    block.last = detail.time;
    block.packed.integer(std::llround(detail.time.count() * 1e6));
    block.packed.bits(changed);
    for (std::size_t part = 0; part < FrameDetail::kParts; ++part) {
        if (!changed[part])
            continue;
        block.packed.text(detail.parts[part]);
        const std::string_view all = block.packed.bytes();
        m_last.parts[part] = all.substr(all.size() - detail.parts[part].size());
    }
    return true;
}

void DetailLog::beginBlock(Seconds time)
{
    if (m_used < m_blocks.size())
        ++m_used;
    else if (m_bounded)
        std::ranges::rotate(m_blocks, m_blocks.begin() + 1);
    else
        m_blocks.resize(++m_used);
    m_blocks[m_used - 1].first = time;
    m_blocks[m_used - 1].packed.clear();
    m_blocks[m_used - 1].restarts = {};
    m_last = {};
}

Result<> DetailLog::visit(Seconds first, Seconds last, const Visitor& visitor) const
{
    return attempt([&] {
        for (const DetailBlock& block : blocks()) {
            if (block.last < first - kHalfAMicrosecond || block.first > last + kHalfAMicrosecond)
                continue;
            const auto restart = std::ranges::find_if(
                block.restarts, [&](const auto& at) { return at.first <= first; });
            DetailBlock::visit(
                block.packed.bytes().substr(restart == block.restarts.end() ? 0 : restart->second),
                first, last, visitor);
        }
    });
}

std::shared_ptr<const Details> DetailLog::copyOf(const Details& details, Seconds first,
                                                 Seconds last)
{
    auto kept = std::make_shared<DetailLog>();
    std::ignore = details.visit(first, last, [&](const FrameDetail& detail) { kept->add(detail); });
    return kept;
}

std::size_t DetailLog::bytes() const
{
    if (m_used == 0 || (m_bounded && m_used == m_blocks.size()))
        return m_used * DetailBlock::kMostBytes;
    return (m_used - 1) * DetailBlock::kMostBytes + m_blocks[m_used - 1].packed.bytes().size();
}

} // namespace sf
