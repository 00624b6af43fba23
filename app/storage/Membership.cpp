#include "storage/Membership.h"

#include "files/Folders.h"
#include "files/ProcessLock.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>

namespace sf {
namespace {

struct Filed {
    QString folder;
    TokenFile tokens;
};

/// A folder's path, but for its number.
QString folderStemFor(const QString& key)
{
    return dataPath("rooms/") +
           QCryptographicHash::hash(key.toUtf8(), QCryptographicHash::Sha256).toHex().left(32) +
           '-';
}

/// Oldest first. Format 1 had an account for each address, so those of `address` come before all.
QList<Filed> allMemberships(const QString& address, QStringList& messages)
{
    QList<Filed> all;
    for (const QString& name :
         QDir(dataPath("rooms")).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QString folder = dataPath("rooms/" + name);
        if (const std::optional<TokenFile> tokens = TokenFile::read(folder, messages))
            all.append({folder, *tokens});
    }
    std::ranges::stable_sort(all, {}, [stem = folderStemFor(address)](const Filed& filed) {
        return std::tuple(!filed.folder.startsWith(stem), filed.tokens.created,
                          filed.folder.section('-', -1).toInt());
    });
    return all;
}

/// A token that a room with an identity knows is never shown to one with none.
bool mayShow(const TokenFile::Entry& entry, const RoomContact& room)
{
    return room.identity.isEmpty() ? entry.identity.isEmpty() && entry.address == room.address
                                   : room.knownTokens.contains(entry.token);
}

/// A room that has been restored from a backup may know none of its tokens.
bool areFrom(const TokenFile& tokens, const RoomContact& room)
{
    return std::ranges::any_of(tokens.entries, [&](const TokenFile::Entry& entry) {
        return mayShow(entry, room) ||
               (!room.identity.isEmpty() && entry.identity == room.identity);
    });
}

} // namespace

QStringList Membership::tokensToTry(const RoomContact& room, QStringList& messages)
{
    QStringList own;
    QStringList usedHere;
    QStringList unclaimed;
    for (const Filed& filed : allMemberships(room.address, messages)) {
        for (const auto& [token, identity, address] : filed.tokens.entries) {
            if (identity == room.identity)
                own << token;
            else if (address == room.address)
                usedHere << token;
            else if (identity.isEmpty() && filed.tokens.created == 0)
                unclaimed << token;
        }
    }
    return own + usedHere + unclaimed;
}

Membership::Membership(const RoomContact& room, QStringList& messages)
{
    for (const Filed& filed : allMemberships(room.address, messages)) {
        if (areFrom(filed.tokens, room) && take(filed.folder, messages))
            return;
    }
    const QString stem =
        folderStemFor(room.identity.isEmpty() ? "unproved " + room.address : room.identity);
    for (int number = 1;; ++number) {
        if (take(stem + QString::number(number), messages) && m_tokens.entries.isEmpty())
            break;
    }
    m_tokens.created = QDateTime::currentMSecsSinceEpoch();
}

/// A folder that cannot be written to is taken all the same, so that play goes on.
bool Membership::take(const QString& folder, QStringList& messages)
{
    QDir().mkpath(folder);
    m_folder = folder;
    if (!takeProcessLock(m_lock.emplace(folder + "/lock")) &&
        m_lock->error() == QLockFile::LockFailedError)
        return false;
    const std::optional<TokenFile> tokens = TokenFile::read(folder, messages);
    m_tokens = tokens.value_or(TokenFile());
    return tokens.has_value();
}

bool Membership::belongsTo(const RoomContact& room) const
{
    return areFrom(m_tokens, room);
}

QString Membership::tokenFor(const RoomContact& room) const
{
    QStringList tokens;
    for (const TokenFile::Entry& entry : m_tokens.entries) {
        if (mayShow(entry, room))
            tokens << entry.token;
    }
    // A room that proves nothing cannot be asked, and is likeliest to know the last that it gave.
    return tokens.value(room.identity.isEmpty() ? tokens.size() - 1 : 0);
}

QStringList Membership::tokens() const
{
    return m_tokens.entries | std::views::transform(&TokenFile::Entry::token) |
           std::ranges::to<QStringList>();
}

void Membership::prefer(const QString& token, const RoomContact& room, QStringList& messages)
{
    m_tokens.entries.removeIf([&](const TokenFile::Entry& entry) { return entry.token == token; });
    m_tokens.entries.prepend({token, room.identity, room.address});
    m_unwritten = !m_tokens.write(m_folder, messages);
}

void Membership::keep(const QString& token, const RoomContact& room, QStringList& messages)
{
    if (token.isEmpty() || token.size() > TokenFile::kLongestToken)
        return;
    QList<TokenFile::Entry>& entries = m_tokens.entries;
    const TokenFile::Entry kept{token, room.identity, room.address};
    if (entries.contains(kept) && !m_unwritten)
        return;
    const auto same = std::ranges::find_if(entries, [&](const TokenFile::Entry& entry) {
        return entry.token == token &&
               (entry.identity.isEmpty() || entry.identity == room.identity);
    });
    if (same == entries.end())
        entries << kept;
    else
        *same = kept;
    m_unwritten = !m_tokens.write(m_folder, messages);
}

} // namespace sf
