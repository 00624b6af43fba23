#include "commands/BareGame.h"
#include "commands/Commands.h"
#include "commands/Output.h"
#include "profiling/HeavyMeshes.h"
#include "report/Page.h"

#include <QJsonArray>

#include <iostream>

namespace sf {
namespace {

QJsonObject jsonOf(const Experiment& experiment)
{
    const std::optional<PairedMedian>& ms = experiment.ms;
    const auto figure = [&](auto read) {
        return ms ? QJsonValue(rounded(std::invoke(read, *ms))) : QJsonValue();
    };
    return {{"name", QLatin1StringView(kFeatureNames[std::to_underlying(experiment.feature)])},
            {"kind", isTechnique(experiment.feature) ? "technique" : "pass"},
            {"with_ms", figure(&PairedMedian::after)},
            {"without_ms", figure(&PairedMedian::before)},
            {"cost_ms", figure(&PairedMedian::change)},
            {"noise_ms", figure(&PairedMedian::noise)},
            {"measurable", ms ? QJsonValue(ms->measurable()) : QJsonValue()},
            {"verdict", stringOf(verdictOn(experiment))}};
}

void printProfileAsJson(QJsonObject report, std::span<const Experiment> experiments,
                        std::span<const HeavyMesh> meshes)
{
    QJsonArray results;
    for (const Experiment& experiment : experiments)
        results.append(jsonOf(experiment));
    QJsonArray heaviest;
    for (const HeavyMesh& mesh : meshes) {
        heaviest.append(QJsonObject{{"name", stringOf(mesh.name)},
                                    {"triangles", mesh.triangles},
                                    {"instances", mesh.instances},
                                    {"total", static_cast<qint64>(mesh.total())},
                                    {"casts_shadow", mesh.castsShadow}});
    }
    report["experiments"] = results;
    report["heaviest_meshes"] = heaviest;
    printJson(report);
}

void printProfile(const QJsonObject& setting, std::span<const Experiment> experiments,
                  std::span<const HeavyMesh> meshes)
{
    Page::Table costs{"lrrrl", {"", "With, ms", "Without, ms", "Noise, ms", ""}};
    for (const Experiment& experiment : experiments) {
        const auto figure = [&](auto read, std::string_view sign = {}) {
            return experiment.ms ? formatted("{}{:.2f}", sign, std::invoke(read, *experiment.ms))
                                 : "";
        };
        costs.rows.push_back({std::string(kFeatureLabels[std::to_underlying(experiment.feature)]),
                              figure(&PairedMedian::after), figure(&PairedMedian::before),
                              figure(&PairedMedian::noise, "±"), verdictOn(experiment)});
    }
    Page::Table heaviest{"lrrrl", {"Mesh", "Triangles", "Instances", "In all", "Shadow"}};
    for (const HeavyMesh& mesh : meshes) {
        heaviest.rows.push_back({mesh.name, std::to_string(mesh.triangles),
                                 std::to_string(mesh.instances), std::to_string(mesh.total()),
                                 mesh.castsShadow ? "casts" : ""});
    }
    const auto text = [&](const char* key) {
        return setting[key].toVariant().toString().toStdString();
    };
    Page page{formatted("{} at {}", text("world"), text("time"))};
    page.say(formatted("{}x{}, rung {} ({}), {} on {}", text("width"), text("height"), text("rung"),
                       text("rung_name"), text("render_mode"), text("renderer")));
    page.add(costs);
    page.head("The heaviest meshes in view");
    page.add(heaviest);
    std::cout << textOf(page);
}

} // namespace

Outcome<> runProfile(const Launch& launch, const Graphics& graphics)
{
    BareGame run(launch, graphics);
    FrameLoop& game = run.game;
    const Runtime& runtime = game.runtime();
    const auto ready = [&] {
        return game.settled() && runtime.lights().settled() && showsCasters(runtime.frame());
    };
    if (const Outcome<> started = playUntil(game, ready); !started)
        return started;
    const std::vector<HeavyMesh> meshes = heaviestMeshes(runtime);

    const Options& options = launch.options;
    Profiler profiler(game.commands(), options.only.any() ? options.only : ~FeatureSet(),
                      {.cycles = options.cycles});
    std::optional<Progress> progress("Switching things off and on");
    const auto observe = [&] {
        profiler.observe(game.workMs(), game.steady());
        progress->show(profiler.progress());
        return profiler.done();
    };
    return playUntil(game, observe).transform([&] {
        progress.reset();
        QJsonObject setting = settingOf(game);
        setting["cycles"] = options.cycles;
        if (options.json)
            printProfileAsJson(setting, profiler.experiments(), meshes);
        else
            printProfile(setting, profiler.experiments(), meshes);
    });
}

} // namespace sf
