#pragma once

#include "client/BodyClient.h"
#include "client/ChessClient.h"
#include "client/CombatClient.h"
#include "client/RaceClient.h"
#include "client/RemotePlayers.h"
#include "client/RoomNews.h"
#include "client/StoryClient.h"
#include "client/Wardrobe.h"
#include "entities/EntitySystem.h"
#include "game/Action.h"
#include "game/Journal.h"
#include "perf/FrameRecord.h"
#include "runtime/Pilot.h"
#include "view/Frame.h"
#include "world/story/Reach.h"

namespace sf {

/// What the use key would do now.
struct Offer {
    Interaction kind = Interaction::Nothing;
    std::size_t target = 0; ///< The piece to use, the body to pick up, the driver or the goal.
    std::string_view label; ///< Of a use. It lives as long as the world.
};

/// The client's game state, and the fixed steps that advance it. Time is an input.
class Simulation {
public:
    /// After a stall, the steps beyond this many are given up, and counted.
    static constexpr int kMostCatchUpSteps = 15;

    /// `link` must outlive it.
    Simulation(const WorldPtr& world, Link& link, JoinOptions options);

    void enter(Link& link, JoinOptions options);
    void replaceWorld(WorldPtr world);

    /// Reads the room's messages. `arriving` is called just before the room moves the player.
    void receive(Seconds realTime, const std::function<void(const message::Placed&)>& arriving);
    /// Runs the fixed steps that are due, and returns how many. The controls count from
    /// `cameraHeading`, and without one are ignored. The time that bodies take is added to
    /// `record`.
    int step(std::optional<float> cameraHeading, FrameRecord& record);
    void report();
    /// Fills in the frame's time and everyone in it, interpolated between the last two steps.
    void present(Frame& frame, Seconds elapsed);
    /// Once the frame has its camera: wakes and places the entities that it may show.
    void presentEntities(Frame& frame);

    /// Whether `present` would leave `frame` as it is.
    bool settled(const Frame& frame) const;

    /// Stops physics, the hour, wind and sea. A shared room goes on, and the player stays in it.
    void setFrozen(bool frozen) { m_changed |= std::exchange(m_frozen, frozen) != frozen; }
    bool frozen() const { return m_frozen; }
    /// For a player alone at the chessboard the scenery pauses, so that no frame need be drawn.
    void pauseSceneryAtBoard(bool allowed);
    bool still() const { return m_frozen || m_pausedHour; }

    Offer offer() const;
    void use();

    /// Throws what is carried, or else kicks a body that is in reach. False if a blow is called for
    /// instead.
    bool throwOrKick();

    void jump() { m_jumpUntil = m_time + kJumpBuffer; }
    void setClock(message::Clock clock);
    void gesture(Gesture gesture);
    void trackGoal(std::optional<std::size_t> goal);
    void trackQuest(std::optional<std::size_t> quest);

    const EntitySystem& entities() const { return *m_entities; }
    const WorldPtr& world() const { return m_world; }
    float hour() const { return m_pausedHour.value_or(client.clock().hour); }

    /// It passes with the day, so while the clock stands still it is fair.
    Weather weather() const;
    const Tracks& tracks() const { return m_tracks; }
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
    StoryClient story;
    Journal journal;
    RaceClient races{client, journal, player.events()};
    Wardrobe wardrobe{story, client};
    RemotePlayers others;
    RoomNews news;
    Controls controls;
    std::optional<Weather> heldWeather; ///< In place of the world's own.
    Pilot* pilot = nullptr;             ///< Steers in place of the controls.

private:
    /// A jump pressed just before landing still happens.
    static constexpr Seconds kJumpBuffer{0.15};

    MoveInput inputFromControls(float cameraHeading);
    void achieveFeats();
    void leaveTracks();
    void followDriver();
    std::optional<Seat> emptyChessSeat() const;
    void stepOnce(MoveInput input, FrameRecord& record);
    void stepEntities(Seconds worldTime);
    void scatterBodies(float attackTimeBefore);
    Street streetAt(Seconds worldTime, const AvatarPose& pose);
    /// The best that is nearer to the chest than `within`.
    Offer thingInReach(float within) const;

    WorldPtr m_world;
    std::optional<EntitySystem> m_entities{m_world}; ///< Never empty.
    mutable Barriers m_barriers{*m_world};
    BodyClient m_bodyClient{client};
    Tracks m_tracks;
    std::optional<ParkedVehicle> m_toldParked;
    std::optional<Gesture> m_toldGesture;
    std::optional<Vec2> m_cameraAt;
    float m_wakeRange = Waker::kUsualRange;
    std::vector<Obstacle> m_obstacles;
    std::vector<Obstacle> m_traffic;
    std::vector<Obstacle> m_parked;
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
