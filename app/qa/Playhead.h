#pragma once

#include "viewport/FrameLoop.h"

#include <QElapsedTimer>

namespace sf {

class QaWorkspace;

/// Says which frame of a workspace's timeline the viewport and the panels show, or that they show
/// the present.
class Playhead : public QObject {
    Q_OBJECT

public:
    Playhead(QaWorkspace& qa, FrameLoop& game);

    /// The time of that frame. Empty in the present.
    std::optional<Seconds> time() const { return m_time; }
    bool playing() const { return m_timer.isActive(); }
    /// Whether it keeps to the newest frame of a capture that is being written.
    bool following() const;
    /// Whether it has been moved since the timeline was opened.
    bool moved() const { return m_moved; }

    /// To the frame that was on its way to the screen at `time`. These stop it playing.
    void seek(Seconds time);
    void step(int frames);
    /// To the next hitch, or with a negative `direction` the one before. False if there is none.
    bool toHitch(int direction);

    /// At the pace of the recording.
    void setPlaying(bool playing);

    /// Another timeline has been opened. The live one starts in the present, and a file at its
    /// first frame of play.
    void restart();

signals:
    void changed();

private:
    void advance();
    void keepUp();
    void moveTo(Seconds time);
    void show();
    void caption(const PastFrame* past);

    QaWorkspace& m_qa;
    FrameLoop& m_loop;
    std::optional<Seconds> m_time;
    bool m_moved = false;
    bool m_atEnd = false;
    bool m_followed = false;
    QTimer m_timer;
    QElapsedTimer m_played;
    Seconds m_playedFrom{};
};

} // namespace sf
