#include "app/Fingers.h"
#include "app/Frames.h"
#include "app/VirtualPad.h"
#include "shell/MainWindow.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

constexpr quint32 kCodeOfW = 25;
constexpr quint32 kCodeOfI = 31;
constexpr quint32 kCodeOfS = 39;
constexpr quint32 kCodeOfF = 41;
constexpr quint32 kCodeOfShift = 50;
constexpr quint32 kCodeOfV = 55;
constexpr quint32 kCodeOfM = 58;

/// What is cut short, or runs off the window.
QStringList clippedTextIn(const QQuickItem& item)
{
    if (!item.isVisible())
        return {};
    QStringList clipped;
    const QRectF window = item.window()->contentItem()->boundingRect();
    if (item.inherits("QQuickText") && item.width() > 0 &&
        (item.property("truncated").toBool() ||
         !window.contains(item.mapRectToScene(item.boundingRect()))))
        clipped << item.property("text").toString();
    for (const QQuickItem* child : item.childItems())
        clipped << clippedTextIn(*child);
    return clipped;
}

} // namespace

class MenuTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QTest::failOnWarning();
        const WorldPtr world =
            worldWith("[[place]]\nname = '<b>far</b>'\nat = [900, 40]\n"
                      "[[goal]]\nname = 'east'\ntitle = 'Go east'\npoints = [[900, 40]]\n" +
                      piece("hut", {900, 20}));
        m_window = std::make_unique<MainWindow>(world, RuntimeOptions{}, probeGraphics().value(),
                                                Settings{.layout = Layout::Play}, QSize(800, 500));
        m_window->show();
        QVERIFY(settle(game()));
        game().viewport().requestActivate();
        QTRY_COMPARE(QGuiApplication::applicationState(), Qt::ApplicationActive);
    }

    void cleanup() { m_window.reset(); }

    void quickTravelBuildsTheDestinationBeforeShowingIt()
    {
        tap(Qt::Key_M, kCodeOfM);
        QVERIFY(runtime().frozen());
        QTRY_VERIFY(!hud().chart.value().isNull());
        tap(Qt::Key_Down);
        tap(Qt::Key_Return);
        QVERIFY(!menu().isOpen());
        QVERIFY(play(game(), [&] { return !game().playing(); }));
        QVERIFY(play(game(), [&] { return game().playing(); }));
        QVERIFY(flat(feet()) == Vec2(900, 40));
        QCOMPARE(runtime().lists().counts.things, 1);
        QCOMPARE(runtime().popIns(), 0);
        QTRY_VERIFY(hud().moment.value() == "Go east");
        QCOMPARE(hud().momentKind.value(), "Goal reached, 1 of 1");
    }

    void aReboundKeyWalksAndTheOldOneDoesNot()
    {
        menu().open(Menu::Page::Controls);
        tap(Qt::Key_Return);
        tap(Qt::Key_I, kCodeOfI);
        QCOMPARE(menu().rows()[0].value, "I");
        tap(Qt::Key_Escape);
        QTRY_VERIFY(hud().lessonKeys.value().join(' ') == "I A S D");

        send(QEvent::KeyPress, Qt::Key_W, kCodeOfW);
        const std::int64_t steps = runtime().simulation().steps();
        QTRY_VERIFY(runtime().simulation().steps() > steps + 10);
        QCOMPARE(feet().z, 0);
        send(QEvent::KeyPress, Qt::Key_I, kCodeOfI);
        QTRY_VERIFY(feet().z < -1);
    }

    void aKeyInUseChangesPlacesAndEscapeCancels()
    {
        menu().open(Menu::Page::Controls);
        tap(Qt::Key_Return);
        tap(Qt::Key_Escape);
        QVERIFY(menu().isOpen());
        QVERIFY(preferences().bindings == Bindings());
        tap(Qt::Key_Return);
        tap(Qt::Key_M, kCodeOfM);
        QCOMPARE(preferences().bindings.keyFor(Action::Forward).name, "M");
        QCOMPARE(preferences().bindings.keyFor(Action::Map).name, "W");
        tap(Qt::Key_Up);
        tap(Qt::Key_Return);
        QVERIFY(preferences().bindings == Bindings());
    }

    void settingsTakeEffect()
    {
        const Orbit usual = dragged();
        menu().open(Menu::Page::Settings);
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Down, Qt::Key_Right, Qt::Key_Down,
                                  Qt::Key_Down, Qt::Key_Left, Qt::Key_Down, Qt::Key_Down,
                                  Qt::Key_Right, Qt::Key_Down, Qt::Key_Return, Qt::Key_Escape})
            tap(key);
        QCOMPARE(runtime().governor().preset(), Preset::Low);
        QCOMPARE(game().frameCap(), 30);
        QCOMPARE(preferences().volume, 60);
        const Orbit changed = dragged();
        QVERIFY(std::abs(changed.heading - 1.1F * usual.heading) < 1e-4F);
        QVERIFY(usual.pitch > Orbit().pitch && changed.pitch < Orbit().pitch);
    }

    void thePointerWorksTheMenu()
    {
        menu().open(Menu::Page::Avatar);
        QTRY_VERIFY(game().resting());
        QTest::mouseClick(&game().viewport(), Qt::LeftButton, {},
                          middleOf(game().viewport(), "row:Skin"));
        QCOMPARE(menu().rows()[menu().current()].label, "Skin");
        QCOMPARE(runtime().client().identity().look.dye(Look::Skin).name, kSkins[1].name);
        QTest::mouseClick(&game().viewport(), Qt::LeftButton, {},
                          middleOf(game().viewport(), "tab:Game"));
        QCOMPARE(menu().page(), Menu::Page::Game);
        menu().close();
        QVERIFY(runtime().orbit() == Orbit());
    }

    void promptsAndLessonsFollowThePlayer()
    {
        QTRY_COMPARE(hud().lesson.value(), "Walk");
        QCOMPARE(hud().prompt.value(), "");
        tap(Qt::Key_V, kCodeOfV);
        QTRY_COMPARE(hud().prompt.value(), "Drive");
        QCOMPARE(hud().promptKey.value(), "F");
        tap(Qt::Key_F, kCodeOfF);
        QTRY_COMPARE(hud().lesson.value(), "Go, and brake");
        QTRY_COMPARE(hud().speed.value(), "0");
        send(QEvent::KeyPress, Qt::Key_W, kCodeOfW);
        QTRY_VERIFY(hud().lessonLearnt.value());
        QVERIFY(preferences().learnt.contains("drive") && !preferences().learnt.contains("walk"));
    }

    void whatIsHeldCanBeToggledInstead()
    {
        const Controls& held = runtime().simulation().controls;
        for (const char* label : {"Running", "Vehicles"})
            step(Menu::Page::Settings, label);
        for (const bool running : {true, false, true}) {
            tap(Qt::Key_Shift, kCodeOfShift);
            QCOMPARE(held.run, running);
        }
        QTRY_COMPARE(hud().latched.value(), "Running");
        tap(Qt::Key_V, kCodeOfV);
        QTRY_COMPARE(hud().prompt.value(), "Drive");
        tap(Qt::Key_F, kCodeOfF);
        QTRY_VERIFY(!held.run);
        tap(Qt::Key_W, kCodeOfW);
        QCOMPARE(held.throttle, 1);
        tap(Qt::Key_S, kCodeOfS);
        QCOMPARE(held.throttle, 0);
    }

    void theLargestTextFitsEveryPage()
    {
        m_window->resize(1366, 768);
        step(Menu::Page::Settings, "Text size");
        step(Menu::Page::Settings, "Text size");
        QCOMPARE(hud().textScale.value(), 1.5);
        QTRY_COMPARE(game().viewport().size(), QSize(1366, 768));
        for (int page = 0; page <= std::to_underlying(Menu::Page::Newcomer); ++page) {
            menu().open(static_cast<Menu::Page>(page));
            middleOf(game().viewport(), "row:" + menu().rows()[0].label);
            QTRY_COMPARE(clippedTextIn(*game().viewport().contentItem()).join('|'), "");
        }
    }

    void theCompassTurnsWithTheCameraAndMarksTheGoal()
    {
        commands().turnCamera(kPi / 2, 0);
        QTRY_COMPARE(qRound(hud().bearing.value()), 270);
        QCOMPARE(qRound(hud().goalBearings.value().value(0)), 93);
        QVERIFY(hud().goal.value().endsWith("901 m"));
    }

    void theMinimapSkipsMovesUnderAQuarterOfAMetre()
    {
        Minimap minimap(runtime());
        // Once for the player, and once more when its chart arrives.
        QVERIFY(minimap.sample({}, 1));
        QVERIFY(QTest::qWaitFor([&] { return minimap.sample({}, 1).has_value(); }));
        for (const auto& [x, redrawn] :
             {std::pair(0.1F, false), {0.24F, false}, {0.26F, true}, {0.4F, false}}) {
            runtime().simulation().player.placeAt({x, 0, 0}, 0);
            QCOMPARE(minimap.sample({}, 1).has_value(), redrawn);
        }
    }

    void aGamepadPlaysFromPluggingToUnplugging()
    {
        {
            const VirtualPad pad;
            QTRY_VERIFY(hud().notice.value().contains("Test pad"));
            pad.tap(SDL_GAMEPAD_BUTTON_START);
            QTRY_VERIFY(menu().isOpen());
            pad.tap(SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER);
            pad.tap(SDL_GAMEPAD_BUTTON_DPAD_DOWN);
            QTRY_COMPARE(menu().current(), 1);
            QCOMPARE(menu().page(), Menu::Page::Map);
            pad.tap(SDL_GAMEPAD_BUTTON_EAST);
            QTRY_VERIFY(!menu().isOpen());
            QTRY_COMPARE(hud().promptKey.value(), "X");

            pad.push(SDL_GAMEPAD_AXIS_LEFTY, -1);
            QTRY_VERIFY(feet().z < -1);
            pad.push(SDL_GAMEPAD_AXIS_RIGHTX, 1);
            QTRY_VERIFY(runtime().orbit().heading < -0.2F);
        }
        QTRY_VERIFY(hud().notice.value().contains("unplugged"));
        QTRY_VERIFY(glm::length(runtime().player().pose().avatar.velocity) < 0.01F);
        QTRY_COMPARE(hud().promptKey.value(), "F");
    }

