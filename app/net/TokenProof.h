#pragma once

// How a room shows that it knows a token, before it is given the token.

#include "protocol/Messages.h"

#include <QMessageAuthenticationCode>

namespace sf {

/// A token is random and long, so a fast hash protects it.
inline QByteArray hashOf(QByteArrayView secret)
{
    return QCryptographicHash::hash(secret, QCryptographicHash::Sha256);
}

/// Enough to look a token up by, and too little to make its proof from.
inline QByteArray hintOf(const QByteArray& tokenHash)
{
    return tokenHash.first(message::Recall::kHintBytes);
}

/// It names the room, so one room's proof is of no use to another.
inline QByteArray proofOf(const QByteArray& tokenHash, const QByteArray& roomIdentity)
{
    return QMessageAuthenticationCode::hash(roomIdentity, tokenHash, QCryptographicHash::Sha256);
}

} // namespace sf
