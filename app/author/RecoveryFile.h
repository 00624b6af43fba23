#pragma once

#include "world/Listing.h"

#include <QLockFile>
#include <QString>

namespace sf {

/// Keeps one window's unsaved work on a world, in the user's data and not in the world's folder.
/// `docs/authoring.md` has the format. It belongs to one thread at a time.
class RecoveryFile {
public:
    /// A file's text when work on it began, and now.
    struct Draft {
        std::string saved;
        std::string edited;
    };

    /// By paths that count from the world's folder.
    using Drafts = std::map<std::string, Draft>;

    /// `world` is its main file.
    explicit RecoveryFile(const QString& world);

    /// With no drafts, it removes the file. Gives the reason if it cannot be written.
    std::optional<QString> write(const Drafts& drafts);

    /// The work that windows which no longer run have left on this world, the oldest first. Their
    /// files are removed at the next `write` that works.
    std::vector<Drafts> claimAbandoned(QStringList& messages);

private:
    QString m_world;
    QString m_prefix;
    QString m_path;
    QLockFile m_lock;
    std::vector<std::pair<QString, std::unique_ptr<QLockFile>>> m_claimed;
};

} // namespace sf
