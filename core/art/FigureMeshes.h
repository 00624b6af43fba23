#pragma once

#include "geometry/Mesh.h"

namespace sf {

/// A figure is drawn as rigid parts, one instance table each, so a crowd costs the draws of one.
/// The far parts also cast its shadow. Its trunk, hair and hat are what it wears.
enum class FigurePart : std::uint8_t { Head, Limb, FarBody, FarLimb };
constexpr std::array kFigureParts{FigurePart::Head, FigurePart::Limb, FigurePart::FarBody,
                                  FigurePart::FarLimb};

constexpr float kLimbLength = 0.34F;

/// The part's mesh, with its joint at the origin and its front to the north. A limb hangs down.
Mesh figureMesh(FigurePart part);
/// Serves every leg and arm of a monster. It hangs 1 below the origin, and takes the first dye.
Mesh pawMesh();

} // namespace sf
