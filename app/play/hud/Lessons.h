#pragma once

#include "input/PlayerInput.h"

namespace sf {

/// What the lessons are judged by.
struct Pupil {
    const Runtime& runtime;
    Doing doing{};
    float speed = 0;
    float metresWalked = 0;
    float radiansTurned = 0;
    bool mayUse = false;
    std::optional<float> metresToGo; ///< To the compass's mark.
    std::vector<Action> pressed;     ///< Since the lessons were last judged.

    bool did(Action action) const { return std::ranges::contains(pressed, action); }
    const Controls& held() const { return runtime.simulation().controls; }
};

/// One control, and when to teach it.
struct Lesson {
    const char* name; ///< The settings know it by this.
    Doing doing;
    bool (*due)(const Pupil&);
    bool (*learnt)(const Pupil&);
    std::vector<Action> actions; ///< Whose keys are shown.
    QString text;                ///< Empty for what only a touch screen needs to be taught.
    QString touchText;
    QString padKey;      ///< In place of the actions' buttons.
    QString icon;        ///< In place of that of the first action's button.
    bool urgent = false; ///< It pushes aside one that is not, and is never given up.
};

/// The first that is due and has not been learnt is taught.
std::vector<Lesson> makeLessons();

} // namespace sf
