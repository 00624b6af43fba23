#pragma once

// What a gate runs, and what it allows. docs/gate.md gives the format.

#include "analysis/Comparison.h"
#include "base/FilePath.h"
#include "gate/Metric.h"
#include "world/Problem.h"

namespace sf::gate {

struct Limit {
    Metric metric;
    std::string place; ///< Empty for the whole run.
    double bound = 0;
    Source source;

    bool allows(double value) const
    {
        return metric.higherIsBetter() ? value >= bound : value <= bound;
    }
};

/// Text whose meaning only the world or `bench` can check.
struct Setting {
    std::string value;
    Source source;
};

struct PlannedRun {
    std::string name;
    Setting route;
    std::optional<Setting> world;

    /// By the name of the flag that `bench` takes it with, without the dashes.
    std::map<std::string, Setting> flags;
    std::optional<double> seconds;
    int repeats = 1;
    bool warmUp = true;
    double threshold = kUsualThreshold; ///< For the baseline and the trend.
    std::vector<Limit> limits;

    /// The name as that of a folder, which no other run of the plan has.
    std::string folderName() const;

    /// All that it is played with, in a line.
    std::string setup() const;
};

struct Plan {
    static constexpr int kFormat = 1;
    static constexpr std::size_t kLargestFile = 64 << 10;

    std::string name;
    FilePath folder;              ///< Its paths count from here.
    FilePath baseline;            ///< May be empty.
    std::vector<PlannedRun> runs; ///< At least one.
};

/// Each line of an error is "file:line: message".
Result<Plan> readPlan(std::string_view text, const FilePath& file);

} // namespace sf::gate
