#include "files/ResumeStateJson.h"

#include "text/Strings.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace sf {
namespace {

constexpr std::array<std::string_view, 2> kSideNames{"white", "black"};

/// By `chess::Role`.
constexpr QLatin1StringView kRoleLetters(" pnbrqk");

template <typename Enum>
std::optional<Enum> choiceAmong(std::span<const std::string_view> names, const QJsonValue& name)
{
    return choiceNamed<Enum>(names, name.toString().toStdString());
}

/// In long algebraic notation, such as "e2e4" or "a7a8q".
QString notationOf(chess::Move move)
{
    QString text;
    for (const chess::Square square : {move.from, move.to})
        text += QString(QChar('a' + chess::fileOf(square))) + QChar('1' + chess::rankOf(square));
    return (text + kRoleLetters[std::to_underlying(move.promotion)]).trimmed();
}

std::optional<chess::Move> moveWritten(const QString& text)
{
    static const QRegularExpression notation("^([a-h][1-8]){2}[nbrq]?$");
    if (!notation.match(text).hasMatch())
        return std::nullopt;
    const auto square = [&](int at) {
        return *chess::squareAt(text[at].unicode() - 'a', text[at + 1].unicode() - '1');
    };
    return chess::Move{square(0), square(2),
                       static_cast<chess::Role>(kRoleLetters.indexOf(text.mid(4)))};
}

} // namespace

QJsonValue jsonOf(Item item)
{
    const Content& standard = *Content::standard();
    return standard.has(item) ? QJsonValue(stringOf(standard[item].name))
                              : std::to_underlying(item);
}

std::optional<Item> itemOf(const QJsonValue& json)
{
    if (const std::size_t number = json.toInt(-1); number < kMostItems)
        return static_cast<Item>(number);
    return numberNamed<Item>(Content::standard()->items, json.toString().toStdString());
}

QJsonValue jsonOf(const Drops& drops)
{
    QJsonArray json;
    for (const std::optional<Drop>& drop : drops) {
        if (drop)
            json.append(QJsonObject{{"item", jsonOf(drop->item)},
                                    {"at", QJsonArray{drop->at.x, drop->at.y, drop->at.z}}});
    }
    return json;
}

QJsonValue jsonOf(const ChessGame& game)
{
    QStringList moves;
    for (const chess::Move move : game.moves)
        moves << notationOf(move);
    return QJsonObject{
        {"moves", moves.join(' ')},
        {"resigned", game.resigned ? nameIn(kSideNames, *game.resigned) : QJsonValue()},
        {"level", nameIn(chess::kStrengthNames, game.strength)}};
}

QJsonValue jsonOf(const SavedFlags& flags)
{
    QJsonObject json;
    for (const auto& [key, value] : flags)
        json[stringOf(key)] = value;
    return json;
}

std::optional<SavedFlags> flagsOf(const QJsonValue& json)
{
    SavedFlags flags;
    const QJsonObject all = json.toObject();
    for (const auto& [key, value] : all.asKeyValueRange()) {
        if (value.toInt(-1) < 0)
            return std::nullopt;
        flags[key.toString().toStdString()] = value.toInt();
    }
    return json.isObject() ? std::optional(flags) : std::nullopt;
}

std::optional<Drops> dropsOf(const QJsonValue& json)
{
    const auto coordinate = [](const QJsonValue& value) {
        constexpr double kFarthest = 1e6;
        return value.isDouble() && std::abs(value.toDouble()) <= kFarthest;
    };
    Drops drops;
    const QJsonArray listed = json.toArray();
    if (!json.isArray() || listed.size() > std::ssize(drops))
        return std::nullopt;
    for (qsizetype slot = 0; slot < listed.size(); ++slot) {
        const QJsonValue drop = listed[slot];
        const std::optional<Item> item = itemOf(drop["item"]);
        const QJsonArray at = drop["at"].toArray();
        if (!item || at.size() != 3 || !std::ranges::all_of(at, coordinate))
            return std::nullopt;
        drops[slot] = Drop{*item, Vec3(at[0].toDouble(), at[1].toDouble(), at[2].toDouble())};
    }
    return drops;
}

std::optional<ChessGame> chessGameOf(const QJsonValue& json)
{
    const auto strength = choiceAmong<chess::Strength>(chess::kStrengthNames, json["level"]);
    if (!strength || !json["moves"].isString())
        return std::nullopt;
    ChessGame game{{}, choiceAmong<chess::Side>(kSideNames, json["resigned"]), *strength};
    for (const QString& text : json["moves"].toString().split(' ', Qt::SkipEmptyParts)) {
        const std::optional<chess::Move> move = moveWritten(text);
        if (!move)
            return std::nullopt;
        game.moves.push_back(*move);
    }
    return game;
}

} // namespace sf
