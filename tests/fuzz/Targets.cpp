#include "fuzz/Targets.h"

#include "analysis/Summary.h"
#include "capture/FrameLog.h"
#include "core/Gathering.h"
#include "core/Solo.h"
#include "document/TomlEdit.h"
#include "gate/Plan.h"
#include "perf/Hitch.h"
#include "pilots/HandlingPilot.h"
#include "world/WorldPack.h"
#include "world/reading/Toml.h"

#include <cstring>
#include <zlib.h>

namespace sf::test {
namespace {

WorldReading readText(std::string_view text, std::string_view model = {})
{
    const auto read = [&](const FilePath& file) {
        using Contents = std::expected<std::string, std::string>;
        if (file == "model.gltf")
            return Contents(model);
        return file == "world.toml" ? Contents(text) : std::unexpected("No such file");
    };
    return readWorld("world.toml", {read});
}

bool fuzzModel(std::string_view input)
{
    constexpr std::string_view kWorld = R"(
        format = 1
        name = "Model"
        size = 64
        place = [{ name = "start", at = [0, 9] }]
        scene = [{ model = "model.gltf", at = [0, 0] }]
    )";
    readText(std::string(kWorld) + "prefab.rigged = { model = 'model.gltf', play = 'Nod' }", input);
    return readText(kWorld, input).playable().has_value();
}

bool fuzzWorld(std::string_view input)
{
    return readText(input).playable().has_value();
}

/// A stranger's world is played: its bodies fall, its rules run, and its things are used.
bool fuzzPlay(std::string_view input)
{
    const auto world = readText(input).playable();
    if (!world)
        return false;
    Solo solo(*world, {.preset = Preset::Low});
    HandlingPilot pilot(solo.commands);
    solo.commands.setPilot(&pilot);
    for (int frame = 0; frame < 16; ++frame)
        solo.runtime.simulate(solo.now += Seconds(0.2));
    solo.frameWithoutBuilds();
    return true;
}

/// What a room sends. Its checksum is mended first, or no changed input would get past that.
bool fuzzPack(std::string_view input)
{
    constexpr std::size_t kBodyAt = 16;
    std::string bytes(input);
    if (bytes.size() >= kBodyAt) {
        const auto sum = static_cast<std::uint32_t>(crc32_z(
            0, reinterpret_cast<const Bytef*>(bytes.data() + kBodyAt), bytes.size() - kBodyAt));
        std::memcpy(&bytes[kBodyAt - sizeof sum], &sum, sizeof sum);
    }
    const Result<WorldPack> pack = WorldPack::read(bytes);
    return pack && WorldPack::read(pack->bytes(), &*pack) && pack->open("pack").playable();
}

bool fuzzLand(std::string_view input)
{
    return PaintTile::read(input).transform(&PaintTile::bytes).has_value() ||
           Heightmap::read(input, false)
               .transform([](const Heightmap& map) { return map.at(Vec2(1)); })
               .has_value();
}

/// The editor's own reading of TOML.
bool fuzzLayout(std::string_view input)
{
    return attempt([&] { return Value::parseFile(input).statements(""); }).has_value();
}

/// Two files with a line of dashes between them. The editor's splices must turn the first into one
/// that means the second, and undoing them must give its very bytes.
bool fuzzEdit(std::string_view input)
{
    constexpr std::string_view kDivider = "\n---\n";
    const std::size_t cut = input.find(kDivider);
    const auto valueOf = [](std::string_view text) -> std::optional<Value> {
        try {
            std::ignore = toml::parse(text);
            return Value::parseFile(text);
        } catch (const std::runtime_error&) {
            return std::nullopt;
        }
    };
    if (cut == std::string_view::npos)
        return false;
    const auto text = std::make_shared<const std::string>(input.substr(0, cut + 1));
    const std::optional<Value> before = valueOf(*text);
    const std::optional<Value> after = valueOf(input.substr(cut + kDivider.size()));
    // The editor writes no dates, and numbers only to a thousandth.
    if (!before || !after || valueOf(after->statements("")) != after)
        return false;
    Document document;
    document.adopt("world.toml", text);
    const Result<bool> changed = attempt([&] {
        Document::Transaction changes(document);
        TomlEdit(changes).change({"world.toml"}, *before, *after);
        return changes.commit("Fuzz");
    });
    if (changed && valueOf(document.text("world.toml")) != after)
        std::abort();
    if (changed.value_or(false))
        document.undo();
    if (document.text("world.toml") != *text)
        std::abort();
    return changed.has_value();
}

bool fuzzPlan(std::string_view input)
{
    return gate::readPlan(input, "plan.toml").has_value();
}

bool fuzzFrameLog(std::string_view input)
{
    const Result<Recording> recording = readFrameLog(input);
    if (recording) {
        summarise(recording->timeline());
        findHitches(recording->timeline());
        mapOf(recording->timeline());
    }
    return recording.has_value();
}

/// A block of a capture's details, whose frames are then profiled and drawn.
bool fuzzDetails(std::string_view input)
{
    static const WorldPtr kWorld =
        readText("format = 1\nname = 'Past'\nsize = 128\nplace = [{ name = 'start', at = [0, 0] }]")
            .playable()
            .value();
    static Solo viewer(kWorld);
    const RecordingHeader header;
    return attempt([&] {
               DetailBlock::visit(
                   input, Seconds(-kInfinity), Seconds(kInfinity), [&](const FrameDetail& detail) {
                       DetailLog log;
                       log.add(detail);
                       const std::vector<FrameRecord> frames{{.time = detail.time}};
                       deepestGrowth({}, ZoneProfile(unpackZones(detail.parts[FrameDetail::Zones])),
                                     0, [](const ZonePath&) { return true; });
                       const auto past = std::make_shared<PastFrame>(
                           PastFrame::at({&header, frames, {}, {}, {}, &log}, 0, kWorld));
                       ArchiveReader::require(past->state.has_value());
                       viewer.runtime.showPast(past);
                       viewer.frameWithoutBuilds();
                   });
           })
        .has_value();
}

/// Two players in a room with monsters and a chessboard. One of them is given the message, as
/// if from the room, and the other sends it.
bool fuzzWire(std::string_view input)
{
    static const WorldPtr world = readText(R"(
        format = 1
        name = "Wire"
        seed = 1
        size = 256
        place = [{ name = "start", at = [0, 0] }]
        chess = [{ at = [0, -1.8] }]
        wilds = [{ name = "w", gate = [0, 0], points = [[3, -40], [60, 0], [3, 40]], monsters = 3 }]
        prefab.box = { body.mass = 5, parts = [{ shape = "box", size = [1, 1, 1], colour = "#888888" }] }
        prefab.sage = { person = {}, dialogue = "d" }
        piece = [{ prefab = "box", at = [-1, 0] }, { prefab = "sage", at = [0, 1] }]
        dialogue = [{ name = "d", lines = [{ text = "?", choices = [{ text = "!" }] }] }]
    )")
                                      .playable()
                                      .value();
    const Message message(input.begin(), input.end());
    Gathering gathering(world);
    Guest& listener = gathering.add({1, 0});
    Guest& sender = gathering.add({0, 0});
    gathering.play(0.2);
    const bool admitted = gathering.admit(message).has_value();
    sender.wire.send(message);
    listener.wire.received.push_back(message);
    listener.wire.dueAt.push_back(gathering.now);
    gathering.play(0.3);
    return admitted || !sender.wire.reason || listener.wire.up;
}

} // namespace

const std::map<std::string, FuzzTarget>& fuzzTargets()
{
    static const std::map<std::string, FuzzTarget> targets{
        {"world", fuzzWorld},     {"gltf", fuzzModel}, {"csv", fuzzFrameLog},  {"wire", fuzzWire},
        {"details", fuzzDetails}, {"land", fuzzLand},  {"layout", fuzzLayout}, {"plan", fuzzPlan},
        {"pack", fuzzPack},       {"play", fuzzPlay},  {"edit", fuzzEdit}};
    return targets;
}

} // namespace sf::test