private:
    FrameLoop& game() { return m_window->game(); }
    Runtime& runtime() { return insideOf(game()); }
    Commands commands() { return runtime(); }
    Menu& menu() { return game().viewport().menu(); }
    Hud& hud() { return game().viewport().hud(); }
    Preferences preferences() const { return m_window->settings().preferences; }
    Vec3 feet() { return runtime().player().pose().avatar.feet; }

    /// QTest's own key events carry no key code.
    void send(QEvent::Type type, Qt::Key key, quint32 code)
    {
        QKeyEvent event(type, key, {}, code, 0, 0);
        QCoreApplication::sendEvent(&game().viewport(), &event);
    }

    void tap(Qt::Key key, quint32 code = 0)
    {
        send(QEvent::KeyPress, key, code);
        send(QEvent::KeyRelease, key, code);
    }

    void step(Menu::Page page, const QString& label)
    {
        menu().open(page);
        menu().select(static_cast<int>(std::ranges::find(menu().rows(), label, &MenuRow::label) -
                                       menu().rows().begin()));
        tap(Qt::Key_Right);
        tap(Qt::Key_Escape);
    }

    /// Where a short drag to the right and down takes the camera.
    Orbit dragged()
    {
        commands().setOrbit({});
        QTest::mousePress(&game().viewport(), Qt::LeftButton, {}, {400, 200});
        QTest::mouseMove(&game().viewport(), {440, 210});
        QTest::mouseRelease(&game().viewport(), Qt::LeftButton, {}, {440, 210});
        return runtime().orbit();
    }

    std::unique_ptr<MainWindow> m_window;
};

const Suite kMenuSuite = Suite::of<MenuTest>();

} // namespace sf::test

#include "tst_Menu.moc"
