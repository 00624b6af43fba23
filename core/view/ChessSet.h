#pragma once

#include "view/Patches.h"

namespace sf {

/// Lists the chessboard, its men and its highlights. From afar it is two draw calls.
class ChessSet {
public:
    static constexpr std::size_t kMostDraws = 8;

    explicit ChessSet(MeshStore& meshes);

    void addTo(Listing& listing, Patches& patches, const std::optional<Placement>& placement);

private:
    void addMen(Patches& patches, const ChessScene& scene);
    void addCaptured(Patches& patches, const chess::Match& match);
    void addMan(Patches& patches, chess::Man man, Vec3 spot, float scale = 1);
    void addHighlights(Patches& patches, const ChessScene& scene) const;
    void mark(Patches& patches, Vec3 spot, float radius, const Tint& tint,
              bool round = false) const;

    ByDetail<Instanced> m_boards;
    std::array<Instanced, 7> m_men; ///< By role. With none, the far shape.
    Mat4 m_board{1};
    Detail m_detail = Detail::Far;
};

/// Where a player at the board looks from.
Camera cameraAt(const Chessboard& board, chess::Side side, float aspect);

} // namespace sf
