#include "core/Allocations.h"
#include "core/Solo.h"
#include "core/Together.h"
#include "support/Chess.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

/// The first field of Forsyth-Edwards notation. White is to move.
chess::Position positionOf(std::string_view ranks, bool mayCastle = false)
{
    chess::Position position{.castlingRooks =
                                 mayCastle ? chess::Position::start().castlingRooks : 0};
    int index = 0;
    for (const char letter : ranks) {
        const std::size_t role =
            std::string_view(" PNBRQK").find(static_cast<char>(std::toupper(letter)));
        if (std::isdigit(letter))
            index += letter - '0';
        else if (letter != '/')
            position.men[index++ ^ 56] = {static_cast<chess::Role>(role),
                                          chess::kBothSides[std::islower(letter) != 0]};
    }
    return position;
}

std::int64_t perft(const chess::Position& position, int depth)
{
    const chess::MoveList moves = position.legalMoves();
    std::int64_t leaves = depth == 1 ? std::ssize(moves) : 0;
    for (const chess::Move move : depth > 1 ? moves : chess::MoveList())
        leaves += perft(position.after(move), depth - 1);
    return leaves;
}

chess::Match matchOf(const QString& moves, const chess::Position& first = chess::Position::start())
{
    chess::Match match(first);
    for (const QString& move : moves.split(' ', Qt::SkipEmptyParts)) {
        if (!match.play(moveNamed(move.toStdString())))
            qFatal("%s is illegal", qPrintable(move));
    }
    return match;
}

struct Seated : Solo {
    Seated() : Solo(worldWith(chessTable()), {.preset = Preset::High})
    {
        settle();
        runtime.simulation().player.use();
        play(2);
    }
};

const Place kBehindBlack{.at = {0, -3.6F}};

} // namespace

