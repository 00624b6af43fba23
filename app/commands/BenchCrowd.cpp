#include "commands/BenchCrowd.h"

#include "bots/BotWalker.h"
#include "commands/BareGame.h"
#include "net/SocketLink.h"

#include <QDeadlineTimer>

namespace sf {

using namespace std::chrono_literals;

Outcome<> BenchCrowd::start(const Launch& launch, FrameLoop& game)
{
    const auto room = m_room.start(launch.world, launch.runtime.clock);
    if (!room)
        return checkFailed(room.error());
    m_address = *room;
    const Place start = launch.runtime.startAt.value_or(launch.world->places.front());
    game.enter(std::make_unique<SocketLink>(*room), {.at = start});
    m_square = gatheringPlace(*launch.world, start.at);
    m_bots.emplace(launch.options.bots, Address{room->url}, worldAddressOf(launch.options),
                   m_square, 0);
    return {};
}

Outcome<> BenchCrowd::await(FrameLoop& game)
{
    const auto allHere = [&] {
        return std::ssize(game.runtime().remotePlayers().members()) > m_bots->count();
    };
    const QDeadlineTimer patience(60s);
    const auto over = [&] {
        return allHere() || m_bots->state() == QProcess::NotRunning || patience.hasExpired();
    };
    return playUntil(game, over).and_then([&]() -> Outcome<> {
        if (!allHere())
            return checkFailed("the bots did not all join. " + m_bots->readAllStandardError());
        const QDeadlineTimer gettingGoing(1s);
        return playUntil(game, [&] { return gettingGoing.hasExpired(); });
    });
}

} // namespace sf
