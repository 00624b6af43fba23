#include "hud/NetworkFigures.h"

#include "panels/Format.h"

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
    return {{QObject::tr("In"), formatFlow(traffic.in)},
            {QObject::tr("Out"), formatFlow(traffic.out)},
            {QObject::tr("Round trip"), server ? formatMs(traffic.roundTripMs) : none},
            {QObject::tr("Server lag"), server ? formatMs(server->lagMs) : none},
            {QObject::tr("Server CPU"),
             server ? QObject::tr("%1% of a core").arg(qRound(server->cpuShare * 100)) : none},
            {QObject::tr("Cost per move"),
             server && server->moveCostUs > 0
                 ? QObject::tr("%1 µs").arg(formatCount(qRound(server->moveCostUs)))
                 : none},
            {QObject::tr("Others"), QObject::tr("%1 drawn, %2 in range")
                                        .arg(runtime.lists().counts.others)
                                        .arg(runtime.company().inSight().size())}};
}

} // namespace sf
