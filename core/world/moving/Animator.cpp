#include "world/moving/Animator.h"

#include <ranges>

namespace sf {

namespace {

/// What is being done counts before the prefab's own states, and those before idling.
std::optional<Playback> playbackFor(const Armature& armature, States states)
{
    const auto plays = [&](std::size_t state) {
        return (states >> state & 1) != 0 && armature.playbacks[state];
    };
    for (std::size_t state = kGameStateNames.size(); state-- > 1;) {
        if (plays(state))
            return armature.playbacks[state];
    }
    for (std::size_t state = kGameStateNames.size(); state < kMostStates; ++state) {
        if (plays(state))
            return armature.playbacks[state];
    }
    return armature.playbacks.front();
}

/// How long a motion takes to follow its state.
float changeSecondsOf(const Motion& motion)
{
    return motion.repeats ? Animator::kBlendSeconds : motion.seconds;
}

/// In doubles, since a room may have been open for weeks.
float wrapped(double value, double period)
{
    return static_cast<float>(value - std::floor(value / period) * period);
}

/// From 0 to 1 and back, with a rest at each end.
float thereAndBack(const Motion& slide, Seconds now)
{
    const float half = slide.seconds + slide.pause;
    const float time = wrapped(now.count() + slide.phase * 2 * half, 2 * half);
    return ramp(slide.pause, half, time) - ramp(half + slide.pause, 2 * half, time);
}

} // namespace

Animator::Animator(const Armature& armature, States states, Seed seed)
    : m_states(states),
      m_offset(unitOf(mixed(seed, "animator"))),
      m_cue{playbackFor(armature, states)}
{
}

void Animator::enter(const Armature& armature, States states, Seconds now)
{
    if (states == m_states)
        return;
    for (std::size_t motion = 0; motion < armature.motions.size(); ++motion)
        m_from[motion] = progressOf(armature, motion, now);
    m_states = states;
    m_changedAt = now;
    if (const std::optional<Playback> next = playbackFor(armature, states); next != m_cue.playback)
        m_lastCue = std::exchange(m_cue, {next, now});
}

bool Animator::moves(const Armature& armature, const Moment& moment) const
{
    const auto since = [&](Seconds then) { return (moment.time - then).count(); };
    const std::optional<Playback>& playing = m_cue.playback;
    if (since(m_cue.since) < kBlendSeconds ||
        (playing && (!playing->once || since(m_cue.since) * playing->rate <
                                           armature.rig.clips[playing->clip].seconds)))
        return true;
    return std::ranges::any_of(armature.motions, [&](const Motion& motion) {
        const bool on = !motion.state || (m_states & bitOf(*motion.state)) != 0;
        return motion.kind == Motion::Kind::Hour
                   ? moment.clockRuns
                   : (on && motion.repeats) || since(m_changedAt) < changeSecondsOf(motion);
    });
}

float Animator::progressOf(const Armature& armature, std::size_t motion, Seconds now) const
{
    const Motion& rules = armature.motions[motion];
    const bool on = !rules.state || (m_states & bitOf(*rules.state)) != 0;
    const double since = std::max((now - m_changedAt).count(), 0.0);
    if (rules.kind == Motion::Kind::Spin)
        return wrapped(rules.state ? m_from[motion] + (on ? since * rules.amount : 0)
                                   : now.count() * rules.amount,
                       2 * std::numbers::pi);
    return rules.state ? approached(m_from[motion], on ? 1 : 0,
                                    static_cast<float>(since) / changeSecondsOf(rules))
                       : 1;
}

Mat4 Animator::matrixOf(const Armature& armature, std::size_t motion, const Moment& moment) const
{
    using enum Motion::Kind;
    const Motion& rules = armature.motions[motion];
    const float progress = progressOf(armature, motion, moment.time);
    const float share = ramp(0, 1, progress);
    const auto wave = [&] {
        return std::sin(2 * kPi *
                        (wrapped(moment.time.count() / rules.seconds, 1) + rules.phase + m_offset));
    };
    const Mat4 toPivot = glm::translate(Mat4(1), rules.pivot);
    const auto turnedBy = [&](float angle) {
        return glm::translate(glm::rotate(toPivot, angle, rules.axis), -rules.pivot);
    };
    switch (rules.kind) {
    case Spin:
        return turnedBy(progress + 2 * kPi * rules.phase);
    case Swing:
        return turnedBy(rules.amount * share * (rules.repeats ? wave() : 1));
    case Hour:
        return turnedBy(-2 * kPi * (rules.amount * moment.hour / 24 + rules.phase));
    case Bob:
        return glm::translate(Mat4(1), rules.axis * rules.amount * share * wave());
    case Slide:
        return glm::translate(Mat4(1), rules.axis * share *
                                           (rules.repeats ? thereAndBack(rules, moment.time) : 1));
    case Hide:
        return glm::translate(glm::scale(toPivot, Vec3(1 - share)), -rules.pivot);
    }
    std::unreachable();
}

void Animator::play(const Armature& armature, const Cue& cue, Seconds now,
                    std::vector<Transform>& locals) const
{
    locals.resize(armature.rig.nodes.size());
    std::ranges::transform(armature.rig.nodes, locals.begin(), &Rig::Node::rest);
    if (!cue.playback)
        return;
    const auto [index, rate, once] = *cue.playback;
    const AnimationClip& clip = armature.rig.clips[index];
    const bool loops = !once && clip.seconds > 0;
    clip.apply(loops ? wrapped(now.count() * rate + m_offset * clip.seconds, clip.seconds)
                     : static_cast<float>((now - cue.since).count()) * rate,
               locals);
}

Poser::Poser(std::size_t nodes)
{
    m_locals.reserve(nodes);
    m_fading.reserve(nodes);
    m_pose.reserve(nodes);
}

std::span<const Mat4> Poser::pose(const Armature& armature, const Animator& animator,
                                  const Moment& moment)
{
    animator.play(armature, animator.m_cue, moment.time, m_locals);
    const auto since = static_cast<float>((moment.time - animator.m_cue.since).count());
    if (const float share = ramp(0, Animator::kBlendSeconds, since); share < 1) {
        animator.play(armature, animator.m_lastCue, moment.time, m_fading);
        for (auto [local, fading] : std::views::zip(m_locals, m_fading))
            local = fading.towards(local, share);
    }

    const std::vector<Motion>& motions = armature.motions;
    m_pose.resize(m_locals.size());
    for (std::size_t index = 0, motion = 0; index < m_pose.size(); ++index) {
        const Rig::Node& node = armature.rig.nodes[index];
        const Mat4 local = node.fixed ? *node.fixed : m_locals[index].matrix();
        m_pose[index] = node.parent ? m_pose[*node.parent] * local : local;
        for (; motion < motions.size() && motions[motion].node == index; ++motion)
            m_pose[index] *= motions[motion].unrest * animator.matrixOf(armature, motion, moment) *
                             motions[motion].rest;
    }
    return m_pose;
}

} // namespace sf
