#pragma once

#include "storage/SaveFile.h"

#include <QLockFile>

namespace sf {

/// What this computer keeps for one player of one shared room: the token by which the room knows
/// them, and their journal there. While one window holds a membership, the next gets another, so
/// that two windows are two players.
class Membership {
public:
    static constexpr int kFormat = 1;

    /// `room` is its address. A token is never shown to any other.
    explicit Membership(const QString& room);

    /// Empty for a newcomer. Both set a damaged file aside, leave alone one of a newer format, and
    /// add what the user should hear to `messages`.
    QString readToken(QStringList& messages);
    void writeToken(const QString& token, QStringList& messages) const;

    SaveFile saveFile(const World& world) const { return {world, m_folder}; }

private:
    QString tokenPath() const { return m_folder + "/token.json"; }

    QString m_room;
    QString m_folder;
    std::optional<QLockFile> m_lock;
    bool m_writable = true;
};

} // namespace sf
