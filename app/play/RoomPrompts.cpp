#include "play/RoomPrompts.h"

#include "play/RoomDialogs.h"
#include "text/Format.h"
#include "widgets/Dialogs.h"

#include <QPushButton>

namespace sf {

RoomPrompts::RoomPrompts(Session& session, QWidget& window) : m_session(session), m_window(window)
{
    connect(&session, &Session::refused, this, &RoomPrompts::showRefusal);
    connect(&session, &Session::worldOffered, this, &RoomPrompts::askForWorld);
    connect(&session, &Session::worldArriving, this, &RoomPrompts::showProgress);
    connect(&session, &Session::worldArrived, this, &RoomPrompts::closeWorldPrompts);
    connect(&session, &Session::changed, this, &RoomPrompts::closeWorldPrompts);
}

void RoomPrompts::showRefusal(const QString& message)
{
    constexpr std::chrono::milliseconds kGlance{700};
    QMessageBox& box = *makeMessageBox(m_window, tr("Back to your solo game"), message);
    box.setIcon(QMessageBox::Warning);
    if (!m_session.lastJoined().isEmpty()) {
        connect(
            box.addButton(tr("&Join again…"), QMessageBox::AcceptRole), &QPushButton::clicked, this,
            [this] { askToJoin(m_session, m_window); }, Qt::QueuedConnection);
    }
    QPushButton* close = box.addButton(QMessageBox::Close);
    // Someone in the middle of a jump or a line of chat would answer it unread.
    const auto enable = [&box](bool enabled) {
        for (QAbstractButton* button : box.buttons())
            button->setEnabled(enabled);
    };
    enable(false);
    QTimer::singleShot(kGlance, close, [=] {
        enable(true);
        close->setDefault(true);
        close->setFocus();
    });
    box.open();
}

void RoomPrompts::askForWorld(const QString& name, qint64 bytes)
{
    m_question =
        makeMessageBox(m_window, tr("Get the room's world"),
                       tr("This room plays \"%1\", which you do not have. Download it (%2)?\n\n"
                          "It cannot run programs or read your files, and your own worlds and "
                          "saves stay as they are. The host's edits will follow.")
                           .arg(name, formatBytes(bytes)));
    m_question->setIcon(QMessageBox::Question);
    QPushButton* accept = m_question->addButton(tr("&Download and join"), QMessageBox::AcceptRole);
    m_question->addButton(QMessageBox::Cancel);
    m_question->setDefaultButton(accept);
    connect(m_question, &QMessageBox::finished, this, [this, accept] {
        const QPointer<QMessageBox> question = std::exchange(m_question, {});
        if (question && question->clickedButton() == accept)
            m_session.acceptWorld();
        else if (question)
            m_session.leave();
    });
    m_question->open();
}

void RoomPrompts::showProgress(qint64 bytes, qint64 total)
{
    // A host's edit is there before anyone could read of it.
    constexpr qint64 kSmall = 256 << 10;
    if (!m_progress && (m_session.state() == Session::State::Joining || total > kSmall)) {
        m_progress = new QProgressDialog(&m_window);
        m_progress->setWindowTitle(tr("Getting the room's world"));
        m_progress->setMinimumWidth(24 * m_progress->fontMetrics().height());
        m_progress->setAutoReset(false);
        m_progress->setAutoClose(false);
        connect(m_progress, &QProgressDialog::canceled, &m_session, &Session::leave,
                Qt::QueuedConnection);
        m_progress->show();
    }
    if (!m_progress)
        return;
    m_progress->setLabelText(bytes < total
                                 ? tr("%1 of %2").arg(formatBytes(bytes), formatBytes(total))
                                 : tr("Checking it…"));
    m_progress->setMaximum(static_cast<int>(total));
    m_progress->setValue(static_cast<int>(bytes));
}

void RoomPrompts::closeWorldPrompts()
{
    for (QDialog* dialog :
         std::array<QDialog*, 2>{std::exchange(m_question, {}), std::exchange(m_progress, {})}) {
        if (dialog) {
            dialog->hide();
            dialog->deleteLater();
        }
    }
}

} // namespace sf
