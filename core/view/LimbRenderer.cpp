#include "view/LimbRenderer.h"

namespace sf {

namespace {

/// Skins within each distance are posed this often in a second. The nearest are in every frame.
constexpr std::array<std::pair<float, double>, 3> kPoseRates{
    {{25, 1e6}, {60, 20}, {kInfinity, 10}}};

/// The smallest things change to their far detail at this share of the usual distance.
constexpr float kNearestDetailShare = 0.4F;
constexpr float kFullDetailSize = 12;

} // namespace

void LimbRenderer::replaceWorld(WorldPtr world)
{
    constexpr std::size_t kUsualSlots = 4096;
    constexpr std::size_t kUsualJoints = 32'768;
    m_world = std::move(world);
    m_poser = Poser(m_world->mostNodes());
    m_posed.clear();
    m_posed.reserve(kUsualSlots);
    if (m_world->hasSkins()) {
        m_lists.joints.reserve(3 * kUsualJoints);
        m_lastJoints.reserve(3 * kUsualJoints);
    }
}

void LimbRenderer::beginFrame(const EntityPool& entities)
{
    ++m_frame;
    m_posed.resize(std::max(m_posed.size(), entities.slotCount()));
    std::swap(m_lastJoints, m_lists.joints);
    m_lists.joints.clear();
}

void LimbRenderer::endFrame()
{
    m_lists.jointsRevision += m_lists.joints != m_lastJoints;
}

std::size_t LimbRenderer::poseSkin(DrawListBuilder& builder, const Entity& entity, float distance)
{
    const Armature& armature = *entity.armature();
    const Moment& moment = builder.frame.moment;
    const double rate =
        std::ranges::lower_bound(kPoseRates, distance, {}, &std::pair<float, double>::first)
            ->second;
    // They take turns, so that the far ones do not all fall due in one frame.
    const Posed now{entity.handle, m_frame, m_lists.joints.size(),
                    std::floor(moment.time.count() * rate + unitOf(mixed(0, entity.handle.slot))) +
                        moment.hour * !moment.clockRuns,
                    entity.animator.states()};
    const Posed last = std::exchange(m_posed[entity.handle.slot], now);
    if (last.handle == now.handle && last.frame + 1 == m_frame && last.tick == now.tick &&
        last.states == now.states) {
        m_lists.joints.append_range(
            std::span(m_lastJoints).subspan(last.first, 3 * armature.rig.joints.size()));
    } else {
        const ZoneScope zone(Zone::Pose, entity.prefab->name);
        const std::span<const Mat4> pose = m_poser.pose(armature, entity.animator, moment);
        for (const Rig::Joint& joint : armature.rig.joints)
            m_lists.joints.append_range(Instance::of(pose[joint.node] * joint.inverseBind).rows);
        ++builder.counts().posed;
    }
    return now.first / 3;
}

bool LimbRenderer::add(DrawListBuilder& builder, const Entity& entity, const Mat4& root, Vec4 tint)
{
    const Frame& frame = builder.frame;
    const Prefab& prefab = *entity.prefab;
    const Armature* armature = entity.armature();
    const bool placed = entity.kind == Entity::Kind::Fixture || entity.kind == Entity::Kind::Body;
    InstanceBatches::Sight sight{placed ? entity.bounds : boundsWhenMoved(entity.reach(), root)};
    sight.landmark = prefab.landmark;
    if (sight.bounds.footprint().distanceTo(frame.focus) >
        (prefab.landmark ? frame.ranges.horizon : frame.ranges.build))
        return false;
    const float distance = sight.bounds.distanceTo(frame.camera.position);
    const bool inField = builder.view.sees(sight.bounds);
    sight.seen = inField && !builder.horizon.hides(sight.bounds);
    sight.casts = distance < frame.nearWithin() && builder.castsIntoView(sight.bounds);
    const bool moves =
        armature && (sight.seen || sight.casts) && entity.animator.moves(*armature, frame.moment);
    if ((!sight.seen && !sight.casts) || (entity.hidden() && !moves))
        return false;
    const float share =
        std::clamp(glm::length(sight.bounds.size()) / kFullDetailSize, kNearestDetailShare, 1.0F);
    sight.detail = distance < frame.nearWithin() * share ? Detail::Near : Detail::Far;
    builder.counts().animated += sight.seen && (moves || (!placed && armature));
    builder.counts().things += sight.seen && entity.ofPiece() && prefab.triangles.near == 0;

    const bool indoors = entity.kind == Entity::Kind::Fixture
                             ? m_world->pieces[entity.source].indoors
                             : m_world->interiorAt(sight.bounds.centre()).has_value();
    const auto addCopyOf = [&](std::size_t index, const Mat4& matrix,
                               std::optional<std::size_t> firstJoint = {}) {
        Instance row = Instance::of(matrix, tint);
        row.data = {indoors ? -1 : 0, firstJoint.value_or(0), 0, 0};
        InstanceBatches::Sight own = sight;
        own.seen =
            sight.seen && !m_batches.addIfInTheWay(builder.sightline, index, row, sight.bounds);
        if (m_batches[index])
            m_batches.add(frame, m_sea, index, row, own);
        if (sight.seen)
            m_panes.add(frame, m_world->prefabs[index], matrix, indoors, firstJoint);
    };
    // What stands still of a piece is in its batch, but a monster is no piece.
    if (!entity.ofPiece())
        addCopyOf(&prefab - m_world->prefabs.data(), root);
    const std::span<const Limb> limbs = armature ? armature->limbs : std::span<const Limb>();
    for (const Limb& limb : limbs | std::views::filter(&Limb::skinned))
        addCopyOf(limb.prefab, root, poseSkin(builder, entity, distance));
    std::span<const Mat4> pose;
    for (const Limb& limb :
         limbs | std::views::filter([](const Limb& it) { return it.drawn && !it.skinned; })) {
        if (pose.empty() && (limb.node != 0 || !armature->motions.empty()))
            pose = m_poser.pose(*armature, entity.animator, frame.moment);
        if (const Mat4 matrix = pose.empty() ? root : root * pose[limb.node] * limb.unrest;
            keepsVolume(matrix))
            addCopyOf(limb.prefab, matrix);
    }
    return sight.seen;
}

} // namespace sf
