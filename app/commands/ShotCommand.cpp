#include "commands/BareGame.h"
#include "commands/Commands.h"
#include "commands/Output.h"
#include "shell/MainWindow.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QImageWriter>
#include <QSaveFile>

namespace sf {
namespace {

using namespace std::chrono_literals;

/// Plays until everything is built, and then for as long as the live figures need to fill.
Outcome<> settle(FrameLoop& game, std::chrono::milliseconds linger)
{
    return playUntil(game, [&] { return game.settled(); }).and_then([&] {
        const QDeadlineTimer deadline(linger);
        return playUntil(game, [&] { return deadline.hasExpired(); });
    });
}

Outcome<QImage> pictureOfViewport(const Launch& launch, const Graphics& graphics)
{
    BareGame run(launch, graphics);
    run.viewport.hud().shown = false;
    // With the wind, the sea and the villagers held, the same options give the same picture.
    run.game.setFrozen(!launch.options.diagnostics);
    run.game.setContinuous(true);
    return settle(run.game, launch.options.diagnostics ? 1200ms : 0ms).transform([&] {
        return run.viewport.grabWindow();
    });
}

Outcome<QImage> pictureOfWindow(const Launch& launch, const Graphics& graphics)
{
    // The user's own settings are neither read nor changed.
    MainWindow window(launch.world, launch.runtime, graphics,
                      {.layout = launch.options.layout.value_or(Layout::Qa)}, launch.options.size);
    window.author().files().follow(launch.files);
    window.showDiagnostics(launch.options.diagnostics);
    window.show();
    return settle(window.game(), 4s).transform([&] { return window.picture(); });
}

} // namespace

Outcome<> runShot(const Launch& launch, const Graphics& graphics)
{
    const QString path = stringOf(launch.options.picture);
    const auto error = [&](const QString& reason) {
        return badUsage(QString("cannot write %1: %2").arg(path, reason));
    };
    const QByteArray format = QFileInfo(path).suffix().toLower().toLatin1();
    if (!QImageWriter::supportedImageFormats().contains(format))
        return error("its name must end in a picture format, such as .png or .jpg");
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return error(file.errorString());

    const Outcome<QImage> picture = launch.options.wholeWindow
                                        ? pictureOfWindow(launch, graphics)
                                        : pictureOfViewport(launch, graphics);
    if (!picture)
        return std::unexpected(picture.error());
    QImageWriter writer(&file, format);
    if (!writer.write(picture->convertToFormat(QImage::Format_RGB32)))
        return error(file.error() ? file.errorString() : writer.errorString());
    if (!file.commit())
        return error(file.errorString());
    if (launch.options.json)
        printJson({{"file", path}, {"width", picture->width()}, {"height", picture->height()}});
    return {};
}

} // namespace sf
