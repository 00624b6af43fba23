#include "commands/Commands.h"
#include "commands/VirtualDisplay.h"
#include "panels/Theme.h"

#include <QApplication>

#include <iostream>

namespace sf {
namespace {

using Command = Options::Command;

Outcome<std::unique_ptr<VirtualDisplay>> ensureDisplay(const Options& options)
{
    if (hasDisplay())
        return nullptr;
    if (options.command == Command::Window) {
        return std::unexpected(
            Failure{BadUsage, "the window needs a display, and there is none. Without one, "
                              "'shot OUT.png' saves a picture and 'bench' times a walk"});
    }
    // Room for the window at its default size, at twice the scale.
    const QSize size = options.sizeOrDefault().expandedTo({3200, 1800});
    return VirtualDisplay::start(size).transform_error(
        [](const QString& message) { return Failure{BadUsage, message}; });
}

Outcome<> runWithGraphics(Launch launch, char** arguments)
{
    const Command command = launch.options.command;
    const auto display = ensureDisplay(launch.options);
    if (!display)
        return std::unexpected(display.error());

    chooseOpenGl(command == Command::Window);
    // Qt is shown only the program's name, or it would take --name and others for its own.
    int count = 1;
    const QApplication application(count, arguments);
    QApplication::setOrganizationName("steadyframe");
    QApplication::setApplicationName("steadyframe");
    QApplication::setApplicationDisplayName("Steadyframe");
    QApplication::setApplicationVersion(STEADYFRAME_VERSION);
    applyFont();

    const auto graphics = probeGraphics(launch.options.renderMode);
    if (!graphics)
        return std::unexpected(Failure{CheckFailed, graphics.error()});
    launch.startup.mark("display_open");
    if (command == Command::Shot)
        return runShot(launch, *graphics);
    return command == Command::Bench ? runBench(launch, *graphics) : runWindow(launch, *graphics);
}

} // namespace

int runProgram(int count, char** arguments)
{
    const auto options = parseOptions(count, arguments);
    if (!options)
        return options.error();
    const Outcome<> outcome = prepareLaunch(*options).and_then([&](const Launch& launch) {
        return options->command == Command::Census ? runCensus(launch)
                                                   : runWithGraphics(launch, arguments);
    });
    if (outcome)
        return Fine;
    std::cerr << "steadyframe: " << outcome.error().message.toStdString() << '\n';
    return outcome.error().status;
}

} // namespace sf
