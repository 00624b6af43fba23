#pragma once

#include "client/RoomClient.h"

namespace sf {

/// A scripted driver, who brings a vehicle and waits in it until they are told to go.
class Chauffeur {
public:
    /// `link` must outlive it. `start` names the vehicle.
    Chauffeur(Link& link, const WorldPtr& world, const Place& start, std::string password);

    /// If it is `going`, it rolls straight on, over the ground and at a runner's pace.
    void advance(Seconds now, bool going);

private:
    WorldPtr m_world;
    RoomClient m_client;
    Posture m_posture;
    Seconds m_now{};
};

} // namespace sf
