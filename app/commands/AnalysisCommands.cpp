#include "commands/Commands.h"
#include "commands/Output.h"
#include "commands/RunFiles.h"
#include "report/ComparisonPage.h"
#include "report/RecordingFiles.h"
#include "report/Report.h"

#include <QDir>

#include <iostream>

namespace sf {
namespace {

Outcome<Recording> load(const Options& options, const std::string& path)
{
    return asOutcome(loadRecording(stringOf(path), options.process));
}

std::string nameOf(const std::string& path)
{
    return QFileInfo(QDir::cleanPath(stringOf(path))).fileName().toStdString();
}

std::string rangeOf(const Options& options)
{
    return (options.from ? " from " + formatMoment(*options.from) : "") +
           (options.to ? " to " + formatMoment(*options.to) : "");
}

/// What --from and --to leave of the file.
Outcome<Recording> loadRange(const Options& options)
{
    if (options.from && options.to && *options.from >= *options.to)
        return badUsage(formatted("--from {} must come before --to {}", formatMoment(*options.from),
                                  formatMoment(*options.to)));
    Outcome<Recording> whole = load(options, options.file);
    if (!whole || (!options.from && !options.to))
        return whole;
    const Seconds never(kInfinity);
    // Both ends are included.
    const Seconds from = options.from.value_or(-never) - Seconds(1e-9);
    Recording part = whole->timeline().between(from, options.to.value_or(never)).copy();
    if (!summarise(part.timeline())) {
        auto played = whole->frames | std::views::filter(&FrameRecord::judged);
        return badUsage(printable(formatted(
            "{} has no frames of play{}; they run from {} to {}", options.file, rangeOf(options),
            formatMoment(played.front().time), formatMoment(played.back().time))));
    }
    part.remarks = std::move(whole->remarks);
    part.processes = std::move(whole->processes);
    return part;
}

Outcome<> publish(const Options& options, std::span<const std::string> inputs, const Page& page,
                  const std::function<QJsonObject()>& json)
{
    if (!options.html.empty()) {
        const Outcome<> saved = refuseToReplace(inputs, options.html).and_then([&] {
            return asOutcome(saveFile(stringOf(options.html), htmlOf(page)));
        });
        if (!saved)
            return saved;
    }
    if (options.json)
        printJson(json());
    else
        std::cout << textOf(page);
    return {};
}

/// The files and folders that were named for one side of a comparison.
struct Side {
    std::vector<std::string> named;

    std::string title(bool inFull) const
    {
        const std::string first = inFull ? named[0] : nameOf(named[0]);
        return named.size() == 1 ? first : formatted("{} and {} more", first, named.size() - 1);
    }
};

Outcome<std::array<Side, 2>> sidesOf(const Options& options)
{
    if (!options.before.empty())
        return std::array{Side{options.before}, Side{options.after}};
    if (options.otherFile.empty())
        return badUsage("compare needs A and B, or --before and --after");
    return std::array{Side{{options.file}}, Side{{options.otherFile}}};
}

/// Adds each file that it reads to `inputs`.
Outcome<Comparison> compareFiles(const Options& options, const std::array<Side, 2>& sides,
                                 std::vector<std::string>& inputs)
{
    const auto loadSide = [&](const Side& side) {
        return runFilesIn(side.named).and_then([&](const std::vector<std::string>& files) {
            inputs.append_range(files);
            return loadRuns(files, options.process);
        });
    };
    return loadSide(sides[0]).and_then([&](const std::vector<Recording>& before) {
        return loadSide(sides[1]).transform([&](const std::vector<Recording>& after) {
            return compare(before, after, options.threshold);
        });
    });
}

} // namespace

Outcome<> runReport(const Options& options)
{
    return loadRange(options).and_then([&](const Recording& recording) {
        const Report report = *Report::of(recording);
        return publish(options, {&options.file, 1},
                       pageOf(report, nameOf(options.file) + rangeOf(options)),
                       [&] { return jsonOf(report); });
    });
}

Outcome<> runCompare(const Options& options)
{
    const Outcome<std::array<Side, 2>> sides = sidesOf(options);
    if (!sides)
        return std::unexpected(sides.error());
    std::vector<std::string> inputs{options.file, options.otherFile};
    const Outcome<Comparison> comparison =
        options.runBoth ? compareByRunning(options) : compareFiles(options, *sides, inputs);
    if (!comparison)
        return std::unexpected(comparison.error());
    const auto& [before, after] = *sides;
    const bool alike = before.title(false) == after.title(false);
    const Outcome<> published =
        publish(options, inputs, pageOf(*comparison, before.title(alike), after.title(alike)),
                [&] { return jsonOf(*comparison); });
    if (!published || comparison->verdict() != Comparison::Verdict::Slower)
        return published;
    return checkFailed(verdictOn(*comparison));
}

Outcome<> runExport(const Options& options)
{
    const QString output = stringOf(options.output);
    if (const QFileInfo input(stringOf(options.file));
        options.at || input.suffix() == "toml" ||
        QFileInfo::exists(input.filePath() + "/world.toml"))
        return badUsage("a world is exported to a file that ends in .glb");
    return refuseToReplace({&options.file, 1}, options.output)
        .and_then([&] { return loadRange(options); })
        .and_then([&](const Recording& recording) {
            for (const std::string& remark : recording.remarks)
                std::cerr << "steadyframe: " << printable(remark) << '\n';
            return asOutcome(exportRecording(recording.timeline(), output)).transform([&] {
                if (options.json)
                    printJson({{"file", output}, {"frames", qint64{std::ssize(recording.frames)}}});
            });
        });
}

} // namespace sf
