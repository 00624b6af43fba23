#pragma once

#include "entities/Entity.h"
#include "view/Camera.h"

namespace sf {

/// The piece that a camera shows at a spot, from 0 to 1 across and down its picture. It tests the
/// triangles that are drawn, out to `reach`, and the ground hides what lies behind it. What has
/// left its place is found where `entities` have it.
std::optional<std::size_t> pieceSeenAt(const World& world, const Camera& camera, Vec2 spot,
                                       float reach, std::span<const Entity> entities = {});

/// Where a ray, whose `way` has a length of 1, first meets a piece as it is drawn. The ground is
/// passed through, and so are the pieces that `passes(index)` is true of.
struct PieceHit {
    std::size_t piece = 0;
    float distance = 0;
};
std::optional<PieceHit> firstPieceAlong(const World& world, Vec3 from, Vec3 way, float reach,
                                        std::span<const Entity> entities,
                                        const std::function<bool(std::size_t)>& passes);

/// The piece whose footprint is nearest to a point, within `reach`. Of several that hold the
/// point, the smallest.
std::optional<std::size_t> pieceNear(const World& world, Vec2 point, float reach);

/// Where to stand, in front of a piece and facing it.
Place placeFacing(const World& world, const Piece& piece);

/// A camera that has all of a piece in its picture.
Camera cameraFacing(const Piece& piece);

} // namespace sf
