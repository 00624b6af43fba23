#include "session/NetworkFigures.h"

#include "text/Format.h"

namespace sf {

Figures networkFigures(const NetworkStatus& status)
{
    const auto formatFlow = [](const Traffic::Flow& flow) {
        return tr("%1 msg/s, %2 kB/s")
            .arg(qRound(flow.messages))
            .arg(flow.bytes / 1000, 0, 'f', flow.bytes < 10'000 ? 2 : 1);
    };
    const Traffic& traffic = status.traffic;
    const std::optional<message::Health> server = status.shared ? traffic.server : std::nullopt;
    const QString none = "–";
    const bool overdue = status.shared && traffic.roundTripMs && !server;
    const QString unanswered = overdue ? tr("over %1").arg(formatMs(traffic.roundTripMs)) : none;
    return {
        {tr("In"), formatFlow(traffic.in), tr("What this window receives from the room")},
        {tr("Out"), formatFlow(traffic.out), tr("What this window sends to the room")},
        {tr("Round trip"), server ? formatMs(traffic.roundTripMs) : unanswered,
         tr("From sending a ping to its answer, or so far if that is overdue")},
        {tr("Server lag"), server ? formatMs(server->lagMs) : none,
         tr("How late the server's event loop ran, at worst in a second")},
        {tr("Server CPU"), server ? tr("%1% of a core").arg(qRound(server->cpuShare * 100)) : none,
         tr("The CPU time of the room's thread")},
        {tr("Cost per move"),
         server && server->moveCostUs > 0 ? tr("%1 µs").arg(formatCount(qRound(server->moveCostUs)))
                                          : none,
         tr("The server's CPU time for each move that it took")},
        {tr("Others"), tr("%1 drawn, %2 in range").arg(status.drawn).arg(status.inRange),
         tr("Other players: those in view, and those that the room tells of")}};
}

} // namespace sf
