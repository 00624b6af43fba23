#pragma once

#include "core/Gathering.h"
#include "runtime/Commands.h"

namespace sf::test {

/// Two whole clients in one shared room, on invented time.
struct Together {
    struct Client {
        Client(Gathering& gathering, const Place& place, const std::string& token = {})
            : wire(gathering), runtime(gathering.world, wire, runner, {.startAt = place})
        {
            commands.setToken(token);
        }

        Gathering::Wire wire;
        InlineRunner runner;
        Runtime runtime;
        Commands commands{runtime};
    };

    Together(const WorldPtr& world, const Place& here, const Place& there, Notebook stored = {},
             const std::array<std::string, 2>& tokens = {})
        : gathering(world, {.thinksAtOnce = true}, std::move(stored)),
          first(gathering, here, tokens[0]),
          second(gathering, there, tokens[1])
    {
        // They may start anywhere, and are guests from then on.
        gathering.trusting();
        play(0.5);
        for (const Client* client : {&first, &second})
            gathering.room.setStanding(client->wire.player.value(), {});
    }

    void play(double seconds)
    {
        for (long steps = std::lround(Seconds(seconds) / kStep); steps > 0; --steps) {
            gathering.step();
            first.runtime.simulate(gathering.now);
            second.runtime.simulate(gathering.now);
        }
    }

    /// A step in which both also prepare a frame.
    void frame()
    {
        play(kStep.count());
        for (Client* client : {&first, &second})
            client->runtime.present(16.0F / 9);
    }

    Gathering gathering;
    Client first;
    Client second;
};

} // namespace sf::test
