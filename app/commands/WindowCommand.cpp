#include "commands/Commands.h"
#include "shell/Autosave.h"
#include "shell/MainWindow.h"

#include <QApplication>

namespace sf {

Outcome<> runWindow(const Launch& launch, const Graphics& graphics)
{
    const Options& options = launch.options;
    QStringList messages;
    const SettingsFile settingsFile;
    const SaveFile saveFile(*launch.world);
    const Settings stored = settingsFile.read(messages);
    const SavedGame saved = saveFile.read(messages);

    Settings settings = stored;
    settings.layout = options.layout.value_or(settings.layout);
    settings.preferences.rename(QString::fromStdString(options.name));
    RuntimeOptions runtime = launch.runtime;
    runtime.preset = options.quality.value_or(settings.preset);
    runtime.playerName = settings.preferences.name.toStdString();
    if (!runtime.startAt)
        runtime.startAt = saved.placeIn(*launch.world);

    MainWindow window(launch.world, runtime, graphics, settings, options.size);
    saved.restore(window.game().runtime().journal(), *launch.world);

    // --quality and --name are for one run, and do not replace the user's choice.
    const auto settingsToKeep = [&] {
        Settings now = window.settings();
        if (now.preset == options.quality)
            now.preset = stored.preset;
        if (now.preferences.name == settings.preferences.name)
            now.preferences.name = stored.preferences.name;
        return now;
    };
    Autosave autosave(settingsFile, settingsToKeep, saveFile, window.game().runtime());
    QObject::connect(&window, &MainWindow::closing, &autosave, &Autosave::finish);

    QStringList told;
    const auto tell = [&](const QString& message) {
        if (told.contains(message))
            return;
        told << message;
        qWarning("%s", qUtf8Printable(message));
        window.announce(message);
    };
    std::ranges::for_each(messages, tell);
    QObject::connect(&autosave, &Autosave::troubled, tell);

    window.mentionSoftwareRenderer();
    window.showDiagnostics(options.diagnostics);
    window.show();
    QApplication::exec();
    return {};
}

} // namespace sf
