#pragma once

#include "runtime/SavedGame.h"

#include <QStringList>

namespace sf {

/// The JSON file that holds a saved game. Safe on any thread. Both functions set a damaged file
/// aside, leave alone one of a newer format, and add what the user should hear to `messages`.
class SaveFile {
public:
    static constexpr int kFormat = 4;
    static constexpr qint64 kLargest = 4 << 20;

    /// The user's own file for a world, which is known by its id, or else by its name and seed. One
    /// that has been given an id starts from the file of its name and seed.
    explicit SaveFile(const World& world);
    SaveFile(const World& world, const QString& folder);
    explicit SaveFile(QString path) : m_path(std::move(path)) {}

    /// With no file that can be used, it gives a new game.
    SavedGame read(QStringList& messages) const { return load(messages).value_or(SavedGame()); }

    /// Replaces the file whole or not at all, and returns which. It keeps what another window has
    /// stored since this game was `since`, and the goals that the world may have lost.
    bool write(const SavedGame& saved, QStringList& messages, const SavedGame& since = {}) const;

    const QString& path() const { return m_path; }

private:
    /// Empty if there is a file that must not be replaced.
    std::optional<SavedGame> load(QStringList& messages) const;

    QString m_path;
    QString m_formerPath; ///< Read while there is no file at `m_path`.
};

} // namespace sf
