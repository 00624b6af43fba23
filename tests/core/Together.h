#pragma once

#include "core/Gathering.h"
#include "runtime/Commands.h"

namespace sf::test {

/// Two whole clients in one shared room, on invented time. They draw nothing.
struct Together {
    struct Client {
        Client(Gathering& gathering, const Place& place)
            : wire(gathering), runtime(gathering.world, wire, runner, {.startAt = place})
        {
        }

        Gathering::Wire wire;
        InlineRunner runner;
        Runtime runtime;
        Commands commands{runtime};
    };

    Together(const WorldPtr& world, const Place& here, const Place& there)
        : gathering(world, {.thinksAtOnce = true}), first(gathering, here), second(gathering, there)
    {
        play(0.5);
    }

    void play(double seconds)
    {
        for (long steps = std::lround(Seconds(seconds) / kStep); steps > 0; --steps) {
            gathering.step();
            first.runtime.simulate(gathering.now);
            second.runtime.simulate(gathering.now);
        }
    }

    Gathering gathering;
    Client first;
    Client second;
};

} // namespace sf::test
