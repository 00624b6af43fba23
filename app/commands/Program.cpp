#include "commands/Commands.h"
#include "platform/Desktop.h"
#include "platform/VirtualDisplay.h"
#include "storage/Settings.h"
#include "widgets/Theme.h"

#include <QApplication>
#include <QMessageBox>
#include <QTemporaryDir>

#include <iostream>

namespace sf {
namespace {

using Command = Options::Command;

Outcome<std::unique_ptr<VirtualDisplay>> ensureDisplay(const Options& options)
{
    if (hasDisplay())
        return nullptr;
    if (options.command == Command::Window) {
        return badUsage("the window needs a display, and there is none. Without one, "
                        "'shot OUT.png' saves a picture and 'bench' times a walk");
    }
    // Room for the window at its default size, at twice the scale.
    const QSize size = options.sizeOrDefault().expandedTo({3200, 1800});
    return VirtualDisplay::start(size).transform_error(
        [](const QString& message) { return Failure{BadUsage, message}; });
}

/// Qt's answer to a display that it cannot open is to abort.
void exitIfFatal(QtMsgType type, const QMessageLogContext&, const QString& message)
{
    if (type != QtFatalMsg) {
        std::cerr << message.toStdString() << '\n';
        return;
    }
    std::cerr << "steadyframe: cannot open the display. " << kHowToDrawWithNoDisplay << '\n';
    std::_Exit(BadUsage);
}

Outcome<> runDrawing(const Launch& launch, const Graphics& graphics)
{
    switch (launch.options.command) {
    case Command::Shot:
        return runShot(launch, graphics);
    case Command::Bench:
        return runBench(launch, graphics);
    case Command::Probe:
        return runProbe(launch, graphics);
    case Command::Soak:
        return runSoak(launch, graphics);
    case Command::Profile:
        return runProfile(launch, graphics);
    default:
        return runWindow(launch, graphics);
    }
}

Outcome<> runWithGraphics(const Options& options, char** arguments)
{
    const Command command = options.command;
    StartupClock startup;
    startup.mark("libraries_loaded");
    const auto display = ensureDisplay(options);
    // A mistake in the world is the more useful one to hear of.
    if (!display)
        return std::unexpected(
            prepareLaunch(options).and_then(requirePlayable).error_or(display.error()));

    std::optional<QTemporaryDir> emptyCache;
    if (command == Command::Probe)
        redirectShaderCaches(emptyCache.emplace().path());
    chooseWindowSystem();
    chooseSurfaceFormat(command == Command::Window);
    // Qt is shown only the program's name, or it would take --name and others for its own.
    int count = 1;
    const QtMessageHandler handler = qInstallMessageHandler(exitIfFatal);
    const QApplication application(count, arguments);
    qInstallMessageHandler(handler);
    QApplication::setOrganizationName("steadyframe");
    QApplication::setApplicationName("steadyframe");
    QApplication::setApplicationDisplayName("Steadyframe");
    QApplication::setApplicationVersion(kBuild);
    QApplication::setDesktopFileName("steadyframe");
    applyFont();

    // Loading the driver takes about as long as reading the island.
    Task<Outcome<Launch>> reading([&] { return prepareLaunch(options, startup); });
    // A setting that no longer works must not keep the player from the menu that changes it.
    const GraphicsApi usual =
        command == Command::Window ? SettingsFile().graphics() : GraphicsApi::Auto;
    auto graphics =
        probeGraphics(options.renderMode, options.graphics.value_or(usual), !options.graphics);
    Outcome<Launch> launch = reading.get();
    if (!launch)
        return std::unexpected(launch.error());
    // Someone who started it from a desktop's menu would otherwise see nothing at all.
    if (!graphics && command == Command::Window && !errorsGoToTerminal())
        QMessageBox::critical(nullptr, "It cannot start", "Sorry, " + graphics.error() + ".");
    if (!graphics)
        return checkFailed(graphics.error());
    if (!graphics->fallback.isEmpty())
        std::cerr << "steadyframe: " << graphics->fallback.toStdString() << '\n';
    graphics->timesPasses |= options.timesPasses;
    launch->startup.mark("display_open");
    return runDrawing(*launch, *graphics);
}

Outcome<> runCommand(const Options& options, char** arguments)
{
    switch (options.command) {
    case Command::Report:
        return runReport(options);
    case Command::Export:
        if (!stringOf(options.output).endsWith(".glb", Qt::CaseInsensitive))
            return runExport(options);
        if (options.from || options.to)
            return badUsage("--from and --to are for a capture or a log, and not for a world");
        return runWorldExport(options);
    case Command::Check:
        return runCheck(options);
    case Command::New:
        return runNew(options);
    case Command::Upgrade:
        return runUpgrade(options);
    case Command::Pack:
        return runPack(options);
    case Command::Compare:
        if (!options.runBoth)
            return runCompare(options);
        // The runs share one display.
        return ensureDisplay(options).and_then([&](const auto&) { return runCompare(options); });
    case Command::Gate:
        return prepareGate(options).and_then([&](const GateSetup& setup) {
            const auto run = [&](const auto&) { return runGate(setup, arguments); };
            return options.gate.dryRun ? run(nullptr) : ensureDisplay(options).and_then(run);
        });
    case Command::Bots:
        return prepareLaunch(options).and_then(
            [&](const Launch& launch) { return runBots(launch, arguments); });
    case Command::Census:
        return prepareLaunch(options).and_then(runCensus);
    default:
        return runWithGraphics(options, arguments);
    }
}

} // namespace

int runProgram(int count, char** arguments)
{
    const auto options = parseOptions(count, arguments);
    if (!options)
        return options.error();
    const Outcome<> outcome = runCommand(*options, arguments);
    if (outcome)
        return Fine;
    std::cerr << "steadyframe: " << outcome.error().message.toStdString() << '\n';
    return outcome.error().status;
}

} // namespace sf
