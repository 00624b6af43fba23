#pragma once

#include "storage/SaveFile.h"
#include "storage/Settings.h"

#include <QTimer>

#include <future>

namespace sf {

/// Writes the settings and the game soon after they change, so that a kill loses almost nothing.
/// It writes on another thread, since waiting for the disk would make a slow frame.
class Autosave : public QObject {
    Q_OBJECT

public:
    Autosave(SettingsFile settingsFile, std::function<Settings()> settings, SaveFile saveFile,
             const Runtime& runtime);

    /// Writes what has changed, waits until it is on disk, and stops.
    void finish();

    /// Starts again after `finish`, for a game that now belongs in another file.
    void resume(const SaveFile& saveFile);

signals:
    void troubled(const QString& message);

private:
    void check();
    void start(bool evenIfOnlyMoved);
    void collect();

    SettingsFile m_settingsFile;
    std::function<Settings()> m_settings;
    SaveFile m_saveFile;
    const Runtime& m_runtime;

    std::optional<Settings> m_writtenSettings;
    SavedGame m_writtenGame;
    int m_checks = 0;
    QTimer m_check;
    std::future<QStringList> m_writing;
};

} // namespace sf
