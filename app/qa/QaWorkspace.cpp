#include "qa/QaWorkspace.h"

#include "qa/BugReport.h"
#include "report/ComparisonPage.h"
#include "report/RecordingFiles.h"
#include "report/Report.h"

#include <QFileInfo>

namespace sf {
namespace {

constexpr const char* kNothingPlayed = "there is no frame here but warm-up and idle ones";

QString sentenceOf(const std::string& message)
{
    return capitalised(stringOf(message)) + '.';
}

} // namespace

QaWorkspace::QaWorkspace(FrameLoop& game, const QString& folder)
    : m_loop(game), m_captures(game, folder)
{
    connect(&m_captures, &CaptureStore::announced, this, &QaWorkspace::announced);
    connect(&m_captures, &CaptureStore::saved, this,
            [this](const QString& path) { tell({}, path); });
    connect(&m_file, &OpenedFile::changed, this, [this] {
        if (!live())
            emit framesChanged();
    });
    connect(&m_file, &OpenedFile::failed, this,
            [this](const std::string& message) { emit announced(sentenceOf(message)); });
    connect(&m_file, &OpenedFile::opened, this, [this] {
        show(true);
        if (const std::optional<Seconds> time = std::exchange(m_openAt, {}))
            m_playhead.seek(*time);
        for (const std::string& remark : m_file.recording().remarks)
            emit announced(stringOf(remark));
    });
    // The menu is the game's. Esc, which would open it, leads out of the past instead.
    connect(&game.viewport().menu(), &Menu::changed, this, [this] {
        Menu& menu = m_loop.viewport().menu();
        if (!menu.isOpen() || !m_loop.past())
            return;
        backToLive();
        if (menu.page() == Menu::Page::Game)
            QMetaObject::invokeMethod(&menu, &Menu::close, Qt::QueuedConnection);
    });
    connect(&game, &FrameLoop::frameFinished, this, [this] {
        if (m_reporting && m_playhead.time() != m_reporting->frame.time)
            m_reporting.reset();
        if (m_reporting && m_loop.playing() && !runtime().wantsFrame())
            writeBugReport(*std::exchange(m_reporting, {}));
        if (m_pilot && m_pilot->finished()) {
            stopReplay();
            emit announced(tr("The replay has ended."));
        }
    });
}

Timeline QaWorkspace::timeline() const
{
    return live() ? m_captures.timeline() : m_file.recording().timeline();
}

const std::vector<Hitch>& QaWorkspace::hitches() const
{
    return live() ? m_captures.hitches() : m_file.hitches();
}

QString QaWorkspace::fileName() const
{
    return QFileInfo(m_file.path()).fileName();
}

QaWorkspace::Range QaWorkspace::extent() const
{
    if (!live())
        return m_file.extent();
    const SplitSpan<FrameRecord> frames = timeline().frames;
    return frames.empty() ? Range() : Range(frames.front().time, frames.back().time);
}

void QaWorkspace::reach(Seconds time)
{
    if (!live())
        m_file.reach(time);
}

void QaWorkspace::load(const QString& path, const std::string& process, std::optional<Seconds> time)
{
    m_openAt = time;
    m_leftFileAt.reset();
    m_file.open(path, process, true);
}

std::span<const Recording::Process> QaWorkspace::processes() const
{
    return live() ? std::span<const Recording::Process>() : m_file.recording().processes;
}

void QaWorkspace::backToFile()
{
    show(m_file.isOpen());
    if (m_leftFileAt)
        m_playhead.seek(*m_leftFileAt);
}

void QaWorkspace::backToLive()
{
    if (!live())
        m_leftFileAt = m_playhead.moved() ? m_playhead.time() : std::nullopt;
    if (!live() || m_playhead.time())
        show(false);
}

void QaWorkspace::show(bool file)
{
    m_showsFile = file;
    m_selection.reset();
    m_playhead.restart();
    emit opened();
}

void QaWorkspace::select(std::optional<Range> range)
{
    if (std::exchange(m_selection, range) != range)
        emit selected();
}

std::shared_ptr<const Recording> QaWorkspace::chosen()
{
    m_file.finish();
    if (!live() && !m_selection)
        return std::make_shared<Recording>(m_file.recording());
    const auto [from, to] = m_selection.value_or(Range(-1, kInfinity));
    return std::make_shared<Recording>(live() ? m_captures.snapshot(from, to)
                                              : timeline().between(from, to).copy());
}

std::string QaWorkspace::chosenName() const
{
    if (!m_selection)
        return name().toStdString();
    return formatted("{}, {} to {}", name().toStdString(), formatMoment(m_selection->first),
                     formatMoment(m_selection->second));
}

void QaWorkspace::makePage(const std::function<Result<Page>()>& make)
{
    m_tasks.run(make, [this](Result<Page> page) {
        if (!page)
            return emit announced(sentenceOf(page.error()));
        m_page = std::move(*page);
        emit pageChanged();
    });
}

void QaWorkspace::analyse()
{
    makePage([recording = chosen(), title = chosenName()]() -> Result<Page> {
        if (const std::optional<Report> report = Report::of(*recording))
            return pageOf(*report, title);
        return std::unexpected(kNothingPlayed);
    });
}

void QaWorkspace::compareWith(const QString& path)
{
    makePage([path, after = chosen(), title = chosenName()]() -> Result<Page> {
        if (!summarise(after->timeline()))
            return std::unexpected(kNothingPlayed);
        // From a log with several processes, take the one that is being looked at.
        const auto orLikeliest = [&](const std::string&) { return loadRecording(path); };
        return loadRecording(path, after->header.fact("game"))
            .or_else(orLikeliest)
            .transform([&](const Recording& before) {
                return pageOf(compare({&before, 1}, {after.get(), 1}),
                              QFileInfo(path).fileName().toStdString(), title);
            });
    });
}

void QaWorkspace::savePage(const QString& path)
{
    m_tasks.run([path, page = *m_page] { return saveFile(path, htmlOf(page)); },
                [this, path](const Result<>& result) { tell(result, path); });
}

void QaWorkspace::reportHitch()
{
    const Seconds now = m_playhead.time().value_or(Seconds(kInfinity));
    const auto after = std::ranges::upper_bound(
        hitches(), now, {}, [](const Hitch& hitch) { return hitch.frame.time; });
    if (after == hitches().begin())
        return emit announced(tr("There is no hitch here, or before it, to report."));
    const Hitch hitch = *(after - 1);
    m_playhead.seek(hitch.frame.time);
    m_loop.commands().inspect([](Inspection& inspection) { inspection = {}; });
    if (m_loop.past()->located())
        m_reporting = hitch;
    else
        writeBugReport(hitch);
}

void QaWorkspace::writeBugReport(const Hitch& hitch)
{
    const Seconds from = hitch.frame.time - BugReport::kBefore;
    const Seconds to = hitch.frame.time + BugReport::kAfter;
    BugReport report{hitch,
                     live() ? m_captures.snapshot(from, to) : timeline().between(from, to).copy()};
    if (m_loop.past()->located()) {
        m_loop.viewport().hud().shown = false;
        report.picture = m_loop.screenshot();
        m_loop.viewport().hud().shown = true;
        report.world = worldPath();
    }
    const QString folder = m_captures.newPath("hitch", {});
    m_tasks.run([folder, report = std::move(report)] { return report.write(folder); },
                [this, folder](const Result<>& result) {
                    tell(result, folder + "/report.html");
                    if (result)
                        emit reported(folder);
                });
}

void QaWorkspace::exportTo(const QString& path)
{
    if (m_file.isOpen() && QFileInfo(path) == QFileInfo(m_file.path()))
        return emit announced(tr("%1 is being read, and would be lost.").arg(path));
    m_tasks.run(
        [path, recording = chosen()]() -> Result<> {
            if (recording->frames.empty())
                return std::unexpected("there is no frame to export");
            if (!path.endsWith(".sqlite", Qt::CaseInsensitive))
                return exportRecording(recording->timeline(), path);
            return writeCapture(path.toStdString(), recording->timeline())
                .transform_error([&](const std::string& why) {
                    return formatted("cannot write {}: {}", path.toStdString(), why);
                });
        },
        [this, path](const Result<>& result) { tell(result, path); });
}

void QaWorkspace::tell(const Result<>& result, const QString& path)
{
    emit announced(result ? tr("Saved %1").arg(path) : sentenceOf(result.error()));
}

bool QaWorkspace::happenedHere(const RecordingHeader& header)
{
    const std::string world = header.fact("world");
    if (!header.located())
        emit announced(tr("This log does not say where its frames were."));
    else if (!world.empty() && world != m_loop.world()->name)
        emit announced(tr("This was recorded in another world: %1").arg(world));
    else
        return true;
    return false;
}

void QaWorkspace::revisit(Seconds time)
{
    const Timeline all = timeline();
    if (all.frames.empty() || !happenedHere(*all.header))
        return;
    stopReplay();
    const Standpoint where = all.frames[all.frameAt(time)].standpoint;
    backToLive();
    m_loop.commands().travelTo(placeOf(where), orbitOf(where));
    if (m_loop.runtime().client().maySetClock())
        m_loop.commands().setClock({where.hourOfDay(), false});
    else
        emit announced(tr("The hour stays, since only a room's host can change it."));
}

void QaWorkspace::replay()
{
    m_file.finish();
    const auto [from, to] = m_selection.value_or(Range(-1, kInfinity));
    const Timeline stretch = timeline().between(from, to);
    if (!happenedHere(*stretch.header))
        return;
    if (!ReplayPilot::startOf(stretch))
        return emit announced(sentenceOf(kNothingPlayed));
    backToLive();
    m_loop.commands().setPilot(&m_pilot.emplace(m_loop.commands(), stretch.frames));
    emit replayChanged();
}

void QaWorkspace::stopReplay()
{
    m_loop.commands().setPilot(nullptr);
    m_pilot.reset();
    emit replayChanged();
}

void QaWorkspace::finish()
{
    m_captures.finish();
    m_file.finish();
    m_tasks.finish();
}

} // namespace sf
