#pragma once

#include "base/Random.h"
#include "perf/Recording.h"

#include <functional>

namespace sf::test {

/// Changes an invented frame's parts. Its length and time are then worked out from them.
using Shaping = std::function<void(FrameRecord&, int index)>;

/// Frames of about 10 ms, of which the swap is 7 and a little noise, by a player who walks east.
inline Recording inventRecording(int frames, Seed seed = 1, const Shaping& shape = {})
{
    Random random(seed);
    Recording recording;
    recording.header.facts = {{"size", "1280x720"}, {"world", "Test"}};
    recording.header.places = {{"west", {0, 0}}, {"east", {100, 0}}};
    Seconds time{};
    for (int index = 0; index < frames; ++index) {
        FrameRecord frame{.swapMs = random.between(6.5F, 7.5F),
                          .drawCalls = 50,
                          .triangles = 40'000,
                          .thingsInView = 1000,
                          .players = 1,
                          .steps = 1,
                          .standpoint = {.x = 100.0F * index / frames, .distance = 7, .hour = 12}};
        frame.phaseMs.fill(0.2F);
        frame.ms(Phase::Bodies) = frame.ms(Phase::Animation) = 0;
        frame.ms(Phase::Render) = 1.2F;
        if (shape)
            shape(frame, index);
        for (const Phase phase : kPhases)
            frame.mainMs += phase == Phase::Render ? 0 : frame.ms(phase);
        frame.frameMs += frame.cpuMs() - frame.driverMs.value_or(0) + frame.swapMs;
        frame.time = time += Seconds(frame.frameMs / 1000);
        recording.frames.push_back(frame);
    }
    return recording;
}

} // namespace sf::test
