#pragma once

#include "game/Avatar.h"

namespace sf {

/// An avatar is drawn as rigid parts, one instance table each, so a crowd costs the draws of one.
enum class FigurePart { Trunk, Arm, Leg };
constexpr std::array kFigureParts{FigurePart::Trunk, FigurePart::Arm, FigurePart::Leg};

/// The part's mesh, with its joint at the origin and its front to the north.
Mesh figureMesh(FigurePart part);

struct PosedPart {
    FigurePart part;
    Mat4 transform;
};

std::array<PosedPart, 5> poseFigure(const AvatarPose& pose);

} // namespace sf
