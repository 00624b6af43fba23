#include "daemon/Backup.h"

#include "store/SqliteSchema.h"
#include "text/Strings.h"

#include <QTemporaryFile>

namespace sf {

std::expected<QString, QString> backUp(const QString& dataFolder, const QString& out)
{
    constexpr std::chrono::seconds kLockTimeout{10};
    const QString source = roomDatabaseIn(dataFolder);
    if (!QFileInfo(source).isFile())
        return std::unexpected(tr("there is no room to back up: %1 does not exist").arg(source));
    QString target =
        out.endsWith(".sqlite") ? QFileInfo(out).absoluteFilePath() : roomDatabaseIn(out);
    const auto error = [&](const QString& reason) {
        return std::unexpected(tr("cannot back %1 up to %2: %3").arg(source, target, reason));
    };
    // SQLite would take a log that another database had left there for the copy's own.
    if (QFile::exists(target) || QFile::exists(target + "-wal"))
        return error(tr("there is a room there already, and it is left as it is"));
    std::error_code cause;
    std::filesystem::create_directories(QFileInfo(target).filesystemAbsolutePath(), cause);
    if (cause)
        return error(stringOf(cause.message()));

    // Only its owner can read it, and it gets its name only when it is whole.
    QTemporaryFile partial(target + ".partial-XXXXXX");
    if (!partial.open())
        return error(partial.errorString());
    const Result<> copied = attempt([&] {
        Database(source.toStdString(), Database::Access::Existing, kLockTimeout)
            .prepare("VACUUM INTO ?")
            .with(partial.fileName().toStdString())
            .run();
    });
    if (!copied)
        return error(stringOf(copied.error()));
    if (!partial.rename(target))
        return error(partial.errorString());
    partial.setAutoRemove(false);
    return target;
}

} // namespace sf
