#include "commands/BenchPath.h"

#include "commands/RunFiles.h"
#include "report/RecordingFiles.h"
#include <QFileInfo>

namespace sf {

Outcome<BenchPath> BenchPath::of(const Launch& launch)
{
    const std::vector<Route>& routes = launch.world->routes;
    const std::string& name = launch.options.route;
    if (name.empty() && routes.empty())
        return badUsage("this world has no [[route]] to play");
    BenchPath path;
    if (const Route* route = name.empty() ? &routes.front() : findNamed(routes, name)) {
        path.m_name = route->name;
        path.m_route = *route;
        return path;
    }
    if (!QFileInfo::exists(stringOf(name))) {
        return badUsage(
            formatted("there is no route named \"{}\", and no such capture; the routes are {}",
                      name, listed(routes, &Route::name)));
    }
    if (!launch.options.capture.empty() && sameFile(name, launch.options.capture))
        return badUsage(name + " is being replayed, and would be lost");
    Result<Recording> recording = loadRecording(stringOf(name));
    if (!recording)
        return badUsage(recording.error());
    if (!ReplayPilot::startOf(recording->timeline()))
        return badUsage(name + " does not say where its frames were");
    if (const std::string world = recording->header.fact("world");
        !world.empty() && world != launch.world->name)
        return badUsage(
            formatted("{} was recorded in \"{}\"; give that with --world", name, world));
    path.m_name = FilePath(name).name();
    path.m_recording = std::move(*recording);
    return path;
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
