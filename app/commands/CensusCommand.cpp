#include "commands/Commands.h"
#include "commands/Output.h"
#include "profiling/Census.h"

#include <QJsonArray>

#include <iostream>

namespace sf {
namespace {

QJsonObject drawCallsByPass(const Census& census)
{
    QJsonObject passes;
    for (const auto& [name, calls] : std::views::zip(
             kPassSpecs | std::views::transform(&PassSpec::name), census.drawCallsByPass))
        passes[QLatin1StringView(name)] = passes.value(QLatin1StringView(name)).toInt() + calls;
    return passes;
}

QJsonObject toJson(const World& world, const Census& census, qint64 thingsTotal)
{
    QJsonArray regions;
    for (const RegionTotals& region : census.regions) {
        regions.append(QJsonObject{{"name", stringOf(region.name)},
                                   {"pieces_built", region.built},
                                   {"pieces_total", region.pieces},
                                   {"triangles", region.triangles},
                                   {"bytes", static_cast<qint64>(region.bytes)}});
    }
    return {{"world", stringOf(world.name)},
            {"at", QJsonArray{rounded(census.at.x), rounded(census.at.y), rounded(census.at.z)}},
            {"rung", census.rung},
            {"time", stringOf(formatHour(census.hour))},
            {"draw_calls", census.drawCalls},
            {"draw_calls_by_pass", drawCallsByPass(census)},
            {"triangles", census.counts.triangles},
            {"scene_nodes", census.sceneNodes},
            {"things_in_view", census.counts.things},
            {"things_hidden", census.counts.hidden},
            {"ground_cover_in_view", census.counts.groundCover},
            {"moving_in_view", census.counts.moving()},
            {"animated_in_view", census.counts.animated},
            {"awake", census.awake},
            {"things_total", thingsTotal},
            {"pieces_built", census.piecesBuilt},
            {"pieces_total", static_cast<qint64>(world.pieces.size())},
            {"bytes_built", static_cast<qint64>(census.bytesBuilt)},
            {"lamps_total", static_cast<qint64>(world.lamps.size())},
            {"light_slots", int{LightPool::kSlots}},
            {"light_slots_held", census.litSlots},
            {"regions", regions}};
}

void print(const World& world, const Census& census, qint64 thingsTotal)
{
    const auto line = [](std::string_view name, auto value, const std::string& note = {}) {
        std::cout << formatted("{:<16}{:>9}{}{}\n", name, value, note.empty() ? "" : "  ", note);
    };
    std::cout << formatted("{} at {}, rung {} ({})\n\n", world.name, formatHour(census.hour),
                           census.rung, kLadder[census.rung].name);
    line("Things in view", census.counts.things, formatted("of {} in the world", thingsTotal));
    line("  of them hidden", census.counts.hidden, "behind houses and hills");
    line("Ground cover", census.counts.groundCover);
    line("Moving in view", census.counts.moving(),
         formatted("{} animated, of {} entities awake", census.counts.animated, census.awake));
    std::vector<std::string> passes;
    const QJsonObject byPass = drawCallsByPass(census);
    for (const auto& [name, calls] : byPass.asKeyValueRange()) {
        if (calls.toInt() > 0)
            passes.push_back(
                formatted("{} {}", calls.toInt(), name.toString().replace('_', ' ').toStdString()));
    }
    line("Draw calls", census.drawCalls, listed(passes));
    line("Triangles", census.counts.triangles);
    line("Scene nodes", census.sceneNodes);
    line("Pieces built", census.piecesBuilt, formatted("of {}", world.pieces.size()));
    line("Lamps", world.lamps.size(),
         formatted("holding {} of {} slots", census.litSlots, LightPool::kSlots));

    if (!census.regions.empty())
        std::cout << "\nRegion              Built   Pieces  Triangles      KiB\n";
    for (const RegionTotals& region : census.regions) {
        std::cout << formatted("{:<16}{:>9}{:>9}{:>11}{:>9}\n", region.name, region.built,
                               region.pieces, region.triangles, region.bytes / 1024);
    }
}

qint64 countThings(const World& world)
{
    Progress progress("Counting the world's scatter");
    return std::ssize(world.pieces) +
           countScatter(world, [&](float share) { progress.show(share); });
}

} // namespace

Outcome<> runCensus(const Launch& launch)
{
    const QSizeF size = launch.options.sizeOrDefault();
    const World& world = *launch.world;
    const Census census =
        takeCensus(launch.world, launch.runtime, static_cast<float>(size.width() / size.height()));
    if (launch.options.json)
        printJson(toJson(world, census, countThings(world)));
    else
        print(world, census, countThings(world));
    return {};
}

} // namespace sf
