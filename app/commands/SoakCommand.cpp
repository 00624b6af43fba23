#include "analysis/Drift.h"
#include "commands/BareGame.h"
#include "commands/Commands.h"
#include "commands/Output.h"
#include "pilots/SoakTour.h"
#include "server/ScratchRoom.h"
#include "shell/MainWindow.h"

#include <iostream>

namespace sf {
namespace {

/// Each third of the run must have seen all of the world.
constexpr int kFewestLaps = 3;

/// Something that must level off.
struct Gauge {
    const char* key;
    const char* name;
    double tolerance;
    std::function<double()> read;
    std::vector<double> samples;

    bool grew() const { return !Drift::of(samples).value_or(Drift()).level(tolerance); }
};

/// Bots in a few groups, of which the oldest is killed and replaced again and again.
class Churn {
public:
    Churn(const Launch& launch, Address address) : m_launch(launch), m_address(std::move(address))
    {
    }

    void advance(Seconds now)
    {
        constexpr int kGroups = 5;
        constexpr Seconds kReplaceEvery{6};
        if (m_launch.options.bots == 0 ||
            (m_started >= kGroups && now - m_startedAt < kReplaceEvery))
            return;
        const int count = (m_launch.options.bots + m_started % kGroups) / kGroups;
        const std::vector<Place>& places = m_launch.world->places;
        if (m_started >= kGroups) {
            if (m_groups.front())
                m_groups.front()->kill();
            m_groups.pop_front();
        }
        std::optional<BotProcess>& group = m_groups.emplace_back();
        if (count > 0)
            group.emplace(count, m_address, worldAddressOf(m_launch.options),
                          places[m_started % places.size()].at, m_started);
        m_startedAt = now;
        ++m_started;
    }

    /// Why a group has stopped by itself, if one has.
    std::optional<QString> error()
    {
        for (std::optional<BotProcess>& group : m_groups) {
            if (group && group->state() == QProcess::NotRunning)
                return "some bots stopped. " + group->readAllStandardError();
        }
        return std::nullopt;
    }

private:
    const Launch& m_launch;
    Address m_address;
    std::deque<std::optional<BotProcess>> m_groups;
    int m_started = 0;
    Seconds m_startedAt{};
};

class Soak {
public:
    Soak(const Launch& launch, const Graphics& graphics, const Address& room)
        : m_length(launch.options.seconds.value_or(kSoakSeconds)),
          m_window(launch.world, launch.runtime, graphics, {.layout = Layout::Qa},
                   launch.options.sizeOrDefault()),
          m_churn(launch, room)
    {
        m_loop.commands().pinRung(m_loop.runtime().governor().rung());
        m_loop.setContinuous(true);
        m_loop.enter(std::make_unique<SocketLink>(room), {});
        m_window.show();
    }

    Outcome<> run()
    {
        Progress progress("Soaking");
        std::optional<QString> error;
        const Outcome<> played = playUntil(m_loop, [&] {
            const Seconds now = m_loop.runtime().realTime();
            m_tour.advance();
            m_churn.advance(now);
            countPlayers();
            if (now >= Seconds(m_gauges.front().samples.size()))
                sample();
            progress.show(now / m_length);
            error = m_churn.error();
            return now >= m_length || error;
        });
        return error ? checkFailed(*error) : played;
    }

    QJsonObject json()
    {
        QJsonObject json = settingOf(m_loop);
        for (const Gauge& gauge : m_gauges) {
            const std::optional<Drift> drift = Drift::of(gauge.samples);
            json[gauge.key] = drift ? QJsonObject{{"first", rounded(drift->first)},
                                                  {"middle", rounded(drift->middle)},
                                                  {"last", rounded(drift->last)}}
                                    : QJsonValue();
        }
        json["level"] = judged() ? QJsonValue(growing().isEmpty()) : QJsonValue();
        json["seconds"] = m_length.count();
        json["frames"] = static_cast<qint64>(m_loop.runtime().history().pushed());
        json["laps"] = m_tour.laps();
        json["travels"] = m_tour.travels();
        json["hero_level"] = m_loop.runtime().combat().hero().level();
        json["joins_seen"] = m_joins;
        json["most_players"] = m_mostPlayers;
        return json;
    }

    Page page() const
    {
        Page::Table table{"lrrrl", {"Peak of", "First third", "Middle", "Last", ""}};
        for (const Gauge& gauge : m_gauges) {
            const auto [first, middle, last] = Drift::of(gauge.samples).value_or(Drift());
            table.rows.push_back({gauge.name, formatted("{:.0f}", first),
                                  formatted("{:.0f}", middle), formatted("{:.0f}", last),
                                  judged() ? (gauge.grew() ? "grows" : "level") : ""});
        }
        Page page{formatted("{}, for {:g} s", m_loop.world()->name, m_length.count()), {table}};
        page.say(formatted("{} laps, {} travels, and {} joins with at most {} players at once.",
                           m_tour.laps(), m_tour.travels(), m_joins, m_mostPlayers));
        if (!judged())
            page.warn(formatted("A verdict needs {} laps. Give more --seconds.", kFewestLaps));
        return page;
    }

    QStringList growing() const
    {
        QStringList names;
        for (const Gauge& gauge : m_gauges) {
            if (judged() && gauge.grew())
                names << gauge.name;
        }
        return names;
    }

private:
    bool judged() const { return m_tour.laps() >= kFewestLaps; }

    /// Without the ring of frames' details, which takes minutes to fill and then stays as it is.
    double memoryMib() const
    {
        return residentMebibytes() -
               static_cast<double>(m_loop.recorder().detailBytes()) / (1 << 20);
    }

    void sample()
    {
        for (Gauge& gauge : m_gauges)
            gauge.samples.push_back(gauge.read());
    }

    void countPlayers()
    {
        const auto players = static_cast<int>(m_loop.runtime().remotePlayers().members().size());
        m_joins += std::max(players - std::exchange(m_players, players), 0);
        m_mostPlayers = std::max(m_mostPlayers, players);
    }

    Seconds m_length;
    MainWindow m_window;
    FrameLoop& m_loop = m_window.game();
    SoakTour m_tour{m_loop.commands()};
    Churn m_churn;
    int m_players = 1;
    int m_mostPlayers = 0;
    int m_joins = 0;
    std::array<Gauge, 5> m_gauges{
        {{"memory_mb", "Memory, MiB", 0.03, [this] { return memoryMib(); }},
         {"meshes", "Meshes", 0.1, [this] { return m_loop.runtime().meshes().count(); }},
         {"scene_nodes", "Scene nodes", 0.1, [this] { return m_loop.viewport().scene().nodes(); }},
         {"pipelines", "Pipelines", 0, [this] { return m_loop.report().pipelines; }},
         {"file_handles", "File handles", 0.05, openFileCount}}};
};

} // namespace

Outcome<> runSoak(const Launch& launch, const Graphics& graphics)
{
    ScratchRoom room;
    const auto address = room.start(launch.world, {{launch.runtime.clock->hour, true}});
    if (!address)
        return checkFailed(address.error());
    Soak soak(launch, graphics, *address);
    return soak.run().and_then([&]() -> Outcome<> {
        if (launch.options.json)
            printJson(soak.json());
        else
            std::cout << textOf(soak.page());
        if (const QStringList growing = soak.growing(); !growing.isEmpty())
            return checkFailed("still growing: " + growing.join("; "));
        return {};
    });
}

} // namespace sf
