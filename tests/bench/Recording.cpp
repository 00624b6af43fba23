// Times what recording costs the GUI thread, and how fast captures open and seek in the real
// window. It prints JSON. recording ROUTE SECONDS

#include "commands/BareGame.h"
#include "perf/Percentiles.h"
#include "pilots/RoutePilot.h"
#include "qa/Facts.h"
#include "shell/MainWindow.h"
#include "widgets/Theme.h"

#include <QtWidgets>

#include <iostream>

namespace sf {
namespace {

double medianOf(std::vector<double> values)
{
    return percentileOf(values, 50);
}

double millisecondsOf(const auto& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Stretches with and without the recorder take turns, and each is compared with the next.
void measureCost(FrameLoop& game, Seconds length, QJsonObject& figures)
{

    constexpr int kSettlingFrames = 2;
    std::vector<double> turns;
    std::vector<double> turn;
    // Turns of one length would fall into step with the HUD's timers.
    Random random(1);
    std::size_t wanted = 1;
    int frames = 0;
    const Seconds until = game.runtime().realTime() + length;
    std::ignore = playUntil(game, [&] {
        if (frames++ >= kSettlingFrames)
            turn.push_back(game.runtime().history().newest().mainMs);
        if (turn.size() == wanted) {
            frames = 0;
            wanted = 1 + 2 * random.below(3);
            turns.push_back(medianOf(std::exchange(turn, {})));
            game.setRecorded(turns.size() % 2 == 0);
        }
        return game.runtime().realTime() > until;
    });
    game.setRecorded(true);

    std::vector<double> gains;
    for (std::size_t index = 0; index + 1 < turns.size(); ++index)
        gains.push_back((turns[index] - turns[index + 1]) * (index % 2 == 0 ? 1000 : -1000));
    figures["main_ms"] = medianOf(turns);
    figures["recorder_us"] = medianOf(gains);
}

Recording recordToAFile(FrameLoop& game, const QString& path, Seconds length, QJsonObject& figures)
{
    CaptureWriter writer(path, headerOf(game), [&] { return game.recorder().timeline(); });
    std::ignore = playUntil(game, [&] { return writer.length() > length; });
    std::ignore = writer.finish();

    Recording recording = readCapture(path.toStdString()).value();
    ZoneProfile zones;
    zones.add(recording.timeline());
    figures["writer_us"] =
        1000 * zones[{{ZoneThread::Gui, 1, {Zone::Record}}, "a capture"}].totalMs;
    figures["bytes_a_frame"] =
        static_cast<double>(QFileInfo(path).size()) / recording.frames.size();
    return recording;
}

/// A capture of 60 frames a second, in which `real` is played again and again.
void writeRepeated(const Recording& real, Seconds length, const QString& path)
{
    const auto kept = DetailLog::copyOf(*real.details);
    CaptureFile file = CaptureFile::create(path.toStdString(), real.header).value();
    for (std::size_t done = 0; Seconds(done / 60.0) < length;) {
        Recording part{real.header};
        auto details = std::make_shared<DetailLog>();
        std::ignore =
            kept->visit(real.frames.front().time, real.frames.back().time, [&](FrameDetail detail) {
                if (Seconds(done / 60.0) >= length)
                    return;
                FrameRecord frame = real.frames[real.timeline().frameAt(detail.time)];
                frame.time = detail.time = Seconds(++done / 60.0);
                part.frames.push_back(frame);
                details->add(detail);
            });
        part.details = details;
        file.append(part.timeline()).value();
    }
}

void measureOpening(MainWindow& window, const std::map<QString, QString>& files,
                    QJsonObject& figures)
{
    constexpr int kRounds = 7;
    constexpr int kSeeks = 30;
    QaWorkspace& qa = window.qa();
    std::map<QString, std::vector<double>> times;
    Random random(1);
    const auto seek = [&] { qa.playhead().seek(qa.extent().second * double{random.unit()}); };
    for (int round = 0; round < kRounds; ++round) {
        for (const auto& [name, path] : files) {
            QEventLoop loop;
            QObject::connect(&qa, &QaWorkspace::opened, &loop, &QEventLoop::quit);
            const double openMs = millisecondsOf([&] {
                qa.open(path);
                loop.exec();
            });
            times["open_ms_" + name].push_back(openMs);
            times["first_seek_ms_" + name].push_back(millisecondsOf(seek));
            times["read_whole_ms_" + name].push_back(openMs + millisecondsOf([&] { qa.finish(); }));
            for (int count = 0; count < kSeeks; ++count)
                times["seek_ms_" + name].push_back(millisecondsOf(seek));
            std::ignore = playUntil(window.game(), [&] { return window.game().resting(); });
        }
    }
    for (const auto& [key, values] : times)
        figures[key] = medianOf(values);
}

QJsonObject measure(const std::string& routeName, Seconds length)
{
    const WorldPtr world = loadWorld({}).reading.world;
    const Route& route = *findNamed(world->routes, routeName);
    MainWindow window(world, {.startAt = RoutePilot::startOf(route), .preset = Preset::Low},
                      probeGraphics().value(), {.layout = Layout::Play}, QSize(1280, 760));
    window.show();
    FrameLoop& game = window.game();
    std::ignore = playUntil(game, [&] { return game.settled(); });

    QJsonObject figures;
    const QTemporaryDir folder;
    RoutePilot pilot(route);
    game.commands().setPilot(&pilot);
    measureCost(game, length, figures);
    const Recording real = recordToAFile(game, folder.filePath("real"), length / 4, figures);
    game.commands().setPilot(nullptr);

    const std::map<QString, QString> files{{"minute", folder.filePath("minute")},
                                           {"hour", folder.filePath("hour")}};
    writeRepeated(real, std::chrono::minutes(1), files.at("minute"));
    writeRepeated(real, std::chrono::hours(1), files.at("hour"));
    measureOpening(window, files, figures);
    return figures;
}

} // namespace
} // namespace sf

int main(int count, char** arguments)
{
    sf::chooseSurfaceFormat(false);
    const QApplication application(count, arguments);
    sf::applyFont();
    const QStringList words = QApplication::arguments();
    std::cout << QJsonDocument(sf::measure(words.value(1).toStdString(),
                                           sf::Seconds(words.value(2).toDouble())))
                     .toJson()
                     .toStdString();
}
