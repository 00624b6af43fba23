#pragma once

#include "quality/Ladder.h"
#include "storage/Layout.h"

#include <QSettings>

namespace sf {

/// What the window remembers between runs. The defaults are those of a first start.
struct Settings {
    Layout layout = Layout::Qa;
    std::array<QByteArray, kLayouts.size()> docks; ///< By layout; empty for its default.
    QByteArray geometry;
    bool darkTheme = true;
    Preset preset = Preset::Auto;
    int frameCap = 0;
    bool toldOfSoftwareRenderer = false;

    bool operator==(const Settings&) const = default;
};

/// The INI file that holds the settings.
class SettingsFile {
public:
    static constexpr int kFormat = 1;

    /// The user's own file.
    SettingsFile();
    explicit SettingsFile(const QString& path);

    /// A value that is missing or makes no sense gives its default.
    Settings read() const;

    /// Leaves alone a file of a newer format, and says on standard error when it cannot write.
    void write(const Settings& settings);

private:
    QSettings m_file;
};

} // namespace sf
