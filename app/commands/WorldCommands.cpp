#include "author/ImageCodec.h"
#include "authoring/Check.h"
#include "authoring/ViewExport.h"
#include "commands/Commands.h"
#include "commands/Output.h"
#include "commands/RunFiles.h"
#include "files/NewWorld.h"
#include "report/Page.h"
#include "report/RecordingFiles.h"

#include <QDir>
#include <QJsonArray>

#include <iostream>

namespace sf {
namespace {

std::vector<Finding> findAll(const WorldReading& reading)
{
    std::vector<Finding> findings = findingsOf(reading.problems);
    if (reading.world)
        findings.append_range(checkLayout(reading.world));
    if (reading.playable()) {
        Progress progress("Sweeping the views");
        std::vector<ViewSample> surveys;
        sweep(reading.world, hardwareThreads(), {}, [&](ViewSample survey, float share) {
            surveys.push_back(std::move(survey));
            progress.show(share);
        });
        findings.append_range(checkViews(*reading.world, surveys));
    }
    return findings;
}

QJsonObject prefabAsJson(const World& world, const Prefab& prefab)
{
    int backs = prefab.backs;
    bool instanced = prefab.instanced;
    for (const Limb& limb : prefab.armature ? prefab.armature->limbs : std::span<const Limb>()) {
        backs += limb.drawn ? world.prefabs[limb.prefab].backs : 0;
        instanced = instanced || prefab.triangles.near == 0;
    }
    QJsonArray clips;
    for (const auto& [name, seconds] : prefab.clips)
        clips.append(QJsonObject{{"name", stringOf(name)}, {"seconds", rounded(seconds)}});
    const Vec3 size = prefab.bounds.size();
    return {{"name", stringOf(prefab.name)},
            {"triangles", world.trianglesOf(prefab) - backs},
            {"triangles_drawn", world.trianglesOf(prefab)},
            {"triangles_far", world.trianglesOf(prefab, Detail::Far)},
            {"instanced", instanced},
            {"size", QJsonArray{rounded(size.x), rounded(size.y), rounded(size.z)}},
            {"clips", clips}};
}

QJsonObject checkAsJson(const World* world, std::span<const Finding> findings)
{
    QJsonArray problems;
    for (const Finding& finding : findings) {
        const auto& [source, message, severity, concern] = finding.problem;
        problems.append(
            QJsonObject{{"severity", nameIn(kSeverityNames, severity)},
                        {"file", stringOf(source.file)},
                        {"line", source.line > 0 ? source.line : QJsonValue()},
                        {"message", stringOf(message)},
                        {"accept", concern ? nameIn(kConcernNames, *concern) : QJsonValue()}});
    }
    QJsonArray prefabs;
    for (const Prefab& prefab : world ? world->prefabs : std::span<const Prefab>()) {
        if (!prefab.limbOf)
            prefabs.append(prefabAsJson(*world, prefab));
    }
    return {{"problems", problems}, {"prefabs", prefabs}};
}

} // namespace

Outcome<> runCheck(const Options& options)
{
    const WorldAddress address = worldAddressOf(options);
    const WorldReading reading = loadWorld(address, readPicture).reading;
    if (const QFileInfo file(address.file()); !file.isFile() || !file.isReadable())
        return badUsage(reading.problems.front().text());
    const std::vector<Finding> findings = findAll(reading);
    if (options.json) {
        printJson(checkAsJson(reading.world.get(), findings));
    } else {
        for (const Finding& finding : findings) {
            const auto& [source, message, severity, concern] = finding.problem;
            std::cout << printable(formatted("{}: {}: {}", source.text(),
                                             kSeverityNames[std::to_underlying(severity)], message))
                      << '\n';
        }
    }
    if (!reading.playable() || (options.strict && !findings.empty()))
        return checkFailed(tallyOf(findings));
    if (!options.json)
        std::cout << tallyOf(findings) << '\n';
    return {};
}

Outcome<> runNew(const Options& options)
{
    const QString file = QDir(stringOf(options.output)).filePath("world.toml");
    if (const auto created =
            createWorld(file, options.fromIsland ? Starter::Island : Starter::Hamlet);
        !created)
        return badUsage(created.error());
    if (options.json)
        printJson({{"file", file}});
    else
        std::cout << formatted("Wrote {}. Open it with --layout author, and each save will show.\n",
                               file.toStdString());
    return {};
}

Outcome<> runWorldExport(Options options)
{
    const QString output = stringOf(options.output);
    options.world = options.file == "island" && !QFileInfo::exists("island") ? "" : options.file;
    const Outcome<Launch> launch = prepareLaunch(options);
    if (!launch)
        return std::unexpected(launch.error());
    if (std::ranges::any_of(launch->files.stamps.keys(), [&](const QString& read) {
            return sameFile(read.toStdString(), options.output);
        }))
        return badUsage(options.output + " is part of the world, and would be lost");
    const std::optional<Vec2> at =
        launch->runtime.startAt.transform([](const Place& place) { return place.at; });
    std::optional<Progress> progress("Exporting");
    const auto show = [&](float share) { progress->show(share); };
    return (options.quality ? exportView(launch->world, launch->runtime, pngOf)
                            : exportWorld(launch->world, at, pngOf, show))
        .and_then([&](const WorldExport& exported) {
            progress.reset();
            return saveFile(output, exported.glb).transform([&] {
                if (options.json)
                    printJson({{"file", output},
                               {"pieces", static_cast<qint64>(exported.pieces)},
                               {"scattered", static_cast<qint64>(exported.scattered)}});
            });
        })
        .transform_error([](const std::string& why) { return badUsage(why).error(); });
}

} // namespace sf
