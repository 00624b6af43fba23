#include "report/Report.h"

#include "world/Daylight.h"

namespace sf {
namespace {

QJsonValue orNull(std::optional<double> value)
{
    return value ? QJsonValue(tidy(*value)) : QJsonValue::Null;
}

QString keyOf(const Column* column)
{
    return stringOf(column->key);
}

QJsonObject jsonOf(const Hitch& hitch, const RecordingHeader& header)
{
    const Standpoint& where = hitch.frame.standpoint;
    QJsonObject json{{"time_s", tidy(hitch.frame.time.count())},
                     {hitch.ofAnotherThread() ? "stall_ms" : "frame_ms", tidy(hitch.ms())},
                     {"usual_ms", tidy(hitch.usualMs)},
                     {"cause", stringOf(kCauseKeys[std::to_underlying(hitch.cause)])},
                     {"title", stringOf(hitch.title)},
                     {"evidence", stringOf(hitch.evidence)}};
    addZoneTo(json, hitch.zone);
    const auto located = [&](const QJsonValue& value) {
        return header.located() ? value : QJsonValue::Null;
    };
    json["at"] = located(QJsonArray{tidy(where.x), tidy(where.y), tidy(where.z)});
    json["look"] = located(QJsonArray{tidy(where.turn), tidy(where.pitch), tidy(where.distance)});
    json["time"] = located(stringOf(formatHour(where.hourOfDay())));
    json["place"] = located(stringOf(header.placeNear(flat(where.feet()))));
    return json;
}

QJsonObject jsonOf(const Predictor& predictor)
{
    const Correlation& correlation = predictor.correlation;
    return {{"predictor", keyOf(predictor.counter)},
            {"half", predictor.half == Half::Cpu ? "cpu" : "gpu"},
            {"r", tidy(correlation.r)},
            {"independent_frames", std::round(correlation.samples)},
            {"finding", correlation.found()},
            {"ms_per_unit", correlation.found() ? predictor.msPerUnit : QJsonValue()},
            {"inseparable_from", jsonArrayOf(predictor.inseparableFrom, keyOf)}};
}

} // namespace

void addZoneTo(QJsonObject& json, const std::optional<ZoneChange>& zone)
{
    json["zone"] = zone ? nameIn(kZoneKeys, zone->path.leaf()) : QJsonValue();
    json["zone_path"] = zone ? stringOf(zone->path.name()) : QJsonValue();
    json["thread"] = zone ? nameIn(kZoneThreadKeys, zone->path.thread) : QJsonValue();
    json["subject"] = zone ? stringOf(zone->subject) : QJsonValue();
}

std::optional<Report> Report::of(const Recording& recording)
{
    const Timeline timeline = recording.timeline();
    const std::optional<Summary> summary = summarise(timeline);
    if (!summary)
        return std::nullopt;
    Report report{timeline, recording.remarks, recording.processes, *summary};
    for (const std::string_view key :
         {"frame_ms", "main_ms", "streaming_ms", "render_ms", "swap_ms", "driver_ms", "gpu_ms",
          "input_ms", "round_trip_ms", "draw_calls", "triangles", "things_in_view", "players",
          "awake", "animated", "memory_mib", "server_lag_ms", "server_cpu_percent"}) {
        const Column& column = columnNamed(key);
        report.spreads.emplace_back(&column,
                                    percentilesOf(valuesOf(timeline, column, key == "input_ms")));
    }
    report.hitches = findHitches(timeline);
    report.stalls = findStalls(timeline);
    report.zones.add(timeline);
    report.map = mapOf(timeline);
    report.predictors = findPredictors(timeline);
    return report;
}

QJsonObject jsonOf(const Report& report)
{
    const Summary& summary = report.summary;
    const RecordingHeader& header = *report.timeline.header;
    QJsonObject facts;
    for (const auto& [key, value] : header.facts)
        facts[stringOf(key)] = stringOf(value);
    const auto hitch = [&](const Hitch& one) { return jsonOf(one, header); };
    const auto zone = [&](const ZoneProfile::Key& key) {
        const ZoneProfile::Times times = report.zones[key];
        QJsonObject json{{"self_ms", tidy(times.selfMs)},
                         {"total_ms", tidy(times.totalMs)},
                         {"runs", tidy(times.runs)}};
        addZoneTo(json, ZoneChange{key.first, key.second});
        return json;
    };
    const auto predictor = [](const Predictor& one) { return jsonOf(one); };
    const auto marker = [](const Marker& one) {
        return QJsonObject{{"time_s", tidy(one.time.count())}, {"note", stringOf(one.note)}};
    };
    const auto place = [](const FrameTimeMap::Area& area) {
        return QJsonObject{{"place", stringOf(area.place)},
                           {"frames", area.frames},
                           {"mean_ms", tidy(area.meanMs)},
                           {"worst_ms", tidy(area.worstMs)}};
    };
    const auto process = [](const Recording::Process& one) {
        return QJsonObject{{"name", stringOf(one.name)},
                           {"process", stringOf(one.selector)},
                           {"frames", static_cast<qint64>(one.frames)},
                           {"taken", one.taken}};
    };
    QJsonObject json{{"frames", static_cast<qint64>(summary.frames)},
                     {"frames_left_out", static_cast<qint64>(summary.leftOut)},
                     {"seconds", tidy(summary.length.count())},
                     {"avg_fps", tidy(summary.averageFps)},
                     {"low_1_percent_fps", tidy(summary.lowFps)},
                     {"cpu_limited_share", orNull(summary.cpuShare)},
                     {"gpu_limited_share", orNull(summary.gpuShare)},
                     {"draw_calls_per_thing", orNull(report.predictors.drawCallsPerThing)},
                     {"hitches", jsonArrayOf(report.hitches, hitch)},
                     {"stalls", jsonArrayOf(report.stalls, hitch)},
                     {"zones", jsonArrayOf(report.zones.bySelfTime(Report::kMostZones), zone)},
                     {"markers", jsonArrayOf(report.timeline.markers, marker)},
                     {"places", jsonArrayOf(report.map.places, place)},
                     {"predictors", jsonArrayOf(report.predictors.all, predictor)},
                     {"processes", jsonArrayOf(report.processes, process)},
                     {"remarks", jsonArrayOf(report.remarks, stringOf)},
                     {"facts", facts}};
    for (const auto& [column, spread] : report.spreads) {
        json[keyOf(column)] = spread ? QJsonObject{{"p50", tidy(spread->p50)},
                                                   {"p99", tidy(spread->p99)},
                                                   {"max", tidy(spread->max)}}
                                     : QJsonValue();
    }
    return json;
}

} // namespace sf
