#include "runtime/Simulation.h"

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
    const VehiclePose vehicle =
        pose.aboard ? *pose.vehicles[std::to_underlying(*pose.aboard)] : VehiclePose();
    return {pose.avatar.feet,
            pose.avatar.heading,
            vehicle.pitch,
            vehicle.roll,
            stanceOf(player),
            !pose.aboard && player.avatar().waving(),
            pose.aboard > VehicleKind::Plane ? pose.aboard : std::nullopt};
}

} // namespace

Simulation::Simulation(const WorldPtr& world, Link& link, JoinOptions options)
    : client(link, world, std::move(options)),
      player(world),
      journal(world),
      others(world->content),
      m_world(world)
{
    m_obstacles.reserve(2 * kMostOthers);
    player.placeAt(world->positionOf(world->places.front()), 0);
}

void Simulation::enter(Link& link, JoinOptions options)
{
    options.identity = client.identity();
    client = {link, m_world, std::move(options)};
    others.forget();
    combat.restore({});
    journal = Journal(m_world);
    m_pausedHour.reset();
}

void Simulation::replaceWorld(WorldPtr world, Link& link)
{
    const WorldPtr before = std::exchange(m_world, std::move(world));
    const Hero hero = client.hero();
    client.moveTo(link, m_world);
    combat.forget();
    combat.restore(hero);
    others.replaceContent(m_world->content);
    player.replaceWorld(m_world);
    journal.replaceWorld(m_world);
    m_changed = true;
}

void Simulation::receive(Seconds realTime,
                         const std::function<void(const message::Placed&)>& arriving)
{
    using namespace message;
    if (m_frozen)
        m_frozenFor = realTime - m_time;
    else if (m_pausedHour)
        m_pausedFor += realTime - m_frozenFor - m_time;
    m_time = m_frozen ? m_time : realTime - m_frozenFor;
    m_realTime = realTime;

    client.receive(realTime, m_time, [&](const ToClient& section) {
        combat.take(section);
        chess.take(section);
        others.take(section, m_realTime);
        if (const auto* placed = std::get_if<Placed>(&section)) {
            arriving(*placed);
            player.placeAt(placed->feet, placed->heading, placed->by);
            m_changed = true;
        }
        // A blow or a move that is not granted simply does not happen.
        const auto* declined = std::get_if<Declined>(&section);
        if (declined && declined->request < Strike::kKind)
            player.events().push(declined->request == Say::kKind ? GameEvent::SpokeTooFast
                                                                 : GameEvent::Declined);
    });
    if (!client.joined())
        others.clear();
}

int Simulation::step(std::optional<float> cameraHeading)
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
        else if (cameraHeading && !chess.side())
            input = inputFromControls(*cameraHeading);
        combat.step(input);
        m_obstacles.assign_range(others.obstacles());
        combat.addObstacles(m_obstacles);
        player.step(input, m_obstacles);
        journal.observe(player.pose().avatar.feet, player.activity(), kStep, player.events());
    }
    combat.advance(m_time);
    chess.advance(m_time);
    achieveFeats();
    return count;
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
    client.report(postureOf(player), m_steps + m_stepsGivenUp);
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
    frame.player = player.drawnPose(stepShare());
    frame.look = client.identity().look;
    frame.arms = combat.arms();
    frame.arms.time += m_frozen ? 0 : static_cast<float>(std::fmod(m_time.count(), kStep.count()));
    frame.combatView = &combat.combatView();
    frame.chess = chess.scene();
    others.advance(m_frozen ? 0 : static_cast<float>(elapsed.count()), player.pose().avatar.feet);
    frame.others = others.inSight();
    m_changed = false;
    m_shownRevisions = chess.revision() + others.revision();
}

bool Simulation::settled(const Frame& frame) const
{
    return still() && !m_changed && m_shownRevisions == chess.revision() + others.revision() &&
           frame.hour == hour() && frame.look == client.identity().look &&
           frame.chess == chess.scene() &&
           (m_frozen || frame.player.avatar.sitting == player.pose().avatar.sitting);
}

} // namespace sf
