#pragma once

#include "play/hud/Lessons.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// Teaches one control at a time, when it is first needed, in the words of the device in use. A
/// control that the player finds unaided is never taught.
class LessonFeed : public QObject {
    Q_OBJECT

public:
    /// It notes in `preferences` what has been learnt.
    LessonFeed(FrameLoop& game, const PlayerInput& input, Preferences& preferences);

private:
    void refresh();
    void observe();
    void choose();
    void show();
    bool open(const Lesson& lesson) const;
    bool due(const Lesson& lesson) const;

    FrameLoop& m_loop;
    Hud& m_hud;
    const PlayerInput& m_input;
    Preferences& m_preferences;
    const std::vector<Lesson> m_lessons = makeLessons();
    Pupil m_pupil;
    const Lesson* m_shown = nullptr;
    Seconds m_age{}; ///< Since that was shown, learnt or taken away.
    bool m_learnt = false;
    QTimer m_refresh;
};

} // namespace sf
