#pragma once

#include "viewport/FrameLoop.h"

#include <QCryptographicHash>
#include <QScreen>
#include <QTest>

namespace sf::test {

/// Longer than any of the HUD's timers, the pause after a resize, and the drawing of the map.
#ifdef __SANITIZE_ADDRESS__
constexpr std::chrono::milliseconds kQuiet{4000};
#else
constexpr std::chrono::milliseconds kQuiet{700};
#endif

/// A notice or a banner that shows will draw one more frame when it goes, so that is waited for.
inline bool comesToRest(FrameLoop& game, std::chrono::milliseconds quiet = kQuiet)
{
    std::size_t frames = 0;
    QDeadlineTimer quietFrom(quiet);
    return QTest::qWaitFor(
        [&] {
            const std::size_t before = std::exchange(frames, game.runtime().history().pushed());
            const Hud& hud = game.viewport().hud();
            const bool passing = !hud.notice.value().isEmpty() || !hud.moment.value().isEmpty();
            if (before != frames || !game.resting() || passing)
                quietFrom.setRemainingTime(quiet);
            return quietFrom.hasExpired();
        },
        std::chrono::seconds(40));
}

/// Reads the display, since QQuickWindow::grabWindow would render afresh.
inline QByteArray hashOfScreen(Viewport& viewport)
{
    const QImage image = viewport.screen()->grabWindow(viewport.winId()).toImage();
    return QCryptographicHash::hash(QByteArrayView(image.constBits(), image.sizeInBytes()),
                                    QCryptographicHash::Sha256);
}

using Changes = std::vector<std::pair<const char*, std::function<void()>>>;

/// Each change must show, and must leave the picture that a fresh frame would draw.
inline void verifyNeverStale(FrameLoop& game, const Changes& changes)
{
    QByteArray before;
    for (const auto& [name, change] : changes) {
        change();
        QVERIFY2(comesToRest(game), name);
        const QByteArray shown = hashOfScreen(game.viewport());
        QVERIFY2(shown != std::exchange(before, shown), name);

        const std::size_t frames = game.runtime().history().pushed();
        insideOf(game).invalidateShadow();
        emit game.viewport().interrupted();
        // No timer is pending, so this has only the one frame to wait for.
        QVERIFY(comesToRest(game, kQuiet / 7));
        QVERIFY2(game.runtime().history().pushed() == frames + 1, name);
        QVERIFY2(hashOfScreen(game.viewport()) == shown, name);
    }
}

} // namespace sf::test
