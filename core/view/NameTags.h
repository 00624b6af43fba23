#pragma once

#include "view/Frame.h"

namespace sf {

/// Chooses whose names are shown, and where. Allocates nothing after construction.
class NameTags {
public:
    static constexpr std::size_t kMost = 24;
    static constexpr int kRaysPerFrame = 2;
    static constexpr float kRange = 45;

    /// Each tag's ray is cast again within this. Where frames are too slow for that, it shows
    /// fewer.
    static constexpr Seconds kCheckedWithin{0.45};

    struct Tag {
        PlayerId player = 0;
        Vec2 spot{}; ///< Just above the head, from 0 to 1 across and down the picture.
        float distance = 0;
    };

    explicit NameTags(WorldPtr world);

    /// `elapsed` is the real time since the last call.
    void update(const Frame& frame, Seconds elapsed);

    /// Those not behind a wall, nearest first.
    std::span<const Tag> shown() const { return m_shown; }

    /// Whether every tag has been checked since the camera last moved.
    bool settled() const;

    std::int64_t raysCast() const { return m_rays; }

    /// Where a tag over an avatar would be, if that is in the picture.
    static std::optional<Vec2> spotOver(const AvatarPose& pose, bool aboard, const Mat4& view);

private:
    struct Candidate {
        Tag tag;
        Vec3 point{};
        float rank = 0;
        bool clear = false;
        std::int64_t turn = 0; ///< The lowest is checked next.
    };

    void choose(const Frame& frame, std::size_t most);

    WorldPtr m_world;
    std::vector<Candidate> m_chosen;
    std::vector<Candidate> m_candidates;
    std::vector<Tag> m_shown;
    Seconds m_frameTime{};
    std::int64_t m_rays = 0;
    Mat4 m_view{};
    std::int64_t m_raysWhenMoved = 0;
};

} // namespace sf
