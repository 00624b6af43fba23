#include "app/Fingers.h"
#include "app/Frames.h"
#include "room/SoloLink.h"
#include "shell/MainWindow.h"
#include "support/Chess.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QStyleHints>

namespace sf::test {

class TouchTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(); }

    void cleanup()
    {
        m_fingers.reset();
        m_window.reset();
    }

    void theStickAButtonADragAndAPinchWorkAtOnce()
    {
        open("");
        QVERIFY(!itemNamed(*viewport().contentItem(), "stick"));
        m_fingers->press(0, kOnStick);
        QVERIFY(itemNamed(*viewport().contentItem(), "stick"));
        m_fingers->move(0, {0, -45});
        m_fingers->press(1, "button:jump");
        m_fingers->press(2, QPoint(300, 150));
        m_fingers->move(2, {40, 0});
        const Orbit turned = runtime().orbit();
        QCOMPARE_LT(turned.heading, -0.1F);
        m_fingers->press(3, QPoint(400, 150));
        m_fingers->move(3, {60, 0});
        QCOMPARE_LT(runtime().orbit().distance, 0.6F * turned.distance);
        QVERIFY(held().forward > 0.9F && held().jump && !held().run);
        QTRY_VERIFY(feet().y > 0.3F && feet().z < -0.3F);
        m_fingers->move(0, {0, -40});
        QVERIFY(held().run);
    }

    void nothingStaysHeld()
    {
        open("");
        const auto holdAll = [&] {
            m_fingers->press(0, kOnStick);
            m_fingers->move(0, {30, -90});
            m_fingers->press(1, "button:jump");
            return held().forward > 0 && held().right > 0 && held().run && held().jump;
        };
        const auto idle = [&] {
            return held().forward == 0 && held().right == 0 && !held().run && !held().jump;
        };

        QVERIFY(holdAll());
        QTest::qWait(QGuiApplication::styleHints()->mousePressAndHoldInterval() + 50);
        m_fingers->release(0);
        m_fingers->release(1);
        QVERIFY(idle());

        QVERIFY(holdAll());
        m_fingers->lose(0);
        m_fingers->move(1, {1, 0});
        QVERIFY(held().forward == 0 && held().jump);
        m_fingers->release(1);

        QVERIFY(holdAll());
        m_fingers->tap("button:menu");
        m_fingers->tap("close");
        QVERIFY(!menu().isOpen() && idle());
        m_fingers->release(0);
        m_fingers->release(1);

        QVERIFY(holdAll());
        m_fingers->cancel();
        QVERIFY(idle());
    }

    void aCancelledPressOnTheMenuChoosesNothing()
    {
        open("");
        m_fingers->tap(kOnStick);
        m_fingers->tap("button:menu");
        m_fingers->press(0, "row:Resume");
        m_fingers->cancel();
        QVERIFY(menu().isOpen());
        m_fingers->tap("tab:Controls");
        m_fingers->press(0, "row:Left");
        m_fingers->move(0, {0, -100});
        m_fingers->release(0);
        QVERIFY(!itemNamed(*viewport().contentItem(), "row:Forward, faster"));
        QCOMPARE(menu().asking(), Menu::Asking::Nothing);
    }

    void theCarIsDrivenAndTheMapTravels()
    {
        open("[[place]]\nname = 'far'\nat = [900, 40]\n");
        m_fingers->tap(kOnStick);
        m_fingers->tap("button:car");
        m_fingers->tap("prompt");
        m_fingers->press(1, "button:go");
        m_fingers->press(0, kOnStick);
        m_fingers->move(0, {50, 20});
        QVERIFY(held().throttle == 1 && held().right > 0.5F && held().forward == 0);
        QTRY_VERIFY(glm::length(runtime().player().pose().avatar.velocity) > 2);
        m_fingers->tap("button:map");
        m_fingers->tap("row:Far");
        QTRY_COMPARE(flat(feet()), Vec2(900, 40));
    }

    void theControlsFitEitherWayUp_data()
    {
        QTest::addColumn<QSizeF>("screen");
        for (const QSizeF size : {QSizeF(1366, 768), QSizeF(1024, 600), QSizeF(800, 400)}) {
            QTest::addRow("%.0f wide", size.width()) << size;
            QTest::addRow("%.0f high", size.width()) << size.transposed();
        }
    }

    void theControlsFitEitherWayUp()
    {
        QFETCH(QSizeF, screen);
        const WorldPtr world = worldWith("[[wilds]]\npoints = [[-30, -70], [30, -70], [30, 1], "
                                         "[-30, 1]]\ngate = [0, 9]\nmonsters = 0");
        SoloLink link(world);
        WorkerThread worker;
        Runtime game(world, link, worker, {});
        for (int step = 0; step < 5; ++step)
            game.simulate(kStep * step);
        const TouchLayout layout = TouchLayout::of(game, screen);
        QVERIFY(
            std::ranges::contains(layout.buttons, Action::Ultimate, &TouchLayout::Button::action));
        for (const TouchLayout::Button& button : layout.buttons) {
            const QRectF box = QRectF(button.centre, QSizeF()) + (QMarginsF() + button.radius);
            QVERIFY(QRectF({}, screen).contains(box) && !box.intersects(layout.stickZone));
            QCOMPARE_GE(button.radius, 17);
            for (const TouchLayout::Button& other : layout.buttons)
                QVERIFY(&other == &button || QLineF(other.centre, button.centre).length() >
                                                 other.radius + button.radius);
        }
    }

    void chessmenAreDraggedByAFingerOrTheMouse()
    {
        open(chessTable());
        m_fingers->tap("prompt");
        QTRY_VERIFY(runtime().chess().mayMove() && m_window->game().resting());
        const chess::Match& match = runtime().chess().match();
        const auto dragWithAFinger = [&](const char* from, const char* to) {
            m_fingers->press(0, over(from));
            m_fingers->moveTo(0, over(to));
            return runtime().chess().scene().dragged.has_value();
        };

        QVERIFY(dragWithAFinger("d2", "d5"));
        m_fingers->release(0);
        QVERIFY(!runtime().chess().scene().selected && !runtime().chess().hasMoved());
        QVERIFY(dragWithAFinger("a2", "a4"));
        m_fingers->release(0);
        QTRY_COMPARE(match.moves().size(), 2U);
        QVERIFY(match.moves()[0] == moveNamed("a2a4"));

        QTest::mousePress(&viewport(), Qt::LeftButton, {}, over("b2"));
        QTest::mouseMove(&viewport(), over("b3"));
        QTest::mouseRelease(&viewport(), Qt::LeftButton, {}, over("b3"));
        QTRY_COMPARE_GE(match.moves().size(), 3U);
        QVERIFY(match.moves()[2] == moveNamed("b2b3"));

        QTRY_VERIFY(runtime().chess().mayMove());
        QVERIFY(dragWithAFinger("c2", "c3"));
        m_fingers->cancel();
        QVERIFY(!runtime().chess().scene().dragged && runtime().chess().mayMove());
    }

    void aKingPutOnHisRookCastles()
    {
        open(chessTable());
        m_fingers->tap("prompt");
        for (const char* move : {"g1f3", "g2g3", "f1g2", "e1h1"}) {
            QTRY_VERIFY(runtime().chess().mayMove());
            const std::size_t plies = runtime().chess().match().moves().size();
            carryOut(runtime(), moveNamed(move));
            QTRY_COMPARE_GT(runtime().chess().match().moves().size(), plies);
        }
        QVERIFY(runtime().chess().match().moves()[6] == moveNamed("e1g1"));
    }

    void aTouchScreenStartsTheGovernorLower()
    {
        for (const char* renderer : {"NVIDIA GeForce RTX 3060", "Mesa Intel(R) Xe Graphics"})
            QCOMPARE_GT(startingRung(classifyMachine(renderer, 8, true)),
                        startingRung(classifyMachine(renderer, 8)));
    }

