#include "view/ActorRenderer.h"

#include "view/CombatEffects.h"

namespace sf {
namespace {

/// Of the other players in view, only so many of the nearest get these, however dense the crowd.
constexpr std::size_t kMostInDetail = 24;
constexpr std::size_t kMostPerVertex = 6; ///< On the rungs that light per vertex.
constexpr std::size_t kMostWithBlobs = 32;
constexpr float kBodyBlobsWithin = 22;

/// Whether a head would fill the picture.
bool inTheWay(const Camera& camera, const AvatarPose& pose, float within)
{
    return glm::distance(camera.position, pose.feet + kUp * 1.4F) < within;
}

/// Where the figure of someone in a vehicle goes. It also turns their head into the bend.
Mat4 seatedIn(Vec3 seat, const VehiclePose& vehicle, AvatarPose& pose)
{
    pose.gaze = vehicle.steer - vehicle.roll * 0.3F;
    return glm::translate(vehicle.matrix(), seat);
}

/// The vehicle that a passenger is in, if it is in sight.
std::optional<PlayerPose::Ride> rideOf(const Frame& frame, const RemotePlayer& passenger)
{
    if (!passenger.driver)
        return std::nullopt;
    if (const auto driver = std::ranges::find(frame.others, *passenger.driver, &RemotePlayer::id);
        driver != frame.others.end())
        return driver->aboard.transform(
            [&](VehicleKind kind) { return PlayerPose::Ride{kind, driver->vehicle}; });

    // The others do not include the player, so a driver who is not among them is that one.
    constexpr float kFarthestBehind = 60;
    const PlayerPose& own = frame.player;
    if (!own.aboard || glm::distance(own.avatar.feet, passenger.avatar.feet) > kFarthestBehind)
        return std::nullopt;
    return PlayerPose::Ride{*own.aboard, own.driven()};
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

ActorRenderer::ActorRenderer(MeshStore& meshes) : m_monsters(meshes), m_figures(meshes, m_monsters)
{
    m_others.reserve(kMostOthers);
    m_rings.mesh = meshes.add(ringMesh());
}

void ActorRenderer::replaceWorld(WorldPtr world, MeshStore& meshes)
{
    m_world = std::move(world);
    m_vehicles.replaceContent(*m_world->content, meshes);
    m_monsters.replaceContent(*m_world->content, meshes);
    m_figures.replaceContent(*m_world->content, meshes);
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
        builder.add(tables.faint, Shading::Distant, Layer::Panes);
        const auto& [mesh, table] = tables.seen;
        if (mirrored)
            builder.add({mesh, &table, Shading::Mirrored, Layer::Figures});
        if (sea.mayShowUnder(m_bounds))
            builder.add({mesh, &table, Shading::Underwater, Layer::Figures});
    };
    builder.source = {DrawSource::Kind::Figures};
    std::ranges::for_each(m_figures.tables(), addDraws);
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
        root = seatedIn(builder.content[*aboard].seat, frame.player.driven(), pose);
    else if (const auto& ride = frame.player.ride)
        root = seatedIn(builder.content[ride->kind].passengerSeat, ride->pose, pose);
    if (frame.underfoot && pose.sitting < 1) {
        const Vec2 at = flat(pose.feet);
        builder.addBlob(lifted(at, frame.underfoot->heightAt(at)), frame.underfoot->normal(), 0.6F,
                        0.45F);
    }
    if (builder.sightline.opacityOfPlayer() > 0)
        m_bounds.include(m_figures.add(
            builder, {pose, frame.look, frame.outfit, readied(frame.arms, pose.feet), true}, root));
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
        if (builder.view.sees(centre, radius) || other.driver) {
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
            root = seatedIn(builder.content[*other.aboard].seat, other.vehicle, pose);
        } else if (const std::optional<PlayerPose::Ride> ride = rideOf(frame, other)) {
            pose.velocity = {};
            root = seatedIn(builder.content[ride->kind].passengerSeat, ride->pose, pose);
        } else if (rank < kMostWithBlobs && pose.airborne + pose.swimming + pose.sitting == 0) {
            builder.addBlob(pose.feet, kUp, 0.55F, 0.4F);
        }
        m_bounds.include(
            m_figures.add(builder, {pose, other.look, other.outfit, readied(other.arms, pose.feet)},
                          root, rank < inDetail));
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
        m_bounds.include(m_vehicles.add(builder, *m_world, *vehicle));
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
        m_bounds.include(
            m_figures.add(builder, {walker.pose, walker.look, walker.outfit},
                          Placement{feet, walker.pose.heading, transform.scale.y}.matrix()));
        if (!builder.shows(feet, 1))
            return;
        ++builder.counts().animated;
    }
    if (walker.pose.airborne + walker.pose.sitting == 0)
        builder.addBlob(feet, kUp, girth * transform.scale.y, 0.4F);
}

WeaponState ActorRenderer::readied(WeaponState arms, Vec3 feet) const
{
    arms.drawn =
        arms.drawn || (arms.weapon && std::ranges::any_of(m_world->wilds, [&](const Wilds& wilds) {
                           return wilds.holds(feet);
                       }));
    return arms;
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
