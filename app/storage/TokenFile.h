#pragma once

#include <QList>
#include <QStringList>

#include <optional>

namespace sf {

/// The tokens that one player has been given by a room, in a folder's token.json.
struct TokenFile {
    static constexpr int kFormat = 2;
    static constexpr qsizetype kLongestToken = 128;

    struct Entry {
        QString token;
        QString identity; ///< Of the room that knows it. Empty until a room has proved one.
        QString address;  ///< Where it was last used.

        bool operator==(const Entry&) const = default;
    };

    qint64 created = 0;   ///< Milliseconds since 1970. 0 for a file that began in format 1.
    QList<Entry> entries; ///< Oldest first.

    static QString pathIn(const QString& folder) { return folder + "/token.json"; }

    /// With no file, it has no entries. A damaged one is set aside. Gives nothing if there is a
    /// file that must not be replaced. Both add what the user should hear to `messages`.
    static std::optional<TokenFile> read(const QString& folder, QStringList& messages);
    bool write(const QString& folder, QStringList& messages) const;
};

} // namespace sf
