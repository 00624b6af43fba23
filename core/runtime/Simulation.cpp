#include "runtime/Simulation.h"
#include "base/Zone.h"

namespace sf {
namespace {

Stance stanceOf(const LocalPlayer& player)
{
    using enum Stance;
    constexpr std::array<Stance, kActivityNames.size()> kByActivity{
        Walking, Swimming, Sitting, Walking, Driving, Boosting, Flying};
    const Stance stance = kByActivity[std::to_underlying(player.activity())];
    return stance == Walking && player.pose().avatar.airborne > 0.3F ? Airborne : stance;
}

Posture postureOf(const LocalPlayer& player)
{
    const PlayerPose& pose = player.pose();
    const VehiclePose vehicle = pose.aboard ? pose.driven() : VehiclePose();
    Posture posture = Posture::at(*player.collisionScene().world().content, pose.avatar.feet,
                                  pose.avatar.heading, pose.aboard);
    posture.pitch = vehicle.pitch;
    posture.roll = vehicle.roll;
    posture.stance = stanceOf(player);
    posture.waving = !pose.aboard && player.avatar().waving();
    return posture;
}

} // namespace

Simulation::Simulation(const WorldPtr& world, Link& link, JoinOptions options)
    : client(link, world, std::move(options)),
      player(world),
      story(world, client, player.events()),
      journal(world),
      others(world->content),
      m_world(world)
{
    m_obstacles.reserve(4 * kMostOthers);
    m_traffic.reserve(kMostOthers + 1);
    m_parked.reserve(kMostVehicleKinds + kMostOthers);
    player.placeAt(world->positionOf(world->places.front()), 0);
}

void Simulation::enter(Link& link, JoinOptions options)
{
    options.identity = client.identity();
    client = {link, m_world, std::move(options)};
    others.forget();
    combat.restore({});
    story.replaceWorld(m_world);
    races.forget();
    journal = Journal(m_world);
    m_pausedHour.reset();
}

void Simulation::replaceWorld(WorldPtr world)
{
    // The systems borrow from it until they have been replaced.
    const WorldPtr before = std::exchange(m_world, std::move(world));
    client.replaceWorld(m_world);
    combat.forget();
    others.replaceContent(m_world->content);
    player.replaceWorld(m_world);
    races.forget();
    journal.replaceWorld(m_world);
    story.replaceWorld(m_world);
    const Bodies::Strays strays = m_entities->bodies().strays();
    m_entities.emplace(m_world);
    m_entities->bodies().restore(strays);
    m_barriers = Barriers(*m_world);
    m_changed = true;
}

void Simulation::receive(Seconds realTime,
                         const std::function<void(const message::Placed&)>& arriving)
{
    using namespace message;
    // If one of these is not granted, it simply does not happen.
    static constexpr std::array kUnannounced{
        Strike::kKind,    Wield::kKind,    Drink::kKind,  TakeSide::kKind, ChessMove::kKind,
        ChessWish::kKind, UseThing::kKind, Answer::kKind, Dodge::kKind,    Park::kKind};
    if (m_frozen)
        m_frozenFor = realTime - m_time;
    else if (m_pausedHour)
        m_pausedFor += realTime - m_frozenFor - m_time;
    m_time = m_frozen ? m_time : realTime - m_frozenFor;
    m_realTime = realTime;

    bool arrived = false;
    const auto take = [&](const ToClient& section) {
        combat.take(section);
        chess.take(section);
        story.take(section);
        m_bodyClient.take(section, m_entities->bodies());
        others.take(section, m_realTime);
        news.take(section);
        races.take(section);
        if (std::holds_alternative<Welcome>(section)) {
            wardrobe.forget();
            m_toldParked.reset();
            m_toldGesture.reset();
        }
        if (const auto* placed = std::get_if<Placed>(&section)) {
            arriving(*placed);
            player.setMovingSolids({});
            player.placeAt(placed->feet, placed->heading, placed->by);
            arrived = m_changed = true;
        }

        const auto* declined = std::get_if<Declined>(&section);
        if (declined && (declined->request == Say::kKind || declined->request == Whisper::kKind))
            player.events().push(GameEvent::SpokeTooFast);
        else if (declined && !std::ranges::contains(kUnannounced, declined->request))
            player.events().push(GameEvent::Declined);
    };
    client.receive(realTime, m_time, std::cref(take));
    // The room has forgotten where they were left.
    if (client.takeResumed())
        player.parkPlanes();
    if (!client.joined()) {
        others.clear();
        story.endTalk();
        story.closeShop();
        races.forget();
    }
    // Until the room is back to say otherwise, a passenger is left where they are.
    if (const PlayerPose& pose = player.pose(); pose.ride && !others.driver())
        player.placeAt(pose.avatar.feet, pose.avatar.heading);
    if (const std::optional<bool> found = story.takeChange()) {
        m_entities->applyFlags(story.flags(), story.worldTime(), *found || still());
        m_changed = true;
    }
    // The camera must meet doors even before the first step.
    if (arrived)
        stepEntities(story.worldTime());
}

int Simulation::step(std::optional<float> cameraHeading, FrameRecord& record)
{
    // Counting steps from the start, not adding up frame times, leaves no error to accumulate.
    const std::int64_t due =
        static_cast<std::int64_t>(m_time / kStep + 1e-6) - m_steps - m_stepsGivenUp;
    const int count = static_cast<int>(std::clamp<std::int64_t>(due, 0, kMostCatchUpSteps));
    m_stepsGivenUp += std::max<std::int64_t>(due - count, 0);
    for (int left = count; left > 0; --left, ++m_steps) {
        MoveInput input;
        if (pilot)
            input = pilot->steer(player);
        else if (cameraHeading && !chess.side() && !story.conversation())
            input = inputFromControls(*cameraHeading);
        if (races.countingDown())
            input = {.vehicle = {.handbrake = true}};
        stepOnce(input, record);
    }
    combat.advance(m_time);
    chess.advance(m_time);
    races.advance();
    achieveFeats();
    return count;
}

void Simulation::stepOnce(MoveInput input, FrameRecord& record)
{
    const ZoneScope zone(Zone::Step);
    // Beyond this nobody can be in the way of a body that the player has set moving.
    constexpr float kBystandersWithin = 30;
    const AvatarPose before = player.pose().avatar;
    const bool onFoot = !player.pose().aboard;
    const Seconds sinceStep = m_time - kStep * (m_steps + m_stepsGivenUp + 1);
    stepEntities(story.worldTime() - sinceStep);

    Bodies& bodies = m_entities->bodies();
    const float attackTime = combat.attacks().attack() ? combat.attacks().time() : kInfinity;
    input.carrying = bodies.carried().has_value();
    combat.step(input);
    if (const Entity* partner =
            story.conversation() ? m_entities->entityOf(story.conversation()->piece) : nullptr)
        input.facing = headingOf(flat(partner->transform.position - before.feet));
    m_obstacles.assign_range(others.obstacles());
    combat.addObstacles(m_obstacles);
    m_entities->addObstacles(m_obstacles, !onFoot);
    // A player on foot meets their own vehicles in their own step.
    m_obstacles.append_range(onFoot ? others.parked() : std::span<const Obstacle>(m_parked));
    {
        const ZoneScope moving(Zone::Player, kActivityNames[std::to_underlying(player.activity())]);
        player.step(input, m_obstacles);
    }
    journal.observe(player.pose().avatar.feet, player.activity(),
                    races.countingDown() ? Seconds() : kStep, player.events());
    leaveTracks();
    if (bodies.size() == 0)
        return;

    const PhaseTimer timer(record, Phase::Bodies);
    if (onFoot)
        player.addParked(m_obstacles);
    std::erase_if(m_obstacles, [&](const Obstacle& it) {
        return glm::distance(it.position, before.feet) > kBystandersWithin;
    });
    scatterBodies(attackTime);
    bodies.step(player, input.direction, m_obstacles, m_entities->solids());
}

void Simulation::leaveTracks()
{
    constexpr int kStepsPerMark = 3;
    constexpr float kMarksWithin = 60;
    const Content& content = *m_world->content;
    const Seconds now = m_time - m_pausedFor;
    const PlayerPose& own = player.pose();
    if (const float impact = player.impact(); impact > 0)
        m_tracks.crash(
            own.avatar.feet +
                lifted(directionOf(own.avatar.heading) * content[*own.aboard].halfLength, 0),
            impact, now);
    if (m_steps % kStepsPerMark != 0)
        return;
    if (own.aboard && !content[*own.aboard].flies && player.car().grounded())
        m_tracks.follow(player.car().handling(), player.car().pose(), now);
    for (const RemotePlayer& other : others.inSight()) {
        const Vec3 at = other.vehicle.position;
        if (other.aboard && !content[*other.aboard].flies &&
            glm::distance(at, own.avatar.feet) < kMarksWithin &&
            at.y < m_world->floorUnder(at) + 0.4F)
            m_tracks.follow(content[*other.aboard].car, other.vehicle, now);
    }
}

void Simulation::followDriver()
{
    const RemotePlayer* driver = others.driver() ? others.find(*others.driver()) : nullptr;
    if (driver && driver->aboard)
        player.carry({*driver->aboard, driver->vehicle});
}

void Simulation::gesture(Gesture gesture)
{
    player.gesture(gesture);
    if (client.shared() && std::exchange(m_toldGesture, gesture) != gesture)
        client.request(message::Gesticulate{gesture});
}

Weather Simulation::weather() const
{
    return heldWeather.value_or(client.clock().running
                                    ? m_world->air.weatherAt(m_world->seed, story.worldTime())
                                    : Weather());
}

MoveInput Simulation::inputFromControls(float cameraHeading)
{
    const Vec2 ahead = directionOf(cameraHeading);
    const Vec2 direction = ahead * controls.forward + rightOf(ahead) * controls.right;
    const bool jumps = m_time <= m_jumpUntil && player.avatar().body().grounded();
    if (jumps)
        m_jumpUntil = Seconds(-1);
    const float throttle = std::clamp(controls.forward + controls.throttle, -1.0F, 1.0F);
    const VehicleInput vehicle{.throttle = throttle,
                               .steer = controls.right,
                               .climb = static_cast<float>(int{controls.jump} - int{controls.run}),
                               .handbrake = controls.jump,
                               .boost = controls.run};
    return {direction / std::max(glm::length(direction), 1.0F), controls.run, jumps, vehicle};
}

void Simulation::achieveFeats()
{
    const Hero& hero = combat.hero();
    for (const auto& [feat, done] : {std::pair(Feat::FindWeapon, hero.weapons != 0),
                                     {Feat::BeatBoss, hero.bosses != 0},
                                     {Feat::PlayChess, chess.hasMoved()}}) {
        if (done)
            journal.achieve(feat, player.events());
    }
}

void Simulation::report()
{
    if (!others.driver())
        client.report(postureOf(player), m_steps + m_stepsGivenUp);
    wardrobe.report(*m_world);
    if (client.shared() && client.joined() &&
        std::exchange(m_toldParked, player.parked()) != player.parked())
        client.request(message::Park{m_toldParked});
    m_bodyClient.report(m_entities->bodies(), m_steps + m_stepsGivenUp);
}

void Simulation::pauseSceneryAtBoard(bool allowed)
{
    if (!allowed || !chess.side() || !others.inSight().empty())
        m_pausedHour.reset();
    else if (!m_pausedHour)
        m_pausedHour = client.clock().hour;
}

void Simulation::setClock(message::Clock clock)
{
    client.setClock(clock);
    if (m_pausedHour && client.welcome()->setsClock)
        m_pausedHour = clock.hour;
}

void Simulation::trackGoal(std::optional<std::size_t> goal)
{
    journal.track(goal);
    if (goal)
        story.track({});
    m_changed = true;
}

void Simulation::trackQuest(std::optional<std::size_t> quest)
{
    story.track(quest);
    if (quest)
        journal.track({});
    m_changed = true;
}

float Simulation::stepShare() const
{
    // Interpolating two equal poses gives rounding errors, which would redraw a paused picture.
    if (m_pausedHour)
        return 1;
    const double sinceStep = m_time / kStep - static_cast<double>(m_steps + m_stepsGivenUp);
    return std::clamp(static_cast<float>(sinceStep), 0.0F, 1.0F);
}

void Simulation::present(Frame& frame, Seconds elapsed)
{
    frame.time = m_pausedHour ? frame.time : m_time - m_pausedFor;
    frame.hour = hour();
    // The player is drawn between the last two steps, and so must be whatever they stand on.
    if (!still() || !frame.entities)
        frame.moment = {story.worldTime() - kStep, hour(), client.clock().running};
    frame.moment.hour = hour();
    if (!still() || heldWeather)
        frame.weather = weather();
    frame.look = client.identity().look;
    frame.outfit = wardrobe.shown(*m_world);
    frame.tracks = &m_tracks;
    frame.arms = m_entities->bodies().carried() ? WeaponState() : combat.arms();
    frame.arms.time += m_frozen ? 0 : static_cast<float>(std::fmod(m_time.count(), kStep.count()));
    frame.combatView = &combat.combatView();
    frame.chess = chess.scene();
    for (const std::uint32_t index : m_entities->bodies().moving()) {
        if (const Bodies::Body& body = m_entities->bodies()[index]; body.carried && body.owner)
            others.markCarrying(*body.owner);
    }
    others.advance(m_frozen ? 0 : static_cast<float>(elapsed.count()), player.pose().avatar.feet);
    frame.others = others.inSight();
    followDriver();
    frame.player = player.drawnPose(stepShare());
    m_changed = false;
    m_shownRevisions = chess.revision() + others.revision();
}

bool Simulation::settled(const Frame& frame) const
{
    return still() && !m_changed && m_shownRevisions == chess.revision() + others.revision() &&
           frame.hour == hour() && frame.look == client.identity().look &&
           frame.outfit == wardrobe.shown(*m_world) && frame.chess == chess.scene() &&
           (m_frozen || frame.player.avatar.sitting == player.pose().avatar.sitting);
}

} // namespace sf
