#include "geometry/Rig.h"

#include <algorithm>
#include <ranges>

namespace sf {

namespace {

Quat rotationOf(Vec4 value)
{
    return Quat::wxyz(value.w, value.x, value.y, value.z);
}

} // namespace

Vec4 Track::at(float seconds) const
{
    const bool cubic = interpolation == Interpolation::Cubic;
    const auto valueOf = [&](std::size_t key) { return values[cubic ? 3 * key + 1 : key]; };
    const std::size_t next = std::ranges::upper_bound(times, seconds) - times.begin();
    if (next == 0 || next == times.size() || interpolation == Interpolation::Step)
        return valueOf(std::max(next, 1UZ) - 1);

    const float span = times[next] - times[next - 1];
    const float t = (seconds - times[next - 1]) / span;
    const Vec4 from = valueOf(next - 1);
    const Vec4 to = valueOf(next);
    if (cubic)
        return glm::mix(from, to, t * t * (3 - 2 * t)) +
               span * t * (1 - t) * (values[3 * next - 1] * (1 - t) - values[3 * next] * t);
    if (property != Property::Rotation)
        return glm::mix(from, to, t);
    const Quat turn = glm::slerp(rotationOf(from), rotationOf(to), t);
    return {turn.x, turn.y, turn.z, turn.w};
}

void AnimationClip::apply(float time, std::span<Transform> locals) const
{
    for (const Track& track : tracks) {
        const Vec4 value = track.at(time);
        Transform& local = locals[track.node];
        if (track.property == Track::Property::Rotation)
            local.rotation = glm::normalize(rotationOf(value));
        else
            (track.property == Track::Property::Position ? local.position : local.scale) =
                Vec3(value);
    }
}

std::vector<Mat4> Rig::restPose() const
{
    std::vector<Mat4> pose;
    pose.reserve(nodes.size());
    for (const Node& node : nodes)
        pose.push_back((node.parent ? pose[*node.parent] : Mat4(1)) *
                       node.fixed.value_or(node.rest.matrix()));
    return pose;
}

std::vector<Mat4> Rig::paletteOf(std::span<const Mat4> pose) const
{
    std::vector<Mat4> palette;
    palette.reserve(joints.size());
    for (const Joint& joint : joints)
        palette.push_back(pose[joint.node] * joint.inverseBind);
    return palette;
}

std::vector<std::size_t> Rig::prune(std::vector<bool> kept)
{
    for (const Joint& joint : joints)
        kept[joint.node] = true;
    for (std::size_t node = nodes.size(); node-- > 0;) {
        if (kept[node] && nodes[node].parent)
            kept[*nodes[node].parent] = true;
    }
    std::vector<std::size_t> indices;
    for (Node& node : std::exchange(nodes, {})) {
        node.parent = node.parent.transform([&](std::size_t old) { return indices[old]; });
        indices.push_back(nodes.size());
        if (kept[indices.size() - 1])
            nodes.push_back(std::move(node));
    }
    for (Joint& joint : joints)
        joint.node = indices[joint.node];
    for (AnimationClip& clip : clips) {
        std::erase_if(clip.tracks, [&](const Track& track) { return !kept[track.node]; });
        for (Track& track : clip.tracks)
            track.node = indices[track.node];
    }
    return indices;
}

} // namespace sf