class ChessTest : public QObject {
    Q_OBJECT

private slots:
    /// The counts are those of the Chess Programming Wiki's "Perft Results".
    void perftMatchesThePublishedCounts()
    {
        QCOMPARE(perft(chess::Position::start(), 5), 4'865'609);
        QCOMPARE(
            perft(positionOf("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", true), 4),
            4'085'603);
        QCOMPARE(perft(positionOf("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8"), 5), 674'624);
    }

    void gamesEndByEachLaw()
    {
        using enum chess::Ending;
        const chess::Match fools = matchOf("f2f3 e7e5 g2g4 d8h4");
        QVERIFY(fools.ending() == Mate && fools.winner() == chess::Side::Black);
        QVERIFY(matchOf("g5g6", positionOf("7k/8/8/6Q1/8/8/8/K7")).ending() == Stalemate);
        QVERIFY(!matchOf("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1").ending());
        QVERIFY(matchOf("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8").ending() == Repetition);
        chess::Position late = positionOf("7k/8/8/8/8/8/P7/KR6");
        late.quietPlies = 99;
        QVERIFY(matchOf("b1b2", late).ending() == FiftyMoves);
        QVERIFY(!matchOf("a2a3", late).ending());
    }

    void repetitionCountsRightsThatCouldBeUsed()
    {
        QVERIFY(matchOf("e2e4 g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 f6g8 f3g1").ending().has_value());
        const QString shuffle = " g1f3 g8h6 f3g1 h6g8";
        QVERIFY(!matchOf("e2e4 a7a6 e4e5 d7d5" + shuffle + shuffle).ending());
    }

    void materialIsDeadOnlyIfNoMateIsPossible()
    {
        for (const char* dead : {"k7/8/8/8/8/8/8/K7", "k7/8/8/8/8/8/8/KN6", "kb6/8/8/8/8/8/8/K1B5"})
            QVERIFY2(positionOf(dead).deadMaterial(), dead);
        for (const char* live :
             {"kb6/8/8/8/8/8/8/KB6", "kn6/8/8/8/8/8/8/KN6", "k7/8/8/8/8/8/P7/K7"})
            QVERIFY2(!positionOf(live).deadMaterial(), live);
    }

    void writesAlgebraicNotation()
    {
        const chess::Match match =
            matchOf("e2e4 g8f6 e4e5 d7d5 e5d6 b8d7 d6c7 e7e6 c7d8Q e8d8 g1f3 f8e7 f1e2 h7h6 e1g1");
        QStringList written;
        for (std::size_t ply = 0; ply < match.moves().size(); ++ply)
            written << QString::fromStdString(match.notationOf(ply));
        QCOMPARE(written.join(' '),
                 "e4 Nf6 e5 d5 exd6 Nbd7 dxc7 e6 cxd8=Q+ Kxd8 Nf3 Be7 Be2 h6 O-O");
    }

    void theComputerFindsMates()
    {
        using enum chess::Strength;
        for (const chess::Strength strength : {Beginner, Steady, Sharp})
            QVERIFY(adviceOn(matchOf("f2f3 e7e5 g2g4"), strength) == moveNamed("d8h4"));
        QVERIFY(adviceOn(chess::Match(positionOf("kbK5/pp6/1P6/8/8/8/8/R7")), Sharp) ==
                moveNamed("a1a6"));
    }

    void theSecondLevelBeatsTheFirst()
    {
        for (const chess::Side stronger : chess::kBothSides) {
            chess::Match match;
            while (!match.ending()) {
                const auto strength = match.position().toMove == stronger
                                          ? chess::Strength::Steady
                                          : chess::Strength::Beginner;
                QVERIFY(match.play(adviceOn(match, strength, match.moves().size())));
            }
            QVERIFY(match.winner() == stronger);
        }
    }

    void theComputerRepliesAndUndoTakesBackBoth()
    {
        Seated solo;
        const std::size_t before = allocationsSoFar();
        carryOut(solo.runtime, moveNamed("e2e4"));
        solo.play(2);
        QCOMPARE(allocationsSoFar(), before);
        QCOMPARE(solo.runtime.chess().match().moves().size(), 2U);
        solo.runtime.simulation().chess.undo();
        solo.play(0.3);
        QVERIFY(solo.runtime.chess().match().moves().empty());
    }

    void aReplyToAMoveThatWasUndoneIsDropped()
    {
        Seated solo;
        carryOut(solo.runtime, moveNamed("e2e4"));
        solo.play(0.3);
        solo.runtime.simulation().chess.undo();
        solo.play(2);
        QVERIFY(solo.runtime.chess().match().moves().empty());
    }

    void aloneAtTheBoardTheSceneryRestsAndTheRoomGoesOn()
    {
        Seated solo;
        const Frame before = solo.runtime.frame();
        const float hour = solo.link.room().hour();
        for (int step = 0; step < 300; ++step) {
            solo.runtime.simulate(solo.now += kStep * 1.037);
            QVERIFY(!solo.runtime.wantsFrame());
            solo.runtime.present(1);
            QVERIFY(!solo.runtime.wantsFrame());
        }
        QCOMPARE_GT(solo.link.room().hour(), hour + 0.05F);
        solo.runtime.simulation().player.use();
        solo.frame();
        QVERIFY(solo.runtime.wantsFrame());
        QCOMPARE_NEAR(solo.runtime.frame().time.count(), before.time.count(), 0.05);
    }

    void onlyTheMenAreLacquered()
    {
        const Seated solo;
        int lacquered = 0;
        for (const Draw& draw : solo.runtime.lists()[Pass::Main])
            lacquered += draw.shading == Shading::Glossy ? draw.copies() : 0;
        QCOMPARE(lacquered, 32);
    }

    void aClickFindsTheSquareOrTheManThatItSees()
    {
        Seated solo;
        const Chessboard board{*solo.runtime.world().chess};
        const Camera camera = solo.runtime.frame().camera;
        const auto seenAt = [&](Vec3 point) {
            const Vec4 clip = camera.viewProjection() * Vec4(point, 1);
            solo.runtime.simulation().chess.point(
                camera.position, camera.rayThrough(0.5F + Vec2(clip.x, -clip.y) / clip.w / 2.0F));
            return solo.runtime.chess().scene().cursor;
        };
        QCOMPARE(seenAt(board.centreOf(squareNamed("h5"))), squareNamed("h5"));
        QCOMPARE(seenAt(board.centreOf(squareNamed("e1")) + kUp * 0.12F), squareNamed("e1"));
    }

    void twoPlayersShareAGameAndNeitherCanCheat()
    {
        Together both(worldWith(chessTable()), {}, kBehindBlack);
        Runtime& white = both.first.runtime;
        Runtime& black = both.second.runtime;
        white.simulation().player.use();
        black.simulation().player.use();
        both.play(1);
        QVERIFY(white.chess().opponent() && black.chess().side() == chess::Side::Black);
        carryOut(white, moveNamed("f2f3"));
        both.play(2);
        using namespace message;
        both.first.wire.send(
            messageOf(ChessMove{1, moveNamed("e7e5")}, ChessWish{ChessWish::Kind::Undo},
                      ChessWish{ChessWish::Kind::NewGame}, TakeSide{chess::Side::Black}));
        both.second.wire.send(messageOf(ChessMove{1, moveNamed("d8d2")}, ChessMove{1, {200, 9}}));
        both.gathering.play(0.2);
        QCOMPARE(both.first.wire.all<Declined>().size() + both.second.wire.all<Declined>().size(),
                 6U);
        QCOMPARE(black.chess().match().moves().size(), 1U);

        black.simulation().chess.giveUp();
        black.simulation().chess.giveUp();
        both.play(0.3);
        QVERIFY(white.chess().match().winner() == chess::Side::White);
    }

    void aTakenChairTurnsTheNextPlayerAway()
    {
        Together both(worldWith(chessTable()), {}, {.at = {0.8F, 0}});
        both.first.runtime.simulation().player.use();
        both.play(1);
        both.second.runtime.simulation().player.use();
        both.play(1);
        QVERIFY(both.first.runtime.chess().mayMove());
        QVERIFY(!both.second.runtime.chess().side());
    }

    void aMoveAtTheIslandsTableReachesItsGoal()
    {
        Solo solo(
            island(),
            {.startAt = Place{.at = flat(transformed(island()->chess->matrix(), {0, 0, 1.8F}))}});
        solo.play(0.5);
        QCOMPARE(solo.runtime.player().offer(), Interaction::Play);
        solo.runtime.simulation().player.use();
        solo.play(1);
        QCOMPARE(solo.runtime.journal().reached(), 0U);
        carryOut(solo.runtime, moveNamed("g1f3"));
        solo.play(0.3);
        QCOMPARE(island()->goals[solo.runtime.journal().lastReached()].name, "chess");
    }

    void nobodyCanSpoilAnotherPlayersGameAgainstTheComputer()
    {
        using namespace message;
        using enum chess::Side;
        Gathering gathering(worldWith(chessTable()), {.thinksAtOnce = true});
        Gathering::Wire& owner = gathering.addBare();
        Gathering::Wire& other = gathering.addBare();
        const auto after = [&](Gathering::Wire& wire, const auto&... requests) {
            wire.send(messageOf(requests...));
            gathering.play(1.5);
            const Bytes moves = owner.all<Board>().back().moves;
            return Message(moves.begin(), moves.end());
        };
        const Message game = after(owner, TakeSide{White}, ChessMove{0, moveNamed("e2e4")});
        QCOMPARE(game.size(), 2 * sizeof(chess::Move));
        QCOMPARE(gathering.accounts.committedGames[Opponents(0, 1)].moves.size(), 2U);

        // Opposite the player, who then sees the game given up and cleared.
        QCOMPARE(after(other, TakeSide{Black}), game);
        QVERIFY(after(other, ChessWish{ChessWish::Kind::Resign}, ChessWish{}).empty());
        QCOMPARE(after(other, TakeSide{}), game);

        // In the player's chair, while they are away.
        after(owner, TakeSide{});
        QVERIFY(after(other, TakeSide{White}).empty());
        const Message othersGame = after(other, ChessMove{0, moveNamed("d2d4")});
        after(other, TakeSide{});
        QCOMPARE(after(owner, TakeSide{White}), game);
        after(owner, TakeSide{});
        QCOMPARE(after(other, TakeSide{White}), othersGame);
    }

    void aGameBetweenTwoWaitsForBoth()
    {
        using namespace message;
        using enum chess::Side;
        Gathering gathering(worldWith(chessTable()), {.thinksAtOnce = true});
        Gathering::Wire& white = gathering.addBare();
        Gathering::Wire& black = gathering.addBare();
        black.send(messageOf(TakeSide{Black}));
        white.send(messageOf(TakeSide{White}, ChessMove{0, moveNamed("e2e4")}));
        white.send(messageOf(TakeSide{}));
        black.send(messageOf(ChessWish{ChessWish::Kind::NewGame}));
        gathering.play(2);
        white.send(messageOf(TakeSide{White}));
        gathering.play(0.3);
        QVERIFY(std::ranges::equal(black.all<Board>().back().moves, Message{12, 28, 0}));
    }

    void theGameOutlastsAnEditOfTheWorld()
    {
        Seated solo;
        carryOut(solo.runtime, moveNamed("e2e4"));
        solo.play(2);
        const WorldPtr edited = worldWith(chessTable() + piece("hut", {30, 0}));
        solo.replace(edited);
        solo.play(1);
        QCOMPARE(solo.runtime.chess().match().moves().size(), 2U);
        QVERIFY(solo.runtime.chess().mayMove());
    }
};

const Suite kChessSuite = Suite::of<ChessTest>();

} // namespace sf::test

#include "tst_Chess.moc"
