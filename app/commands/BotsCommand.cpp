#include "bots/BotSwarm.h"
#include "commands/Commands.h"
#include "commands/Output.h"
#include "platform/StopSignals.h"

#include <QCoreApplication>

#include <iostream>

namespace sf {
namespace {

QJsonObject reportOn(const BotSwarm& swarm, int count, double seconds)
{
    std::vector<double> roundTrips;
    std::vector<double> lags;
    std::vector<double> nearRates;
    double bytes = 0;
    int corrections = 0;
    swarm.forEachBot([&](const Bot& bot) {
        // A brief meeting gives too few moves for a rate.
        constexpr Seconds kShortestSample{2};
        const Bot::Measures& measures = bot.measures();
        roundTrips.append_range(measures.roundTripsMs);
        lags.append_range(measures.serverLagsMs);
        bytes += bot.client().traffic().totalIn.bytes - measures.bytesInBefore;
        corrections += measures.corrections;
        if (measures.nearGapTime >= kShortestSample)
            nearRates.push_back(measures.nearGaps / measures.nearGapTime.count());
    });
    const QJsonValue rates = nearRates.empty()
                                 ? QJsonValue()
                                 : QJsonObject{{"min", rounded(std::ranges::min(nearRates))},
                                               {"p50", rounded(percentilesOf(nearRates)->p50)}};
    return {{"connected", swarm.connected()},
            {"dropped", swarm.dropped()},
            {"seconds", rounded(seconds)},
            {"rtt_ms", toJson(percentilesOf(roundTrips))},
            {"server_lag_ms", toJson(percentilesOf(lags))},
            {"bytes_in_per_bot_s", seconds > 0 ? rounded(bytes / count / seconds) : QJsonValue()},
            {"near_updates_per_s", rates},
            {"longest_away_s", rounded(swarm.longestAway().count())},
            {"moves_undone", corrections}};
}

void printReport(const QJsonObject& report)
{
    std::cout << formatted("{} connected and {} dropped after {:.0f} s.\n",
                           report["connected"].toInt(), report["dropped"].toInt(),
                           report["seconds"].toDouble());
    for (const auto& [key, name] :
         {std::pair("rtt_ms", "Round trip"), std::pair("server_lag_ms", "Server lag")}) {
        if (const QJsonValue spread = report[key]; !spread.isNull())
            std::cout << formatted("{}: median {:.1f} ms, p99 {:.1f}, worst {:.1f}.\n", name,
                                   spread["p50"].toDouble(), spread["p99"].toDouble(),
                                   spread["max"].toDouble());
    }
    if (const QJsonValue rates = report["near_updates_per_s"]; !rates.isNull())
        std::cout << formatted(
            "Moves a second from each near player: median {:.1f}, least {:.1f}.\n",
            rates["p50"].toDouble(), rates["min"].toDouble());
    std::cout << formatted("Each bot received {:.0f} bytes a second.\n",
                           report["bytes_in_per_bot_s"].toDouble());
}

} // namespace

Outcome<> runBots(const Launch& launch, char** arguments)
{
    const Options& options = launch.options;
    prepareForManySockets();
    int none = 1;
    const QCoreApplication application(none, arguments);
    const StopSignals stopSignals;
    const Outcome<Address> address = addressOf(options);
    if (!address)
        return std::unexpected(address.error());
    const std::optional<Vec2> square = launch.runtime.startAt.transform(
        [&](const Place& place) { return gatheringPlace(*launch.world, place.at); });
    BotSwarm swarm(launch.world, {options.bots,
                                  *address,
                                  square,
                                  options.seed,
                                  options.anyWorld,
                                  {std::chrono::milliseconds(options.delayMs),
                                   std::chrono::milliseconds(options.jitterMs)}});

    Progress progress("Walking");
    QElapsedTimer walked;
    const auto seconds = [&] { return walked.isValid() ? walked.elapsed() / 1000.0 : 0; };
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        if (!walked.isValid() && swarm.arrived()) {
            if (swarm.connected() == 0)
                QCoreApplication::quit();
            swarm.restartMeasures();
            walked.start();
        }
        if (options.seconds)
            progress.show(seconds() / *options.seconds);
        if (seconds() >= options.seconds.value_or(kInfinity))
            QCoreApplication::quit();
    });
    watch.start(std::chrono::milliseconds(50));
    QCoreApplication::exec();

    (options.json ? printJson : printReport)(reportOn(swarm, options.bots, seconds()));
    const int dropped = swarm.dropped();
    const QString error = swarm.lastError();
    swarm.leaveForGood();
    if (dropped == 0)
        return {};
    return checkFailed(QString("%1 of %2 bots could not join %3 or stay: %4")
                           .arg(QString::number(dropped), QString::number(options.bots),
                                address->url.toString(), error));
}

} // namespace sf
