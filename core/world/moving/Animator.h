#pragma once

#include "base/Random.h"
#include "world/moving/Armature.h"

namespace sf {

/// One entity's states, and when they changed. Its pose is worked out from that and the time, so
/// nothing is stepped, and what is not seen costs nothing.
class Animator {
public:
    static constexpr float kBlendSeconds = 0.25F;

    Animator() = default;

    /// It has always been in `states`. `seed` keeps it out of step with others of its kind.
    Animator(const Armature& armature, States states, Seed seed);

    void enter(const Armature& armature, States states, Seconds now);

    States states() const { return m_states; }
    const std::optional<Playback>& playback() const { return m_cue.playback; }

    /// Whether its pose changes with time.
    bool moves(const Armature& armature, const Moment& moment) const;

private:
    friend class Poser;

    static constexpr Seconds kLongAgo{-1e6};

    struct Cue {
        std::optional<Playback> playback;
        Seconds since = kLongAgo;
    };

    /// How far a motion has gone towards its state, from 0 to 1. Of a spin, its angle.
    float progressOf(const Armature& armature, std::size_t motion, Seconds now) const;
    Mat4 matrixOf(const Armature& armature, std::size_t motion, const Moment& moment) const;
    void play(const Armature& armature, const Cue& cue, Seconds now,
              std::vector<Transform>& locals) const;

    States m_states = bitOf(State::Idle);
    float m_offset = 0;
    Seconds m_changedAt = kLongAgo;
    std::array<float, Armature::kMostMotions> m_from{}; ///< Each motion's progress then.
    Cue m_cue;
    Cue m_lastCue;
};

/// Works out poses. It allocates only for more nodes than it has yet held.
class Poser {
public:
    explicit Poser(std::size_t nodes = 0);

    /// By node: from its space to the prefab's. Valid until the next call.
    std::span<const Mat4> pose(const Armature& armature, const Animator& animator,
                               const Moment& moment);

private:
    std::vector<Transform> m_locals;
    std::vector<Transform> m_fading;
    std::vector<Mat4> m_pose;
};

} // namespace sf
