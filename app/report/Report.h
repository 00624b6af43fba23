#pragma once

#include "analysis/Predictors.h"
#include "analysis/Summary.h"
#include "perf/Hitch.h"
#include "report/Page.h"
#include "text/Strings.h"

#include <QJsonArray>
#include <QJsonObject>

namespace sf {

/// All that is worked out from one recording.
struct Report {
    static constexpr std::size_t kMostZones = 15;

    Timeline timeline; ///< Borrowed.
    std::vector<std::string> remarks;
    std::vector<Recording::Process> processes;
    Summary summary;
    std::vector<std::pair<const Column*, std::optional<Percentiles>>> spreads;
    std::vector<Hitch> hitches;
    std::vector<Hitch> stalls;
    ZoneProfile zones;
    FrameTimeMap map;
    Predictors predictors;

    /// Empty if there is no judged frame.
    static std::optional<Report> of(const Recording& recording);
};

/// Adds "zone", "zone_path", "thread" and "subject", which are null if there is none.
void addZoneTo(QJsonObject& json, const std::optional<ZoneChange>& zone);

QJsonObject jsonOf(const Report& report);
Page pageOf(const Report& report, std::string title);

/// The judged frames' times, with the hitches marked.
Plot timesOf(const Timeline& timeline, std::span<const Hitch> hitches);

/// The zones by self time, and beside them the `usual` ones if there are any.
Page::Table tableOf(const ZoneProfile& zones, const ZoneProfile& usual = {});

/// The options that open the window on a frame's view.
std::string optionsFor(const Standpoint& where);

/// Bars for a histogram's shares.
Plot::Series barsOf(const Histogram& histogram, QColor Theme::* colour);

/// How the judged frames' times are distributed. There must be some.
Plot distributionOf(const Timeline& timeline);

/// To four decimals, for JSON.
inline double tidy(double value)
{
    return std::round(value * 1e4) / 1e4;
}

QJsonArray jsonArrayOf(const auto& items, const auto& convert)
{
    QJsonArray array;
    for (const auto& item : items)
        array.append(convert(item));
    return array;
}

/// Minutes, seconds and tenths, such as "2:07.4".
std::string formatMoment(Seconds time);

/// To the millisecond, which tells one frame from the next: "2:07.415".
std::string formatInstant(Seconds time);

} // namespace sf
