#pragma once

#include "perf/Percentiles.h"
#include "perf/Recording.h"

namespace sf {

/// A column's values in the judged frames. Empty unless most of them have one, since a few readings
/// would describe only the odd frames, or unless `sparse` says that the column is like that.
std::vector<double> valuesOf(const Timeline& timeline, const Column& column, bool sparse = false);

struct Histogram {
    /// If so, `from` and `binWidth` are powers of ten.
    bool logarithmic = false;
    double from = 0;
    double binWidth = 1;
    std::vector<double> shares; ///< Per cent.

    double startOf(std::size_t bin) const;
};

/// The bins span `from` to `to`, which must hold all the values. Over a wide span they grow, so
/// that a few stalls and the usual frames can both be seen.
Histogram histogramOf(std::span<const double> values, double from, double to);

/// The least of 1, 2 and 5 times a power of ten that is no less than `value`.
double roundStep(double value);

/// The figures of the judged frames of a stretch.
struct Summary {
    std::size_t frames = 0;
    std::size_t leftOut = 0; ///< Flagged as warm-up or idle.
    Seconds length{};        ///< Of samples, the time that they span.
    double meanMs = 0;
    double averageFps = 0;
    double lowFps = 0; ///< 1000 over the mean time of the slowest 1% of frames.
    Percentiles frameMs;
    double p90Ms = 0;
    double p95Ms = 0;

    /// Of the frames that each half limited. The rest mostly waited, as for the display.
    std::optional<double> cpuShare;
    std::optional<double> gpuShare;
};

/// Empty if no judged frame took any time.
std::optional<Summary> summarise(const Timeline& timeline);

/// Where the time went, on the ground.
struct FrameTimeMap {
    struct Area {
        std::string place; ///< The nearest one.
        Vec2 centre{};
        int frames = 0;
        double meanMs = 0;
        double worstMs = 0;
    };

    float cellSize = 1;
    std::vector<Area> cells;
    std::vector<Area> places; ///< Slowest first.
};

/// Empty for a recording with no positions.
FrameTimeMap mapOf(const Timeline& timeline);

} // namespace sf
