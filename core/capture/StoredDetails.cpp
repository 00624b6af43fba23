#include "capture/StoredDetails.h"

#include <zlib.h>

namespace sf {
namespace {

/// A seek inflates one block, so they are kept short.
constexpr std::size_t kFramesInABlock = 64;

std::string deflated(std::string_view bytes)
{
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_SPEED) != Z_OK)
        throw Error("there is no memory to compress it");
    packed.resize(size);
    return packed;
}

std::string inflated(std::string_view packed, double expected)
{
    ArchiveReader::require(expected >= 0 && expected <= DetailBlock::kMostBytes);
    auto size = static_cast<uLongf>(expected);
    std::string bytes(size, '\0');
    ArchiveReader::require(uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                      reinterpret_cast<const Bytef*>(packed.data()),
                                      packed.size()) == Z_OK &&
                           size == bytes.size());
    return bytes;
}

} // namespace

void writeDetails(Database& database, const Timeline& timeline)
{
    if (!timeline.details)
        return;
    Statement row = database.prepare("INSERT INTO details VALUES (?, ?, ?, ?)");
    for (std::size_t from = 0; from < timeline.frames.size(); from += kFramesInABlock) {
        const SplitSpan<FrameRecord> frames = timeline.frames.slice(from, from + kFramesInABlock);
        DetailLog log;
        const Result<> read =
            timeline.details->visit(frames.front().time, frames.back().time,
                                    [&](const FrameDetail& detail) { log.add(detail); });
        if (!read)
            throw Error(read.error());
        for (const DetailBlock& block : log.blocks()) {
            const std::string packed = deflated(block.packed.bytes());
            row.with(block.last.count(), block.first.count(),
                     static_cast<double>(block.packed.bytes().size()), Statement::Blob{packed})
                .run();
        }
    }
}

Result<> StoredDetails::visit(Seconds first, Seconds last, const Visitor& visitor) const
{
    constexpr double kRoundingSeconds = 1e-6;
    // A panel may be asking, and a writer holds the file only while it commits.
    constexpr std::chrono::seconds kPatience{2};
    return attempt([&] {
        Database database(m_file, Database::Access::Existing, kPatience);
        Statement row = database.prepare(
            "SELECT first_s, size, deflated FROM details WHERE last_s >= ? ORDER BY last_s");
        row << first.count() - kRoundingSeconds;
        while (row.next() && row.number(0) <= last.count() + kRoundingSeconds)
            DetailBlock::visit(inflated(row.text(2), row.number(1).value_or(-1)), first, last,
                               visitor);
    });
}

} // namespace sf
