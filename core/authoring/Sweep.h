#pragma once

#include "world/World.h"

#include <stop_token>

namespace sf {

enum class Metric : std::uint8_t { DrawCalls, Triangles, Memory, Lamps, Moving };
constexpr std::array kMetrics{Metric::DrawCalls, Metric::Triangles, Metric::Memory, Metric::Lamps,
                              Metric::Moving};

/// Something that adds to a figure.
struct Contributor {
    std::string name;
    std::int64_t amount = 0;
    std::optional<std::size_t> piece; ///< The nearest that it stands for, if any.
};

/// The worst that one standpoint gives, of one metric. Memory is in bytes.
struct WorstCase {
    std::int64_t amount = 0;
    Place view;                            ///< With the camera behind the player, as on arrival.
    std::vector<Contributor> contributors; ///< The largest, first.
};

/// The census at one standpoint, in every direction.
struct ViewSample {
    Rect square; ///< Of the grid. One that holds a place has a survey from there too.
    Place standpoint;
    std::array<WorstCase, kMetrics.size()> worst;

    const WorstCase& operator[](Metric metric) const { return worst[std::to_underlying(metric)]; }
    WorstCase& operator[](Metric metric) { return worst[std::to_underlying(metric)]; }
};

/// How a sweep looks: at the top rung, in a wide picture, when lamps are lit and shadows long.
struct SweepRules {
    static constexpr int kDirections = 8;
    static constexpr float kHour = 18.25F;
    static constexpr float kAspect = 16.0F / 9;
};

/// Takes the census at each stop of `planSweep`.
/// `report` is given each survey with the share done, on any thread but one at a time.
/// The stops that have a survey among `kept` are passed over.
void sweep(const WorldPtr& world, unsigned threads, const std::stop_token& stop,
           const std::function<void(ViewSample, float)>& report,
           std::span<const ViewSample> kept = {});

/// The surveys of a world that an edit cannot have changed, as they are in its new version.
std::vector<ViewSample> outOfReach(std::vector<ViewSample> surveys, const World& before,
                                   const World& after);

/// What the world allows. It sets no limit on memory.
std::optional<std::int64_t> limitOf(const World& world, Metric metric);

} // namespace sf
