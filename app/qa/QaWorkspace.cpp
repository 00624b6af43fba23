#include "qa/QaWorkspace.h"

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
    connect(&game, &FrameLoop::frameFinished, this, [this] {
        if (m_pilot && m_pilot->finished()) {
            stopReplay();
            emit announced(tr("The replay has ended."));
        }
    });
}

Timeline QaWorkspace::timeline() const
{
    return m_file ? m_file->recording.timeline() : m_captures.timeline();
}

const std::vector<Hitch>& QaWorkspace::hitches() const
{
    return m_file ? m_file->hitches : m_captures.hitches();
}

void QaWorkspace::load(const QString& path, const std::string& process)
{
    m_tasks.run(
        [path, process] {
            return loadRecording(path, process).transform([&](Recording&& recording) {
                std::vector<Hitch> hitches = findHitches(recording.timeline());
                return std::make_shared<const File>(path, QFileInfo(path).fileName(),
                                                    std::move(recording), std::move(hitches));
            });
        },
        [this](const Result<std::shared_ptr<const File>>& file) {
            if (!file)
                return emit announced(sentenceOf(file.error()));
            show(*file);
            for (const std::string& remark : m_file->recording.remarks)
                emit announced(stringOf(remark));
        });
}

std::span<const Recording::Process> QaWorkspace::processes() const
{
    return m_file ? m_file->recording.processes : std::span<const Recording::Process>();
}

void QaWorkspace::show(std::shared_ptr<const File> file)
{
    m_file = std::move(file);
    m_selection.reset();
    emit opened();
}

void QaWorkspace::select(std::optional<Range> range)
{
    if (std::exchange(m_selection, range) != range)
        emit selected();
}

std::shared_ptr<const Recording> QaWorkspace::chosen() const
{
    if (m_file && !m_selection)
        return {m_file, &m_file->recording};
    const auto [from, to] = m_selection.value_or(Range(-1, kInfinity));
    return std::make_shared<Recording>(m_file ? timeline().between(from, to).copy()
                                              : m_captures.snapshot(from, to));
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
    m_tasks.run(
        [path, page = *m_page] {
            return saveFile(path, [&](const Sink& sink) { sink(htmlOf(page)); });
        },
        [this, path](const Result<>& result) { tell(result, path); });
}

void QaWorkspace::exportTo(const QString& path)
{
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
    m_loop.commands().travelTo(placeOf(where), orbitOf(where));
    const std::optional<message::Welcome>& welcome = m_loop.runtime().client().welcome();
    if (welcome && welcome->setsClock)
        m_loop.commands().setClock({where.hourOfDay(), false});
    else
        emit announced(tr("The hour stays, since only a room's host can change it."));
}

void QaWorkspace::replay()
{
    const auto [from, to] = m_selection.value_or(Range(-1, kInfinity));
    const Timeline stretch = timeline().between(from, to);
    if (!happenedHere(*stretch.header))
        return;
    if (!ReplayPilot::startOf(stretch))
        return emit announced(sentenceOf(kNothingPlayed));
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
    m_tasks.finish();
}

} // namespace sf
