#include "view/NameTags.h"

#include "world/LineOfSight.h"

namespace sf {
namespace {

/// Whoever has a tag counts as this much nearer, so that tags do not flicker in a crowd.
constexpr float kHysteresis = 0.85F;
constexpr std::size_t kFewest = 2;

Vec3 pointOver(const AvatarPose& pose, bool aboard)
{
    const float height = glm::mix(glm::mix(2.0F, 1.35F, pose.sitting), 1.6F, pose.swimming);
    return pose.feet + kUp * (aboard ? 2.6F : height);
}

} // namespace

NameTags::NameTags(WorldPtr world) : m_world(std::move(world))
{
    m_chosen.reserve(kMostOthers);
    m_candidates.reserve(kMostOthers);
    m_shown.reserve(kMost);
}

std::optional<Vec2> NameTags::spotOver(const AvatarPose& pose, bool aboard, const Mat4& view)
{
    const Vec4 clip = view * Vec4(pointOver(pose, aboard), 1);
    if (std::abs(clip.x) >= clip.w || std::abs(clip.y) >= clip.w)
        return std::nullopt;
    return Vec2(clip.x, -clip.y) / (2 * clip.w) + 0.5F;
}

void NameTags::update(const Frame& frame, Seconds elapsed)
{
    m_frameTime += (elapsed - m_frameTime) * 0.1;
    const double affordable = kRaysPerFrame * std::floor(kCheckedWithin / m_frameTime);
    choose(frame, static_cast<std::size_t>(std::clamp<double>(affordable, kFewest, kMost)));

    for (std::size_t ray = 0; ray < std::min<std::size_t>(kRaysPerFrame, m_chosen.size()); ++ray) {
        Candidate& next = *std::ranges::min_element(m_chosen, {}, &Candidate::turn);
        next.clear = clearBetween(*m_world, frame.camera.position, next.point);
        next.turn = ++m_rays;
    }
    m_shown.clear();
    for (const Candidate& candidate : m_chosen) {
        if (candidate.clear)
            m_shown.push_back(candidate.tag);
    }
    std::ranges::sort(m_shown, {}, &Tag::distance);
}

void NameTags::choose(const Frame& frame, std::size_t most)
{
    const Mat4 view = frame.eye().viewProjection();
    if (std::exchange(m_view, view) != view)
        m_raysWhenMoved = m_rays;
    m_candidates.clear();
    for (const RemotePlayer& other : frame.others) {
        const float distance = frame.distanceTo(other.avatar.feet);
        const std::optional<Vec2> spot =
            distance < kRange ? spotOver(other.avatar, other.aboard.has_value(), view)
                              : std::nullopt;
        if (!spot)
            continue;
        // A newcomer stays hidden, and joins the back of the queue, so nobody's turn is put off.
        Candidate candidate{.rank = distance, .turn = m_rays};
        const auto old = std::ranges::find(m_chosen, other.id,
                                           [](const Candidate& each) { return each.tag.player; });
        if (old != m_chosen.end())
            candidate = {.rank = distance * kHysteresis, .clear = old->clear, .turn = old->turn};
        candidate.tag = {other.id, *spot, distance};
        candidate.point = pointOver(other.avatar, other.aboard.has_value());
        m_candidates.push_back(candidate);
    }
    const std::size_t kept = std::min(most, m_candidates.size());
    std::ranges::nth_element(m_candidates, m_candidates.begin() + kept, {}, &Candidate::rank);
    m_candidates.resize(kept);
    std::swap(m_chosen, m_candidates);
}

bool NameTags::settled() const
{
    return std::ranges::all_of(
        m_chosen, [this](const Candidate& candidate) { return candidate.turn > m_raysWhenMoved; });
}

} // namespace sf
