#pragma once

#include "quality/Ladder.h"
#include "storage/Bookmark.h"
#include "storage/Layout.h"
#include "storage/Preferences.h"

#include <QStringList>

namespace sf {

/// What the window remembers between runs. The defaults are those of a first start.
struct Settings {
    static constexpr qsizetype kMostRecentWorlds = 8;

    Layout layout = Layout::Qa;
    std::array<QByteArray, kLayouts.size()> docks; ///< By layout; empty for its default.
    QByteArray geometry;
    bool darkTheme = true;
    Preset preset = Preset::Auto;
    int frameCap = 0;
    bool toldOfSoftwareRenderer = false;
    bool saveOnSpike = false;
    QStringList recentWorlds; ///< The latest first.
    QList<Bookmark> bookmarks;
    Preferences preferences;
    bool welcomeDue = false; ///< The welcome was shown, and closed with the window unanswered.

    bool operator==(const Settings&) const = default;
};

/// The INI file that holds the settings. Safe on any thread. Both functions set a damaged file
/// aside, and add what the user should hear to `messages`.
class SettingsFile {
public:
    static constexpr int kFormat = 2;

    /// The user's own file.
    SettingsFile();
    explicit SettingsFile(QString path) : m_path(std::move(path)) {}

    bool exists() const;

    /// A value that is missing or makes no sense gives its default.
    Settings read(QStringList& messages) const;

    /// That one preference, which is needed before there is a window to report damage in.
    GraphicsApi graphics() const;
    /// Replaces the file whole or not at all, and returns which. It changes only what differs from
    /// `since`, which is what this window last read or wrote, so what others have changed stays.
    /// It leaves alone a file of a newer format.
    bool write(const Settings& settings, QStringList& messages, const Settings& since = {}) const;

private:
    /// False if a damaged file is still in the way.
    bool clearDamage(QStringList& messages) const;

    QString m_path;
};

} // namespace sf
