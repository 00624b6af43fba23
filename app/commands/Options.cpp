#include "commands/Options.h"

#include "commands/Flags.h"
#include "platform/Process.h"

#include <QRegularExpression>

namespace sf {
namespace {

constexpr int kMostBots = kMostPlayers - 1;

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
    bots.add_flag("--any-world", options.anyWorld, "Join even if the room plays another world");
    bots.add_option("--delay", options.delayMs, "Add this to each round trip")
        ->check(CLI::Range(0, 3000))
        ->type_name("MS");
    bots.add_option("--jitter", options.jitterMs, "Add up to this much to each message")
        ->check(CLI::Range(0, 1000))
        ->type_name("MS");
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

CLI::Option* addProcessOption(CLI::App& app, Options& options)
{
    return app.add_option("--process", options.process, "In a log of several, the process to take")
        ->type_name("NAME|PID");
}

/// A command that reads captures and logs.
CLI::App& addReader(CLI::App& app, Options& options, Options::Command command,
                    const std::string& name, const std::string& help)
{
    CLI::App& added = *app.add_subcommand(name, help);
    added.parse_complete_callback([&options, command] { options.command = command; });
    addProcessOption(added, options);
    added.add_flag("--json", options.json, "Print one JSON object");
    if (command != Options::Command::Export)
        added.add_option("--html", options.html, "Also write one page with plots")
            ->type_name("OUT");
    return added;
}

/// Seconds, or minutes and seconds as a report prints them.
std::optional<Seconds> parseMoment(const std::string& text)
{
    static const QRegularExpression pattern(
        R"(^(?:(\d{1,6}):(?=[0-5]\d(?!\d)))?(\d{1,8}(?:\.\d+)?)$)");
    const QRegularExpressionMatch match = pattern.match(stringOf(text).trimmed());
    if (!match.hasMatch())
        return std::nullopt;
    return Seconds(60 * match.captured(1).toDouble() + match.captured(2).toDouble());
}

CLI::Option* addMomentOption(CLI::App& app, const char* flag, std::optional<Seconds>& target,
                             const char* help)
{
    const auto parse = [flag, &target](const std::string& text) {
        target = parseMoment(text);
        if (!target)
            throw CLI::ValidationError(
                flag, formatted("\"{}\" is not a time such as 81.5 or 1:21.5", text));
    };
    return app.add_option_function<std::string>(flag, parse, help)->type_name("TIME");
}

void addRangeOptions(CLI::App& app, Options& options)
{
    addMomentOption(app, "--from", options.from,
                    "Leave out earlier frames: seconds, or M:SS.S as a report has it");
    addMomentOption(app, "--to", options.to, "Leave out later frames");
}

void addGateCommand(CLI::App& app, Options& options)
{
    CLI::App& gate =
        *app.add_subcommand("gate", "Run a plan's routes against its limits; exits 1 beyond one");
    gate.callback([&options] { options.command = Options::Command::Gate; });
    const auto add = [&](const char* flag, auto& target, const char* type, const char* help) {
        return gate.add_option(flag, target, help)->type_name(type);
    };
    add("PLAN", options.file, "", "A TOML file of runs and limits")->required();
    add("--junit", options.gate.junit, "OUT", "Write JUnit XML, with a test for each limit");
    add("--markdown", options.gate.markdown, "OUT", "Write the report as Markdown");
    add("--html", options.html, "OUT", "Write one page with plots");
    gate.add_flag("--json", options.json, "Print one JSON object");
    add("--history", options.gate.history, "FILE", "Add to this history, and show its trends");
    add("--build", options.gate.build, "NAME", "What to call the build; by default, its version");
    add("--baseline", options.gate.baseline, "DIR",
        "Compare with the captures that are kept there");
    gate.add_flag("--start-baseline", options.gate.startBaseline,
                  "A run that has no baseline yet becomes it, if it passes");
    add("--keep", options.gate.keep, "DIR", "Keep the captures, in a folder for each run");
    add("--only", options.gate.only, "NAME", "Play only this run; may be repeated")
        ->allow_extra_args(false);
    add("--program", options.gate.program, "FILE", "Bench another build of Steadyframe");
    gate.add_flag("--dry-run", options.gate.dryRun, "Check the plan and show it, but play nothing");
    addOutsideFlag(gate, options);
}

void addCompareCommand(CLI::App& app, Options& options)
{
    CLI::App& compare = addReader(app, options, Options::Command::Compare, "compare",
                                  "Before against after; exits 1 on a regression");
    CLI::Option* first = compare.add_option("A", options.file,
                                            "The capture or log from before, or a folder of them");
    compare.add_option("B", options.otherFile, "The same from after");
    CLI::Option* earlier =
        compare.add_option("--before", options.before, "Several runs, in place of A");
    CLI::Option* later =
        compare.add_option("--after", options.after, "Several runs, in place of B");
    earlier->type_name("FILE")->needs(later)->excludes(first);
    later->type_name("FILE")->needs(earlier);
    compare
        .add_option_function<double>(
            "--threshold", [&options](double percent) { options.threshold = percent / 100; },
            "The least slowdown that fails; by default, 5")
        ->check(CLI::Range(0.0, 1000.0))
        ->type_name("PERCENT");
    CLI::Option* run =
        compare.add_flag("--run", options.runBoth, "A and B are programs, to be benched in turn");
    run->excludes(earlier);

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
    addSecondsOption(compare, options, formatted("Of each run; by default, {}", kPairedRunSeconds));
    compare
        .add_option("--pairs", options.mostPairs,
                    formatted("The most pairs of runs; by default, {}", options.mostPairs))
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

    CLI::App& soak =
        addCommand(app, options, Soak, "soak", "Play for long; exits 1 if anything keeps growing");
    soak.preparse_callback([&options](std::size_t) { options.bots = 100; });
    addSecondsOption(soak, options, formatted("By default, {}", kSoakSeconds));
    addBotsOption(soak, options, "Players who keep joining and leaving; by default, 100");
    addDrawingOptions(soak, options);

    CLI::App& profile =
        addCommand(app, options, Profile, "profile", "Find what each pass and technique costs");
    addFeaturesOption(profile, "--only", options.only)->description("Try only these");
    profile
        .add_option("--cycles", options.cycles,
                    formatted("Of off and on, for each; by default, {}", options.cycles))
        ->check(CLI::Range(PairedMedian::kFewestPairs, 200))
        ->type_name("N");
    addPlaceOptions(profile, options);
    addDrawingOptions(profile, options);

    CLI::App& report =
        addReader(app, options, Report, "report", "Analyse a capture or a frame-time log");
    report.add_option("FILE", options.file, "A capture, its CSV, or another tool's frame-time log")
        ->required();
    addRangeOptions(report, options);
    addCompareCommand(app, options);
    addGateCommand(app, options);
    CLI::App& exporter =
        addReader(app, options, Export, "export", "Convert a capture, a log or a world");
    exporter.add_option("FILE", options.file, "What to read; \"island\" is the built-in world")
        ->required();
    exporter
        .add_option("OUT", options.output, "A .csv file or a .json trace; for a world, a .glb file")
        ->required();
    exporter.add_option("--at", options.at, "Of a world, only what is built there")
        ->type_name("PLACE|X,Z");
    addRangeOptions(exporter, options);
    addOutsideFlag(exporter, options);
    addQualityOption(
        exporter, options,
        "Of a world, what this preset holds at --at, merged and at both detail levels");
    addTimeOption(exporter, options)->needs("--quality");
}

void addAuthorCommands(CLI::App& app, Options& options)
{
    CLI::App& check = *app.add_subcommand("check", "Find a world's problems; exits 1 on an error");
    check.callback([&options] { options.command = Options::Command::Check; });
    check.add_option("WORLD", options.world, "A world file or folder; by default, the island")
        ->type_name("");
    addWorldOption(check, options);
    check.add_flag("--strict", options.strict, "Exit 1 on a warning too");
    check.add_flag("--json", options.json, "Print one JSON object");

    CLI::App& start = *app.add_subcommand("new", "Write a small world to start from");
    start.callback([&options] { options.command = Options::Command::New; });
    start.add_option("DIR", options.output, "The folder for its world.toml")->required();
    start
        .add_option_function<std::string>(
            "--from", [&options](const std::string&) { options.fromIsland = true; },
            "Extend the built-in island")
        ->check(CLI::IsMember({"island"}, CLI::ignore_case))
        ->type_name("");
    start.add_flag("--json", options.json, "Print one JSON object");

    CLI::App& upgrade = *app.add_subcommand(
        "upgrade", "Write pieces' ids into a world's files, so that no edit repaints them");
    upgrade.callback([&options] { options.command = Options::Command::Upgrade; });
    upgrade.add_option("WORLD", options.world, "A world file or folder")->type_name("")->required();
    addOutsideFlag(upgrade, options);
    upgrade.add_flag("--json", options.json, "Print one JSON object");

    CLI::App& pack = *app.add_subcommand("pack", "Put a world and all that it names in one file");
    pack.callback([&options] { options.command = Options::Command::Pack; });
    pack.add_option("WORLD", options.world, "A world file or folder")->type_name("")->required();
    pack.add_option("OUT", options.output, "The file to write, such as hamlet.sfworld")->required();
    addOutsideFlag(pack, options);
    pack.add_flag("--json", options.json, "Print one JSON object");
}

void describe(CLI::App& app, Options& options)
{
    using enum Options::Command;
    app.set_version_flag("--version", formatted("Steadyframe {}", kBuild));
    app.require_subcommand(0, 1);
    app.add_option("WORLD", options.world, "A world file, folder or pack to open")->type_name("");
    addViewOptions(app, options);
    addPlaceOptions(app, options);
    addDrawingOptions(app, options);
    addLayoutOption(app, options, "The panels to start with");
    app.add_option("--name", options.name, "The player's name, for this run");
    CLI::Option* open =
        app.add_option("--open", options.file,
                       "A capture or a log to show. One that is still being written is followed")
            ->type_name("FILE");
    addProcessOption(app, options)->needs(open);
    addMomentOption(app, "--seek", options.seek, "The moment of it to show")->needs(open);
    addInjectOption(app, options);
    addRoomOptions(app, options);

    CLI::App& shot = addCommand(app, options, Shot, "shot", "Save a picture once all is built");
    shot.add_option("OUT", options.picture, "The file to write, such as village.png")->required();
    shot.add_flag("--window", options.wholeWindow, "Include the panels");
    addLayoutOption(shot, options, "The panels for --window");
    addPlaceOptions(shot, options);
    addDrawingOptions(shot, options);

    addPlaceOptions(addCommand(app, options, Census, "census", "Count what is built and drawn"),
                    options);

    CLI::App& bench = addCommand(app, options, Bench, "bench", "Play a route and time its frames");
    bench.add_option("ROUTE", options.route,
                     "A route's name or a capture to replay; by default, the world's first route");
    addSecondsOption(bench, options,
                     formatted("How long to play; by default, {}", Options().secondsOrDefault()));
    addBotsOption(bench, options, "Fill the square at the route's start with players");
    bench.add_option("--capture", options.capture, "Record the route's frames")->type_name("FILE");
    bench.add_flag("--panels", options.allPanels, "With every panel in sight")
        ->needs(bench.add_flag("--window", options.wholeWindow, "In the player's own window"));
    addInjectOption(bench, options);
    addDrawingOptions(bench, options);

    addQaCommands(app, options);
    addAuthorCommands(app, options);
    addBotsCommand(app, options);
}

} // namespace

Result<> parseBenchFlag(const std::string& flag, Options& options)
{
    CLI::App app;
    addViewOptions(app, options);
    addBotsOption(app, options, {});
    addInjectOption(app, options);
    addDrawingOptions(app, options);
    try {
        app.parse(std::vector{flag});
    } catch (const CLI::ParseError& error) {
        return std::unexpected(error.what());
    }
    return {};
}

std::expected<Options, ExitStatus> parseOptions(int count, char** arguments)
{
    CLI::App app("A streamed low-poly island that explains what each frame costs.\n"
                 "With no command, it opens the window.",
                 "steadyframe");
    Options options;
    describe(app, options);
    try {
        app.parse(count, app.ensure_utf8(arguments));
    } catch (const CLI::ParseError& error) {
        return std::unexpected(app.exit(error) == 0 ? Fine : BadUsage);
    }
    return options;
}

} // namespace sf
