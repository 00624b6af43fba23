#include "streaming/BatchIndex.h"

#include "base/Digest.h"

namespace sf {

BatchIndex::BatchIndex(WorldPtr world, bool merged) : m_world(std::move(world)), m_merged(merged)
{
    std::unordered_map<Seed, std::size_t> batchOfCell;
    std::vector<Rect> reaches;
    for (const Piece& piece : m_world->pieces) {
        const bool landmark = m_world->prefabs[piece.prefab].landmark;
        const StreamingOverrides& own = m_world->regions[piece.region].streaming;
        std::size_t index = m_batches.size();
        Seed identity = Digest::of(piece.id, piece.priority);
        if (merged) {
            // A large piece is built from farther away than the small ones of its cell.
            identity = Digest::of(cellOf(piece.anchor(), kCellSize), piece.priority, landmark,
                                  piece.radius > kCellSize / 2);
            if (own != StreamingOverrides())
                identity =
                    Digest::of(identity, own.buildDistance, own.dropMargin, own.detailDistance);
            index = batchOfCell.try_emplace(identity, index).first->second;
        }
        if (index == m_batches.size()) {
            m_batches.push_back({.priority = piece.priority,
                                 .landmark = landmark,
                                 .own = own,
                                 .identity = identity});
            reaches.emplace_back();
        }
        m_batches[index].pieces.push_back(m_batchOfPiece.size());
        m_batches[index].digest += m_world->digestOf(piece);
        m_batches[index].bounds.include(piece.bounds);
        reaches[index].include(piece.anchor() - piece.radius);
        reaches[index].include(piece.anchor() + piece.radius);
        m_batchOfPiece.push_back(index);
    }
    for (std::size_t index = 0; index < m_batches.size(); ++index)
        (m_batches[index].apart() ? m_landmarks : m_ordinary).insert(index, reaches[index]);
}

float BatchIndex::distance(const Batch& batch, const Segment& line) const
{
    float nearest = kInfinity;
    for (const std::size_t index : batch.pieces) {
        const Piece& piece = m_world->pieces[index];
        nearest = std::min(nearest, line.distanceTo(piece.anchor()) - piece.radius);
    }
    return std::max(nearest, 0.0F);
}

} // namespace sf
