#include "play/hud/LessonFeed.h"

#include "play/hud/ActionButtons.h"

namespace sf {
namespace {

constexpr std::chrono::milliseconds kJudgeEvery{100};
constexpr Seconds kTickShownFor{0.9};
constexpr Seconds kBetweenLessons{1.5};
constexpr Seconds kLeastShownFor{3};
constexpr Seconds kGivenUpAfter{20};

} // namespace

LessonFeed::LessonFeed(FrameLoop& game, const PlayerInput& input, Preferences& preferences)
    : m_loop(game),
      m_hud(game.viewport().hud()),
      m_input(input),
      m_preferences(preferences),
      m_pupil{game.runtime()}
{
    connect(&input, &PlayerInput::performed, this,
            [this](Action action) { m_pupil.pressed.push_back(action); });
    connect(&input, &PlayerInput::turned, this,
            [this](float radians) { m_pupil.radiansTurned += radians; });
    connect(&m_refresh, &QTimer::timeout, this, &LessonFeed::refresh);
    m_refresh.start(kJudgeEvery);
}

void LessonFeed::refresh()
{
    // The menu's row for teaching again has emptied the list.
    if (m_preferences.learnt.isEmpty() && m_loop.viewport().menu().isOpen())
        m_pupil.metresWalked = m_pupil.radiansTurned = 0;
    if (m_loop.playing() && m_pupil.runtime.playerCanAct() && !m_loop.viewport().menu().isOpen()) {
        observe();
        choose();
    }
    show();
}

bool LessonFeed::open(const Lesson& lesson) const
{
    return lesson.doing == m_pupil.doing && !m_preferences.learnt.contains(lesson.name);
}

bool LessonFeed::due(const Lesson& lesson) const
{
    // On foot, a prompt is enough to read at one time.
    const bool prompted = m_pupil.mayUse && m_pupil.doing == Doing::Walking;
    return lesson.due(m_pupil) && (lesson.urgent || !prompted) &&
           (!lesson.text.isEmpty() || m_input.device() == Device::Touch);
}

void LessonFeed::observe()
{
    const Runtime& runtime = m_pupil.runtime;
    m_pupil.speed = glm::length(flat(runtime.player().pose().avatar.velocity));
    m_pupil.mayUse = !m_hud.prompt.value().isEmpty();
    m_pupil.metresToGo = runtime.waypoint().point.transform(
        [&](Vec3 point) { return glm::distance(point, runtime.player().pose().avatar.feet); });
    if (m_pupil.doing == Doing::Walking)
        m_pupil.metresWalked += m_pupil.speed * static_cast<float>(Seconds(kJudgeEvery).count());
    // A press counts for what the player was doing when they made it.
    for (const Lesson& lesson : m_lessons) {
        if (open(lesson) && lesson.learnt(m_pupil))
            m_preferences.learnt << lesson.name;
    }
    m_pupil.doing = doingIn(runtime);
    m_pupil.pressed.clear();
}

void LessonFeed::choose()
{
    const auto turnTo = [this](const Lesson* lesson, bool learnt = false) {
        m_shown = lesson;
        m_learnt = learnt;
        m_age = {};
    };
    m_age += kJudgeEvery;
    const auto next = [this](bool urgent) -> const Lesson* {
        const auto found = std::ranges::find_if(m_lessons, [&](const Lesson& lesson) {
            return lesson.urgent == urgent && open(lesson) && due(lesson);
        });
        return found == m_lessons.end() ? nullptr : &*found;
    };
    const Lesson* urgent = next(true);
    if (!m_shown) {
        if (const Lesson* lesson = urgent || m_age < kBetweenLessons ? urgent : next(false))
            turnTo(lesson);
    } else if (m_learnt) {
        if (m_age > kTickShownFor || m_shown->doing != m_pupil.doing)
            turnTo(nullptr);
    } else if (m_preferences.learnt.contains(m_shown->name)) {
        turnTo(m_shown, true);
    } else if (m_shown->doing != m_pupil.doing ||
               (m_shown->urgent ? urgent != m_shown : urgent != nullptr)) {
        turnTo(urgent);
    } else if (!due(*m_shown) && (m_age > kLeastShownFor || m_pupil.mayUse)) {
        turnTo(nullptr);
    } else if (m_age > kGivenUpAfter && !m_shown->urgent) {
        m_preferences.learnt << m_shown->name;
        turnTo(nullptr);
    }
}

void LessonFeed::show()
{
    const Device device = m_input.device();
    if (m_pupil.runtime.inspection().freeCamera) {
        m_hud.lessonKeys = {"F2"};
        m_hud.lessonIcon = QString();
        m_hud.lessonLearnt = false;
        m_hud.lesson = tr("Leave the free camera. %1 rises, and %2 is faster")
                           .arg(m_preferences.bindings.keyFor(Action::Jump).name,
                                m_preferences.bindings.keyFor(Action::Run).name);
        return;
    }
    if (!m_shown) {
        m_hud.lesson = QString();
        m_hud.lessonIcon = QString();
        return;
    }
    QStringList keys;
    if (device == Device::Gamepad && !m_shown->padKey.isEmpty())
        keys << m_shown->padKey;
    else if (device == Device::Keys && m_shown->actions.empty())
        keys << tr("Drag the mouse");
    else if (device != Device::Touch)
        std::ranges::transform(m_shown->actions, std::back_inserter(keys),
                               [this](Action action) { return m_input.nameOf(action); });
    m_hud.lessonKeys = keys;
    m_hud.lessonIcon = m_shown->icon.isEmpty()
                           ? buttonFor(m_shown->actions.front(), m_pupil.runtime).icon
                           : m_shown->icon;
    m_hud.lessonLearnt = m_learnt;
    m_hud.lesson = device == Device::Touch ? m_shown->touchText : m_shown->text;
}

} // namespace sf
