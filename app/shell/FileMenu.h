#pragma once

#include "author/Studio.h"
#include "qa/Workbench.h"

#include <QMenu>

namespace sf {

/// Makes worlds, and opens them: from a dialog, from the list of recent ones, or dropped on the
/// window.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    /// What is borrowed must outlive the menu. It keeps `recent` up to date.
    FileMenu(Studio& studio, Workbench& workbench, QStringList& recent, QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void openNew(const QString& file);
    void listRecent();
    void remember(const QString& file);
    void openDropped(const QString& path);

    Studio& m_studio;
    Workbench& m_workbench;
    QStringList& m_recent;
    QMenu* m_recentMenu = nullptr;
};

} // namespace sf
