#include "app/Frames.h"
#include "app/Rest.h"
#include "app/VirtualPad.h"
#include "protocol/Decode.h"
#include "room/SoloLink.h"
#include "shell/MainWindow.h"
#include "support/Chess.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {

class PastimesTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(); }
    void cleanup() { m_window.reset(); }

    EXHAUSTIVE void aStillBoardDrawsNothingAndIsNeverStale()
    {
        open(island(), {.at = flat(transformed(island()->chess->matrix(), {0, 0, 1.8F}))},
             Preset::Medium);
        // Each new hour changes the world's flags, which draws a frame.
        commands().setClock({10, false});
        const auto clickAndReply = [&] {
            click(Chessboard{*island()->chess}.centreOf(squareNamed("e4")));
            QTRY_COMPARE(match().moves().size(), 1U);
            QTRY_COMPARE(match().moves().size(), 2U);
        };
        verifyNeverStale(
            game(),
            {{"sitting down", [&] { runtime().simulation().player.use(); }},
             {"selecting",
              [&] {
                  click(Chessboard{*island()->chess}.centreOf(squareNamed("e2")) + kUp * 0.05F);
              }},
             {"moving, and the reply", clickAndReply},
             {"undo", [&] { runtime().simulation().chess.undo(); }},
             {"resizing", [&] { m_window->resize(m_window->size() + QSize(40, 30)); }}});
        QVERIFY(match().moves().empty());

        commands().setClock({10, true});
        QVERIFY(comesToRest(game()));
        int swaps = 0;
        const QObject context;
        connect(&game().viewport(), &QQuickWindow::frameSwapped, &context, [&] { ++swaps; });
        const float hour = runtime().clock().hour;
        QTest::qWait(1500);
        QCOMPARE(swaps, 0);
        QCOMPARE_GT(runtime().clock().hour, hour);
    }

    EXHAUSTIVE void aWholeGameIsNeverStaleAndLeavesTheSameMeshes()
    {
        const WorldPtr world = worldWith(chessTable());
        open(world, {}, Preset::Low);
        auto link = std::make_unique<Scripted>(world);
        Scripted& room = *link;
        game().enter(std::move(link), {.at = Place()});
        QVERIFY(settle(game()));
        runtime().simulation().player.use();
        QTRY_VERIFY(runtime().chess().mayMove() && runtime().chess().opponent());
        const RenderReport before = game().report();
        const auto white = [&](const char* move) {
            const std::size_t plies = match().moves().size();
            carryOut(runtime(), moveNamed(move));
            QTRY_COMPARE(match().moves().size(), plies + 1);
        };
        const auto black = [&](const char* move) {
            room.move(match().moves().size(), moveNamed(move));
            QTRY_VERIFY(runtime().chess().mayMove());
        };
        const auto march = [&] {
            for (const auto& [theirs, ours] :
                 {std::pair("f7f5", "e4f5"), {"g7g6", "f5g6"}, {"a7a6", "g6h7"}}) {
                black(theirs);
                white(ours);
            }
            black("a6a5");
            touch(runtime(), squareNamed("h7"));
            touch(runtime(), squareNamed("g8"));
        };
        commands().setClock({10, false});
        verifyNeverStale(
            game(),
            {{"a move", [&] { white("e2e4"); }},
             {"the choice of a promotion", march},
             {"promotion", [&] { runtime().simulation().chess.promote(chess::Role::Queen); }},
             {"the reply", [&] { black("a5a4"); }},
             {"mate", [&] { white("g8g6"); }}});
        QVERIFY(match().ending() == chess::Ending::Mate);
        QCOMPARE(game().viewport().hud().chessStatus.value(), "Checkmate. You win!");
        QCOMPARE(game().report().meshes, before.meshes);
    }

    void aClickOnThePanelDoesNotReachTheBoardBehindIt()
    {
        open(worldWith(chessTable()), {}, Preset::Low);
        runtime().simulation().player.use();
        QTRY_VERIFY(runtime().chess().mayMove() && game().resting());
        touch(runtime(), squareNamed("e2"));
        const QPoint onPanel(game().viewport().width() - 205, 150);
        runtime().simulation().chess.point(
            runtime().frame().camera.position,
            runtime().frame().camera.rayThrough({1.0F * onPanel.x() / game().viewport().width(),
                                                 1.0F * onPanel.y() / game().viewport().height()}));
        QVERIFY(runtime().chess().scene().cursor.has_value());
        QTest::mouseClick(&game().viewport(), Qt::LeftButton, {}, onPanel);
        QCOMPARE(runtime().chess().scene().selected, squareNamed("e2"));
    }

    void thePointerFindsAMonsterAndAClickStrikesIt()
    {
        openInTheWilds();
        QTRY_VERIFY(!runtime().combat().combatView().monsters.empty());
        const MonsterView& boss = runtime().combat().combatView().monsters.front();
        QTest::mouseMove(&game().viewport(), {5, 5});
        QCOMPARE(game().viewport().cursor().shape(), Qt::ArrowCursor);
        QTest::mouseMove(&game().viewport(), spotOf(boss.state.feet + kUp * 2.0F));
        QCOMPARE(game().viewport().cursor().shape(), Qt::CrossCursor);
        click(boss.state.feet + kUp * 2.0F);
        QTRY_VERIFY(boss.state.health < boss.state.mostHealth);
        QTRY_VERIFY(!game().viewport().labels().labels().empty());
        QTRY_COMPARE(game().viewport().hud().foe.value(), "Old Thornback");
    }

    EXHAUSTIVE void theGamepadHasEveryAttackThePotionAndTheWeapons()
    {
        openInTheWilds();
        runtime().simulation().combat.restore(
            {.experience = Hero::experienceFor(40), .weapons = 0b1001, .wielded = kStaff});
        const VirtualPad pad;
        QTRY_VERIFY(game().viewport().hud().notice.value().contains("Test pad"));
        const CombatClient& combat = runtime().combat();
        QTRY_VERIFY(combat.vitals().health < combat.hero().mostHealth());
        pad.tap(SDL_GAMEPAD_BUTTON_DPAD_UP);
        QTRY_COMPARE(combat.hero().potions, 2);
        pad.tap(SDL_GAMEPAD_BUTTON_DPAD_RIGHT);
        QTRY_VERIFY(combat.hero().wielded == kSpear);
        pad.tap(SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER);
        QTRY_VERIFY(combat.attacks().attack() == Attack::Thrust);
        pad.tap(SDL_GAMEPAD_BUTTON_LEFT_SHOULDER);
        QTRY_VERIFY(combat.attacks().attack() == Attack::Heavy);
        pad.push(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, -1);
        pad.push(SDL_GAMEPAD_AXIS_LEFT_TRIGGER, 1);
        QTRY_VERIFY(combat.attacks().attack() == Attack::Whirl);
        pad.push(SDL_GAMEPAD_AXIS_LEFT_TRIGGER, -1);
        pad.push(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 1);
        QTRY_VERIFY(combat.attacks().attack() == Attack::Ultimate);
    }

