#include "view/ChessRenderer.h"

#include "art/ChessMeshes.h"

namespace sf {

constexpr float kTurnedWithin = 4.5F;
constexpr float kFarthestBoard = 32;
constexpr std::array kLacquers{rgb(0xF0E2C0), rgb(0x3A2A2A)};

ChessRenderer::ChessRenderer(MeshStore& meshes)
{
    for (const Detail detail : kDetails)
        m_boards[detail].mesh = meshes.add(boardMesh(detail));
    for (std::size_t role = 0; role < m_men.size(); ++role)
        m_men[role].mesh = meshes.add(manMesh(static_cast<chess::Role>(role)));
}

void ChessRenderer::addTo(DrawListBuilder& builder, QuadBatch& quads,
                          const std::optional<Placement>& board)
{
    const Frame& frame = builder.frame;
    const Vec3 middle = board.value_or(Placement()).position;
    const float distance = frame.distanceTo(middle);
    if (board && frame.chess.match && distance < kFarthestBoard && builder.shows(middle, 0.9F)) {
        m_board = board->matrix();
        m_detail = distance < kTurnedWithin ? Detail::Near : Detail::Far;
        m_boards[m_detail].table.add(Instance::of(m_board));
        if (m_detail == Detail::Near)
            addHighlights(quads, frame.chess);
        addMen(quads, frame.chess);
        addCaptured(quads, *frame.chess.match);
    }
    const Shading shading = builder.shadingOf(Box::around(middle, 0.9F));
    for (const Detail detail : kDetails)
        builder.add(m_boards[detail], shading, Layer::Figures);
    for (Instanced& men : m_men)
        builder.add(men, &men == m_men.data() ? shading : Shading::Glossy, Layer::Figures);
}

void ChessRenderer::addMen(QuadBatch& quads, const ChessScene& scene)
{
    const chess::Match& match = *scene.match;
    const bool sliding = scene.slid < 1 && !match.moves().empty();
    const chess::Position& position = match.positionBefore(match.moves().size() - sliding);
    std::array<std::optional<chess::Move>, 2> movers;
    if (sliding)
        movers = {match.moves().back(), rookMoveOf(position, match.moves().back())};
    for (chess::Square square = 0; square < chess::kSquares; ++square) {
        Vec3 spot = Chessboard::spotOf(square) + kUp * (square == scene.selected ? 0.012F : 0);
        if (square == scene.selected && scene.dragged)
            spot = *scene.dragged + kUp * 0.02F;
        for (const std::optional<chess::Move>& move : movers) {
            const float hop = position.men[square].role == chess::Role::Knight ? 0.1F : 0.03F;
            if (move && move->from == square)
                spot = glm::mix(spot, Chessboard::spotOf(move->to), ramp(0, 1, scene.slid)) +
                       kUp * hop * std::sin(kPi * scene.slid);
        }
        if (position.men[square])
            addMan(quads, position.men[square], spot);
    }
}

/// Captured men stand on the table, at the right hand of whoever took them.
void ChessRenderer::addCaptured(QuadBatch& quads, const chess::Match& match)
{
    std::array<int, 2> counts{};
    for (std::size_t ply = 0; ply < match.moves().size(); ++ply) {
        const chess::Chessman man = match.positionBefore(ply).capturedBy(match.moves()[ply]);
        if (!man)
            continue;
        const int place = counts[std::to_underlying(man.side)]++;
        const Vec2 spot =
            Vec2(0.535F, 0.28F) + Vec2(Cell(place / 8, place % 8)) * Vec2(0.065F, -0.08F);
        addMan(quads, man, lifted(man.side == chess::Side::Black ? spot : -spot, 0), 0.75F);
    }
}

void ChessRenderer::addMan(QuadBatch& quads, chess::Chessman man, Vec3 spot, float scale)
{
    const bool near = m_detail == Detail::Near;
    // A knight is easiest to tell from the side.
    const float heading =
        (man.side == chess::Side::White ? 0 : kPi) + (man.role == chess::Role::Knight ? 1.1F : 0);
    Mat4 transform = m_board * Placement{spot, heading, Chessboard::kSquare * scale}.matrix();
    transform[1] *= near ? 1 : heightOf(man.role);
    m_men[near ? std::to_underlying(man.role) : 0].table.add(
        Instance::of(transform, Vec4(kLacquers[std::to_underlying(man.side)], 1)));
    // The shadow map's texels are as wide as a man.
    if (near)
        mark(quads, {spot.x, std::min(spot.y, Chessboard::kThickness), spot.z}, 0.56F * scale,
             {rgb(0x140A06), 0.8F}, true);
}

void ChessRenderer::addHighlights(QuadBatch& quads, const ChessScene& scene) const
{
    constexpr Colour kChosen = rgb(0x4FB8A8);
    const auto light = [&](chess::Square square, const Tint& tint, float radius = 0.5F,
                           bool round = false) {
        mark(quads, Chessboard::spotOf(square), radius, tint, round);
    };
    const chess::Position& position = scene.match->position();
    if (!scene.match->moves().empty()) {
        light(scene.match->moves().back().from, {rgb(0xFFD84A), 0.35F});
        light(scene.match->moves().back().to, {rgb(0xFFD84A), 0.5F});
    }
    if (position.inCheck(position.toMove))
        light(position.kingOf(position.toMove), {rgb(0xF03A24), 0.8F});
    if (scene.selected)
        light(*scene.selected, {kChosen, 0.85F});
    for (chess::Square square = 0; square < chess::kSquares; ++square) {
        if ((scene.targets >> square & 1) != 0)
            light(square, {kChosen * 0.85F, position.men[square] ? 0.7F : 2.5F},
                  position.men[square] ? 0.5F : 0.24F, !position.men[square]);
    }
    if (scene.cursor)
        light(*scene.cursor, {Colour(1), 0.4F}, 0.46F);
}

/// `radius` is in squares.
void ChessRenderer::mark(QuadBatch& quads, Vec3 spot, float radius, const Tint& tint,
                         bool round) const
{
    QuadBatch::Quad corners;
    std::ranges::transform(
        Rect::around(flat(spot), radius * Chessboard::kSquare).corners(), corners.begin(),
        [&](Vec2 corner) { return transformed(m_board, lifted(corner, spot.y + 0.002F)); });
    quads.add(corners, tint, Vec4(1), round);
}

Camera cameraAt(const Chessboard& board, chess::Side side, float aspect)
{
    constexpr float kDistance = 1.42F;
    constexpr float kNarrowestWhole = 1.3F;
    Camera camera{
        .heading = board.headingFor(side), .pitch = glm::radians(47.0F), .aspect = aspect};
    camera.verticalFov = 2 * std::atan(0.355F * std::max(kNarrowestWhole / aspect, 1.0F));
    camera.position = board.placement.position - lifted(directionOf(camera.heading) * 0.04F, 0) -
                      camera.forward() * kDistance;
    return camera;
}

} // namespace sf
