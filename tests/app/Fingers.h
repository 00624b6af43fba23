#pragma once

#include "viewport/Viewport.h"

#include <QQuickItem>
#include <QTest>

namespace sf::test {

/// The part of the HUD or the menu that is in sight under that name, or null.
inline QQuickItem* itemNamed(QQuickItem& root, const QString& name)
{
    if (!root.isVisible())
        return nullptr;
    if (root.objectName() == name)
        return &root;
    for (QQuickItem* child : root.childItems()) {
        if (QQuickItem* found = itemNamed(*child, name))
            return found;
    }
    return nullptr;
}

/// Its middle, once it has been laid out.
inline QPoint middleOf(Viewport& viewport, const QString& name)
{
    const auto find = [&] { return itemNamed(*viewport.contentItem(), name); };
    if (!QTest::qWaitFor([&] { return find() != nullptr; }))
        qWarning("%s is not in sight", qPrintable(name));
    // Qt lays items out only for a frame. Two may be needed, since one can be under way.
    int frames = 0;
    const QObject context;
    QObject::connect(&viewport, &Viewport::drawn, &context, [&] { ++frames; });
    std::ignore = QTest::qWaitFor([&] { return frames >= 2 || !viewport.overlayChanged(); });
    return find() ? find()->mapToScene(find()->boundingRect().center()).toPoint() : QPoint(-1, -1);
}

/// Fingers on a touch screen. As from a real one, each event lists all that are down.
class Fingers {
public:
    explicit Fingers(Viewport& viewport) : m_viewport(viewport) {}

    void press(int finger, QPoint at)
    {
        others(finger).press(finger, m_down[finger] = at, &m_viewport).commit();
    }
    void press(int finger, const QString& name) { press(finger, middleOf(m_viewport, name)); }
    void move(int finger, QPoint by)
    {
        if (!by.isNull())
            others(finger).move(finger, m_down.at(finger) += by, &m_viewport).commit();
    }
    void moveTo(int finger, QPoint to) { move(finger, to - m_down.at(finger)); }
    void release(int finger)
    {
        others(finger).release(finger, m_down.extract(finger).mapped(), &m_viewport).commit();
    }
    void tap(const auto& where)
    {
        press(kTapping, where);
        release(kTapping);
    }
    bool isDown(int finger) const { return m_down.contains(finger); }

    /// It is never heard of again.
    void lose(int finger) { m_down.erase(finger); }

    /// As when the desktop takes the touches for a gesture of its own.
    void cancel()
    {
        m_down.clear();
        QTouchEvent event(QEvent::TouchCancel, m_screen.get());
        QCoreApplication::sendEvent(&m_viewport, &event);
    }

private:
    static constexpr int kTapping = 9;

    QTest::QTouchEventSequence& others(int finger)
    {
        for (const auto& [id, at] : m_down) {
            if (id != finger)
                m_sequence.move(id, at, &m_viewport);
        }
        return m_sequence;
    }

    Viewport& m_viewport;
    std::unique_ptr<QPointingDevice> m_screen{QTest::createTouchDevice()};
    QTest::QTouchEventSequence m_sequence = QTest::touchEvent(&m_viewport, m_screen.get(), false);
    std::map<int, QPoint> m_down;
};

} // namespace sf::test
