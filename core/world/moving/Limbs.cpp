#include "world/moving/Limbs.h"

#include "geometry/SmoothShapes.h"
#include "world/moving/Animator.h"

namespace sf {

namespace {

/// All that `box` can cover under one motion.
Box sweptBy(const Motion& motion, Box box)
{
    using enum Motion::Kind;
    const Box at = box;
    if (motion.kind == Slide || motion.kind == Bob) {
        const Vec3 way = motion.kind == Bob ? motion.axis * motion.amount : motion.axis;
        box.include(Box{at.min + way, at.max + way});
        if (motion.kind == Bob)
            box.include(Box{at.min - way, at.max - way});
    } else if (motion.kind != Hide) {
        const Vec3 across = glm::sqrt(glm::max(1.0F - motion.axis * motion.axis, 0.0F));
        for (int bits = 0; bits < 8; ++bits) {
            const Vec3 corner = glm::mix(at.min, at.max, glm::bvec3(bits & 1, bits & 2, bits & 4));
            const Vec3 hub =
                motion.pivot + motion.axis * glm::dot(corner - motion.pivot, motion.axis);
            box.include(Box{hub - across * glm::distance(corner, hub),
                            hub + across * glm::distance(corner, hub)});
        }
    }
    return box;
}

class LimbBuilder {
public:
    LimbBuilder(Prefab& prefab, Armature& armature, LimbPlan& plan)
        : m_prefab(prefab), m_armature(armature), m_plan(plan), m_owners(m_rig.nodes.size())
    {
        if (prefab.roams())
            m_owners.front() = 0;
        for (const Motion& motion : armature.motions)
            m_owners[motion.node] = motion.node;
        for (const AnimationClip& clip : m_rig.clips) {
            for (const Track& track : clip.tracks)
                m_owners[track.node] = track.node;
        }
        for (std::size_t node = 1; node < m_owners.size(); ++node) {
            const std::size_t parent = *m_rig.nodes[node].parent;
            m_owners[node] = m_owners[node] ? m_owners[node] : m_owners[parent];
            plan.hidden[node] = plan.hidden[node] || plan.hidden[parent];
        }
    }

    void build()
    {
        for (const auto& [index, part] : std::views::enumerate(std::exchange(m_prefab.parts, {}))) {
            if (index == 0 && m_plan.rigged)
                addModel(part);
            else
                partsOf(m_owners[m_plan.nodeOfPart[index]]).push_back(part);
        }
        for (auto& [node, parts] : m_moving)
            addLimb(node, std::move(parts), true);
        prune();
    }

private:
    using Corners = std::vector<ModelVertex>;

    std::vector<Part>& partsOf(std::optional<std::size_t> owner)
    {
        return owner ? m_moving[*owner] : m_prefab.parts;
    }

    Part partOf(const Corners& corners, bool solid) const
    {
        return {.solid = solid,
                .model = std::make_shared<Model>(corners, m_plan.rigged->textures,
                                                 std::vector<Light>())};
    }

    void addModel(const Part& whole)
    {
        Rig bound{m_rig.nodes, m_plan.rigged->rig.joints};
        for (Rig::Joint& joint : bound.joints)
            joint.node += LimbPlan::kFirstModelNode;
        const std::vector<Mat4> palette = bound.paletteOf(m_rest);
        const auto deformsAndMoves = [&](const Rig::Joint& joint) {
            return joint.deforms && m_owners[joint.node] != m_owners.front();
        };
        const bool deforms = std::ranges::any_of(bound.joints, deformsAndMoves);

        Corners shown;
        std::map<std::optional<std::size_t>, Corners> resting;
        for (const auto& [triangle, node] :
             std::views::zip(m_plan.rigged->corners | std::views::chunk(3), m_plan.rigged->nodes)) {
            if (m_plan.hidden[node + LimbPlan::kFirstModelNode])
                continue;
            shown.append_range(triangle);
            const bool ofSkin = bound.joints[triangle[0].joints[0]].deforms;
            for (const ModelVertex& corner : triangle)
                resting[m_owners[ofSkin ? 0 : node + LimbPlan::kFirstModelNode]].push_back(
                    corner.posedBy(palette));
        }
        if (!deforms && m_rig.clips.empty()) {
            for (const auto& [owner, corners] : resting)
                partsOf(owner).push_back(partOf(corners, whole.solid));
            return;
        }
        Box bounds;
        for (const ModelVertex& corner : resting | std::views::values | std::views::join) {
            m_prefab.enclose(corner.position);
            bounds.include(corner.position);
        }
        if (shown.empty())
            return;
        addSkin(std::move(shown), bound.joints, bounds);
        if (whole.solid && deforms)
            addLimb(0, {postIn(bounds)}, false);
        for (const auto& [owner, corners] : resting) {
            if (whole.solid && !deforms && keepsVolume(m_rest[owner.value_or(0)]))
                addLimb(owner.value_or(0), {partOf(corners, true)}, false);
        }
    }

