#pragma once

#include "client/ChessClient.h"
#include "client/CombatClient.h"
#include "client/RemotePlayers.h"
#include "game/Action.h"
#include "game/Journal.h"
#include "runtime/Pilot.h"
#include "view/Frame.h"

namespace sf {

/// The client's game state, and the fixed steps that advance it. Time is an input.
class Simulation {
public:
    /// After a stall, the steps beyond this many are given up, and counted.
    static constexpr int kMostCatchUpSteps = 15;

    /// `link` must outlive it.
    Simulation(const WorldPtr& world, Link& link, JoinOptions options);

    void enter(Link& link, JoinOptions options);
    void replaceWorld(WorldPtr world, Link& link);

    /// Reads the room's messages. `arriving` is called just before the room moves the player.
    void receive(Seconds realTime, const std::function<void(const message::Placed&)>& arriving);
    /// Runs the fixed steps that are due, and returns how many. The controls count from
    /// `cameraHeading`, and without one are ignored.
    int step(std::optional<float> cameraHeading);
    void report();
    /// Fills in the frame's time and everyone in it, interpolated between the last two steps.
    void present(Frame& frame, Seconds elapsed);
    /// Whether `present` would leave `frame` as it is.
    bool settled(const Frame& frame) const;

    /// Stops physics, the hour, wind and sea. A shared room goes on, and the player stays in it.
    void setFrozen(bool frozen) { m_changed |= std::exchange(m_frozen, frozen) != frozen; }
    bool frozen() const { return m_frozen; }
    /// For a player alone at the chessboard the scenery pauses, so that no frame need be drawn.
    void pauseSceneryAtBoard(bool allowed);
    bool still() const { return m_frozen || m_pausedHour; }

    void jump() { m_jumpUntil = m_time + kJumpBuffer; }
    void setClock(message::Clock clock);
    void trackGoal(std::optional<std::size_t> goal);

    const WorldPtr& world() const { return m_world; }
    float hour() const { return m_pausedHour.value_or(client.clock().hour); }
    Seconds realTime() const { return m_realTime; }
    /// Real time, less all that was spent frozen.
    Seconds time() const { return m_time; }
    /// How far `time` is from the last step to the next, from 0 to 1.
    float stepShare() const;
    std::int64_t steps() const { return m_steps; }
    std::int64_t stepsGivenUp() const { return m_stepsGivenUp; }

    RoomClient client;
    LocalPlayer player;
    CombatClient combat{player, client};
    ChessClient chess{player, client};
    Journal journal;
    RemotePlayers others;
    Controls controls;
    Pilot* pilot = nullptr; ///< Steers in place of the controls.

private:
    /// A jump pressed just before landing still happens.
    static constexpr Seconds kJumpBuffer{0.15};

    MoveInput inputFromControls(float cameraHeading);
    void achieveFeats();

    WorldPtr m_world;
    std::vector<Obstacle> m_obstacles;
    Seconds m_jumpUntil{-1};
    Seconds m_realTime{};
    Seconds m_time{};
    Seconds m_frozenFor{};
    Seconds m_pausedFor{};
    std::optional<float> m_pausedHour;
    bool m_frozen = false;
    bool m_changed = true; ///< In a way that the last frame does not show.
    int m_shownRevisions = 0;
    std::int64_t m_steps = 0;
    std::int64_t m_stepsGivenUp = 0;
};

} // namespace sf
