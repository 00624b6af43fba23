#pragma once

#include "storage/SaveFile.h"
#include "storage/Settings.h"

#include <QTimer>

namespace sf {

/// Writes the settings and the game soon after they change, so that a kill loses almost nothing.
/// It writes on another thread, since waiting for the disk would make a slow frame.
class Autosave : public QObject {
    Q_OBJECT

public:
    /// `stored` is what was read from `settingsFile`, and `runtime` has just been restored from
    /// `saveFile`.
    Autosave(SettingsFile settingsFile, std::function<Settings()> settings, SaveFile saveFile,
             const Runtime& runtime, Settings stored = {});

    /// Writes what has changed, waits until it is on disk, and stops.
    void finish();

    /// Like `finish`, but it goes on saving the settings.
    void leaveGame();

    /// Starts again, for a game that now belongs in another file.
    void resume(const SaveFile& saveFile);

signals:
    void failed(const QString& message);

private:
    void check();
    void start(bool evenIfOnlyMoved);
    void collect();

    SettingsFile m_settingsFile;
    std::function<Settings()> m_settings;
    std::optional<SaveFile> m_saveFile; ///< Empty between rooms.
    const Runtime& m_runtime;

    // As this window last read or wrote them. While a write is under way, they belong to it.
    Settings m_storedSettings;
    SavedGame m_storedGame;
    bool m_settingsDue = true; ///< Write them even if they have not changed.
    bool m_gameDue = true;

    int m_checks = 0;
    QTimer m_check;
    Task<QStringList> m_writing;
};

} // namespace sf
