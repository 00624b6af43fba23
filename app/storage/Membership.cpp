#include "storage/Membership.h"

#include "storage/Folders.h"
#include "storage/SetAside.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>

namespace sf {

Membership::Membership(const QString& room) : m_room(room)
{
    const QString key =
        QCryptographicHash::hash(room.toUtf8(), QCryptographicHash::Sha256).toHex().left(32);
    for (int number = 1; !m_lock || m_lock->error() == QLockFile::LockFailedError; ++number) {
        m_folder = dataPath(QString("rooms/%1-%2").arg(key).arg(number));
        QDir().mkpath(m_folder);
        m_lock.emplace(m_folder + "/lock").setStaleLockTime(0);
        m_lock->tryLock();
    }
}

QString Membership::readToken(QStringList& messages)
{
    constexpr qint64 kLargest = 4096;
    constexpr qsizetype kLongestToken = 128;
    QFile file(tokenPath());
    if (!file.exists())
        return {};
    const QJsonObject json = file.open(QIODevice::ReadOnly)
                                 ? QJsonDocument::fromJson(file.read(kLargest)).object()
                                 : QJsonObject();
    QString token = json["token"].toString();
    if (json["format"].toInt() > kFormat)
        messages << leftAlone(tokenPath());
    else if (token.isEmpty() || token.size() > kLongestToken)
        messages << setAside(tokenPath(), QObject::tr("no token can be read from it"));
    else
        return token;
    m_writable = !file.exists();
    return {};
}

void Membership::writeToken(const QString& token, QStringList& messages) const
{
    if (!m_writable)
        return;
    const QJsonDocument json({{"format", kFormat}, {"room", m_room}, {"token", token}});
    QSaveFile file(tokenPath());
    if (!file.open(QIODevice::WriteOnly) ||
        !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) ||
        file.write(json.toJson()) < 0 || !file.commit())
        messages << QObject::tr("The room will not know you next time, since %1 cannot be "
                                "written: %2.")
                        .arg(tokenPath(), file.errorString());
}

} // namespace sf
