#include "qa/Facts.h"

#include <QDateTime>
#include <QScreen>
#include <QSysInfo>

#include <fstream>
#include <unistd.h>

namespace sf {
namespace {

std::string processorName()
{
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("model name"))
            return QString::fromStdString(line).section(':', 1).trimmed().toStdString();
    }
    return QSysInfo::currentCpuArchitecture().toStdString();
}

const std::map<std::string, std::string>& machineFacts()
{
    static const std::map<std::string, std::string> facts{
        {"tool", "Steadyframe"},
        {"build", kBuild},
        {"qt", qVersion()},
        {"os", (QSysInfo::prettyProductName() + ", " + QSysInfo::kernelVersion()).toStdString()},
        {"cpu", processorName()},
        {"threads", std::to_string(std::thread::hardware_concurrency())},
        {"memory_mib", std::to_string(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20)}};
    return facts;
}

} // namespace

Preface prefaceOf(Game& game)
{
    const Viewport& viewport = game.viewport();
    const Graphics& graphics = viewport.graphics();
    const Governor& governor = game.runtime().governor();
    const World& world = *game.world();
    const QSize size = viewport.size() * viewport.devicePixelRatio();
    Preface preface = *game.recorder().timeline().preface;
    preface.facts = machineFacts();
    preface.facts.insert({
        {"saved", QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString()},
        {"renderer", graphics.renderer.toStdString()},
        {"driver", graphics.driver.toStdString()},
        {"render_mode", std::string(kRenderModeNames[std::to_underlying(graphics.mode)])},
        {"size", std::format("{}x{}", size.width(), size.height())},
        {"display_hz", std::format("{:.0f}", viewport.screen()->refreshRate())},
        {"vsync", viewport.requestedFormat().swapInterval() > 0 ? "on" : "off"},
        {"frame_cap", game.frameCap() > 0 ? std::to_string(game.frameCap()) : "none"},
        {"quality", governor.pinned()
                        ? std::format("rung {}", governor.rung())
                        : std::string(kPresetNames[std::to_underlying(governor.preset())])},
        {"world", world.name},
        {"seed", std::to_string(world.seed)},
        {"world_fingerprint", std::format("{:x}", world.fingerprint)},
    });
    return preface;
}

} // namespace sf
