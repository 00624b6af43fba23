#pragma once

#include "widgets/Panel.h"

#include <QDockWidget>

class QMainWindow;

namespace sf {

/// Gives the keyboard to the window's central widget, even from a floating dock.
void focusWorld(QMainWindow& window);

/// A panel's frame. Esc in it gives the keyboard back to the world.
class Dock final : public QDockWidget {
public:
    Dock(const QString& name, const QString& title, Panel* panel, QMainWindow& window);

    /// Whether it is shown, and not behind another's tab.
    bool inSight() const { return m_inSight; }

    /// Brings it into sight, with the keyboard on its first control.
    void enter();

    /// Says beside its title which moment it shows. Empty for the present.
    void setMoment(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent*) override;

private:
    QWidget* makeTitleBar();

    QMainWindow& m_window;
    bool m_inSight = false;
    QLabel* m_moment = makeCaption("moment");
};

} // namespace sf
