#include "files/NewWorld.h"

#include "text/PlainText.h"

#include <QDir>
#include <QJsonValue>
#include <QUuid>

namespace sf {
namespace {

/// The ids made here are UUIDs of version 8, which is left to applications, so that no id from a
/// common generator is taken for one.
constexpr qsizetype kVersionAt = 14;
constexpr char kOwnVersion = '8';

QByteArray newWorldId()
{
    QByteArray id = QUuid::createUuid().toByteArray(QUuid::WithoutBraces);
    id[kVersionAt] = kOwnVersion;
    return id;
}

QString nameFor(const QFileInfo& file)
{
    constexpr int kLongest = 60;
    const QString stem = file.completeBaseName();
    const QString name = stem == "world" ? file.absoluteDir().dirName() : stem;
    const QString line = plainLine(name, kLongest);
    return line.isEmpty() ? "New world" : capitalised(line);
}

} // namespace

std::expected<void, QString> createWorld(const QString& path, Starter kind)
{
    QFile file(path);
    const auto error = [&](const QString& reason) {
        return std::unexpected(tr("cannot write %1: %2").arg(path, reason));
    };
    if (file.exists())
        return error(tr("there is one already, and it is left as it is"));
    constexpr std::array kFiles{"blank", "starter", "extension"};
    QFile starter(QString(":/worlds/new/%1.toml").arg(kFiles[std::to_underlying(kind)]));
    if (!QFileInfo(path).dir().mkpath("."))
        return error(tr("its folder cannot be made"));
    if (!starter.open(QIODevice::ReadOnly) || !file.open(QIODevice::NewOnly))
        return error(file.errorString());
    QByteArray text = starter.readAll();
    // JSON's strings are TOML's too.
    text.replace("\"New world\"", QJsonValue(nameFor(QFileInfo(path))).toJson());
    text.insert(text.indexOf("\nname = "),
                "\nid = \"" + newWorldId() + "\" # Saves hang on it. Give a copy another.");
    if (file.write(text) < 0 || !file.flush()) {
        const QString reason = file.errorString();
        file.remove();
        return error(reason);
    }
    return {};
}

bool wasGivenItsIdLater(const World& world)
{
    const bool madeHere =
        !QUuid::fromString(world.id).isNull() && world.id[kVersionAt] == kOwnVersion;
    return !world.id.empty() && !madeHere;
}

} // namespace sf
