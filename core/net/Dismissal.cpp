#include "net/Dismissal.h"

#include "net/Messages.h"

#include <format>

namespace sf {

std::string explain(Dismissal dismissal, const World& world)
{
    switch (dismissal) {
    case Dismissal::OtherVersion:
        return std::format("the room speaks protocol version {}, and the client another",
                           kProtocolVersion);
    case Dismissal::OtherWorld:
        return std::format("the room plays a different world, or another edit of it: \"{}\"",
                           world.name);
    case Dismissal::WrongPassword:
        return "the password is missing or wrong";
    case Dismissal::Replaced:
        return "the same player has joined from elsewhere";
    case Dismissal::Malformed:
        return "a message was malformed";
    case Dismissal::Flooding:
        return "too much was sent too fast";
    case Dismissal::ImpossibleMoves:
        return "too many moves were impossible";
    case Dismissal::TooManyGuesses:
        return "too many wrong passwords came from this address; wait a minute";
    case Dismissal::Full:
        return "the room is full";
    case Dismissal::Silent:
        return "nothing was heard for too long";
    case Dismissal::NotReading:
        return "the client stopped reading";
    case Dismissal::CannotStore:
        return "the server cannot write its data";
    case Dismissal::ShuttingDown:
        return "the server is shutting down";
    }
    std::unreachable();
}

} // namespace sf
