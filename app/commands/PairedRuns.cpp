#include "commands/Commands.h"
#include "commands/Output.h"
#include "report/RecordingFiles.h"

#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

namespace sf {
namespace {

constexpr std::size_t kFewestPairs = 4;

/// Beyond the route's own length, for starting from cold and for a crowd to gather.
constexpr std::chrono::seconds kPatience{300};

class Rival {
public:
    Rival(const std::string& program, const Options& options)
        : m_program(stringOf(program)), m_seconds(options.seconds.value_or(kPairedRunSeconds))
    {
        // A bare name is a file here before it is a command.
        if (QFileInfo(m_program).isFile())
            m_program = QFileInfo(m_program).absoluteFilePath();
        if (!options.route.empty())
            m_arguments << stringOf(options.route);
        for (const std::string& argument : options.benchArguments)
            m_arguments << stringOf(argument);
    }

    Outcome<Recording> bench(double seconds) const
    {
        const auto failure = [&](const QString& why) {
            return badUsage(QString("%1 bench: %2").arg(m_program, why));
        };
        const QString capture = m_folder.filePath("run.sqlite");
        QFile::remove(capture);
        QProcess process;
        process.setStandardOutputFile(QProcess::nullDevice());
        process.start(m_program, QStringList{"bench", "--capture", capture, "--seconds",
                                             QString::number(seconds)} +
                                     m_arguments);
        const auto limit =
            std::chrono::ceil<std::chrono::milliseconds>(kPatience + Seconds(seconds));
        if (!process.waitForFinished(static_cast<int>(limit.count())))
            return failure(process.errorString());
        if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
            return failure("it failed. " +
                           QString::fromUtf8(process.readAllStandardError().trimmed()));
        Result<Recording> recording = loadRecording(capture);
        if (!recording)
            return failure("it wrote no usable capture");
        return std::move(*recording);
    }

    Outcome<> addRun()
    {
        return bench(m_seconds).transform(
            [&](Recording&& run) { m_runs.push_back(std::move(run)); });
    }

    const std::vector<Recording>& runs() const { return m_runs; }

private:
    QString m_program;
    QStringList m_arguments;
    double m_seconds;
    QTemporaryDir m_folder;
    std::vector<Recording> m_runs;
};

} // namespace

Outcome<Comparison> compareByRunning(const Options& options)
{
    constexpr double kWarmingSeconds = 0.2;
    std::array<Rival, 2> rivals{{{options.file, options}, {options.otherFile, options}}};
    // A run that is thrown away fills the caches of files and shaders for each.
    for (const Rival& rival : rivals) {
        if (const Outcome<Recording> run = rival.bench(kWarmingSeconds); !run)
            return std::unexpected(run.error());
    }
    Progress progress("Running both in turn");
    for (std::size_t pairs = 1;; ++pairs) {
        // Each goes first in turn, so that a drift in the machine's speed favours neither.
        const Outcome<> ran =
            rivals[(pairs + 1) % 2].addRun().and_then([&] { return rivals[pairs % 2].addRun(); });
        if (!ran)
            return std::unexpected(ran.error());
        progress.show(static_cast<double>(pairs) / options.mostPairs);
        if (pairs < std::min(kFewestPairs, options.mostPairs))
            continue;
        Comparison comparison = compare(rivals[0].runs(), rivals[1].runs(), options.threshold);
        if (pairs == options.mostPairs && !comparison.settled()) {
            comparison.warnings.emplace_back("The runs were too noisy to rule a regression out. "
                                             "Raise --pairs or --seconds, or quieten the machine.");
        }
        if (pairs == options.mostPairs || comparison.settled())
            return comparison;
    }
}

} // namespace sf
