#include "qa/BugReport.h"

#include "quality/Ladder.h"
#include "report/RecordingFiles.h"
#include "report/Report.h"
#include "world/Daylight.h"

#include <QBuffer>
#include <QDir>
#include <QRegularExpression>

namespace sf {
namespace {

/// A capture's facts may be anyone's text.
QString quotedForShell(const QString& word)
{
    static const QRegularExpression plain(R"(\A[\w./:,=@+-]+\z)");
    return word.contains(plain)
               ? word
               : "'" + stringOf(printable(word.toStdString())).replace("'", R"('\'')") + "'";
}

Preset presetNearest(int rung)
{
    return std::ranges::min({Preset::High, Preset::Medium, Preset::Low}, {}, [=](Preset preset) {
        return std::abs(rungOf(preset) - std::clamp(rung, 0, kRungCount));
    });
}

QString worldOption(const QString& world)
{
    return world.isEmpty() ? QString() : " " + quotedForShell("--world=" + world);
}

Page pageOf(const BugReport& report, const std::string& jpeg)
{
    const Hitch& hitch = report.hitch;
    const Timeline timeline = report.recording.timeline();
    const RecordingHeader& header = report.recording.header;
    const Standpoint& where = hitch.frame.standpoint;

    Page page{
        formatted("{}: {:.0f} ms at {}", hitch.title, hitch.ms(), formatMoment(hitch.frame.time))};
    if (!jpeg.empty())
        page.add(Page::Picture{jpeg, "The frame, drawn again from the capture", "picture.jpg"});
    page.head("Evidence");
    if (!hitch.ofAnotherThread())
        page.say(formatted("The frame took {:.1f} ms, among frames of {:.1f}.", hitch.frame.frameMs,
                           hitch.usualMs));
    page.say(hitch.evidence);
    if (const std::string place = header.placeNear(flat(where.feet()));
        header.located() && !place.empty())
        page.say(formatted("Near {}, at {}, on rung {}.", place, formatHour(where.hourOfDay()),
                           hitch.frame.rung));
    page.add(timesOf(timeline, {&hitch, 1}));

    const std::size_t index = timeline.frameAt(hitch.frame.time);
    const std::size_t usual = usualFrameNear(timeline, index).value_or(index);
    if (const ZoneProfile zones(zonesOf(timeline, index, index + 1).front()); zones.frames() > 0) {
        page.head("Its zones, by self time");
        page.add(tableOf(zones, ZoneProfile(zonesOf(timeline, usual, usual + 1).front())));
    }

    page.head("From this folder");
    page.say("To see it in the panels:");
    page.add(Page::Command{formatted("steadyframe --open capture.sqlite --seek {:.6f}{}",
                                     std::max(hitch.frame.time.count() - 2e-6, 0.0),
                                     worldOption(report.world).toStdString())});
    if (header.located()) {
        page.say("To play those seconds again, and list their hitches:");
        page.add(Page::Command{report.commandToReproduce().toStdString()});
        page.say("To stand there:");
        page.add(Page::Command{"steadyframe " + optionsFor(where) +
                               worldOption(report.world).toStdString()});
    }

    page.head("Recorded with");
    Page::Table facts{"ll"};
    for (const auto& [key, value] : header.facts)
        facts.rows.push_back({key, value});
    page.add(facts);
    return page;
}

} // namespace

QString BugReport::commandToReproduce() const
{
    QString command = "steadyframe bench capture.sqlite --capture again.sqlite --quality " +
                      nameIn(kPresetNames, presetNearest(hitch.frame.rung));
    for (const char* fact : {"size", "graphics", "render_mode", "without", "inject"}) {
        if (const QString value = stringOf(recording.header.fact(fact));
            !value.isEmpty() && value != "none")
            command += " " + quotedForShell("--" + QString(fact).replace('_', '-') + "=" + value);
    }
    if (hitch.frame.othersInRange > 0)
        command += QString(" --bots %1").arg(hitch.frame.othersInRange);
    return command + worldOption(world) + " && steadyframe report again.sqlite";
}

Result<> BugReport::write(const QString& folder) const
{
    constexpr int kJpegQuality = 88;
    if (!QDir().mkpath(folder))
        return std::unexpected(formatted("cannot make {}", folder.toStdString()));
    QBuffer buffer;
    picture.save(&buffer, "JPEG", kJpegQuality);
    const std::string jpeg = buffer.data().toStdString();
    const Page page = pageOf(*this, jpeg);

    const auto save = [&](const char* name, const std::string& bytes) {
        return bytes.empty() ? Result<>() : saveFile(folder + name, bytes);
    };
    return writeCapture((folder + "/capture.sqlite").toStdString(), recording.timeline())
        .transform_error([&](const std::string& why) {
            return formatted("cannot write in {}: {}", folder.toStdString(), why);
        })
        .and_then([&] { return exportRecording(recording.timeline(), folder + "/trace.json"); })
        .and_then([&] { return save("/picture.jpg", jpeg); })
        .and_then([&] { return save("/report.md", markdownOf(page)); })
        .and_then([&] { return save("/report.html", htmlOf(page)); });
}

} // namespace sf
