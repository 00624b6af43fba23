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

constexpr std::size_t kFirstPhase = 5;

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
    field<&FrameRecord::swapMs>("swap_ms", "Swap", 4),
    field<&FrameRecord::gpuMs>("gpu_ms", "GPU", 4),
    field<&FrameRecord::rasterMs>("raster_ms", "Software drawing", 4),
    field<&FrameRecord::awayMs>("away_ms", "Not running", 4),
    field<&FrameRecord::inputMs>("input_ms", "Input to frame", 4),
    field<&FrameRecord::roundTripMs>("round_trip_ms", "Round trip", 4),
    field<&FrameRecord::drawCalls>("draw_calls", "Draw calls", 0),
    field<&FrameRecord::triangles>("triangles", "Triangles", 0),
    field<&FrameRecord::thingsInView>("things_in_view", "Things in view", 0),
    field<&FrameRecord::players>("players", "Players", 0),
    field<&FrameRecord::uploadBytes>("upload_bytes", "Bytes uploaded", 0),
    field<&FrameRecord::newPipelines>("new_pipelines", "New pipelines", 0),
    field<&FrameRecord::steps>("physics_steps", "Physics steps", 0),
    field<&FrameRecord::messagesIn>("messages_in", "Messages received", 0),
    field<&FrameRecord::rung>("rung", "Rung", 0),
    field<&FrameRecord::memoryMib>("memory_mib", "Memory", 1),
    ofStandpoint<&Standpoint::x>("x", "East", 2),
    ofStandpoint<&Standpoint::y>("y", "Height", 2),
    ofStandpoint<&Standpoint::z>("z", "South", 2),
    ofStandpoint<&Standpoint::vehicle>("vehicle", "Vehicle", 0),
    ofStandpoint<&Standpoint::turn>("look_turn", "Camera turn", 2),
    ofStandpoint<&Standpoint::pitch>("look_pitch", "Camera pitch", 2),
    ofStandpoint<&Standpoint::distance>("look_distance", "Camera distance", 2),
    ofStandpoint<&Standpoint::hour>("hour", "Hour", 4),
    field<&FrameRecord::driverMs>("driver_ms", "Driver", 4),
    field<&FrameRecord::warming>("warming", "Warming a shader", 0),
});

static_assert(kColumns[kFirstPhase].label == kPhaseNames.front());
static_assert(kColumns[kFirstPhase + kPhaseCount - 1].label == kPhaseNames.back());

} // namespace

const std::array<Column, kColumnCount>& columns()
{
    return kColumns;
}

std::size_t columnIndex(std::string_view key)
{
    const auto found = std::ranges::find(kColumns, key, &Column::key);
    assert(found != kColumns.end());
    return found - kColumns.begin();
}

const Column& columnOf(Phase phase)
{
    return kColumns[kFirstPhase + std::to_underlying(phase)];
}

} // namespace sf
