#pragma once

#include "platform/Desktop.h"
#include <QTimer>

class QWidget;
class QWindow;

namespace sf {

/// Hands the keyboard back to a window in a container whenever no widget wants it. Left alone, the
/// keyboard stays with the outer window after a click on the toolbar or a switch between programs.
class FocusKeeper : public QObject {
public:
    FocusKeeper(QWidget& container, QWindow& contained);

private:
    void handBack();

    QWidget& m_container;
    InnerKeyboard m_keyboard;
    QTimer m_wait;
};

} // namespace sf
