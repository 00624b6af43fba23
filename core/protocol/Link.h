#pragma once

#include "protocol/DisconnectReason.h"
#include "protocol/Messages.h"
#include "protocol/ResumeState.h"

namespace sf {

/// A client's end of its way to a room. When a connection ends, the link makes another.
class Link {
public:
    struct Delivery {
        Bytes message;    ///< Valid until the next call on the link.
        Seconds waited{}; ///< Since it arrived.
    };

    virtual ~Link() = default;

    /// Whether others may be in the room, whose time then cannot be stopped.
    virtual bool shared() const = 0;

    /// A number that is new for each connection, and 0 while there is none.
    virtual int connection() const = 0;

    /// With no connection, the message is lost.
    virtual void send(Bytes message) = 0;

    /// Lets the link do its work. Called before `receive`, with the room's time.
    virtual void pump(Seconds) {}
    virtual std::optional<Delivery> receive() = 0;

    /// Gives a room that is not shared what the player's saved game holds.
    virtual void restoreHero(const Hero&) {}
    virtual void resume(const ResumeState&) {}

    /// Has a room that is not shared go on in another version of its world.
    virtual void replaceWorld(const WorldPtr&) {}

    /// What a saved game must hold for a room that is not shared.
    virtual Hero hero() const { return {}; }
    virtual ResumeState resumeState() const { return {}; }

    /// Ends the connection, because of what the room did.
    virtual void giveUp(DisconnectReason why) = 0;
};

} // namespace sf
