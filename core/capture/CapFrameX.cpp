#include "capture/CapFrameX.h"

#include "base/Result.h"
#include "capture/PresentLog.h"

#include <nlohmann/json.hpp>

namespace sf {
namespace {

using Json = nlohmann::json;

/// CapFrameX's names, and ours. Of two for one column, the later is the better.
constexpr std::array<std::pair<const char*, const char*>, 5> kSeries{
    {{"CPUBusy", "main_ms"},
     {"CpuActive", "main_ms"},
     {"GpuActive", "gpu_ms"},
     {"CPUWait", "swap_ms"},
     {"MsInPresentAPI", "swap_ms"}}};

constexpr std::array<std::pair<const char*, const char*>, 5> kSessionFacts{
    {{"Processor", "cpu"},
     {"GPU", "renderer"},
     {"GPUDriverVersion", "driver"},
     {"OS", "os"},
     {"ResolutionInfo", "size"}}};

/// Null if there is none.
const Json& memberOf(const Json& object, const char* key)
{
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

std::string textIn(const Json& object, const char* key)
{
    const Json& value = memberOf(object, key);
    return value.is_string() ? value.get<std::string>() : std::string();
}

std::optional<double> itemOf(const Json& series, std::size_t index)
{
    if (!series.is_array() || index >= series.size() || !series[index].is_number())
        return std::nullopt;
    const double value = series[index].get<double>();
    return storable(value) && value >= 0 ? std::optional(value) : std::nullopt;
}

std::vector<Present> presentsOf(const Json& data, std::size_t run)
{
    const Json& times = memberOf(data, "MsBetweenPresents");
    if (!times.is_array())
        throw Error("run {} has no CaptureData with MsBetweenPresents", run);
    std::vector<Present> presents(times.size());
    for (std::size_t index = 0; index < presents.size(); ++index) {
        const std::optional<double> ms = itemOf(times, index);
        if (!ms) {
            throw Error("run {}: item {} of MsBetweenPresents is not a frame time", run, index + 1);
        }
        presents[index].set(columnNamed("frame_ms"), *ms);
        presents[index].shownMs = itemOf(memberOf(data, "MsBetweenDisplayChange"), index);
    }
    for (const auto& [name, key] : kSeries) {
        const Json& series = memberOf(data, name);
        // What its version of PresentMon did not measure is filled with zeros.
        if (std::all_of(series.begin(), series.end(), [](const Json& item) { return item == 0; }))
            continue;
        for (std::size_t index = 0; index < presents.size(); ++index) {
            if (const std::optional<double> ms = itemOf(series, index))
                presents[index].set(columnNamed(key), *ms);
        }
    }
    return presents;
}

Json parsed(std::string_view text)
{
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        throw Error("its JSON is damaged:{}", what.substr(what.find(']') + 1, 200));
    }
}

} // namespace

Recording readCapFrameX(std::string_view text, std::string_view process)
{
    const Json session = parsed(text);
    const Json& runs = memberOf(session, "Runs");
    if (!runs.is_array())
        throw Error("it is JSON, but has no list of Runs as CapFrameX's has");
    const Json& info = memberOf(session, "Info");
    const std::string program = textIn(info, "ProcessName");
    PresentLog log;
    std::size_t frames = 0;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const Json& data = memberOf(runs[run], "CaptureData");
        frames += memberOf(data, "MsBetweenPresents").size();
        if (frames > Recording::kMostFrames)
            throw Error("it holds over {} frames", Recording::kMostFrames);
        for (const Present& present : presentsOf(data, run + 1))
            log.add(program, {}, {}, present);
    }
    Recording recording =
        std::move(log).take(program.empty() ? "" : process, PresentLog::Framing::UpToPresent);
    layEndToEnd(recording);
    recording.header.facts["tool"] = "CapFrameX";
    for (const auto& [name, key] : kSessionFacts) {
        if (const std::string value = textIn(info, name); !value.empty())
            recording.header.facts[key] = value;
    }
    if (runs.size() > 1)
        recording.remarks.push_back(formatted("Its {} runs are laid end to end.", runs.size()));
    return recording;
}

} // namespace sf
