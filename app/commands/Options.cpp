#include "commands/Options.h"

#include "base/Text.h"
#include "net/Messages.h"
#include "world/Daylight.h"

#include <CLI/CLI.hpp>
#include <QRegularExpression>

namespace sf {
namespace {

constexpr int kSmallestSide = 64;
constexpr int kLargestSide = 8192;
constexpr double kLongestBenchSeconds = 3600;
constexpr int kMostBots = kMostPlayers - 1;

/// Adds an option whose text `parse` turns into a value, or into nothing if it is not `expected`.
template <typename T, typename Parse>
CLI::Option* addParsed(CLI::App& app, const std::string& flag, std::optional<T>& target,
                       const std::string& expected, const Parse& parse)
{
    return app.add_option_function<std::string>(flag, [=, &target](const std::string& text) {
        target = parse(text);
        if (!target)
            throw CLI::ValidationError(flag, std::format("\"{}\" is not {}", text, expected));
    });
}

template <typename Enum>
void addChoice(CLI::App& app, const std::string& flag, std::optional<Enum>& target,
               std::span<const std::string_view> names, const std::string& help)
{
    const auto parse = [names](const std::string& text) { return choiceNamed<Enum>(names, text); };
    addParsed(app, flag, target, "one of " + listed(names), parse)
        ->description(help + ": " + listed(names))
        ->type_name("NAME");
}

std::optional<QSize> parseSize(const std::string& text)
{
    static const QRegularExpression pattern(R"(^(\d{1,5})[xX×](\d{1,5})$)");
    const QRegularExpressionMatch match = pattern.match(QString::fromStdString(text));
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    const auto [shorter, longer] = std::minmax({size.width(), size.height()});
    return shorter >= kSmallestSide && longer <= kLargestSide ? std::optional(size) : std::nullopt;
}

std::optional<double> parseSeconds(const std::string& text)
{
    const double seconds = QString::fromStdString(text).toDouble();
    return seconds > 0 && seconds <= kLongestBenchSeconds ? std::optional(seconds) : std::nullopt;
}

std::optional<Orbit> parseLook(const std::string& text)
{
    const QStringList fields = QString::fromStdString(text).split(',');
    Orbit orbit;
    std::array values{0.0F, glm::degrees(orbit.pitch), orbit.distance};
    for (qsizetype index = 0; index < fields.size(); ++index) {
        bool number = false;
        const float value = fields[index].toFloat(&number);
        if (index == std::ssize(values) || !number || !std::isfinite(value))
            return std::nullopt;
        values[index] = value;
    }
    return Orbit{glm::radians(values[0]), glm::radians(values[1]), values[2]};
}

std::optional<Injection> parseInjection(const std::string& text)
{
    constexpr float kLongestMs = 5000;
    static const QRegularExpression pattern(R"(^(\w+):(\d*\.?\d+)(?::(\d*\.?\d+))?$)");
    const QRegularExpressionMatch match = pattern.match(QString::fromStdString(text));
    const float ms = match.captured(2).toFloat();
    for (const Phase phase : kPhases) {
        if (phase < Phase::Scene && ms <= kLongestMs &&
            sameName(columnOf(phase).key, match.captured(1).toStdString() + "_ms"))
            return Injection{phase, ms, Seconds(match.captured(3).toDouble())};
    }
    return std::nullopt;
}

void addInjectOption(CLI::App& app, Options& options)
{
    addParsed(app, "--inject", options.injection,
              "like lights:3 or physics:200:5, with up to 5000 ms in network, physics, camera, "
              "streaming, lights, name_tags or draw_lists",
              parseInjection)
        ->description("Waste this long in a phase, in each frame or once every so many seconds")
        ->type_name("PHASE:MS[:SECONDS]");
}

void addWorldOption(CLI::App& app, Options& options)
{
    app.add_option("--world", options.world, "A world file or folder; by default, the island")
        ->type_name("WORLD");
}

void addViewOptions(CLI::App& app, Options& options)
{
    addWorldOption(app, options);
    addParsed(app, "--time", options.hour, "a time of day, such as 17:30", parseHour)
        ->description("The time of day")
        ->type_name("HH:MM");
    addChoice(app, "--quality", options.quality, kPresetNames, "The quality preset");
    addParsed(app, "--size", options.size,
              std::format("a size such as 1280x720, with sides from {} to {}", kSmallestSide,
                          kLargestSide),
              parseSize)
        ->description("The size in pixels")
        ->type_name("WxH");
}

void addPlaceOptions(CLI::App& app, Options& options)
{
    app.add_option("--at", options.at, "Where to stand: a place's name, or metres east and south")
        ->type_name("PLACE|X,Z|X,Y,Z");
    addChoice(app, "--by", options.by, kVehicleNames, "Start in a vehicle");
    addParsed(app, "--look", options.look, "up to three numbers, such as 90,15,7", parseLook)
        ->description("The camera: degrees anticlockwise from north, degrees down, metres back")
        ->type_name("TURN[,PITCH[,DISTANCE]]");
}

void addDrawingOptions(CLI::App& app, Options& options)
{
    app.add_flag("--diag", options.diagnostics, "Show the diagnostics overlay, as F3 does");
    addChoice(app, "--render-mode", options.renderMode, kRenderModeNames,
              "Override how the world reaches the window");
}

void addSecondsOption(CLI::App& app, Options& options, const std::string& help)
{
    addParsed(app, "--seconds", options.seconds,
              std::format("a number of seconds up to {}", kLongestBenchSeconds), parseSeconds)
        ->description(help)
        ->type_name("N");
}

/// Returns --join.
CLI::Option* addJoinOptions(CLI::App& app, Options& options)
{
    const auto parse = [](const std::string& text) {
        const auto url = parseRoomUrl(QString::fromStdString(text));
        return url ? std::optional(*url) : std::nullopt;
    };
    CLI::Option* join =
        addParsed(app, "--join", options.join,
                  std::format("an address such as ws://192.168.1.20:{}", kUsualPort), parse)
            ->description("The room to join")
            ->type_name("URL");
    app.add_option("--password", options.password, "The room's password")
        ->envname(kPasswordVariable)
        ->type_name("TEXT");
    app.add_option("--trust", options.trust, "A PEM certificate to trust, for wss://")
        ->needs(join)
        ->type_name("FILE");
    return join;
}

void addRoomOptions(CLI::App& app, Options& options)
{
    CLI::Option* host = app.add_flag("--host", options.host, "Host a room, and play in it");
    addParsed(
        app, "--listen", options.listen, "an IP address",
        [](const std::string& text) { return parseListenAddress(QString::fromStdString(text)); })
        ->description("By default 127.0.0.1, for this computer only; 0.0.0.0 is every network")
        ->needs(host)
        ->type_name("ADDRESS");
    app.add_option("--port", options.port, std::format("By default, {}", kUsualPort))
        ->needs(host)
        ->type_name("N");
    addJoinOptions(app, options)->excludes(host);
}

void addBotsCommand(CLI::App& app, Options& options)
{
    CLI::App& bots = *app.add_subcommand("bots", "Walk scripted players in a room");
    bots.callback([&options] { options.command = Options::Command::Bots; });
    bots.add_option("N", options.bots, "How many")->check(CLI::Range(1, kMostBots))->required();
    addJoinOptions(bots, options)->required();
    addWorldOption(bots, options);
    bots.add_option("--at", options.at, "The square to stay in; by default, they roam the world")
        ->type_name("PLACE|X,Z");
    addSecondsOption(bots, options, "How long to walk once all are in; by default, until Ctrl+C");
    bots.add_option("--seed", options.seed, "Picks their names, looks and ways")->type_name("N");
    bots.add_flag("--json", options.json, "Print one JSON object");
}

CLI::App& addCommand(CLI::App& app, Options& options, Options::Command command,
                     const std::string& name, const std::string& help)
{
    CLI::App& added = *app.add_subcommand(name, help);
    added.callback([&options, command] { options.command = command; });
    addViewOptions(added, options);
    added.add_flag("--json", options.json, "Print one JSON object");
    return added;
}

void addBotsOption(CLI::App& app, Options& options, const std::string& help)
{
    app.add_option("--bots", options.bots, help)->check(CLI::Range(0, kMostBots))->type_name("N");
}

/// A command that reads captures and logs.
CLI::App& addReader(CLI::App& app, Options& options, Options::Command command,
                    const std::string& name, const std::string& help)
{
    CLI::App& added = *app.add_subcommand(name, help);
    added.parse_complete_callback([&options, command] { options.command = command; });
    added.add_option("--process", options.process, "In a log of several, the process to take")
        ->type_name("NAME|PID");
    added.add_flag("--json", options.json, "Print one JSON object");
    if (command != Options::Command::Export)
        added.add_option("--html", options.html, "Also write one page with plots")
            ->type_name("OUT");
    return added;
}

void addCompareCommand(CLI::App& app, Options& options)
{
    CLI::App& compare = addReader(app, options, Options::Command::Compare, "compare",
                                  "Before against after; exits 1 on a regression");
    compare.add_option("A", options.file, "The capture or log from before")->required();
    compare.add_option("B", options.otherFile, "The one from after")->required();
    compare
        .add_option_function<double>(
            "--threshold", [&options](double percent) { options.threshold = percent / 100; },
            "The least slowdown that fails; by default, 5")
        ->check(CLI::Range(0.0, 1000.0))
        ->type_name("PERCENT");
    CLI::Option* run =
        compare.add_flag("--run", options.runBoth, "A and B are programs, to be benched in turn");

    const std::size_t before = compare.get_options().size();
    addViewOptions(compare, options);
    addBotsOption(compare, options, "Fill the square at the route's start with players");
    const std::vector<CLI::Option*> all = compare.get_options();
    const std::vector<CLI::Option*> passedOn(all.begin() + before, all.end());
    compare.final_callback([&options, passedOn] {
        for (const CLI::Option* option : passedOn) {
            for (const std::string& value : option->results())
                options.benchArguments.push_back(option->get_name() + '=' + value);
        }
    });
    compare.add_option("--route", options.route, "A route's name, or a capture to replay")
        ->type_name("ROUTE");
    addSecondsOption(compare, options,
                     std::format("Of each run; by default, {}", kPairedRunSeconds));
    compare
        .add_option("--pairs", options.mostPairs,
                    std::format("The most pairs of runs; by default, {}", options.mostPairs))
        ->check(CLI::Range(2, 100))
        ->type_name("N");
    for (CLI::Option* option : compare.get_options() | std::views::drop(before))
        option->needs(run);
}

void addQaCommands(CLI::App& app, Options& options)
{
    using enum Options::Command;
    CLI::App& probe = addCommand(app, options, Probe, "probe",
                                 "Do everything for the first time; exits 1 over budget");
    probe.add_flag("--counts-only", options.countsOnly, "Judge the counts, and not the times");
    probe.add_flag("!--no-warm-up", options.warmUp, "Build each shader only when it is needed");
    addBotsOption(probe, options, "The size of the crowd; by default, 50");
    addDrawingOptions(probe, options);

    addReader(app, options, Report, "report", "Analyse a capture or a frame-time log")
        .add_option("FILE", options.file, "A capture, or CSV from here, PresentMon or MangoHud")
        ->required();
    addCompareCommand(app, options);
    CLI::App& exporter = addReader(app, options, Export, "export", "Convert a capture or a log");
    exporter.add_option("FILE", options.file, "What to read")->required();
    exporter.add_option("OUT", options.output, "A .csv file, or a .json trace")->required();
}

void describe(CLI::App& app, Options& options)
{
    using enum Options::Command;
    app.set_version_flag("--version", "Steadyframe " STEADYFRAME_VERSION);
    app.require_subcommand(0, 1);
    app.add_option("WORLD", options.world, "A world file or folder to open")->type_name("");
    addViewOptions(app, options);
    addPlaceOptions(app, options);
    addDrawingOptions(app, options);
    addChoice(app, "--layout", options.layout, kLayoutNames, "The panels to start with");
    app.add_option("--name", options.name, "The player's name, for this run");
    app.add_option("--open", options.file, "A capture or a log to show in the panels")
        ->type_name("FILE");
    addInjectOption(app, options);
    addRoomOptions(app, options);

    CLI::App& shot = addCommand(app, options, Shot, "shot", "Save a picture once all is built");
    shot.add_option("OUT", options.picture, "The file to write, such as village.png")->required();
    shot.add_flag("--window", options.wholeWindow, "Include the panels");
    addChoice(shot, "--layout", options.layout, kLayoutNames, "The panels for --window");
    addPlaceOptions(shot, options);
    addDrawingOptions(shot, options);

    addPlaceOptions(addCommand(app, options, Census, "census", "Count what is built and drawn"),
                    options);

    CLI::App& bench = addCommand(app, options, Bench, "bench", "Play a route and time its frames");
    bench.add_option("ROUTE", options.route,
                     "A route's name or a capture to replay; by default, the world's first route");
    addSecondsOption(bench, options,
                     std::format("How long to play; by default, {}", Options().secondsOrDefault()));
    addBotsOption(bench, options, "Fill the square at the route's start with players");
    bench.add_option("--capture", options.capture, "Record the route's frames")->type_name("FILE");
    addInjectOption(bench, options);
    addDrawingOptions(bench, options);

    addQaCommands(app, options);
    addBotsCommand(app, options);
}

} // namespace

std::expected<Options, ExitStatus> parseOptions(int count, const char* const* arguments)
{
    CLI::App app("A streamed low-poly island that explains what each frame costs.\n"
                 "With no command, it opens the window.",
                 "steadyframe");
    Options options;
    describe(app, options);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return std::unexpected(app.exit(error) == 0 ? Fine : BadUsage);
    }
    return options;
}

} // namespace sf
