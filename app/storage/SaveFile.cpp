#include "storage/SaveFile.h"

#include "files/Folders.h"
#include "files/NewWorld.h"
#include "files/ResumeStateJson.h"
#include "storage/DamagedFile.h"
#include "storage/WriteLock.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSaveFile>

namespace sf {
namespace {

constexpr double kFarthest = 16384;

QString fileNameByNameAndSeed(const World& world)
{
    constexpr int kLongestWords = 40;
    static const QRegularExpression separators("[^a-z0-9]+");
    const QString words =
        stringOf(world.name).toLower().replace(separators, " ").simplified().replace(' ', '-');
    const auto identity = static_cast<quint32>(mixed(world.seed, world.name));
    return QString("%1-%2.json")
        .arg(words.isEmpty() ? "world" : words.left(kLongestWords))
        .arg(identity, 8, 16, QChar('0'));
}

std::optional<Hero> heroOf(const QJsonObject& json)
{
    const auto count = [&](const char* key, qint64 most) {
        return std::min(json[key].toInteger(-1), most);
    };
    const qint64 experience = count("experience", Hero::experienceFor(Hero::kHighestLevel));
    const qint64 potions = count("potions", Hero::kMostPotions);
    const qint64 bosses = count("bosses", 0xFF);
    if (experience < 0 || potions < 0 || bosses < 0 || !json["weapons"].isArray())
        return std::nullopt;
    Hero hero{.experience = static_cast<std::uint32_t>(experience),
              .potions = static_cast<std::uint8_t>(potions),
              .bosses = static_cast<std::uint8_t>(bosses)};
    for (const QJsonValue listed : json["weapons"].toArray()) {
        if (const std::optional<Item> weapon = itemOf(listed))
            hero.weapons |= 1U << std::to_underlying(*weapon);
    }
    hero.wielded = itemOf(json["wielded"]);
    return hero.mended();
}

QJsonObject heroAsJson(const Hero& hero)
{
    QJsonArray weapons;
    for (const Item weapon : numbered<Item>(kMostItems)) {
        if (hero.owns(weapon))
            weapons.append(jsonOf(weapon));
    }
    return {{"experience", qint64{hero.experience}},
            {"weapons", weapons},
            {"wielded", hero.wielded ? jsonOf(*hero.wielded) : QJsonValue()},
            {"potions", hero.potions},
            {"bosses", hero.bosses}};
}

std::expected<SavedGame, QString> parse(const QJsonObject& json)
{
    const auto measure = [](const QJsonValue& value) {
        return value.isDouble() && std::abs(value.toDouble()) <= kFarthest;
    };
    const QJsonArray at = json["at"].toArray();
    if (json["format"].toInt() < 1)
        return std::unexpected(tr("it has no format number"));
    if (at.size() != 3 || !std::ranges::all_of(at, measure) || !measure(json["turn"]))
        return std::unexpected(tr("its position is not x, y, z and a turn"));
    if (!json["goals"].isObject())
        return std::unexpected(tr("it has no table of goals"));

    SavedGame saved{Vec3(at[0].toDouble(), at[1].toDouble(), at[2].toDouble()),
                    static_cast<float>(json["turn"].toDouble())};
    for (const auto& [name, seconds] : json["goals"].toObject().toVariantMap().asKeyValueRange()) {
        const double best = saved.goals[name.toStdString()] =
            QJsonValue::fromVariant(seconds).toDouble(-1);
        if (best < 0)
            return std::unexpected(tr("a goal's time is not a number of seconds"));
    }
    if (json["tracked"].isString())
        saved.tracked = json["tracked"].toString().toStdString();
    saved.hero = heroOf(json["hero"].toObject());
    if (!saved.hero && json.contains("hero") && !json["hero"].isNull())
        return std::unexpected(tr("its hero lacks experience, weapons, potions or bosses"));
    const auto drops = json.contains("drops") ? dropsOf(json["drops"]) : Drops();
    if (!drops)
        return std::unexpected(tr("its drops are not a list of items and positions"));
    const auto game = json.contains("chess") ? chessGameOf(json["chess"]) : ChessGame();
    if (!game)
        return std::unexpected(tr("its game of chess lacks moves or a level"));
    const auto own = json.contains("flags") ? flagsOf(json["flags"]) : SavedFlags();
    const auto shared =
        json.contains("shared_flags") ? flagsOf(json["shared_flags"]) : SavedFlags();
    if (!own || !shared)
        return std::unexpected(tr("its flags are not a table of whole numbers"));
    saved.resumeState = {*drops, *game, *own, *shared};
    if (json["places"].isArray()) {
        saved.places.emplace();
        for (const QJsonValue name : json["places"].toArray())
            saved.places->insert(name.toString().toStdString());
    }
    return saved;
}

QByteArray textOf(const SavedGame& saved)
{
    QJsonObject goals;
    for (const auto& [name, seconds] : saved.goals)
        goals[stringOf(name)] = seconds;
    QJsonArray places;
    for (const std::string& name : saved.places.value_or(std::set<std::string>()))
        places.append(stringOf(name));
    const Vec3 feet = saved.feet.value_or(Vec3());
    return QJsonDocument({{"format", SaveFile::kFormat},
                          {"at", QJsonArray{feet.x, feet.y, feet.z}},
                          {"turn", saved.turn},
                          {"goals", goals},
                          {"hero", saved.hero ? heroAsJson(*saved.hero) : QJsonValue()},
                          {"drops", jsonOf(saved.resumeState.drops)},
                          {"chess", jsonOf(saved.resumeState.chess)},
                          {"flags", jsonOf(saved.resumeState.ownFlags)},
                          {"shared_flags", jsonOf(saved.resumeState.sharedFlags)},
                          {"places", saved.places ? places : QJsonValue()},
                          {"tracked", saved.tracked ? stringOf(*saved.tracked) : QJsonValue()}})
        .toJson();
}

} // namespace

SaveFile::SaveFile(const World& world) : SaveFile(world, dataPath("saves")) {}

SaveFile::SaveFile(const World& world, const QString& folder)
    : SaveFile(QDir(folder).filePath(fileNameByNameAndSeed(world)))
{
    if (wasGivenItsIdLater(world))
        m_formerPath = m_path;
    // A file name made from a name and a seed has no underscore, so the two cannot clash.
    if (!world.id.empty())
        m_path = QDir(folder).filePath(QString("id_%1.json").arg(world.id));
}

std::optional<SavedGame> SaveFile::load(QStringList& messages) const
{
    QFile file(m_path);
    if (!file.exists())
        return m_formerPath.isEmpty() ? SavedGame() : SaveFile(m_formerPath).read(messages);
    if (!file.open(QIODevice::ReadOnly)) {
        messages << tr("%1 cannot be read, so nothing is saved to it: %2.")
                        .arg(m_path, file.errorString());
        return std::nullopt;
    }
    QJsonParseError error;
    const QJsonObject json = QJsonDocument::fromJson(file.read(kLargest), &error).object();
    if (json["format"].toInt() > kFormat) {
        messages << leftAlone(m_path);
        return std::nullopt;
    }
    std::expected<SavedGame, QString> saved = parse(json);
    if (file.size() > kLargest)
        saved = std::unexpected(tr("it is larger than 4 MiB"));
    else if (error.error != QJsonParseError::NoError)
        saved = std::unexpected(error.errorString());
    if (saved)
        return *saved;
    messages << setAside(m_path, saved.error());
    return file.exists() ? std::nullopt : std::optional(SavedGame());
}

bool SaveFile::write(const SavedGame& saved, QStringList& messages, const SavedGame& since) const
{
    const WriteLock lock(m_path);
    const std::optional<SavedGame> stored = load(messages);
    if (!stored)
        return false;
    const QByteArray text = textOf(stored->feet ? saved.mergedWith(*stored, since) : saved);
    QSaveFile file(m_path);
    if (file.open(QIODevice::WriteOnly) && file.write(text) >= 0 && file.commit())
        return true;
    messages << tr("The game cannot be saved to %1: %2.").arg(m_path, file.errorString());
    return false;
}

} // namespace sf
