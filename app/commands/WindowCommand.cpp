#include "commands/Commands.h"
#include "shell/MainWindow.h"

#include <QApplication>

namespace sf {

Outcome<> runWindow(const Launch& launch, const Graphics& graphics)
{
    const Options& options = launch.options;
    SettingsFile file;
    Settings settings = file.read();
    settings.layout = options.layout.value_or(settings.layout);
    RuntimeOptions runtime = launch.runtime;
    runtime.preset = options.quality.value_or(settings.preset);

    MainWindow window(launch.world, runtime, graphics, settings, options.size);
    QObject::connect(&window, &MainWindow::closing, [&] {
        Settings left = window.settings();
        // --quality is for one run, and does not replace the user's choice.
        if (left.preset == options.quality)
            left.preset = settings.preset;
        file.write(left);
    });
    window.mentionSoftwareRenderer();
    window.showDiagnostics(options.diagnostics);
    window.show();
    QApplication::exec();
    return {};
}

} // namespace sf
