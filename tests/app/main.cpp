#include "platform/VirtualDisplay.h"
#include "support/Suite.h"
#include "viewport/Graphics.h"
#include "widgets/Theme.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int count, char** arguments)
{
    // The tests press keys and save settings, so they keep off the user's display,
    // folders and speakers.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toLocal8Bit());
    qputenv("XDG_DATA_HOME", home.filePath("data").toLocal8Bit());
    qputenv("SDL_AUDIO_DRIVER", "dummy");
    // Compiled shaders are shared by all suites and runs. A test of a cold start names its own
    // folder.
    qputenv("XDG_CACHE_HOME", CACHE_FOLDER);
    qunsetenv("WAYLAND_DISPLAY");
    const auto display = sf::VirtualDisplay::start({1600, 1000});
    if (!display)
        qFatal("%s", qPrintable(display.error()));

    sf::chooseSurfaceFormat(false);
    int none = 1;
    const QApplication application(none, arguments);
    sf::applyFont();
    return sf::test::runSuite(count, arguments);
}
