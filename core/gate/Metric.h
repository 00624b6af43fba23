#pragma once

#include "base/Result.h"
#include "perf/Hitch.h"

namespace sf::gate {

/// The judged frames of one run near one place, or all of them, and the hitches among them.
class Sample {
public:
    /// `hitches` are the whole run's. An empty `place` takes everything.
    Sample(const Recording& run, std::span<const Hitch> hitches, std::string_view place);

    Timeline timeline() const { return {m_header, m_frames}; }

    /// But for those from outside the program.
    const std::vector<Hitch>& hitches() const { return m_hitches; }

private:
    const RecordingHeader* m_header;
    std::vector<FrameRecord> m_frames;
    std::vector<Hitch> m_hitches;
};

/// One figure of a run, under the key that a plan gives it, such as "frame_ms_p99".
class Metric {
public:
    static std::optional<Metric> named(std::string_view key);

    /// The keys that are worth suggesting.
    static std::vector<std::string> usualKeys();

    const std::string& key() const { return m_key; }

    /// Whether its limit is the least that passes, and not the most.
    bool higherIsBetter() const { return m_kind == Kind::AverageFps || m_kind == Kind::LowFps; }

    /// To four decimals, or why it cannot be had.
    Result<double> in(const Sample& sample) const;

private:
    enum class Kind {
        AverageFps,
        LowFps,
        Hitches,
        HitchesPerMinute,
        HitchTime,
        Mean, ///< From here on, they are of a column.
        Total,
        Percentile,
    };

    Metric(std::string_view key, Kind kind, const Column* column = nullptr, int perMille = 0)
        : m_key(key), m_kind(kind), m_column(column), m_perMille(perMille)
    {
    }

    Result<double> ofColumn(const Sample& sample) const;
    Result<double> ofRun(const Sample& sample) const;

    std::string m_key;
    Kind m_kind;
    const Column* m_column;
    int m_perMille;
};

} // namespace sf::gate
