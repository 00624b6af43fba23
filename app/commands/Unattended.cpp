#include "commands/Unattended.h"

#include <QEventLoop>

namespace sf {

Outcome<> playUntil(Game& game, const std::function<bool()>& done)
{
    constexpr std::chrono::seconds kLongestWait{60};
    QEventLoop loop;
    QTimer patience;
    Outcome<> outcome;
    const auto fail = [&](const QString& message) {
        outcome = std::unexpected(Failure{CheckFailed, message});
        loop.quit();
    };
    QObject::connect(&patience, &QTimer::timeout, &loop, [&] {
        fail(QString("no frame was drawn for %1 s. The window must stay open and in view")
                 .arg(kLongestWait.count()));
    });
    QObject::connect(&game, &Game::frameFinished, &loop, [&] {
        patience.start(kLongestWait);
        if (const QStringList failed = game.failedShaders(); !failed.isEmpty())
            fail("a shader did not build: " + failed.join(", "));
        else if (done())
            loop.quit();
    });
    QObject::connect(&game.viewport(), &QWindow::visibleChanged, &loop,
                     [&] { fail("the window was closed"); });
    patience.start(kLongestWait);
    loop.exec();
    return outcome;
}

Unattended::Unattended(const Launch& launch, const Graphics& graphics)
    : viewport(graphics), game(launch.world, viewport, launch.runtime), hudFeed(game)
{
    Governor& governor = game.runtime().governor();
    governor.pin(governor.rung());
    viewport.hud().diagnosticsShown = launch.options.diagnostics;

    const QSize size = launch.options.sizeOrDefault() / viewport.devicePixelRatio();
    viewport.setFlag(Qt::WindowDoesNotAcceptFocus);
    viewport.setFlag(Qt::WindowTransparentForInput);
    viewport.setMinimumSize(size);
    viewport.setMaximumSize(size);
    viewport.resize(size);
    viewport.show();
}

} // namespace sf
