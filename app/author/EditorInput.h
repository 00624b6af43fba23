#pragma once

#include "author/EditSession.h"
#include "input/InputSource.h"
#include "storage/Preferences.h"

namespace sf {

/// The mouse and the keyboard in the viewport while the world is edited. The left button is the
/// tool's, and the others move the camera.
class EditorInput final : public InputSource {
public:
    /// Both must outlive it.
    EditorInput(EditSession& session, const Preferences& preferences)
        : m_session(session), m_preferences(preferences)
    {
    }

    bool take(QEvent& event) override;
    Controls held() const override;

    /// The type of what the Library drags. The session's tool already has the prefab.
    static constexpr const char* kPrefabType = "application/x-steadyframe-prefab";

private:
    enum class Gesture : std::uint8_t { None, Tool, Look, Orbit, Pan };

    void onPress(const QMouseEvent& event);
    void onMove(const QMouseEvent& event);
    void onRelease(const QMouseEvent& event);
    void onDrag(QEvent& event);
    void onKey(const QKeyEvent& event);
    void onStep(Vec3 way, bool large);
    void stopFlying();

    EditSession& m_session;
    const Preferences& m_preferences;
    Gesture m_gesture = Gesture::None;
    Qt::MouseButton m_button = Qt::NoButton; ///< That began it.
    QPointF m_pressedAt;
    bool m_dragging = false;
    Vec3 m_pivot{};
    std::map<quint32, Vec3> m_flying; ///< To the right, up and ahead, by key code.
    bool m_fast = false;
};

} // namespace sf