private:
    static constexpr QPoint kOnStick{90, 330};

    void open(const std::string& body)
    {
        m_window = std::make_unique<MainWindow>(
            worldWith(body), RuntimeOptions{.preset = Preset::Low}, probeGraphics().value(),
            Settings{.layout = Layout::Play}, QSize(700, 420));
        m_window->show();
        QVERIFY(settle(m_window->game()));
        m_fingers.emplace(viewport());
    }

    QPoint over(const char* square)
    {
        const Vec3 point = Chessboard{*runtime().world().chess}.centreOf(squareNamed(square));
        const Vec4 clip = runtime().frame().camera.viewProjection() * Vec4(point, 1);
        return QPointF((0.5 + clip.x / clip.w / 2) * viewport().width(),
                       (0.5 - clip.y / clip.w / 2) * viewport().height())
            .toPoint();
    }

    Runtime& runtime() { return insideOf(m_window->game()); }
    Viewport& viewport() { return m_window->game().viewport(); }
    Menu& menu() { return viewport().menu(); }
    const Controls& held() { return runtime().simulation().controls; }
    Vec3 feet() { return runtime().player().pose().avatar.feet; }

    std::unique_ptr<MainWindow> m_window;
    std::optional<Fingers> m_fingers;
};

const Suite kTouchSuite = Suite::of<TouchTest>();

} // namespace sf::test

#include "tst_Touch.moc"
