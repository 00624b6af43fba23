#include "commands/BenchProcess.h"
#include "commands/Commands.h"
#include "commands/Output.h"
#include "commands/RunFiles.h"
#include "platform/Process.h"
#include "report/GateReport.h"
#include "report/RecordingFiles.h"

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QTemporaryDir>

#include <iostream>
#include <list>

namespace sf {
namespace {

/// Plays one run of a plan, a repeat at a time.
class GateRunner {
public:
    GateRunner(const GateSetup::Run& run, const QString& program)
        : m_run(run), m_process(program, run.benchArguments), m_result{run.planned}
    {
    }

    bool done() const
    {
        return !m_result.failure.empty() || std::ssize(m_repeats) == m_run.planned.repeats;
    }

    void playRepeat()
    {
        QElapsedTimer clock;
        clock.start();
        const Outcome<> warm =
            m_repeats.empty() && m_run.planned.warmUp ? m_process.warmUp() : Outcome<>();
        Outcome<Recording> played = warm.and_then([&] {
            return m_process.run(m_run.seconds, m_folder.filePath(fileOf(m_repeats.size())));
        });
        if (played)
            m_repeats.push_back(std::move(*played));
        else
            m_result.failure = played.error().message.toStdString();
        m_result.took += Seconds(clock.elapsed() / 1000.0);
    }

    /// Call once it is done. Adds to `problems` what could not be written.
    GateReport::Run finish(std::vector<Failure>& problems)
    {
        const auto keepIn = [&](const std::string& folder) {
            const Outcome<> kept = folder.empty() ? Outcome<>() : copyCapturesTo(stringOf(folder));
            if (!kept)
                problems.push_back(kept.error());
            return kept && !folder.empty();
        };
        keepIn(m_run.keepIn);
        if (!m_result.failure.empty())
            return m_result;
        m_result.facts = m_repeats.front().header.facts;
        m_result.judgement = gate::judge(m_run.planned, m_repeats, m_run.baseline);
        m_result.lacksBaseline = !m_run.baselineToStart.empty();
        m_result.startedBaseline = m_result.judgement->passed() && keepIn(m_run.baselineToStart);
        return m_result;
    }

private:
    static QString fileOf(std::size_t repeat) { return QString("%1.sqlite").arg(repeat + 1); }

    Outcome<> copyCapturesTo(const QString& folder) const
    {
        QDir().mkpath(folder);
        // A repeat that failed may have left one too, which shows how far it came.
        for (const QFileInfo& file : QDir(m_folder.path()).entryInfoList(QDir::Files)) {
            QFile capture(file.filePath());
            if (const QString copy = QDir(folder).filePath(file.fileName()); !capture.copy(copy))
                return badUsage(QString("cannot write %1: %2").arg(copy, capture.errorString()));
        }
        return {};
    }

