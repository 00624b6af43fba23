#include "commands/BenchProcess.h"
#include "commands/Commands.h"
#include "commands/Output.h"

#include <QTemporaryDir>

namespace sf {
namespace {

constexpr std::size_t kFewestPairs = 4;

QStringList benchArgumentsOf(const Options& options)
{
    QStringList arguments;
    if (!options.route.empty())
        arguments << stringOf(options.route);
    for (const std::string& argument : options.benchArguments)
        arguments << stringOf(argument);
    return arguments;
}

class Rival {
public:
    Rival(const std::string& program, const Options& options)
        : m_process(stringOf(program), benchArgumentsOf(options)),
          m_seconds(options.seconds.value_or(kPairedRunSeconds))
    {
    }

    Outcome<> warmUp() const { return m_process.warmUp(); }

    Outcome<> addRun()
    {
        return m_process.run(m_seconds, m_folder.filePath("run.sqlite"))
            .transform([&](Recording&& run) { m_runs.push_back(std::move(run)); });
    }

    const std::vector<Recording>& runs() const { return m_runs; }

private:
    BenchProcess m_process;
    double m_seconds;
    QTemporaryDir m_folder;
    std::vector<Recording> m_runs;
};

} // namespace

Outcome<Comparison> compareByRunning(const Options& options)
{
    std::array<Rival, 2> rivals{{{options.file, options}, {options.otherFile, options}}};
    for (const Rival& rival : rivals) {
        if (const Outcome<> warm = rival.warmUp(); !warm)
            return std::unexpected(warm.error());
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
        Comparison comparison =
            comparePaired(rivals[0].runs(), rivals[1].runs(), options.threshold);
        if (pairs == options.mostPairs && !comparison.settled()) {
            comparison.warnings.emplace_back("The runs were too noisy to rule a regression out. "
                                             "Raise --pairs or --seconds, or quieten the machine.");
        }
        if (pairs == options.mostPairs || comparison.settled())
            return comparison;
    }
}

} // namespace sf
