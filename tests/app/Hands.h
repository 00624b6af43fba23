#pragma once

#include "app/Fingers.h"
#include "app/VirtualPad.h"
#include "platform/Keyboard.h"
#include "text/Strings.h"

namespace sf::test {

/// A player with one device, and nothing else.
class Hands {
public:
    explicit Hands(Viewport& viewport) : m_viewport(viewport) {}
    virtual ~Hands() = default;

    virtual void chooseRow(const QString& label) = 0;
    /// Of lower-case letters.
    virtual void spell(const QString& name) = 0;
    /// To the right and ahead, as the camera sees it. Zero stands still.
    virtual void walk(Vec2 way) = 0;
    virtual void use() = 0;
    /// With the first reply.
    virtual void answer() { use(); }

protected:
    Menu& menu() { return m_viewport.menu(); }

    /// Negative if it lies above the selected one.
    int rowsDownTo(const QString& label)
    {
        const QList<MenuRow>& rows = menu().rows();
        return static_cast<int>(std::ranges::find(rows, label, &MenuRow::label) - rows.begin()) -
               menu().current();
    }

    Viewport& m_viewport;
};

class HandsOnKeys final : public Hands {
public:
    using Hands::Hands;

    void chooseRow(const QString& label) override
    {
        const int rows = rowsDownTo(label);
        for (int step = 0; step < std::abs(rows); ++step)
            QTest::keyClick(&m_viewport, rows > 0 ? Qt::Key_Down : Qt::Key_Up);
        QTest::keyClick(&m_viewport, Qt::Key_Return);
    }
    void spell(const QString& name) override
    {
        for (const QChar letter : capitalised(name))
            QTest::keyClick(&m_viewport, letter.toLatin1());
        QTest::keyClick(&m_viewport, Qt::Key_Return);
    }
    void walk(Vec2 way) override
    {
        constexpr float kSlant = 0.38F;
        hold(Action::Forward, way.y > kSlant);
        hold(Action::Back, way.y < -kSlant);
        hold(Action::Right, way.x > kSlant);
        hold(Action::Left, way.x < -kSlant);
    }
    void use() override
    {
        hold(Action::Use, true);
        hold(Action::Use, false);
    }

private:
    /// QTest's own key events carry no key code.
    void hold(Action action, bool down)
    {
        if (std::exchange(m_down[action], down) == down)
            return;
        const auto codes = std::views::iota(0U, 256U);
        const quint32 code =
            *std::ranges::find(codes, Bindings().keyFor(action).position, keyPositionOf);
        QKeyEvent event(down ? QEvent::KeyPress : QEvent::KeyRelease, 0, {}, code, 0, 0);
        QCoreApplication::sendEvent(&m_viewport, &event);
    }

    std::map<Action, bool> m_down;
};

class HandsOnGamepad final : public Hands {
public:
    explicit HandsOnGamepad(Viewport& viewport) : Hands(viewport)
    {
        QTRY_VERIFY(viewport.hud().notice.value().contains("Test pad"));
    }

    void chooseRow(const QString& label) override
    {
        step(rowsDownTo(label), SDL_GAMEPAD_BUTTON_DPAD_DOWN, SDL_GAMEPAD_BUTTON_DPAD_UP);
        tap(SDL_GAMEPAD_BUTTON_SOUTH);
    }
    void spell(const QString& name) override
    {
        for (const QChar letter : name)
            pressLetter(static_cast<int>(LetterBoard::kLetters.indexOf(letter.toUpper())));
        pressLetter(LetterBoard::kDone);
    }
    void walk(Vec2 way) override
    {
        m_pad.push(SDL_GAMEPAD_AXIS_LEFTX, way.x);
        m_pad.push(SDL_GAMEPAD_AXIS_LEFTY, -way.y);
    }
    void use() override { tap(SDL_GAMEPAD_BUTTON_WEST); }
    void answer() override { tap(SDL_GAMEPAD_BUTTON_SOUTH); }

private:
    /// Returns once the game has read it.
    void tap(SDL_GamepadButton button)
    {
        m_pad.tap(button);
        QVERIFY(QTest::qWaitFor([] { return !SDL_HasEvent(SDL_EVENT_GAMEPAD_BUTTON_DOWN); }));
    }
    void step(int steps, SDL_GamepadButton on, SDL_GamepadButton back)
    {
        for (int done = 0; done < std::abs(steps); ++done)
            tap(steps > 0 ? on : back);
    }
    void pressLetter(int key)
    {
        constexpr int kColumns = LetterBoard::kColumns;
        step(key / kColumns - menu().letter() / kColumns, SDL_GAMEPAD_BUTTON_DPAD_DOWN,
             SDL_GAMEPAD_BUTTON_DPAD_UP);
        step(key - menu().letter(), SDL_GAMEPAD_BUTTON_DPAD_RIGHT, SDL_GAMEPAD_BUTTON_DPAD_LEFT);
        tap(SDL_GAMEPAD_BUTTON_SOUTH);
    }

    VirtualPad m_pad;
};

class HandsOnScreen final : public Hands {
public:
    using Hands::Hands;

    void chooseRow(const QString& label) override { m_fingers.tap("row:" + label); }
    void spell(const QString& name) override
    {
        for (const QChar letter : name)
            m_fingers.tap(QString("letter:") + letter.toUpper());
        m_fingers.tap("letter:Done");
    }
    void walk(Vec2 way) override
    {
        if (way == Vec2()) {
            if (m_fingers.isDown(0))
                m_fingers.release(0);
            return;
        }
        if (!m_fingers.isDown(0))
            m_fingers.press(0, m_home = middleOf(m_viewport, "stick"));
        m_fingers.moveTo(
            0, m_home + (QPointF(way.x, -way.y) * m_viewport.hud().stickRadius.value()).toPoint());
    }
    void use() override { m_fingers.tap("prompt"); }
    void answer() override { m_fingers.tap("reply"); }

private:
    Fingers m_fingers{m_viewport};
    QPoint m_home;
};

} // namespace sf::test
