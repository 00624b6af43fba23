#pragma once

// Drops, games of chess and flags, as saves and rooms store them.

#include "protocol/ResumeState.h"

#include <QJsonValue>

namespace sf {

/// A standard item is stored by its name, and a world's own by its number.
QJsonValue jsonOf(Item item);
std::optional<Item> itemOf(const QJsonValue& json);

QJsonValue jsonOf(const Drops& drops);
QJsonValue jsonOf(const ChessGame& game);
QJsonValue jsonOf(const SavedFlags& flags);

// Each gives nothing if the JSON is not what `jsonOf` writes.
std::optional<Drops> dropsOf(const QJsonValue& json);
std::optional<ChessGame> chessGameOf(const QJsonValue& json);
std::optional<SavedFlags> flagsOf(const QJsonValue& json);

} // namespace sf
