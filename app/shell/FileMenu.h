#pragma once

#include "author/AuthorWorkspace.h"
#include "files/NewWorld.h"
#include "qa/QaWorkspace.h"

#include <QMenu>

namespace sf {

/// Makes and saves worlds, and opens them: from a dialog, from the list of recent ones, or dropped
/// on the window.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    /// What is borrowed must outlive the menu. It keeps `recent` up to date.
    FileMenu(AuthorWorkspace& author, QaWorkspace& qa, QStringList& recent, QWidget& window);

signals:
    /// A new world has been opened.
    void wantsEditor();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeNew(Starter starter);
    /// Once what is unsaved has been dealt with.
    void open(const WorldAddress& address);
    void listRecent();
    void remember(const QString& file);
    void openDropped(const QString& path, std::optional<QPointF> inView);

    AuthorWorkspace& m_author;
    QaWorkspace& m_qa;
    QStringList& m_recent;
    QWidget& m_window;
    QString m_made; ///< The new world that is being opened.
    QMenu* m_recentMenu = nullptr;
};

} // namespace sf
