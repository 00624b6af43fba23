#pragma once

#include "gate/BuildHistory.h"
#include "report/Page.h"

#include <QJsonObject>

namespace sf {

/// All that one gate found.
struct GateReport {
    /// A limit, the baseline, or that the route could be played at all. It is one test in JUnit.
    struct Check {
        enum class Status { Passed, Failed, Error, Skipped };
        static constexpr std::array<std::string_view, 4> kStatusNames{"passed", "failed", "error",
                                                                      "skipped"};

        std::string name; ///< The same from build to build.
        Status status = Status::Passed;
        std::string message;
        const gate::Limit* limit = nullptr;
        const gate::Reading* reading = nullptr;

        bool bad() const { return status == Status::Failed || status == Status::Error; }
    };

    struct Run {
        gate::PlannedRun planned;
        std::string failure; ///< Why it could not be played.
        std::optional<gate::Judgement> judgement;
        bool lacksBaseline = false;
        bool startedBaseline = false;
        Seconds took{};
        std::map<std::string, std::string> facts;
        std::vector<gate::Trend> trends;

        /// They borrow from it.
        std::vector<Check> checks() const;
        bool passed() const { return std::ranges::none_of(checks(), &Check::bad); }
    };

    std::string name;
    std::string build;
    std::chrono::sys_seconds began;
    bool dryRun = false;
    std::vector<Run> runs;

    bool passed() const { return std::ranges::all_of(runs, &Run::passed); }
};

/// "Failed: 2 of 9 checks…"
std::string verdictOn(const GateReport& report);

Page pageOf(const GateReport& report);
QJsonObject jsonOf(const GateReport& report);
std::string junitOf(const GateReport& report);

/// "frame_ms_p99 near harbour"
std::string nameOfFigure(const std::string& metric, const std::string& place);

/// With as many decimals as its size is worth, and none if it is whole.
std::string formatFigure(double value);

} // namespace sf
