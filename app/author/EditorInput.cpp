#include "author/EditorInput.h"

#include "editing/Edits.h"
#include "editing/Navigation.h"
#include "platform/Keyboard.h"

namespace sf {

bool EditorInput::take(QEvent& event)
{
    if (!m_session.editing() || m_session.game().viewport().menu().isOpen()) {
        m_gesture = Gesture::None;
        stopFlying();
        return false;
    }
    switch (event.type()) {
    case QEvent::MouseButtonPress:
        onPress(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseMove:
        onMove(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseButtonRelease:
        onRelease(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseButtonDblClick:
        if (m_session.active() && m_gesture == Gesture::Tool && m_session.selecting() &&
            !m_session.editor().selection().empty()) {
            m_session.tool().cancel();
            m_session.frameSelection();
        }
        break;
    case QEvent::Wheel: {
        const auto& wheel = static_cast<QWheelEvent&>(event);
        m_session.setCamera(
            dollied(m_session.camera(), m_session.pointUnder(m_session.pointerAt(wheel.position())),
                    wheel.angleDelta().y() / float{QWheelEvent::DefaultDeltasPerStep}));
        break;
    }
    case QEvent::Leave:
        if (m_gesture == Gesture::None) {
            m_session.pointer.reset();
            m_session.tool().leave();
        }
        break;
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::DragLeave:
    case QEvent::Drop:
        onDrag(event);
        break;
    case QEvent::ShortcutOverride:
        // While flying, the letters are not those of the tools.
        if (m_gesture != Gesture::Look)
            return false;
        event.accept();
        return true;
    case QEvent::KeyPress:
        onKey(static_cast<QKeyEvent&>(event));
        break;
    case QEvent::KeyRelease:
        if (const auto& key = static_cast<QKeyEvent&>(event); !key.isAutoRepeat()) {
            m_flying.erase(key.nativeScanCode());
            m_fast = m_fast && key.key() != Qt::Key_Shift;
            emit heldChanged();
        }
        // A key that was down in play must still come up there.
        return false;
    default:
        return false;
    }
    m_session.touch();
    emit acted();
    return true;
}

Controls EditorInput::held() const
{
    const Vec3 way = std::ranges::fold_left(m_flying | std::views::values, Vec3(), std::plus());
    return {.forward = way.z, .right = way.x, .run = m_fast, .throttle = way.y};
}

void EditorInput::stopFlying()
{
    if (m_flying.empty() && !m_fast)
        return;
    m_flying.clear();
    m_fast = false;
    emit heldChanged();
}

void EditorInput::onPress(const QMouseEvent& event)
{
    if (m_gesture != Gesture::None && event.buttons() != event.button())
        return;
    const Pointer pointer = m_session.pointerAt(event.position(), event.modifiers());
    m_session.pointer = m_pressedAt = event.position();
    m_button = event.button();
    emit m_session.wantsKeyboard();
    m_dragging = false;
    if (m_button == Qt::RightButton) {
        m_gesture = Gesture::Look;
        m_session.setCamera(m_session.camera());
    } else if (m_button == Qt::MiddleButton || event.modifiers().testFlag(Qt::AltModifier)) {
        m_gesture = pointer.adds ? Gesture::Pan : Gesture::Orbit;
        m_pivot = m_session.pointUnder(m_gesture == Gesture::Pan
                                           ? pointer
                                           : Pointer::through(m_session.camera(), Vec2(0.5F), 1));
    } else if (m_button == Qt::LeftButton && m_session.active()) {
        m_gesture = Gesture::Tool;
        m_session.holding = m_session.tool().press(pointer);
    }
}

void EditorInput::onMove(const QMouseEvent& event)
{
    constexpr float kRadiansPerPoint = 0.005F;
    const QPointF moved =
        event.position() -
        std::exchange(m_session.pointer, event.position()).value_or(event.position());
    const Vec2 by(moved.x(), moved.y());
    const Vec2 radians = by * Vec2(-1, m_preferences.invertLook ? -1 : 1) * kRadiansPerPoint *
                         (m_preferences.mouseSpeed / 100.0F);
    const Camera camera = m_session.camera();
    m_dragging = m_dragging || (event.position() - m_pressedAt).manhattanLength() >
                                   QGuiApplication::styleHints()->startDragDistance() / 2.0;
    if (m_gesture == Gesture::Look || m_gesture == Gesture::Orbit)
        m_session.setCamera(
            orbited(camera, m_gesture == Gesture::Look ? camera.position : m_pivot, radians));
    else if (m_gesture == Gesture::Pan)
        m_session.setCamera(
            panned(camera, m_pivot, by / static_cast<float>(m_session.game().viewport().height())));
    else if (m_session.active() && m_session.holding && m_dragging)
        m_session.tool().drag(m_session.pointerAt(event.position(), event.modifiers()));
    else if (m_session.active() && !m_session.holding)
        m_session.tool().hover(m_session.pointerAt(event.position(), event.modifiers()));
}

void EditorInput::onRelease(const QMouseEvent& event)
{
    if (event.button() != m_button)
        return;
    m_gesture = Gesture::None;
    stopFlying();
    if (std::exchange(m_session.holding, false) && m_session.active())
        m_session.tool().release(m_session.pointerAt(event.position(), event.modifiers()));
}

void EditorInput::onDrag(QEvent& event)
{
    if (event.type() == QEvent::DragLeave)
        return m_session.tool().leave();
    auto& drop = static_cast<QDropEvent&>(event);
    drop.setAccepted(drop.mimeData()->hasFormat(kPrefabType) && m_session.active());
    if (!drop.isAccepted())
        return;
    drop.setDropAction(Qt::CopyAction);
    const Pointer pointer = m_session.pointerAt(drop.position(), drop.modifiers());
    m_session.tool().hover(pointer);
    if (event.type() == QEvent::Drop && m_session.tool().press(pointer))
        m_session.tool().release(pointer);
}

/// Along whichever of the world's axes lies nearest to that way on the screen.
void EditorInput::onStep(Vec3 way, bool large)
{
    const float grid = m_session.editor().snapping.grid;
    const Vec2 level = glm::round(
        sf::turned(flat(way), std::round(m_session.camera().heading / (kPi / 2)) * kPi / 2));
    m_session.perform(nudging(m_session.editor(), lifted(level, way.y) * (grid > 0 ? grid : 0.1F) *
                                                      (large ? 8.0F : 1.0F)));
}

void EditorInput::onKey(const QKeyEvent& event)
{
    static const std::map<Action, Vec3> walks{
        {Action::Forward, {0, 0, 1}}, {Action::Back, {0, 0, -1}}, {Action::Left, {-1, 0, 0}},
        {Action::Right, {1, 0, 0}},   {Action::Jump, kUp},        {Action::Whirl, kUp},
        {Action::Potion, -kUp}};
    static const std::map<int, Vec3> steps{{Qt::Key_Up, {0, 0, -1}},   {Qt::Key_Down, {0, 0, 1}},
                                           {Qt::Key_Left, {-1, 0, 0}}, {Qt::Key_Right, {1, 0, 0}},
                                           {Qt::Key_PageUp, kUp},      {Qt::Key_PageDown, -kUp}};
    const bool shift =
        event.modifiers().testFlag(Qt::ShiftModifier) || event.key() == Qt::Key_Shift;
    if (m_gesture == Gesture::Look) {
        if (const auto way = m_preferences.bindings.actionOf(keyPositionOf(event.nativeScanCode()))
                                 .and_then([](Action action) { return lookUp(walks, action); }))
            m_flying[event.nativeScanCode()] = *way;
        m_fast = shift;
        emit heldChanged();
        return;
    }
    if (!m_session.active())
        return;
    Tool& tool = m_session.tool();
    Editor& editor = m_session.editor();
    if (const std::optional<Vec3> way = lookUp(steps, event.key()); way && !m_session.holding) {
        onStep(*way, shift);
    } else if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
        tool.confirm();
    } else if (event.key() == Qt::Key_Backspace) {
        tool.erase();
    } else if (event.key() == Qt::Key_Escape && !tool.cancel()) {
        m_session.selecting() ? editor.select({}) : m_session.backToSelecting();
    }
}

} // namespace sf
