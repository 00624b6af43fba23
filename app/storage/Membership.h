#pragma once

#include "storage/SaveFile.h"
#include "storage/TokenFile.h"

#include <QLockFile>

namespace sf {

/// What a connection has shown of the room at its other end.
struct RoomContact {
    QString address;
    QString identity;        ///< Empty if it proves none. It is then known by its address alone.
    QStringList knownTokens; ///< Those that it has proved to know.
};

/// What this computer keeps for one player of one shared room: every token that the room has given
/// them, and their journal there. While one window holds a membership, the next gets another, so
/// that two windows are two players.
class Membership {
public:
    /// The tokens to ask a room about, the likeliest first: its own, those last used at its
    /// address, and those of format 1 that have not yet found their room.
    static QStringList tokensToTry(const RoomContact& room, QStringList& messages);

    /// Takes the room's oldest membership that is free, or begins one.
    Membership(const RoomContact& room, QStringList& messages);

    bool belongsTo(const RoomContact& room) const;

    /// The one to join with. Empty for a newcomer.
    QString tokenFor(const RoomContact& room) const;
    QStringList tokens() const;

    /// Notes the token that the room has welcomed the player with. None is ever dropped.
    void keep(const QString& token, const RoomContact& room, QStringList& messages);

    /// Makes a token that the player has been handed the one to join with.
    void prefer(const QString& token, const RoomContact& room, QStringList& messages);

    SaveFile saveFile(const World& world) const { return {world, m_folder}; }

private:
    bool take(const QString& folder, QStringList& messages);

    QString m_folder;
    std::optional<QLockFile> m_lock;
    TokenFile m_tokens;
    bool m_unwritten = false;
};

} // namespace sf
