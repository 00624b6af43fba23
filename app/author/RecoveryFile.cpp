#include "author/RecoveryFile.h"

#include "files/Folders.h"
#include "files/ProcessLock.h"
#include "text/Strings.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>
#include <QUuid>

namespace sf {
namespace {

constexpr int kRecoveryFormat = 1;

QString encoded(const std::string& bytes)
{
    return QString::fromLatin1(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).toBase64());
}

std::string decoded(const QJsonValue& text)
{
    return QByteArray::fromBase64(text.toString().toLatin1()).toStdString();
}

} // namespace

RecoveryFile::RecoveryFile(const QString& world)
    : m_world(QFileInfo(world).canonicalFilePath()),
      m_prefix(QString::fromLatin1(
          QCryptographicHash::hash(m_world.toUtf8(), QCryptographicHash::Sha256).toHex().left(16))),
      m_path(dataPath("recovery/" + m_prefix + '-' + QUuid::createUuid().toString(QUuid::Id128) +
                      ".json")),
      m_lock(m_path + ".lock")
{
    m_lock.setStaleLockTime(0);
}

std::optional<QString> RecoveryFile::write(const Drafts& drafts)
{
    if (drafts.empty()) {
        QFile::remove(m_path);
        m_lock.unlock();
    } else {
        QJsonArray files;
        for (const auto& [path, draft] : drafts)
            files.append(QJsonObject{{"path", stringOf(path)},
                                     {"saved", encoded(draft.saved)},
                                     {"edited", encoded(draft.edited)}});
        QFileInfo(m_path).dir().mkpath(".");
        if (!m_lock.isLocked())
            m_lock.tryLock();
        QSaveFile file(m_path);
        const QByteArray json =
            QJsonDocument(
                QJsonObject{{"format", kRecoveryFormat}, {"world", m_world}, {"files", files}})
                .toJson();
        if (!file.open(QIODevice::WriteOnly) || file.write(json) < 0 || !file.commit())
            return file.errorString();
    }
    for (const auto& [path, lock] : std::exchange(m_claimed, {}))
        QFile::remove(path);
    return std::nullopt;
}

std::vector<RecoveryFile::Drafts> RecoveryFile::claimAbandoned(QStringList& messages)
{
    std::vector<Drafts> found;
    for (const QFileInfo& other :
         QDir(dataPath("recovery"))
             .entryInfoList({m_prefix + "-*.json"}, QDir::Files, QDir::Time | QDir::Reversed)) {
        auto lock = std::make_unique<QLockFile>(other.filePath() + ".lock");
        QFile file(other.filePath());
        if (!takeProcessLock(*lock) || !file.open(QIODevice::ReadOnly))
            continue;
        const QJsonObject root = QJsonDocument::fromJson(file.readAll()).object();
        if (root["format"].toInt() != kRecoveryFormat) {
            messages << tr("The unsaved work in %1 is damaged, or of a newer Steadyframe. It is "
                           "left there.")
                            .arg(other.filePath());
            continue;
        }
        Drafts& drafts = found.emplace_back();
        for (const auto& listed : root["files"].toArray()) {
            const QJsonObject draft = listed.toObject();
            drafts[draft["path"].toString().toStdString()] = {decoded(draft["saved"]),
                                                              decoded(draft["edited"])};
        }
        m_claimed.emplace_back(other.filePath(), std::move(lock));
    }
    return found;
}

} // namespace sf
