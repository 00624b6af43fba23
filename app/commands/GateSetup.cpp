#include "commands/GateSetup.h"

#include "author/ImageCodec.h"
#include "commands/BenchPath.h"
#include "commands/RunFiles.h"
#include "database/Database.h"

#include <QStandardPaths>
#include <QTextStream>

namespace sf {
namespace {

[[noreturn]] void refuseInPlan(const Source& source, const std::string& message)
{
    throw Error(Problem{source, message}.text());
}

template <typename T>
T valueOrThrow(Outcome<T> outcome)
{
    if (!outcome)
        throw Error(outcome.error().message.toStdString());
    return *std::move(outcome);
}

/// The end of a message about a name that is none of `items`'.
std::string choicesFor(const std::string& typed, const auto& items, std::string_view plural)
{
    const auto names = items | std::views::transform([](const auto& item) { return item.name; }) |
                       std::ranges::to<std::vector>();
    const std::string suggestion = suggestionFor(typed, names);
    return suggestion.empty() ? formatted("; the {} are {}", plural, listed(names)) : suggestion;
}

gate::Plan loadPlan(const std::string& path)
{
    QFile file(stringOf(path));
    if (file.exists() && !QFileInfo(file).isFile())
        throw Error("cannot read {}: it is not a file", path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error("cannot read {}: {}", path, file.errorString().toStdString());
    const QString text = QTextStream(&file).read(gate::Plan::kLargestFile + 1);
    Result<gate::Plan> plan = gate::readPlan(text.toStdString(), path);
    if (!plan)
        throw Error(plan.error());
    return std::move(*plan);
}

/// Each step throws an `Error` that says what is wrong and where.
class GateChecker {
public:
    explicit GateChecker(const Options& options)
        : m_options(options), m_plan(loadPlan(options.file)), m_inputs{options.file}
    {
    }

    GateSetup setup()
    {
        const std::vector<std::string>& only = m_options.gate.only;
        for (const std::string& name : only) {
            if (!findNamed(m_plan.runs, name))
                throw Error("--only: the plan has no run named \"{}\"{}", name,
                            choicesFor(name, m_plan.runs, "runs"));
        }
        GateSetup setup{m_options, m_plan.name};
        for (const gate::PlannedRun& planned : m_plan.runs) {
            if (!only.empty() && std::ranges::none_of(only, [&](const std::string& name) {
                    return sameName(name, planned.name);
                }))
                continue;
            GateSetup::Run& run = setup.runs.emplace_back(planned);
            addFlags(run);
            addWorldAndRoute(run);
            addBaseline(run);
            addKeeping(run);
        }
        checkProgram();
        checkOutputs();
        return setup;
    }

private:
    static void addFlags(GateSetup::Run& run)
    {
        for (const auto& [key, setting] : run.planned.flags) {
            const std::string flag = formatted("--{}={}", key, setting.value);
            Options parsed;
            if (const Result<> taken = parseBenchFlag(flag, parsed); !taken) {
                const QString why = stringOf(taken.error()).section(": ", 1);
                refuseInPlan(setting.source, formatted("'{}': {}", key, why.toStdString()));
            }
            run.benchArguments << stringOf(flag);
        }
    }

    std::string worldPathOf(const gate::PlannedRun& planned) const
    {
        if (!planned.world)
            return {};
        const std::string path = (m_plan.folder / planned.world->value).text();
        return planned.world->value == "island" && !QFileInfo::exists(stringOf(path)) ? "" : path;
    }

    WorldPtr worldOf(const gate::PlannedRun& planned)
    {
        const std::string path = worldPathOf(planned);
        WorldPtr& world = m_worlds[path];
        if (world)
            return world;
        const LoadedWorld loaded =
            loadWorld({stringOf(path), m_options.outsideAllowed}, readPicture);
        const auto playable = loaded.reading.playable();
        if (!playable)
            refuseInPlan(planned.world.value_or(planned.route).source, playable.error().text());
        for (const QString& file : loaded.stamps.keys())
            m_inputs.push_back(file.toStdString());
        return world = *playable;
    }

    void addWorldAndRoute(GateSetup::Run& run)
    {
        const gate::PlannedRun& planned = run.planned;
        Launch launch{.world = worldOf(planned)};
        const World& world = *launch.world;
        for (const gate::Limit& limit : planned.limits) {
            if (!limit.place.empty() && !findNamed(world.places, limit.place))
                refuseInPlan(limit.source,
                             formatted("there is no place named \"{}\"{}", limit.place,
                                       choicesFor(limit.place, world.places, "places")));
        }
        std::string& route = launch.options.route = planned.route.value;
        if (!findNamed(world.routes, route)) {
            const std::string file = (m_plan.folder / route).text();
            if (!QFileInfo::exists(stringOf(file)))
                refuseInPlan(planned.route.source,
                             formatted("there is no route or capture named \"{}\"{}", route,
                                       choicesFor(route, world.routes, "routes")));
            m_inputs.push_back(route = file);
            if (const Outcome<BenchPath> path = BenchPath::of(launch); !path)
                refuseInPlan(planned.route.source, path.error().message.toStdString());
        }
        // A replay ends by itself.
        constexpr double kLongestReplay = 3600;
        run.seconds = planned.seconds.value_or(
            findNamed(world.routes, route) ? Options().secondsOrDefault() : kLongestReplay);
        if (const std::string path = worldPathOf(planned); !path.empty())
            run.benchArguments << stringOf("--world=" + path);
        if (m_options.outsideAllowed)
            run.benchArguments << "--allow-outside";
        run.benchArguments << "--" << stringOf(route);
    }

    void addBaseline(GateSetup::Run& run)
    {
        const Options::Gate& flags = m_options.gate;
        const FilePath root = flags.baseline.empty() ? m_plan.baseline : FilePath(flags.baseline);
        if (root.empty() && flags.startBaseline)
            throw Error("--start-baseline needs --baseline DIR, or 'baseline' in the plan");
        if (root.empty())
            return;
        const std::string folder = (root / run.planned.folderName()).text();
        const std::vector<std::string> files = runFilesInFolder(folder);
        if (files.empty() && !flags.startBaseline)
            throw Error("the run \"{}\" has no baseline in {}; --start-baseline makes one",
                        run.planned.name, folder);
        if (files.empty())
            run.baselineToStart = folder;
        run.baseline = valueOrThrow(loadRuns(files));
        m_inputs.append_range(files);
    }

    void addKeeping(GateSetup::Run& run) const
    {
        if (m_options.gate.keep.empty())
            return;
        run.keepIn = (FilePath(m_options.gate.keep) / run.planned.folderName()).text();
        if (!runFilesInFolder(run.keepIn).empty())
            throw Error("--keep: {} already holds captures; name another folder", run.keepIn);
        if (sameFile(run.keepIn, run.baselineToStart))
            throw Error("--keep names the baseline's folder, which is only for runs that pass");
    }

    void checkProgram()
    {
        const QString program = stringOf(m_options.gate.program);
        if (program.isEmpty())
            return;
        const QFileInfo file(program);
        if (!(file.isFile() && file.isExecutable()) &&
            QStandardPaths::findExecutable(program).isEmpty())
            throw Error("--program: {} is not a program", m_options.gate.program);
        m_inputs.push_back(m_options.gate.program);
    }

    void checkOutputs() const
    {
        const Options::Gate& flags = m_options.gate;
        std::vector<std::string> earlier;
        for (const std::string* output :
             {&flags.history, &flags.junit, &flags.markdown, &m_options.html}) {
            if (output->empty())
                continue;
            if (const Outcome<> spared = refuseToReplace(m_inputs, *output); !spared)
                throw Error(spared.error().message.toStdString());
            if (!refuseToReplace(earlier, *output))
                throw Error("{} is named for two outputs", *output);
            const QFileInfo file(stringOf(*output));
            if (file.isDir())
                throw Error("cannot write {}: it is a folder", *output);
            if (output != &flags.history && file.isFile() && Database::looksLikeOne(*output))
                throw Error("cannot write {}: that would replace a capture or a history", *output);
            earlier.push_back(*output);
        }
    }

    const Options& m_options;
    gate::Plan m_plan;
    std::vector<std::string> m_inputs;
    std::map<std::string, WorldPtr> m_worlds;
};

} // namespace

Outcome<GateSetup> prepareGate(const Options& options)
{
    return attempt([&] { return GateChecker(options).setup(); })
        .transform_error([](const std::string& message) {
            QStringList lines = stringOf(message).split('\n');
            for (QString& line : lines)
                line = stringOf(printable(line.toStdString()));
            return Failure{BadUsage, lines.join("\nsteadyframe: ")};
        });
}

} // namespace sf
