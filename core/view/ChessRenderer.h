#pragma once

#include "view/QuadBatch.h"

namespace sf {

/// Lists the chessboard, its men and its highlights. From afar it is two draw calls.
class ChessRenderer {
public:
    static constexpr std::size_t kMostDraws = 8;

    explicit ChessRenderer(MeshStore& meshes);

    void addTo(DrawListBuilder& builder, QuadBatch& quads, const std::optional<Placement>& board);

private:
    void addMen(QuadBatch& quads, const ChessScene& scene);
    void addCaptured(QuadBatch& quads, const chess::Match& match);
    void addMan(QuadBatch& quads, chess::Chessman man, Vec3 spot, float scale = 1);
    void addHighlights(QuadBatch& quads, const ChessScene& scene) const;
    void mark(QuadBatch& quads, Vec3 spot, float radius, const Tint& tint,
              bool round = false) const;

    ByDetail<Instanced> m_boards;
    std::array<Instanced, 7> m_men; ///< By role. With none, the far shape.
    Mat4 m_board{1};
    Detail m_detail = Detail::Far;
};

/// Where a player at the board looks from.
Camera cameraAt(const Chessboard& board, chess::Side side, float aspect);

} // namespace sf