    const GateSetup::Run& m_run;
    BenchProcess m_process;
    GateReport::Run m_result;
    QTemporaryDir m_folder;
    std::vector<Recording> m_repeats;
};

std::vector<GateReport::Run> playAll(const GateSetup& setup, std::vector<Failure>& problems)
{
    const std::string& other = setup.options.gate.program;
    const QString program =
        other.empty() ? QCoreApplication::applicationFilePath() : stringOf(other);
    std::list<GateRunner> runners;
    double repeats = 0;
    for (const GateSetup::Run& run : setup.runs) {
        runners.emplace_back(run, program);
        repeats += run.planned.repeats;
    }
    Progress progress("Playing " + printable(setup.name));
    // The runs take turns, so that a slow minute of the machine's is not all one run's.
    for (int played = 0; !std::ranges::all_of(runners, &GateRunner::done);) {
        for (GateRunner& runner : runners) {
            if (runner.done())
                continue;
            progress.show(played++ / repeats);
            runner.playRepeat();
        }
    }
    std::vector<GateReport::Run> results;
    for (GateRunner& runner : runners)
        results.push_back(runner.finish(problems));
    return results;
}

/// So that a folder that cannot be written is found before the runs, and not after them.
Outcome<> makeFolders(const GateSetup& setup)
{
    const Options::Gate& flags = setup.options.gate;
    QStringList folders;
    for (const std::string& file : {flags.junit, flags.markdown, setup.options.html})
        folders << (file.empty() ? QString() : QFileInfo(stringOf(file)).path());
    if (!flags.dryRun) {
        folders << (flags.history.empty() ? QString() : QFileInfo(stringOf(flags.history)).path());
        for (const GateSetup::Run& run : setup.runs)
            folders << stringOf(run.keepIn) << stringOf(run.baselineToStart);
    }
    for (const QString& folder : std::as_const(folders)) {
        if (!folder.isEmpty() && !(QDir().mkpath(folder) && QFileInfo(folder).isWritable()))
            return badUsage("cannot write in the folder " + folder);
    }
    return {};
}

Failure historyFailure(const Options& options, const std::string& why)
{
    return {BadUsage, stringOf(printable(
                          formatted("cannot use the history {}: {}", options.gate.history, why)))};
}

Outcome<std::optional<gate::BuildHistory>> openHistory(const Options& options)
{
    const std::string& file = options.gate.history;
    if (file.empty() || (options.gate.dryRun && !QFileInfo::exists(stringOf(file))))
        return std::nullopt;
    Result<gate::BuildHistory> history = gate::BuildHistory::open(file);
    if (!history)
        return std::unexpected(historyFailure(options, history.error()));
    return std::move(*history);
}

Result<> addToHistory(gate::BuildHistory& history, GateReport& report)
{
    for (GateReport::Run& run : report.runs) {
        const Result<> added = run.judgement ? history.add(report.build, run.planned,
                                                           run.judgement->readings, report.began)
                                             : Result<>();
        auto trends = added.and_then([&] { return history.trendsOf(run.planned); });
        if (!trends)
            return std::unexpected(trends.error());
        run.trends = std::move(*trends);
    }
    return {};
}

std::string buildOf(const Options& options, std::span<const GateReport::Run> runs)
{
    if (!options.gate.build.empty())
        return options.gate.build;
    for (const GateReport::Run& run : runs) {
        if (const auto build = run.facts.find("build"); build != run.facts.end())
            return build->second;
    }
    return options.gate.program.empty() ? kBuild : options.gate.program;
}

void publishGate(const Options& options, const GateReport& report, std::vector<Failure>& problems)
{
    const auto write = [&](const std::string& file, const std::string& text) {
        if (file.empty())
            return;
        const Outcome<> saved = asOutcome(saveFile(stringOf(file), text));
        if (!saved)
            problems.push_back(saved.error());
    };
    const Page page = pageOf(report);
    write(options.gate.junit, junitOf(report));
    write(options.gate.markdown, markdownOf(page));
    write(options.html, htmlOf(page));
    if (options.json)
        printJson(jsonOf(report));
    else
        std::cout << textOf(page);
}

} // namespace

Outcome<> runGate(const GateSetup& setup, char** arguments)
{
    int none = 1;
    const QCoreApplication application(none, arguments);
    const Options& options = setup.options;
    auto history = makeFolders(setup).and_then([&] { return openHistory(options); });
    if (!history)
        return std::unexpected(history.error());

    GateReport report{
        .name = setup.name,
        .began = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()),
        .dryRun = options.gate.dryRun};
    // What was measured is reported, whatever else cannot be written.
    std::vector<Failure> problems;
    if (report.dryRun) {
        for (const GateSetup::Run& run : setup.runs)
            report.runs.push_back({run.planned});
    } else {
        report.runs = playAll(setup, problems);
    }
    report.build = buildOf(options, report.runs);
    if (const Result<> added = *history ? addToHistory(**history, report) : Result<>(); !added)
        problems.push_back(historyFailure(options, added.error()));
    publishGate(options, report, problems);
    if (!problems.empty())
        return std::unexpected(problems.front());
    return report.passed() ? Outcome<>() : checkFailed(printable(verdictOn(report)));
}

} // namespace sf
