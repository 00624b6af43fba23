#include "perf/Columns.h"

#include <cassert>

namespace sf {
namespace {

template <auto Field>
constexpr Column field(std::string_view key, std::string_view label, int decimals)
{
    return {key, label, decimals,
            [](const FrameRecord& frame) -> Column::Value { return frame.*Field; },
            [](FrameRecord& frame, double value) { frame.*Field = value; }};
}

template <auto Field>
constexpr Column ofStandpoint(std::string_view key, std::string_view label, int decimals)
{
    return {key, label, decimals,
            [](const FrameRecord& frame) -> Column::Value { return frame.standpoint.*Field; },
            [](FrameRecord& frame, double value) { frame.standpoint.*Field = value; }};
}

template <Phase Which>
constexpr Column phase(std::string_view key)
{
    return {key, kPhaseNames[std::to_underlying(Which)], 4,
            [](const FrameRecord& frame) -> Column::Value { return frame.ms(Which); },
            [](FrameRecord& frame, double value) { frame.ms(Which) = static_cast<float>(value); }};
}

template <FrameKind Kind>
constexpr Column flag(std::string_view key, std::string_view label)
{
    return {key, label, 0,
            [](const FrameRecord& frame) -> Column::Value { return frame.kind == Kind ? 1 : 0; },
            [](FrameRecord& frame, double value) { frame.kind = value != 0 ? Kind : frame.kind; }};
}

/// Scripts may count the columns of a CSV file, so new ones go last.

constexpr auto kColumns = std::to_array<Column>({
    {"time_s", "Time", 6,
     [](const FrameRecord& frame) -> Column::Value { return frame.time.count(); },
     [](FrameRecord& frame, double value) { frame.time = Seconds(value); }},
    field<&FrameRecord::frameMs>("frame_ms", "Frame", 4),
    flag<FrameKind::WarmUp>("warm_up", "Warm-up"),
    flag<FrameKind::Idle>("idle", "Idle"),
    field<&FrameRecord::mainMs>("main_ms", "GUI thread", 4),
    phase<Phase::Network>("network_ms"),
    phase<Phase::Physics>("physics_ms"),
    phase<Phase::Camera>("camera_ms"),
    phase<Phase::Streaming>("streaming_ms"),
    phase<Phase::Lights>("lights_ms"),
    phase<Phase::NameTags>("name_tags_ms"),
    phase<Phase::DrawLists>("draw_lists_ms"),
    phase<Phase::Scene>("scene_ms"),
    phase<Phase::Interface>("interface_ms"),
    phase<Phase::Render>("render_ms"),
#define COUNTER(Type, name, ...) field<&FrameRecord::name>(__VA_ARGS__),
#define STANDPOINT(name, ...) ofStandpoint<&Standpoint::name>(__VA_ARGS__),
#include "perf/Counters.def"
    phase<Phase::Bodies>("bodies_ms"),
    phase<Phase::Animation>("animation_ms"),
});

constexpr auto kPhaseColumns = [] {
    std::array<const Column*, kPhaseCount> found{};
    for (std::size_t index = 0; index < kPhaseCount; ++index)
        found[index] = std::ranges::find(kColumns, kPhaseNames[index], &Column::label);
    return found;
}();

static_assert(!std::ranges::contains(kPhaseColumns, kColumns.end()));

} // namespace

static_assert(kColumns.size() <= ColumnSet().size());

std::span<const Column> columns()
{
    return kColumns;
}

std::size_t columnIndex(std::string_view key)
{
    const auto found = std::ranges::find(kColumns, key, &Column::key);
    assert(found != kColumns.end());
    return found - kColumns.begin();
}

std::string titleOf(const Column& column)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kUnits{
        {{"_ms", ", ms"}, {"_mib", ", MiB"}, {"_us", ", µs"}, {"_percent", ", %"}}};
    std::string title(column.label);
    for (const auto& [ending, unit] : kUnits)
        title += column.key.ends_with(ending) ? unit : "";
    return title;
}

const Column& columnOf(Phase phase)
{
    return *kPhaseColumns[std::to_underlying(phase)];
}

} // namespace sf
