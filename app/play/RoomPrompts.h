#pragma once

#include "session/Session.h"

#include <QMessageBox>
#include <QProgressDialog>

namespace sf {

/// What a player must see or answer on their way into a room or out of it: a refusal, which stays
/// until it is closed; whether to take the room's world; and how far that has got.
class RoomPrompts : public QObject {
    Q_OBJECT

public:
    RoomPrompts(Session& session, QWidget& window);

private:
    void showRefusal(const QString& message);
    void askForWorld(const QString& name, qint64 bytes);
    void showProgress(qint64 bytes, qint64 total);
    void closeWorldPrompts();

    Session& m_session;
    QWidget& m_window;
    QPointer<QMessageBox> m_question;
    QPointer<QProgressDialog> m_progress;
};

} // namespace sf
