#include "commands/BareGame.h"

#include <QEventLoop>
#include <QJsonArray>

namespace sf {

Outcome<> playUntil(FrameLoop& game, const std::function<bool()>& done)
{
    constexpr std::chrono::seconds kLongestWait{60};
    QEventLoop loop;
    QTimer patience;
    Outcome<> outcome;
    const auto fail = [&](const QString& message) {
        outcome = checkFailed(message);
        loop.quit();
    };
    QObject::connect(&patience, &QTimer::timeout, &loop, [&] {
        fail(QString("no frame was drawn for %1 s. The window must stay open and in view")
                 .arg(kLongestWait.count()));
    });
    QObject::connect(&game, &FrameLoop::frameFinished, &loop, [&] {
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

QJsonObject settingOf(FrameLoop& game)
{
    const Runtime& runtime = game.runtime();
    const Graphics& graphics = game.viewport().graphics();
    const QSize size = game.viewport().size() * game.viewport().devicePixelRatio();
    const int rung = runtime.governor().rung();
    QJsonArray without;
    for (std::size_t index = 0; index < kFeatureNames.size(); ++index) {
        if (!runtime.usualQuality().has(static_cast<Feature>(index)))
            without.append(QLatin1StringView(kFeatureNames[index]));
    }
    return {{"world", stringOf(runtime.world().name)},
            {"seed", static_cast<qint64>(runtime.world().seed)},
            {"time", stringOf(formatHour(runtime.clock().hour))},
            {"rung", rung},
            {"rung_name", QString::fromUtf8(kLadder[rung].name)},
            {"without", without},
            {"width", size.width()},
            {"height", size.height()},
            {"renderer", graphics.renderer},
            {"graphics", nameIn(kGraphicsApiNames, graphics.api)},
            {"render_mode", nameIn(kRenderModeNames, graphics.mode)}};
}

BareGame::BareGame(const Launch& launch, const Graphics& graphics)
    : viewport(graphics), game(launch.world, viewport, launch.runtime), hudFeed(game)
{
    game.commands().pinRung(game.runtime().governor().rung());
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
