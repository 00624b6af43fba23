#include "protocol/DisconnectReason.h"

#include "protocol/Messages.h"

namespace sf {

std::string explain(DisconnectReason reason, const World& world)
{
    switch (reason) {
    case DisconnectReason::OtherVersion:
        return formatted("the room speaks protocol version {}, and the client another",
                         kProtocolVersion);
    case DisconnectReason::OtherWorld:
        return formatted("the room plays a different world, or another edit of it: \"{}\"",
                         world.name);
    case DisconnectReason::WrongPassword:
        return "the password is missing or wrong";
    case DisconnectReason::Replaced:
        return "the same player has joined from elsewhere";
    case DisconnectReason::Malformed:
        return "a message was malformed";
    case DisconnectReason::Flooding:
        return "too much was sent too fast";
    case DisconnectReason::ImpossibleMoves:
        return "too many moves were impossible";
    case DisconnectReason::TooManyGuesses:
        return "too many wrong passwords came from this address; wait a minute";
    case DisconnectReason::Kicked:
        return "a moderator has sent you out";
    case DisconnectReason::Banned:
        return "you are banned from this room";
    case DisconnectReason::NotAllowed:
        return "only those on the allow-list may join; ask the host for an invitation";
    case DisconnectReason::NeedsTunnel:
        return "this room takes nobody from another computer in the clear; use the tunnel";
    case DisconnectReason::TooManyAccounts:
        return "too many new players came from this address; try again in a few minutes";
    case DisconnectReason::Forgotten:
        return "the account is deleted, as its player asked";
    case DisconnectReason::Full:
        return "the room is full";
    case DisconnectReason::Silent:
        return "nothing was heard for too long";
    case DisconnectReason::NotReading:
        return "the client stopped reading";
    case DisconnectReason::CannotStore:
        return "the server cannot write its data";
    case DisconnectReason::ShuttingDown:
        return "the server is shutting down";
    case DisconnectReason::Moved:
        return "the player has gone to another server";
    case DisconnectReason::WorldChanged:
        return "the host has changed the world";
    case DisconnectReason::TooManyConnections:
        return "too many connections came from this address";
    case DisconnectReason::StillElsewhere:
        return "another server has not yet let go of this player";
    }
    std::unreachable();
}

} // namespace sf
