#pragma once

#include "room/StorySystem.h"

namespace sf {

/// A room's record of one player on the world's courses.
struct Contestant {
    struct Run {
        std::size_t next = 0; ///< The point to pass next.
        Seconds began{};
    };

    Protagonist& story;
    std::vector<Run> runs; ///< By course.
    Vec3 lastFeet{};
    std::uint32_t heat = 0;            ///< The race that they were last called to.
    std::optional<std::size_t> racing; ///< Its course, until they are done.
    bool away = false;                 ///< Its countdown is over for them.
    std::uint8_t ahead = 0;            ///< How many have finished it before them.
};

/// A room's authority over goals that have a reward, and over races. It follows players' moves as
/// their journals do, a little more leniently, since it sees only ten a second.
class CourseSystem {
public:
    static constexpr Seconds kCountdown{3};
    static constexpr std::size_t kMostEntrants = 32;

    /// `story` must outlive this.
    CourseSystem(WorldPtr world, StorySystem& story) : m_world(std::move(world)), m_story(story) {}

    /// `player` must stay where it is until it has left.
    void join(Contestant& player);
    void leave(Contestant& player);

    /// After the story has been told of the move. A `jump` gives up all that is under way.
    void moved(Contestant& player, bool jump, Seconds now);
    void achieve(Contestant& player, Feat feat);

    /// Calls all who stand at the start line with the player. Returns whether it was granted.
    bool startRace(Contestant& player, std::size_t goal, Seconds now);

    /// At each of a player's turns: ends a race whose time has run out.
    void advance(Contestant& player, Seconds now);

private:
    /// Returns whether the move passes the last point.
    bool follow(Contestant& player, std::size_t course, Vec3 from, Seconds now);
    void reach(Contestant& player, const Course& course);
    void finishRace(Contestant& player, std::optional<Seconds> time);
    const Goal& goalOf(std::size_t course) const { return m_world->goals[m_courses[course].goal]; }

    WorldPtr m_world;
    const std::vector<Course>& m_courses = m_world->story.courses;
    StorySystem& m_story;
    std::vector<Contestant*> m_players;
    std::uint32_t m_heats = 0;
};

} // namespace sf