    /// A skin collides as an upright post, since its file's pose may have its arms spread.
    static Part postIn(const Box& bounds)
    {
        const float width = std::max(std::min(bounds.size().x, bounds.size().z) * 0.8F, 0.01F);
        return {.shape = {Shape::Kind::Cylinder, {width, std::max(bounds.size().y, 0.01F), width}},
                .transform = Placement{lifted(flat(bounds.centre()), bounds.min.y)}.matrix(),
                .swatch = std::make_shared<Swatch>("", std::vector{Colour(1)})};
    }

    /// Only the joints that move a vertex are kept.
    void addSkin(Corners corners, std::span<const Rig::Joint> joints, Box bounds)
    {
        std::map<std::uint16_t, std::uint16_t> kept;
        for (ModelVertex& corner : corners) {
            for (std::uint16_t& joint : corner.joints) {
                const auto [found, isNew] =
                    kept.try_emplace(joint, static_cast<std::uint16_t>(kept.size()));
                if (isNew)
                    m_rig.joints.push_back(joints[joint]);
                joint = found->second;
            }
        }
        Part skin = partOf(corners, false);
        skin.skinned = true;
        m_armature.travel.include(bounds);
        includeClips(corners, bounds);
        for (const Motion& motion : m_armature.motions | std::views::reverse)
            bounds = sweptBy(motion, bounds);
        m_armature.reach.include(bounds);
        m_armature.limbs.push_back({.skinned = true});
        m_prefab.limbDesigns.push_back({.name = m_prefab.name + "/skin",
                                        .source = m_prefab.source,
                                        .instanced = true,
                                        .parts = {skin}});
        m_prefab.limbDesigns.back().compile();
    }

    /// Each joint's vertices stay within its box, so the boxes are posed in place of the vertices.
    void includeClips(const Corners& corners, Box& bounds) const
    {
        constexpr int kSamples = 48;
        std::vector<Box> boxes(m_rig.joints.size());
        for (const ModelVertex& corner : corners) {
            for (const std::uint16_t joint : corner.joints)
                boxes[joint].include(corner.position);
        }
        Armature playing{m_rig};
        Poser poser;
        for (std::size_t clip = 0; clip < m_rig.clips.size(); ++clip) {
            playing.playbacks[std::to_underlying(State::Walking)] = {clip, 1, true};
            Animator animator;
            animator.enter(playing, bitOf(State::Walking), {});
            for (int sample = 0; sample <= kSamples; ++sample) {
                const Moment moment{
                    Seconds(std::max(m_rig.clips[clip].seconds, Animator::kBlendSeconds) * sample /
                            kSamples)};
                for (const auto& [box, matrix] :
                     std::views::zip(boxes, m_rig.paletteOf(poser.pose(playing, animator, moment))))
                    bounds.include(boundsWhenMoved(box, matrix));
            }
        }
    }

