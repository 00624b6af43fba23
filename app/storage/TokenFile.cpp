#include "storage/TokenFile.h"

#include "storage/DamagedFile.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>

namespace sf {

std::optional<TokenFile> TokenFile::read(const QString& folder, QStringList& messages)
{
    constexpr qint64 kLargestFile = 16 << 20;
    QFile file(pathIn(folder));
    if (!file.exists())
        return TokenFile();
    if (!file.open(QIODevice::ReadOnly)) {
        messages << tr("%1 cannot be read: %2.").arg(file.fileName(), file.errorString());
        return std::nullopt;
    }
    const QJsonObject json =
        QJsonDocument::fromJson(file.read(std::min(file.size(), kLargestFile))).object();
    if (json["format"].toInt() > kFormat) {
        messages << leftAlone(file.fileName());
        return std::nullopt;
    }
    TokenFile tokens{json["created"].toInteger()};
    // Format 1 is a single entry.
    const QJsonArray listed = json.contains("token") ? QJsonArray{json} : json["tokens"].toArray();
    for (const QJsonValue entry : listed)
        tokens.entries.append(
            {entry["token"].toString(), entry["identity"].toString(), entry["room"].toString()});
    const auto sound = [](const Entry& entry) {
        return !entry.token.isEmpty() && entry.token.size() <= kLongestToken;
    };
    if (!tokens.entries.isEmpty() && std::ranges::all_of(tokens.entries, sound))
        return tokens;
    messages << setAside(file.fileName(), tr("no token can be read from it"));
    return file.exists() ? std::nullopt : std::optional(TokenFile());
}

bool TokenFile::write(const QString& folder, QStringList& messages) const
{
    QJsonArray tokens;
    for (const auto& [token, identity, address] : entries)
        tokens.append(QJsonObject{{"token", token}, {"identity", identity}, {"room", address}});
    const QJsonDocument json({{"format", kFormat}, {"created", created}, {"tokens", tokens}});
    QSaveFile file(pathIn(folder));
    if (file.open(QIODevice::WriteOnly) &&
        file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) &&
        file.write(json.toJson()) >= 0 && file.commit())
        return true;
    messages << tr("The room will not know you next time, since %1 cannot be written: %2.")
                    .arg(file.fileName(), file.errorString());
    return false;
}

} // namespace sf
