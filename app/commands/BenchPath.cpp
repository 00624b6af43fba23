#include "commands/BenchPath.h"

#include "base/Text.h"
#include "report/RecordingFiles.h"

namespace sf {

Outcome<BenchPath> BenchPath::of(const Launch& launch)
{
    const auto error = [](const std::string& message) {
        return std::unexpected(Failure{BadUsage, QString::fromStdString(message)});
    };
    const std::vector<Route>& routes = launch.world->routes;
    const std::string& name = launch.options.route;
    if (name.empty() && routes.empty())
        return error("this world has no [[route]] to play");
    BenchPath way;
    if (const Route* route = name.empty() ? &routes.front() : findNamed(routes, name)) {
        way.m_name = route->name;
        way.m_route = *route;
        return way;
    }
    std::error_code ignored;
    if (!std::filesystem::exists(name, ignored)) {
        return error(
            std::format("there is no route named \"{}\", and no such capture; the routes are {}",
                        name, listed(routes, &Route::name)));
    }
    if (std::filesystem::equivalent(name, launch.options.capture, ignored))
        return error(name + " is being replayed, and would be lost");
    Result<Recording> recording = loadRecording(QString::fromStdString(name));
    if (!recording)
        return error(recording.error());
    if (!ReplayPilot::startOf(recording->timeline()))
        return error(name + " does not say where its frames were");
    if (const std::string world = recording->header.fact("world");
        !world.empty() && world != launch.world->name)
        return error(std::format("{} was recorded in \"{}\"; give that with --world", name, world));
    way.m_name = std::filesystem::path(name).filename();
    way.m_recording = std::move(*recording);
    return way;
}

Launch BenchPath::startFor(Launch launch) const
{
    if (m_route) {
        launch.runtime.startAt = RoutePilot::startOf(*m_route);
        return launch;
    }
    const Standpoint start = *ReplayPilot::startOf(m_recording.timeline());
    launch.runtime.startAt = placeOf(start);
    launch.runtime.orbit = orbitOf(start);
    launch.runtime.clock = {start.hourOfDay(), false};
    return launch;
}

Pilot& BenchPath::makePilot(Commands commands, std::optional<Vec2> watched)
{
    if (!m_route)
        return m_replay.emplace(commands, m_recording.frames);
    m_pilot.emplace(*m_route);
    if (watched)
        m_pilot->watch(*watched);
    return *m_pilot;
}

} // namespace sf
