#include "qa/Playhead.h"

#include "qa/QaWorkspace.h"
#include "report/Report.h"
#include "text/PlainText.h"

namespace sf {
namespace {

constexpr std::chrono::milliseconds kPlayEvery{15};
/// Playing skips a rest in which no frame was drawn for longer.
constexpr Seconds kLongestRest{0.5};

QString noteOn(const PastFrame& past, bool freeCamera)
{
    constexpr int kLongestWorldName = 60;
    switch (past.fit) {
    case PastFrame::Fit::Nowhere:
        return tr("This log has no world to show. The graphs show its frames.");
    case PastFrame::Fit::Other:
        return tr("This was recorded in another world: %1.\nOpen that world to see it. The panels "
                  "show what needs none.")
            .arg(plainLine(past.worldName, kLongestWorldName));
    default:
        break;
    }
    if (!past.state)
        return tr("%1 Only the player's place, view and hour are as they were.")
            .arg(stringOf(past.lack));
    if (past.fit == PastFrame::Fit::Edited)
        return tr(
            "The world has been edited since. Its bodies, doors and lamps are not as they were.");
    if (freeCamera)
        return tr(
            "The camera is free: drag to look, and fly with the keys that walk. F2 puts it back.");
    return tr("A drag or F2 frees the camera. Esc returns to the present.");
}

} // namespace

Playhead::Playhead(QaWorkspace& qa, FrameLoop& game) : m_qa(qa), m_loop(game)
{
    m_timer.setInterval(kPlayEvery);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Playhead::advance);
    connect(&qa, &QaWorkspace::framesChanged, this, &Playhead::keepUp);
    connect(&game, &FrameLoop::presented, this, [this] {
        if (m_time)
            caption(m_loop.past());
    });
    connect(&game, &FrameLoop::worldReplaced, this, [this] {
        if (m_time)
            show();
    });
}

bool Playhead::following() const
{
    return m_qa.growing() && (m_atEnd || !m_moved);
}

void Playhead::restart()
{
    m_timer.stop();
    m_moved = m_atEnd = false;
    m_time.reset();
    if (!m_qa.live()) {
        const SplitSpan<FrameRecord> frames = m_qa.timeline().frames;
        std::size_t first = 0;
        while (first + 1 < frames.size() && !frames[first].judged())
            ++first;
        m_time = frames[first].time;
    }
    show();
}

void Playhead::keepUp()
{
    if (following() && m_qa.whole())
        m_time = m_qa.extent().second;
    if (following() || std::exchange(m_followed, false))
        show();
    m_followed = following();
}

void Playhead::seek(Seconds time)
{
    m_timer.stop();
    moveTo(time);
}

void Playhead::moveTo(Seconds time)
{
    m_moved = true;
    m_atEnd = false;
    m_qa.reach(time);
    const Timeline all = m_qa.timeline();
    if (all.frames.empty())
        return;
    m_time = all.frames[all.frameAt(time)].time;
    m_atEnd = *m_time >= m_qa.extent().second;
    show();
}

void Playhead::step(int frames)
{
    const Timeline all = m_qa.timeline();
    if (all.frames.empty() || (!m_time && frames > 0))
        return;
    const auto size = static_cast<std::ptrdiff_t>(all.frames.size());
    const std::ptrdiff_t next =
        (m_time ? static_cast<std::ptrdiff_t>(all.frameAt(*m_time)) : size) + frames;
    // A long file may have more than has been read.
    if (next < 0)
        seek(all.frames.front().time - Seconds(all.frames.front().frameMs / 1000.0 + 1e-4));
    else
        seek(next < size ? all.frames[next].time : all.frames.back().time + Seconds(1e-6));
}

bool Playhead::toHitch(int direction)
{
    const std::vector<Hitch>& all = m_qa.hitches();
    const Seconds now = m_time.value_or(Seconds(kInfinity));
    const auto timeOf = [](const Hitch& hitch) { return hitch.frame.time; };
    const auto found = direction > 0 ? std::ranges::upper_bound(all, now, {}, timeOf)
                                     : std::ranges::lower_bound(all, now, {}, timeOf);
    if (found == (direction > 0 ? all.end() : all.begin()))
        return false;
    seek(timeOf(direction > 0 ? *found : *(found - 1)));
    return true;
}

void Playhead::setPlaying(bool playing)
{
    if (m_qa.timeline().frames.empty())
        return;
    m_timer.stop();
    if (!playing) {
        seek(m_time.value_or(Seconds(kInfinity)));
        if (!following())
            return;
        m_atEnd = false;
        return show();
    }
    if (!m_time)
        return;
    m_playedFrom = m_atEnd && !m_qa.growing() ? m_qa.extent().first : *m_time;
    m_played.start();
    m_timer.start();
    moveTo(m_playedFrom);
}

void Playhead::advance()
{
    const Seconds due = m_playedFrom + m_played.durationElapsed();
    if (due >= m_qa.extent().second)
        return seek(due);
    if (due > *m_time)
        moveTo(due);
    const Seconds begins = *m_time - Seconds(m_loop.past()->record.frameMs / 1000);
    if (begins - due > kLongestRest)
        m_playedFrom += begins - due;
}

void Playhead::show()
{
    std::shared_ptr<const PastFrame> past;
    if (m_time) {
        const Timeline all = m_qa.timeline();
        past =
            std::make_shared<PastFrame>(PastFrame::at(all, all.frameAt(*m_time), m_loop.world()));
    }
    caption(past.get());
    m_loop.showPast(std::move(past));
    emit changed();
}

void Playhead::caption(const PastFrame* past)
{
    Hud& hud = m_loop.viewport().hud();
    hud.pastCovered = past && !past->located();
    hud.pastNote =
        past ? noteOn(*past, m_loop.runtime().inspection().freeCamera.has_value()) : QString();
    if (!past) {
        hud.past = QString();
        return;
    }
    const QString when = stringOf(formatInstant(past->record.time));
    if (m_qa.live())
        hud.past = tr("The past: %1 of this game").arg(when);
    else
        hud.past = (following() ? tr("Following %2: %1") : tr("The past: %1 in %2"))
                       .arg(when, m_qa.name());
}

} // namespace sf
