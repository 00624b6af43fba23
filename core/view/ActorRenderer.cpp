#include "view/ActorRenderer.h"

#include "view/CombatEffects.h"

namespace sf {
namespace {

constexpr std::uint32_t kBoots = 0x5B3B27;

// As a share of the quality's detail distance.
constexpr float kFigureDetailShare = 0.4F;

/// Of the other players in view, only so many of the nearest get these, however dense the crowd.
constexpr std::size_t kMostInDetail = 24;
constexpr std::size_t kMostPerVertex = 6; ///< On the rungs that light per vertex.
constexpr std::size_t kMostWithBlobs = 32;
constexpr float kBodyBlobsWithin = 22;

/// With its back to a wall the camera comes so close that a head would fill the picture.
bool inTheWay(const Camera& camera, const AvatarPose& pose, float within)
{
    return glm::distance(camera.position, pose.feet + kUp * 1.4F) < within;
}

/// Where the figure of someone in a vehicle goes. It also turns their head into the bend.
Mat4 seatedIn(const VehicleRules& rules, const VehiclePose& vehicle, AvatarPose& pose)
{
    pose.gaze = vehicle.steer - vehicle.roll * 0.3F;
    return glm::translate(vehicle.matrix(), rules.seat);
}

Instance dyed(const Mat4& transform, std::uint32_t first, std::uint32_t second = 0,
              std::uint32_t third = 0)
{
    Instance instance = Instance::of(transform);
    instance.data = {0, first, second, third};
    return instance;
}

/// Stretches a limb's mesh between two joints.
Mat4 boneBetween(Vec3 from, Vec3 to, float girth)
{
    const Vec3 along = glm::normalize(from - to);
    const Vec3 front = glm::normalize(glm::cross(Vec3(1, 0.01F, 0.01F), along));
    return {Vec4(glm::cross(along, front) * girth, 0), Vec4((from - to) / kLimbLength, 0),
            Vec4(front * girth, 0), Vec4(from, 1)};
}

/// A hoop of radius 1 round the z axis, in stripes that shine at any hour.
Mesh ringMesh()
{
    constexpr int kStretches = 20;
    constexpr int kSides = 4;
    constexpr float kThickness = 0.06F;
    Mesh mesh;
    for (int stretch = 0; stretch < kStretches; ++stretch) {
        const Colour colour = stretch % 2 == 0 ? rgb(0xD0641C) : rgb(0xD8CDB0);
        const auto corner = [&](int along, int round) {
            const Vec3 outward(directionOf(2 * kPi * along / kStretches), 0);
            const Vec2 section = directionOf(2 * kPi * round / kSides);
            const Vec3 normal = outward * section.x + Vec3(0, 0, section.y);
            return Corner{outward + normal * kThickness, normal, colour, tagOf(Finish::IndoorLamp)};
        };
        for (int side = 0; side < kSides; ++side)
            mesh.addPolygon(std::array{corner(stretch, side), corner(stretch + 1, side),
                                       corner(stretch + 1, side + 1), corner(stretch, side + 1)});
    }
    return mesh;
}

} // namespace

ActorRenderer::ActorRenderer(MeshStore& meshes) : m_monsters(meshes)
{
    for (const FigurePart part : kFigureParts)
        of(part).seen.mesh = of(part).casting.mesh = meshes.add(figureMesh(part));

    m_others.reserve(kMostOthers);
    m_rings.mesh = meshes.add(ringMesh());
}

void ActorRenderer::replaceWorld(WorldPtr world, MeshStore& meshes)
{
    m_world = std::move(world);
    m_vehicles.replaceContent(*m_world->content, meshes);
    m_monsters.replaceContent(*m_world->content, meshes);
}

void ActorRenderer::addTo(DrawListBuilder& builder, const SeaRenderer& sea, QuadBatch& quads,
                          LimbRenderer& limbs)
{
    const ZoneScope zone(Zone::Actors);
    m_bounds = {};
    addPlayer(builder, quads);
    addOthers(builder, quads);
    const auto began = std::chrono::steady_clock::now();
    if (const EntityPool* entities = builder.frame.entities) {
        limbs.beginFrame(*entities);
        for (const Entity& entity : entities->all())
            addEntity(builder, quads, limbs, entity);
        limbs.endFrame();
        m_emitters.addTo(builder, quads);
    }
    m_entityTime = std::chrono::steady_clock::now() - began;
    const Shading shading = builder.shadingOf(m_bounds);
    const bool mirrored = sea.mayMirror(m_bounds);
    const auto addDraws = [&](Tables& tables) {
        builder.add(tables.seen, shading, Layer::Figures);
        builder.addCaster(tables.casting);
        const auto& [mesh, table] = tables.seen;
        if (mirrored)
            builder.add({mesh, &table, Shading::Mirrored, Layer::Figures});
        if (sea.mayShowUnder(m_bounds))
            builder.add({mesh, &table, Shading::Underwater, Layer::Figures});
    };
    builder.source = {DrawSource::Kind::Figures};
    std::ranges::for_each(m_figure, addDraws);
    builder.source = {DrawSource::Kind::Vehicles};
    std::ranges::for_each(m_vehicles.tables(), addDraws);
    builder.source = {DrawSource::Kind::Rings};
    addRings(builder);
    builder.source = {DrawSource::Kind::Monsters};
    m_monsters.addTo(builder, quads);
}

void ActorRenderer::addPlayer(DrawListBuilder& builder, QuadBatch& quads)
{
    const Frame& frame = builder.frame;
    AvatarPose pose = frame.player.avatar;
    Mat4 root = Placement{pose.feet, pose.heading}.matrix();
    if (const auto& aboard = frame.player.aboard)
        root = seatedIn(builder.content[*aboard],
                        *frame.player.vehicles[std::to_underlying(*aboard)], pose);
    if (frame.underfoot && pose.sitting < 1) {
        const Vec2 at = flat(pose.feet);
        builder.addBlob(lifted(at, frame.underfoot->heightAt(at)), frame.underfoot->normal(), 0.6F,
                        0.45F);
    }
    if (!inTheWay(frame.camera, pose, 1.25F))
        addFigure(builder, pose, root, frame.look, frame.arms);
    if (frame.arms.attack)
        addAttackEffects(builder.content, quads, pose, frame.arms, root);
}

void ActorRenderer::addOthers(DrawListBuilder& builder, QuadBatch& quads)
{
    const Frame& frame = builder.frame;
    m_others.clear();
    for (const RemotePlayer& other : frame.others) {
        const Vec3 centre = other.avatar.feet + kUp;
        const float radius = other.aboard ? m_vehicles.radiusOf(*other.aboard) : 1.2F;
        const float distance = frame.distanceTo(centre);
        if (distance > frame.ranges.fadeStart || inTheWay(frame.camera, other.avatar, 1.6F))
            continue;
        if (builder.view.sees(centre, radius)) {
            m_others.emplace_back(distance, &other);
            ++builder.counts().others;
        } else if (builder.sun) {
            m_others.emplace_back(kInfinity, &other);
        }
    }
    const std::size_t inDetail = frame.quality.pixelLighting ? kMostInDetail : kMostPerVertex;
    std::ranges::sort(m_others);
    for (std::size_t rank = 0; rank < m_others.size(); ++rank) {
        const RemotePlayer& other = *m_others[rank].second;
        AvatarPose pose = other.avatar;
        Mat4 root = Placement{pose.feet, pose.heading}.matrix();
        if (other.aboard) {
            root = seatedIn(builder.content[*other.aboard], other.vehicle, pose);

        } else if (rank < kMostWithBlobs && pose.airborne + pose.swimming + pose.sitting == 0) {
            builder.addBlob(pose.feet, kUp, 0.55F, 0.4F);
        }
        addFigure(builder, pose, root, other.look, other.arms, rank < inDetail);
        if (other.arms.attack && rank < inDetail && m_others[rank].first < kInfinity)
            addAttackEffects(builder.content, quads, pose, other.arms, root);
    }
}

void ActorRenderer::addEntity(DrawListBuilder& builder, QuadBatch& quads, LimbRenderer& limbs,
                              const Entity& entity)
{
    if (!entity.placed ||
        (entity.ofPiece() && builder.frame.hides(*m_world, m_world->pieces[entity.source])))
        return;
    const int animated = builder.counts().animated;
    if (const auto* vehicle = std::get_if<VehicleState>(&entity.detail)) {
        m_bounds.include(m_vehicles.add(builder, *m_world, vehicle->kind, vehicle->pose));
    } else if (entity.kind == Entity::Kind::Monster) {
        m_monsters.add(builder, quads, limbs, entity);
    } else if (entity.walks()) {
        addWalker(builder, limbs, entity);
    } else if (entity.armature() && limbs.add(builder, entity, entity.transform.matrix()) &&
               entity.kind == Entity::Kind::Body) {
        builder.counts().animated = animated;
        ++builder.counts().bodies;
        const Vec3 foot = lifted(flat(entity.bounds.centre()), entity.bounds.min.y);
        if (!builder.frame.quality.pixelLighting &&
            builder.frame.distanceTo(foot) < kBodyBlobsWithin &&
            foot.y < quads.onGround(flat(foot)).y + 2)
            builder.addBlob(quads.onGround(flat(foot)), kUp, 0.8F * entity.bounds.size().x, 0.35F);
    }
    if (entity.prefab && m_emitters.add(builder, entity))
        builder.counts().animated = animated + 1;
}

void ActorRenderer::addWalker(DrawListBuilder& builder, LimbRenderer& limbs, const Entity& entity)
{
    const Frame& frame = builder.frame;
    const auto& walker = std::get<Walker>(entity.detail);
    const Vec3 feet = walker.pose.feet;
    const float range = frame.walkersWithin();
    const float distance = frame.distanceTo(feet);
    if (distance >= range || inTheWay(frame.camera, walker.pose, 0.9F))
        return;
    Transform transform = entity.transform;
    transform.scale *= ramp(range, range * 0.9F, distance);
    float girth = 0.55F;
    if (entity.armature()) {
        if (!limbs.add(builder, entity, transform.matrix()))
            return;
        const Vec3 size = entity.prefab->bounds.size();
        girth = (size.x + size.z) / 5;
    } else {
        addFigure(builder, walker.pose,
                  Placement{feet, walker.pose.heading, transform.scale.y}.matrix(), walker.look);
        if (!builder.shows(feet, 1))
            return;
        ++builder.counts().animated;
    }
    builder.addBlob(feet, kUp, girth * transform.scale.y, 0.4F);
}

void ActorRenderer::addFigure(DrawListBuilder& builder, const AvatarPose& pose, const Mat4& root,
                              const Look& look, const WeaponState& arms, bool mayBeNear)
{
    constexpr float kRadius = 1.2F;
    const Frame& frame = builder.frame;
    const Vec3 centre = transformed(root, kUp * 0.9F);
    const bool seen = builder.shows(centre, kRadius);
    const bool casts = builder.sun && builder.sun->sees(centre, kRadius);
    if (!seen && !casts)
        return;
    const bool near = seen && mayBeNear &&
                      frame.distanceTo(centre) < frame.quality.detailDistance * kFigureDetailShare;
    const Skeleton skeleton =
        skeletonOf(builder.content, pose, frame.seconds(), near ? Detail::Near : Detail::Far, arms);
    const Mat4 body = arms.attack ? root * skeleton.whole : root;
    if (casts)
        addFar(skeleton, body, look, &Tables::casting);
    if (!seen)
        return;
    ++builder.counts().figures;
    m_bounds.include(Box::around(centre, kRadius));
    if (near)
        addNear(skeleton, body, look);
    else
        addFar(skeleton, body, look, &Tables::seen);
    if (arms.weapon && builder.content.has(*arms.weapon) &&
        pose.sitting + pose.swimming + pose.waving == 0)
        m_monsters.hold(*arms.weapon, body * skeleton.grip);
}

void ActorRenderer::addNear(const Skeleton& skeleton, const Mat4& root, const Look& look)
{
    const auto hex = [&](Look::Part part) { return look.dye(part).hex; };
    const auto addLimb = [&](Vec3 from, Vec3 to, float girth, auto top, auto end) {
        of(FigurePart::Limb).seen.table.add(dyed(root * boneBetween(from, to, girth), top, end));
    };
    const std::uint32_t coat = hex(Look::Coat);
    const std::uint32_t trousers = hex(Look::Trousers);
    of(FigurePart::Trunk).seen.table.add(dyed(root * skeleton.trunk, coat, hex(Look::Scarf)));
    const Instance head =
        dyed(root * skeleton.head, hex(Look::Hat), hex(Look::Skin), hex(Look::Hair));
    of(FigurePart::Head).seen.table.add(head);
    for (const Skeleton::Chain& arm : skeleton.arms) {
        addLimb(arm.root, arm.middle, 0.8F, coat, coat);
        addLimb(arm.middle, arm.end, 0.72F, coat, hex(Look::Skin));
    }
    for (const Skeleton::Chain& leg : skeleton.legs) {
        addLimb(leg.root, leg.middle, 1.08F, trousers, trousers);
        addLimb(leg.middle, leg.end, 0.92F, trousers, kBoots);
        // A lifted foot hangs its toes.
        const float hang = 0.1F * ramp(0, 0.25F, std::abs(leg.end.y - kAnkleHeight));
        addLimb(leg.end + Vec3(0, 0, 0.03F), leg.end - Vec3(0, hang, 0.15F - hang / 2), 0.85F,
                kBoots, kBoots);
    }
}

void ActorRenderer::addFar(const Skeleton& skeleton, const Mat4& root, const Look& look,
                           Instanced Tables::* pass)
{
    const auto hex = [&](Look::Part part) { return look.dye(part).hex; };
    (of(FigurePart::FarBody).*pass)
        .table.add(dyed(root * skeleton.trunk, hex(Look::Coat), hex(Look::Skin), hex(Look::Hat)));
    InstanceTable& limbs = (of(FigurePart::FarLimb).*pass).table;
    for (const Skeleton::Chain& arm : skeleton.arms)
        limbs.add(dyed(root * boneBetween(arm.root, arm.end, 0.85F), hex(Look::Coat)));
    for (const Skeleton::Chain& leg : skeleton.legs)
        limbs.add(dyed(root * boneBetween(leg.root, leg.end - kUp * kAnkleHeight, 1.2F),
                       hex(Look::Trousers)));
}

void ActorRenderer::addRings(DrawListBuilder& builder)
{
    for (const Frame::CourseRing& ring : builder.frame.rings) {
        if (ring.radius > 0 && builder.view.sees(ring.centre, ring.radius))
            m_rings.table.add(
                Instance::of(Placement{ring.centre, ring.heading, ring.radius}.matrix(),
                             Vec4(Colour(ring.brightness), 1)));
    }
    builder.add(m_rings, Shading::Vertex, Layer::Figures);
}

} // namespace sf