    void addLimb(std::size_t node, std::vector<Part> parts, bool drawn)
    {
        const std::string& name = m_rig.nodes[node].name;
        Prefab& limb = m_prefab.limbDesigns.emplace_back(
            Prefab{.name = name.empty() ? m_prefab.name : m_prefab.name + "/" + name,
                   .source = m_prefab.source,
                   .instanced = drawn,
                   .parts = std::move(parts)});
        limb.compile();
        limb.showUndersides();
        m_armature.limbs.push_back(
            {.node = node, .unrest = glm::inverse(m_rest[node]), .drawn = drawn});
        if (!drawn)
            return;
        for (const Vec2 corner : limb.bounds.footprint().corners()) {
            m_prefab.enclose(lifted(corner, limb.bounds.min.y));
            m_prefab.enclose(lifted(corner, limb.bounds.max.y));
        }
        Box reach = limb.bounds;
        Box travel = limb.bounds;
        for (std::optional above = node; above; above = m_rig.nodes[*above].parent) {
            for (const Motion& motion :
                 std::ranges::equal_range(m_armature.motions, *above, {}, &Motion::node) |
                     std::views::reverse) {
                reach = sweptBy(motion, reach);
                travel = motion.kind == Motion::Kind::Slide ? sweptBy(motion, travel) : travel;
            }
        }
        m_armature.reach.include(reach);
        m_armature.travel.include(travel);
    }

    void prune()
    {
        std::vector<bool> kept(m_rig.nodes.size());
        kept.front() = true;
        for (const Limb& limb : m_armature.limbs)
            kept[limb.node] = true;
        for (const Motion& motion : m_armature.motions)
            kept[motion.node] = true;
        const std::vector<std::size_t> indices = m_rig.prune(kept);
        for (Limb& limb : m_armature.limbs)
            limb.node = indices[limb.node];
        for (Motion& motion : m_armature.motions)
            motion.node = indices[motion.node];
    }

    Prefab& m_prefab;
    Armature& m_armature;
    Rig& m_rig = m_armature.rig;
    LimbPlan& m_plan;
    std::vector<Mat4> m_rest = m_rig.restPose();
    std::vector<std::optional<std::size_t>>
        m_owners; ///< By node: the nearest that moves, at it or above.
    std::map<std::size_t, std::vector<Part>> m_moving; ///< By owner.
};

Mesh meshWithPanesOf(const Prefab& prefab, Seed seed)
{
    Mesh mesh;
    prefab.addTo(mesh, Detail::Near, {}, seed);
    for (const auto& [corners, texture, tile] : prefab.panes) {
        const Vec3 normal =
            facingOf({{corners[0].position, corners[1].position, corners[2].position}});
        for (const ModelVertex& corner : corners) {
            mesh.indices.push_back(mesh.addVertex({corner.position, normal, corner.colour}));
            mesh.influences.resize(mesh.vertices.size(), corner.influences());
            if (texture)
                mesh.mapLastVertex({corner.uv, tile});
        }
    }
    return mesh;
}

} // namespace

void buildLimbs(Prefab& prefab, Armature armature, LimbPlan plan)
{
    LimbBuilder(prefab, armature, plan).build();
    if (!armature.limbs.empty())
        prefab.armature = std::move(armature);
}

Mesh limbsAtRestOf(const World& world, const Prefab& prefab)
{
    const Rig& rig = prefab.armature->rig;
    const std::vector<Mat4> palette = rig.paletteOf(rig.restPose());
    Mesh all;
    for (const Limb& limb : prefab.armature->limbs | std::views::filter(&Limb::drawn)) {
        const Mesh mesh = meshWithPanesOf(world.prefabs[limb.prefab], world.seed);
        addCopy(all, mesh, [&](std::size_t vertex) {
            return limb.skinned ? mesh.influences[vertex].blendOf(palette) : Mat4(1);
        });
    }
    return all;
}

Mesh wholeMeshOf(const World& world, const Prefab& prefab, const Placement& placement, Seed seed)
{
    Mesh whole;
    addCopy(whole, meshWithPanesOf(prefab, seed), placement.matrix());
    if (prefab.armature)
        addCopy(whole, limbsAtRestOf(world, prefab), placement.matrix());
    return whole;
}

} // namespace sf
