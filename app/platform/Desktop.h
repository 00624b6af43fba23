#pragma once

// What differs between window systems. Unlike the rest of this folder, it needs Qt Gui.

#include <QObject>

class QWindow;

namespace sf {

/// Call it before making the application object.
void chooseWindowSystem();

/// Makes Qt and the graphics drivers keep their compiled shaders in `folder`. Call it before making
/// the application object.
void redirectShaderCaches(const QString& folder);

/// Moves the keyboard between a top-level window and one inside it. Wayland knows only the outer
/// one, so there this tells Qt of the move, and passes the keys on.
class InnerKeyboard : public QObject {
public:
    explicit InnerKeyboard(QWindow& inner);

    void giveToInner();
    void giveToOuter();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWindow* outer() const;

    QWindow& m_inner;
    bool m_byHand;
};

} // namespace sf
