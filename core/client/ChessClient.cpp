#include "client/ChessClient.h"

namespace sf {

constexpr Seconds kSlide{0.32};
constexpr float kDragBegins = 0.35F * Chessboard::kSquare;

void ChessClient::take(const message::ToClient& section)
{
    if (const auto* board = std::get_if<message::Board>(&section)) {
        take(*board);
    } else if (std::holds_alternative<message::Welcome>(section)) {
        m_asked = m_hasMoved = false;
        take(message::Board{});
    } else if (const auto* declined = std::get_if<message::Declined>(&section);
               declined && declined->request == message::TakeSide::kKind && m_side) {
        m_player.use();
        m_player.events().push(GameEvent::ChairTaken);
    }
}

void ChessClient::take(const message::Board& board)
{
    const std::size_t plies = m_match.moves().size();
    const bool wasOver = m_match.ending().has_value();
    const auto moveAt = [&](std::size_t ply) {
        const Bytes bytes = board.moves.subspan(3 * ply, 3);
        return chess::Move{bytes[0], bytes[1], chess::Role{bytes[2]}};
    };
    const std::size_t told = board.moves.size() / 3;
    std::size_t ply = 0;
    while (ply < std::min(plies, told) && m_match.moves()[ply] == moveAt(ply))
        ++ply;
    const bool rewound = ply < plies;
    m_match.rewindTo(ply);
    while (ply < told && m_match.play(moveAt(ply)))
        ++ply;
    if (board.resigned)
        m_match.resign(*board.resigned);
    m_players = {board.white, board.black};
    m_strength = board.strength;
    if (told != plies || rewound || m_match.ending())
        select({});
    if (told != plies)
        m_movedAt =
            !std::exchange(m_dropped, false) && told == plies + 1 ? m_now : Seconds(-kInfinity);
    ++m_revision;
    if (m_side && told != plies)
        m_player.events().push(GameEvent::ManMoved);
    if (m_side && m_match.ending() && !wasOver)
        m_player.events().push(GameEvent::GameOver);
}

void ChessClient::advance(Seconds now)
{
    m_now = now;
    const std::optional<Placement>& board = m_player.collisionScene().world().chess;
    const bool seated = board && m_player.activity() == Activity::Sitting;
    const auto side =
        seated ? Chessboard{*board}.sideAt(m_player.avatar().seat().position) : std::nullopt;
    if (side != m_side) {
        m_side = side;
        m_cursor.reset();
        select({});
        m_asked = !side && m_client.request(message::TakeSide{});
    }
    // By then the room has heard that the player is here.
    if (m_side && !m_asked && m_client.joined() && m_player.pose().avatar.sitting == 1)
        m_asked = m_client.request(message::TakeSide{m_side});
}

bool ChessClient::granted() const
{
    return m_side && m_client.joined() &&
           m_players[std::to_underlying(*m_side)] == m_client.welcome()->player;
}

bool ChessClient::mayMove() const
{
    return granted() && !m_match.ending() && m_match.position().toMove == m_side;
}

std::optional<PlayerId> ChessClient::opponent() const
{
    return m_side ? m_players[std::to_underlying(opposite(*m_side))] : std::nullopt;
}

void ChessClient::point(Vec3 from, Vec3 direction)
{
    const std::optional<Placement>& placement = m_player.collisionScene().world().chess;
    if (!placement || !m_side || m_promotion)
        return;
    const Chessboard board{*placement};
    // A square that can be moved to counts before a man that stands in front of it.
    m_cursor = board.squareMet(from, direction);
    m_pointedAt = board.spotMet(from, direction);
    if (m_grabbed && !m_dragging && m_pointedAt &&
        glm::distance(*m_pointedAt, m_grabbed->second) > kDragBegins) {
        select(m_grabbed->first);
        m_dragging = true;
    }
    if (!m_dragging && (!m_cursor || (m_targets >> *m_cursor & 1) == 0))
        m_cursor =
            board.manMet(m_match.position(), from, direction).or_else([&] { return m_cursor; });
}

void ChessClient::nudge(Cell step)
{
    const bool white = m_side == chess::Side::White;
    if (m_promotion) {
        m_promotion = (*m_promotion + chess::kPromotions.size() + step.x - step.y) %
                      chess::kPromotions.size();
        ++m_revision;
    } else if (!m_cursor) {
        m_cursor = chess::squareAt(4, white ? 1 : 6);
    } else {
        const Cell from(chess::fileOf(*m_cursor), chess::rankOf(*m_cursor));
        const Cell to = glm::clamp(from + (white ? step : -step), 0, 7);
        m_cursor = chess::squareAt(to.x, to.y);
    }
}

void ChessClient::choose()
{
    if (m_promotion)
        return promote(chess::kPromotions[*m_promotion]);
    if (!m_cursor || !mayMove())
        return;
    const chess::Position& position = m_match.position();
    const bool own = position.men[*m_cursor] && position.men[*m_cursor].side == m_side;
    if ((m_targets >> *m_cursor & 1) == 0) {
        select(own && m_cursor != m_selected ? m_cursor : std::nullopt);
    } else if (own) {
        send({*m_selected,
              static_cast<chess::Square>(*m_selected + (m_cursor > m_selected ? 2 : -2))});
    } else if (position.men[*m_selected].role == chess::Role::Pawn &&
               chess::rankOf(*m_cursor) % 7 == 0) {
        m_promotion = 0;
        ++m_revision;
    } else {
        send({*m_selected, *m_cursor});
    }
}

void ChessClient::grab()
{
    letGo();
    if (!m_cursor || !m_pointedAt || !mayMove() || m_promotion)
        return;
    if (const chess::Chessman man = m_match.position().men[*m_cursor]; man && man.side == m_side)
        m_grabbed.emplace(*m_cursor, *m_pointedAt);
}

void ChessClient::drop()
{
    const bool dragged = m_dragging;
    letGo();
    if (dragged && (!m_cursor || (m_targets >> *m_cursor & 1) == 0))
        return select(m_cursor == m_selected ? m_selected : std::nullopt);
    m_dropped = dragged;
    // The choice of a promotion is made on the panel's buttons.
    if (!m_promotion)
        choose();
}

void ChessClient::letGo()
{
    m_grabbed.reset();
    m_dragging = false;
}

void ChessClient::promote(chess::Role role)
{
    if (m_promotion)
        send({*m_selected, *m_cursor, role});
}

void ChessClient::select(std::optional<chess::Square> square)
{
    m_selected = square;
    letGo();
    m_targets = 0;
    m_promotion.reset();
    m_givingUp = false;
    for (const chess::Move move : square ? m_match.position().legalMoves() : chess::MoveList()) {
        if (move.from != square)
            continue;
        m_targets |= std::uint64_t{1} << move.to;
        if (const std::optional<chess::Move> rook = rookMoveOf(m_match.position(), move))
            m_targets |= std::uint64_t{1} << rook->from;
    }
    ++m_revision;
}

void ChessClient::send(chess::Move move)
{
    m_hasMoved = m_client.request(
        message::ChessMove{static_cast<std::uint16_t>(m_match.moves().size()), move});
    select({});
}

void ChessClient::cycleStrength()
{
    const std::size_t next = (std::to_underlying(m_strength) + 1) % chess::kStrengthNames.size();
    wish(message::ChessWish::Kind::SetStrength, static_cast<chess::Strength>(next));
}

void ChessClient::giveUp()
{
    using enum message::ChessWish::Kind;
    if (m_givingUp || m_match.ending())
        return wish(opponent() && !m_match.ending() ? Resign : NewGame);
    m_givingUp = !m_match.moves().empty();
    ++m_revision;
}

void ChessClient::wish(message::ChessWish::Kind kind, chess::Strength strength)
{
    select({});
    if (granted())
        m_client.request(message::ChessWish{kind, strength});
}

ChessScene ChessClient::scene() const
{
    const auto slid = static_cast<float>(std::min((m_now - m_movedAt) / kSlide, 1.0));
    const auto overTheBoard = [](Vec3 spot) {
        return lifted(glm::clamp(flat(spot), -Chessboard::kHalfWidth, Chessboard::kHalfWidth),
                      spot.y);
    };
    return {&m_match,
            slid,
            m_cursor,
            m_selected,
            m_targets,
            m_side.has_value(),
            m_dragging ? m_pointedAt.transform(overTheBoard) : std::nullopt};
}

} // namespace sf
