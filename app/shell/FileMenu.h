#pragma once

#include "author/AuthorWorkspace.h"
#include "qa/QaWorkspace.h"

#include <QMenu>

namespace sf {

/// Makes worlds, and opens them: from a dialog, from the list of recent ones, or dropped on the
/// window.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    /// What is borrowed must outlive the menu. It keeps `recent` up to date.
    FileMenu(AuthorWorkspace& author, QaWorkspace& qa, QStringList& recent, QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void openNew(const QString& file);
    void listRecent();
    void remember(const QString& file);
    void openDropped(const QString& path);

    AuthorWorkspace& m_author;
    QaWorkspace& m_qa;
    QStringList& m_recent;
    QMenu* m_recentMenu = nullptr;
};

} // namespace sf
