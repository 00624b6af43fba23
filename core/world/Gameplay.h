#pragma once

// What a world gives players to do.

#include "world/Path.h"
#include "world/Problem.h"
#include "world/content/Content.h"

namespace sf {

struct Place {
    std::string name;
    Vec2 at{};
    float heading = 0;
    std::optional<float> y;        ///< Empty for a place on the ground.
    std::optional<VehicleKind> by; ///< What a player who travels here arrives in.
    std::optional<float> pitch;    ///< Of the camera on arrival. Positive looks down.
    Source source;
    std::optional<float> discoverWithin; ///< The map offers it once the player has been this near.
};

struct Route {
    std::string name;
    Path path;
    bool run = false;
    std::optional<VehicleKind> by; ///< Empty for a walk.
    std::optional<float> height;   ///< Of a flight, above y = 0.
    bool nitro = false;            ///< The car boosts wherever the way is straight.
};

/// Villagers who stroll round a loop.
struct Crowd {
    Path path;
    int count = 0;
    Rect bounds;
};

/// What the player is doing.
enum class Activity { Walking, Swimming, Sitting, Waving, Driving, Boosting, Flying };
constexpr std::array<std::string_view, 7> kActivityNames{"walking", "swimming", "sitting", "waving",
                                                         "driving", "boosting", "flying"};

/// Whether what a player is doing counts as what is `wanted`. With nothing wanted, anything does.
constexpr bool suits(std::optional<Activity> wanted, Activity activity)
{
    return wanted.value_or(activity) == activity ||
           (wanted == Activity::Driving && activity == Activity::Boosting) ||
           (wanted == Activity::Walking && activity == Activity::Waving);
}

/// What a goal may ask for, in place of passing points.
enum class Feat : std::uint8_t { FindWeapon, BeatBoss, PlayChess };
constexpr std::array<std::string_view, 3> kFeatNames{"weapon", "boss", "chess"};

/// Points to pass in order.
struct Goal {
    std::string name; ///< Saves know it by this.
    std::string title;
    std::string hint;
    std::vector<Vec3> points;
    float radius = 0;
    std::optional<Activity> activity;
    std::optional<Seconds> limit; ///< From the first point to the last.
    std::optional<Feat> feat;     ///< Its one point then only shows the way.
    Source source;
    bool race = false; ///< It begins with a countdown at its first point, and the room times it.
    bool rewarded = false;

    /// Whether someone who has begun it is still on their way. A runner in a race may wade, and a
    /// swimmer touch the ground, though neither then passes a point.
    bool goesOnDuring(Activity doing) const
    {
        return suits(activity, doing) ||
               (race && activity < Activity::Driving && doing < Activity::Driving);
    }

    /// Whether someone at `feet` may start in its race.
    bool atStartLine(Vec3 feet, Activity doing, float slack = 0) const
    {
        return race && suits(activity, doing) &&
               glm::distance(feet, points.front()) <= radius + slack;
    }
};

} // namespace sf
