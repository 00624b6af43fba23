#include "server/Backup.h"

#include "server/SqlConnection.h"

#include <QTemporaryFile>

namespace sf {

std::expected<QString, QString> backUp(const QString& dataFolder, const QString& out)
{
    constexpr std::chrono::seconds kPatience{10};
    const QString source = roomDatabaseIn(dataFolder);
    if (!QFileInfo(source).isFile())
        return std::unexpected(
            QObject::tr("there is no room to back up: %1 does not exist").arg(source));
    QString target =
        out.endsWith(".sqlite") ? QFileInfo(out).absoluteFilePath() : roomDatabaseIn(out);
    const auto refusal = [&](const QString& reason) {
        return std::unexpected(
            QObject::tr("cannot back %1 up to %2: %3").arg(source, target, reason));
    };
    // SQLite would take a log that another database had left there for the copy's own.
    if (QFile::exists(target) || QFile::exists(target + "-wal"))
        return refusal(QObject::tr("there is a room there already, and it is left as it is"));
    std::error_code error;
    std::filesystem::create_directories(QFileInfo(target).filesystemAbsolutePath(), error);
    if (error)
        return refusal(QString::fromStdString(error.message()));

    // Only its owner can read it, and it gets its name only when it is whole.
    QTemporaryFile partial(target + ".partial-XXXXXX");
    if (!partial.open())
        return refusal(partial.errorString());
    const auto copied = SqlConnection(source, kPatience).run("VACUUM INTO ?", {partial.fileName()});
    if (!copied)
        return refusal(copied.error());
    if (!partial.rename(target))
        return refusal(partial.errorString());
    partial.setAutoRemove(false);
    return target;
}

} // namespace sf
