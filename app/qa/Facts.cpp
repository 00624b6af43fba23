#include "qa/Facts.h"

#include <QDateTime>
#include <QScreen>
#include <QSysInfo>

namespace sf {
namespace {

const std::map<std::string, std::string>& machineFacts()
{
    static const std::map<std::string, std::string> facts{
        {"tool", "Steadyframe"},
        {"build", kBuild},
        {"qt", qVersion()},
        {"os", (QSysInfo::prettyProductName() + ", " + QSysInfo::kernelVersion()).toStdString()},
        {"cpu", processorName()},
        {"threads", std::to_string(hardwareThreads())},
        {"memory_mib", std::to_string(machineMebibytes())}};
    return facts;
}

/// As --without takes them.
std::string factOf(FeatureSet without)
{
    std::string names;
    for (std::size_t index = 0; index < without.size(); ++index) {
        if (without[index])
            names.append(names.empty() ? "" : ",").append(kFeatureNames[index]);
    }
    return names.empty() ? "none" : names;
}

/// As --inject takes it.
std::string factOf(const std::optional<Injection>& injection)
{
    if (!injection)
        return "none";
    const Zone zone = injection->zone == Zone::None ? zoneOf(injection->phase) : injection->zone;
    const double every = injection->every.count();
    return formatted("{}{}{}:{:g}{}", kZoneKeys[std::to_underlying(zone)],
                     injection->subject.empty() ? "" : "@", injection->subject, injection->ms,
                     every > 0 ? formatted(":{:g}", every) : "");
}

} // namespace

RecordingHeader headerOf(FrameLoop& game)
{
    const Viewport& viewport = game.viewport();
    const Graphics& graphics = viewport.graphics();
    const Governor& governor = game.runtime().governor();
    const World& world = *game.world();
    const QSize size = viewport.pixelSize();
    RecordingHeader header = *game.recorder().timeline().header;
    header.facts = machineFacts();
    header.facts.insert({
        {"saved", QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString()},
        {"renderer", graphics.renderer.toStdString()},
        {"driver", graphics.driver.toStdString()},
        {"graphics", std::string(kGraphicsApiNames[std::to_underlying(graphics.api)])},
        {"render_mode", std::string(kRenderModeNames[std::to_underlying(graphics.mode)])},
        {"size", formatted("{}x{}", size.width(), size.height())},
        {"display_hz", formatted("{:.0f}", viewport.screen()->refreshRate())},
        {"vsync", viewport.requestedFormat().swapInterval() > 0 ? "on" : "off"},
        {"frame_cap", game.frameCap() > 0 ? std::to_string(game.frameCap()) : "none"},
        {"quality", governor.pinned()
                        ? formatted("rung {}", governor.rung())
                        : std::string(kPresetNames[std::to_underlying(governor.preset())])},
        {"without", factOf(game.runtime().without())},
        {"inject", factOf(game.runtime().injection())},
        {"world", world.name},
        {"seed", std::to_string(world.seed)},
        {"world_fingerprint", formatted("{:x}", world.fingerprint)},
    });
    return header;
}

} // namespace sf
