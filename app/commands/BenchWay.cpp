#include "commands/BenchWay.h"

#include "base/Text.h"
#include "report/Files.h"

namespace sf {

Outcome<BenchWay> BenchWay::of(const Launch& launch)
{
    const auto refusal = [](const std::string& message) {
        return std::unexpected(Failure{BadUsage, QString::fromStdString(message)});
    };
    const std::vector<Route>& routes = launch.world->routes;
    const std::string& name = launch.options.route;
    if (name.empty() && routes.empty())
        return refusal("this world has no [[route]] to play");
    BenchWay way;
    if (const Route* route = name.empty() ? &routes.front() : findNamed(routes, name)) {
        way.m_name = route->name;
        way.m_route = *route;
        return way;
    }
    std::error_code error;
    if (!std::filesystem::exists(name, error)) {
        return refusal(
            std::format("there is no route named \"{}\", and no such capture; the routes are {}",
                        name, listed(routes, &Route::name)));
    }
    if (std::filesystem::equivalent(name, launch.options.capture, error))
        return refusal(name + " is being replayed, and would be lost");
    Result<Recording> recording = loadRecording(QString::fromStdString(name));
    if (!recording)
        return refusal(recording.error());
    if (!ReplayPilot::startOf(recording->timeline()))
        return refusal(name + " does not say where its frames were");
    if (const std::string world = recording->preface.fact("world");
        !world.empty() && world != launch.world->name)
        return refusal(
            std::format("{} was recorded in \"{}\"; give that with --world", name, world));
    way.m_name = std::filesystem::path(name).filename();
    way.m_recording = std::move(*recording);
    return way;
}

Launch BenchWay::startFor(Launch launch) const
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

Pilot& BenchWay::makePilot(Runtime& runtime, std::optional<Vec2> watched)
{
    if (!m_route)
        return m_replay.emplace(runtime, m_recording.frames);
    m_pilot.emplace(*m_route);
    if (watched)
        m_pilot->watch(*watched);
    return *m_pilot;
}

} // namespace sf
