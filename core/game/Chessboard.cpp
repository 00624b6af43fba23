#include "game/Chessboard.h"

namespace sf {

constexpr float kFarthestChair = 1.5F;

float heightOf(chess::Role role)
{
    constexpr std::array kHeights{0.0F, 0.72F, 0.95F, 1.14F, 0.85F, 1.24F, 1.42F};
    return kHeights[std::to_underlying(role)];
}

Vec3 Chessboard::spotAt(Vec2 fileAndRank)
{
    return lifted((fileAndRank - 3.5F) * Vec2(kSquare, -kSquare), kThickness);
}

std::optional<chess::Side> Chessboard::sideAt(Vec3 seat) const
{
    const Vec3 local = placement.localOf(seat);
    if (glm::length(local) > kFarthestChair)
        return std::nullopt;
    return local.z > 0 ? chess::Side::White : chess::Side::Black;
}

std::optional<Vec3> Chessboard::spotMet(Vec3 from, Vec3 direction) const
{
    const Vec3 start = placement.localOf(from);
    const Vec3 way = lifted(turned(flat(direction), -placement.turn), direction.y);
    if (way.y > -0.01F)
        return std::nullopt;
    return start + way * (kThickness - start.y) / way.y;
}

std::optional<chess::Square> Chessboard::squareMet(Vec3 from, Vec3 direction) const
{
    return spotMet(from, direction).and_then([](Vec3 met) {
        const Cell cell = cellOf({met.x, -met.z}, kSquare) + 4;
        return chess::squareAt(cell.x, cell.y);
    });
}

std::optional<chess::Square> Chessboard::manMet(const chess::Position& position, Vec3 from,
                                                Vec3 direction) const
{
    constexpr float kGirth = 0.27F * kSquare;
    std::optional<chess::Square> first;
    float nearest = kInfinity;
    const Vec2 level = flat(direction);
    for (chess::Square square = 0; square < chess::kSquares; ++square) {
        const Vec3 foot = centreOf(square);
        const float along =
            glm::dot(flat(foot - from), level) / std::max(glm::dot(level, level), 1e-6F);
        const Vec3 passing = from + direction * along - foot;
        if (position.men[square] && along < nearest && glm::length(flat(passing)) < kGirth &&
            passing.y > 0 && passing.y < heightOf(position.men[square].role) * kSquare) {
            nearest = along;
            first = square;
        }
    }
    return first;
}

} // namespace sf
