#pragma once

#include "geometry/Rig.h"

#include <string_view>
#include <utility>

namespace sf {

/// An index into `Prefab::states`. The game sets these first ones, and flags set the rest.
enum class State : std::uint8_t { Idle, Walking, Running, Talking, Attacking, Hurt, Dying };

constexpr std::array<std::string_view, 7> kGameStateNames{
    "idle", "walking", "running", "talking", "attacking", "hurt", "dying"};

/// A bit for each state that holds. Several may at once.
using States = std::uint32_t;
constexpr std::size_t kMostStates = 32;

constexpr States bitOf(State state)
{
    return States{1} << std::to_underlying(state);
}

/// When something is seen. All that moves by itself is a function of this.
struct Moment {
    Seconds time{}; ///< The room's, so that all its players agree.
    float hour = 0;
    bool clockRuns = true;
};

/// One way in which a node of an armature moves. Vectors are in the prefab's space, at rest.
struct Motion {
    enum class Kind : std::uint8_t { Spin, Swing, Bob, Slide, Hour, Hide };

    Kind kind{};
    std::size_t node = 0;
    Vec3 axis = kUp; ///< Of a slide, the whole way.
    Vec3 pivot{};
    float amount = 0; ///< Radians a second, radians, metres, or turns a day.
    float seconds = 1;
    float pause = 0; ///< At each end of a slide that repeats.
    float phase = 0; ///< A share of its period.
    std::optional<State> state;
    bool repeats = true; ///< Otherwise it goes all the way while its state holds, and then back.
    Mat4 rest{1};        ///< Of its node.
    Mat4 unrest{1};
};

/// How a state plays one of the rig's clips.
struct Playback {
    std::size_t clip = 0;
    float rate = 1;
    bool once = false; ///< It then holds the last pose.

    bool operator==(const Playback&) const = default;
};

/// A mesh that an armature moves. It is a prefab of its own, so it is drawn and collided with as
/// any is.
struct Limb {
    std::size_t prefab = 0;
    std::size_t node = 0;
    Mat4 unrest{1};
    bool drawn = true;    ///< One that is not stands for part of a skinned limb in collisions.
    bool skinned = false; ///< The rig's joints place it.
};

/// All that moves in a prefab. Node 0 is the whole of it.
struct Armature {
    static constexpr std::size_t kMostMotions = 16;

    Rig rig;
    std::vector<Motion> motions; ///< By node, and for each the outermost first.
    std::array<std::optional<Playback>, kMostStates> playbacks;
    std::vector<Limb> limbs;
    Box reach;  ///< Of all that it may ever cover.
    Box travel; ///< Its bounds at rest, drawn out along its slides.

    /// Whether the whole of it is hidden in these states.
    bool hiddenIn(States states) const
    {
        return std::ranges::any_of(motions, [&](const Motion& motion) {
            return motion.kind == Motion::Kind::Hide && motion.node == 0 &&
                   (states & bitOf(*motion.state)) != 0;
        });
    }
};

} // namespace sf
