#include "commands/Commands.h"
#include "commands/Output.h"
#include "report/ComparisonPage.h"
#include "report/RecordingFiles.h"
#include "report/Report.h"

#include <QFileInfo>

#include <iostream>

namespace sf {
namespace {

template <typename T>
Outcome<T> asOutcome(Result<T> result)
{
    return std::move(result).transform_error(
        [](const std::string& message) { return Failure{BadUsage, printable(message).c_str()}; });
}

Outcome<Recording> load(const Options& options, const std::string& path)
{
    return asOutcome(loadRecording(stringOf(path), options.process));
}

std::string nameOf(const std::string& path)
{
    return std::filesystem::path(path).filename();
}

Outcome<> refuseToReplaceInput(const Options& options, const std::string& output)
{
    for (const std::string& input : {options.file, options.otherFile}) {
        std::error_code missing;
        if (std::filesystem::equivalent(input, output, missing))
            return badUsage(printable(output + " is being read, and would be lost"));
    }
    return {};
}

Outcome<> publish(const Options& options, const Page& page,
                  const std::function<QJsonObject()>& json)
{
    if (!options.html.empty()) {
        const Outcome<> saved = refuseToReplaceInput(options, options.html).and_then([&] {
            return asOutcome(
                saveFile(stringOf(options.html), [&](const Sink& sink) { sink(htmlOf(page)); }));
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

Outcome<Comparison> compareFiles(const Options& options)
{
    return load(options, options.file).and_then([&](const Recording& before) {
        return load(options, options.otherFile).transform([&](const Recording& after) {
            return compare({&before, 1}, {&after, 1}, options.threshold);
        });
    });
}

} // namespace

Outcome<> runReport(const Options& options)
{
    return load(options, options.file).and_then([&](const Recording& recording) {
        const Report report = *Report::of(recording);
        return publish(options, pageOf(report, nameOf(options.file)),
                       [&] { return jsonOf(report); });
    });
}

Outcome<> runCompare(const Options& options)
{
    const Outcome<Comparison> comparison =
        options.runBoth ? compareByRunning(options) : compareFiles(options);
    if (!comparison)
        return std::unexpected(comparison.error());
    const bool alike = nameOf(options.file) == nameOf(options.otherFile);
    const Page page = alike ? pageOf(*comparison, options.file, options.otherFile)
                            : pageOf(*comparison, nameOf(options.file), nameOf(options.otherFile));
    const Outcome<> published = publish(options, page, [&] { return jsonOf(*comparison); });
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
    return refuseToReplaceInput(options, options.output)
        .and_then([&] { return load(options, options.file); })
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
