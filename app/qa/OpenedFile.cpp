#include "qa/OpenedFile.h"

#include "report/RecordingFiles.h"

namespace sf {

OpenedFile::OpenedFile()
{
    connect(&m_timer, &QTimer::timeout, this, &OpenedFile::look);
}

Result<OpenedFile::Contents> OpenedFile::begin(const QString& path, const std::string& process)
{
    Contents contents{.path = path, .stamp = stampOf(path)};
    if (QFileInfo(path).isFile() && Database::looksLikeOne(path.toStdString())) {
        contents.reader = std::make_shared<CaptureReader>(path.toStdString());
        Result<CaptureReader::Glance> seen = contents.reader->glance(Seconds(-kInfinity));
        if (!seen || seen->recording.frames.empty())
            return std::unexpected(formatted("cannot read {}: {}", path.toStdString(),
                                             seen ? "it holds no frames" : seen.error()));
        contents.recording = std::move(seen->recording);
        if (!seen->whole)
            contents.extent = {seen->first, seen->last};
    } else {
        Result<Recording> log = loadRecording(path, process);
        if (!log)
            return std::unexpected(log.error());
        contents.recording = std::move(*log);
    }
    contents.hitches = findHitchesAndStalls(contents.recording.timeline());
    return contents;
}

void OpenedFile::open(const QString& path, const std::string& process, bool await)
{
    m_awaited = await ? std::optional(std::pair(path, stampOf(path))) : std::nullopt;
    m_process = process;
    m_timer.start(kLookEvery);
    tryToOpen(path, process, false);
}

void OpenedFile::tryToOpen(const QString& path, const std::string& process, bool quietly)
{
    m_tasks.run([path, process] { return begin(path, process); },
                [this, quietly](Result<Contents> contents) {
                    if (!contents) {
                        if (!quietly)
                            emit failed(contents.error() +
                                        (m_awaited ? ". It is opened once it can be" : ""));
                        return;
                    }
                    m_awaited.reset();
                    m_contents = std::move(*contents);
                    m_growsUntil.reset();
                    emit opened();
                    if (!whole())
                        readOn();
                });
}

OpenedFile::Range OpenedFile::extent() const
{
    return m_contents.extent.value_or(
        Range(recording().frames.front().time, recording().frames.back().time));
}

void OpenedFile::reach(Seconds time)
{
    constexpr int kFramesRoundASeek = 256;
    const std::vector<FrameRecord>& frames = recording().frames;
    time = std::clamp(time, extent().first, std::max(extent().first, extent().second));
    if (whole() || (time >= frames.front().time && time <= frames.back().time))
        return;
    Result<CaptureReader::Glance> seen =
        CaptureReader(path().toStdString()).glance(time, kFramesRoundASeek);
    if (!seen || seen->recording.frames.empty())
        return;
    m_contents.recording = std::move(seen->recording);
    m_contents.hitches.clear();
    emit changed();
}

void OpenedFile::look()
{
    if (m_growsUntil && m_growsUntil->hasExpired() && !m_reading &&
        stampOf(path()) == m_contents.stamp) {
        m_growsUntil.reset();
        emit changed();
    }
    if (m_awaited && stampOf(m_awaited->first) != m_awaited->second) {
        m_awaited->second = stampOf(m_awaited->first);
        tryToOpen(m_awaited->first, m_process, true);
    }
    if (m_contents.reader && !m_reading && QFileInfo::exists(path()) &&
        stampOf(path()) != m_contents.stamp)
        readOn();
}

void OpenedFile::readOn()
{
    m_reading = true;
    m_contents.stamp = stampOf(path());
    const auto read = [reader = m_contents.reader, first = !whole()] {
        return reader->readOn().transform([&](Recording&& recording) {
            const bool all = first || reader->replaced();
            std::vector<Hitch> found =
                all ? findHitchesAndStalls(recording.timeline()) : std::vector<Hitch>();
            return std::pair(
                Contents{.recording = std::move(recording), .hitches = std::move(found)}, all);
        });
    };
    m_tasks.run(read, [this, reader = m_contents.reader](Result<std::pair<Contents, bool>> more) {
        m_reading = false;
        if (reader != m_contents.reader)
            return;
        // A writer's new file is no capture until its first commit.
        if (!more && !whole())
            emit failed(formatted("cannot read all of {}: {}", path().toStdString(), more.error()));
        if (more)
            take(std::move(more->first), more->second);
    });
}

void OpenedFile::take(Contents more, bool inPlace)
{
    constexpr std::chrono::seconds kQuietAfter{3};
    if (inPlace && more.recording.frames.empty()) {
        // What is shown is no longer in the file, and what comes next does not follow it.
        m_contents.reader.reset();
        m_awaited = {path(), m_contents.stamp};
        return;
    }

    const bool replaced = inPlace && whole();
    const Seconds last = extent().second;
    if (inPlace) {
        m_contents.recording = std::move(more.recording);
        m_contents.hitches = std::move(more.hitches);
        m_contents.extent.reset();
    } else {
        // The last frames were judged without those that follow them.
        const std::size_t judged = recording().frames.size() -
                                   std::min(recording().frames.size(), HitchRules().neighbours);
        std::erase_if(m_contents.hitches, [&](const Hitch& hitch) {
            return hitch.frame.time >= recording().frames[judged].time;
        });
        extend(m_contents.recording, std::move(more.recording));
        m_contents.hitches.append_range(findHitchesAndStalls(recording().timeline(), judged));
    }
    if (extent().second > last || replaced)
        m_growsUntil.emplace(kQuietAfter);
    if (replaced)
        emit opened();
    else
        emit changed();
}

} // namespace sf
