#include "session/NetworkFigures.h"

#include "text/Format.h"

namespace sf {
namespace {

QString formatFlow(const Traffic::Flow& flow)
{
    return QObject::tr("%1 msg/s, %2 kB/s")
        .arg(qRound(flow.messages))
        .arg(flow.bytes / 1000, 0, 'f', flow.bytes < 10'000 ? 2 : 1);
}

} // namespace

Figures networkFigures(const Runtime& runtime)
{
    const Traffic& traffic = runtime.client().traffic();
    const std::optional<message::Health> server =
        runtime.client().shared() ? traffic.server : std::nullopt;
    const QString none = "–";
    const bool overdue = runtime.client().shared() && traffic.roundTripMs && !server;
    const QString unanswered =
        overdue ? QObject::tr("over %1").arg(formatMs(traffic.roundTripMs)) : none;
    return {{QObject::tr("In"), formatFlow(traffic.in),
             QObject::tr("What this window receives from the room")},
            {QObject::tr("Out"), formatFlow(traffic.out),
             QObject::tr("What this window sends to the room")},
            {QObject::tr("Round trip"), server ? formatMs(traffic.roundTripMs) : unanswered,
             QObject::tr("From sending a ping to its answer, or so far if that is overdue")},
            {QObject::tr("Server lag"), server ? formatMs(server->lagMs) : none,
             QObject::tr("How late the server's event loop ran, at worst in a second")},
            {QObject::tr("Server CPU"),
             server ? QObject::tr("%1% of a core").arg(qRound(server->cpuShare * 100)) : none,
             QObject::tr("The CPU time of the room's thread")},
            {QObject::tr("Cost per move"),
             server && server->moveCostUs > 0
                 ? QObject::tr("%1 µs").arg(formatCount(qRound(server->moveCostUs)))
                 : none,
             QObject::tr("The server's CPU time for each move that it took")},
            {QObject::tr("Others"),
             QObject::tr("%1 drawn, %2 in range")
                 .arg(runtime.lists().counts.others)
                 .arg(runtime.remotePlayers().inSight().size()),
             QObject::tr("Other players: those in view, and those that the room tells of")}};
}

} // namespace sf