private:
    /// A solo room with a table of its own, at which the test plays Black from out of sight.
    class Scripted final : public Link {
    public:
        explicit Scripted(const WorldPtr& world) : m_room(world)
        {
            m_table.seat(1, 1, chess::Side::Black);
        }

        void move(std::size_t ply, chess::Move move)
        {
            m_table.play(1, {static_cast<std::uint16_t>(ply), move});
        }

        bool shared() const override { return false; }
        int connection() const override { return 1; }
        void giveUp(DisconnectReason) override {}
        void pump(Seconds now) override { m_room.pump(now); }

        void send(Bytes bytes) override
        {
            std::vector<message::ToRoom> sections;
            decode(bytes, sections).value();
            if (const auto* side = std::get_if<message::TakeSide>(&sections.front()))
                m_table.seat(0, 2, side->side.value());
            else if (const auto* move = std::get_if<message::ChessMove>(&sections.front()))
                m_table.play(0, *move);
            else
                m_room.send(bytes);
        }

        std::optional<Delivery> receive() override
        {
            if (!m_table.sideOf(0) ||
                std::exchange(m_told, m_table.revision()) == m_table.revision())
                return m_room.receive();
            m_packet.clear();
            m_packet.add(m_table.board());
            return Delivery{m_packet.bytes()};
        }

    private:
        SoloLink m_room;
        SoloAccounts m_guests;
        ChessSystem m_table{m_guests, true};
        std::uint32_t m_told = 0;
        Packet m_packet;
    };

    void open(const WorldPtr& world, const Place& place, Preset preset)
    {
        m_window = std::make_unique<MainWindow>(
            world, RuntimeOptions{.startAt = place, .preset = preset}, probeGraphics().value(),
            Settings{.layout = Layout::Play}, QSize(640, 420));
        m_window->show();
        QVERIFY(settle(game()));
        game().viewport().requestActivate();
        QTRY_COMPARE(QGuiApplication::applicationState(), Qt::ApplicationActive);
    }

    void openInTheWilds()
    {
        open(worldWith("[[wilds]]\npoints = [[-3, -7], [3, -7], [3, 1], [-3, 1]]\ngate = [0, 9]\n"
                       "monsters = 0\nlairs = [[0, -4]]"),
             {}, Preset::Low);
    }

    QPoint spotOf(Vec3 point)
    {
        const Vec4 clip = runtime().frame().camera.viewProjection() * Vec4(point, 1);
        return QPointF((0.5 + clip.x / clip.w / 2) * game().viewport().width(),
                       (0.5 - clip.y / clip.w / 2) * game().viewport().height())
            .toPoint();
    }

    void click(Vec3 point)
    {
        QTest::mouseClick(&game().viewport(), Qt::LeftButton, {}, spotOf(point));
    }

    FrameLoop& game() { return m_window->game(); }
    Runtime& runtime() { return insideOf(game()); }
    Commands commands() { return runtime(); }
    const chess::Match& match() { return runtime().chess().match(); }

    std::unique_ptr<MainWindow> m_window;
};

const Suite kPastimesSuite = Suite::of<PastimesTest>();

} // namespace sf::test

#include "tst_Pastimes.moc"
