#include "runtime/Runtime.h"

#include "view/Staging.h"

namespace sf {
namespace {

/// The room moving the player less than this is a correction, not a journey.
constexpr float kShortestTravel = 30;

Stance stanceOf(const Player& player)
{
    switch (player.activity()) {
    case Activity::Swimming:
        return Stance::Swimming;
    case Activity::Sitting:
        return Stance::Sitting;
    case Activity::Boosting:
        return Stance::Boosting;
    case Activity::Driving:
    case Activity::Flying:
        return stanceIn(player.pose().aboard);
    default:
        return player.pose().avatar.airborne > 0.3F ? Stance::Airborne : Stance::Walking;
    }
}

Posture postureOf(const Player& player)
{
    const PlayerPose& pose = player.pose();
    const VehiclePose vehicle =
        pose.aboard ? *pose.vehicles[std::to_underlying(*pose.aboard)] : VehiclePose();
    return {pose.avatar.feet, pose.avatar.heading, vehicle.pitch,
            vehicle.roll,     stanceOf(player),    !pose.aboard && player.avatar().waving()};
}

} // namespace

Runtime::Runtime(WorldPtr world, Link& link, JobRunner& runner, const RuntimeOptions& options)
    : m_world(std::move(world)),
      m_client(link, m_world,
               {.identity = {options.playerName, options.look},
                .at = options.startAt,
                .clock = options.clock}),
      m_player(m_world),
      m_journal(m_world),
      m_nameTags(m_world),
      m_streamer(m_world, runner, m_meshes),
      m_lights(m_world),
      m_culler(m_world, m_meshes),
      m_governor(options.machine, options.canScale),
      m_without(options.without),
      m_arrivalOrbit(options.orbit),
      m_injector(options.injection),
      m_history(options.framesKept)
{
    m_governor.setPreset(options.preset);
    m_obstacles.reserve(2 * kMostOthers);
    m_frame.fray = &m_fight.fray();
    m_player.placeAt(m_world->positionOf(m_world->places.front()), 0);
}

void Runtime::enter(Link& link, Entry entry)
{
    entry.identity = m_client.identity();
    m_client = {link, m_world, std::move(entry)};
    m_messagesCounted = 0;
    m_company.forget();
    m_fight.restore({});
    m_restingHour.reset();
    m_journal = Journal(m_world);
    m_loading = true;
}

void Runtime::simulate(Seconds now)
{
    if (m_frozen)
        m_frozenFor = now - m_now;
    if (m_restingHour && !m_frozen)
        m_restedFor += now - m_frozenFor - m_now;
    m_now = m_frozen ? m_now : now - m_frozenFor;
    m_realNow = now;
    {
        const PhaseTimer timer(m_record, Phase::Network);
        m_client.receive(now, m_now, [this](const message::ToClient& section) { hear(section); });
        if (!m_client.joined())
            m_company.clear();
    }
    if (!placed())
        return;
    {
        const PhaseTimer timer(m_record, Phase::Physics);
        runDueSteps();
        advancePastimes();
    }
    const PhaseTimer timer(m_record, Phase::Network);
    m_client.report(postureOf(m_player), m_steps + m_stepsGivenUp);
    if (const std::optional<Place> recovery = m_player.takeRecovery())
        travelTo(*recovery);
}

void Runtime::present(float aspect)
{
    // After a rest, easing starts from where it was.
    constexpr Seconds kLongestEase{0.25};
    const Seconds elapsed =
        std::min(m_realNow - std::exchange(m_presentedAt, m_realNow), kLongestEase);
    m_injector.work(m_record, m_realNow);
    m_frame.time = m_restingHour ? m_frame.time : m_now - m_restedFor;
    m_frame.look = look();
    m_frame.arms = m_fight.arms();
    m_frame.arms.time += m_frozen ? 0 : static_cast<float>(std::fmod(m_now.count(), kStep.count()));
    m_frame.chess = m_chair.scene();
    m_frame.quality = quality();
    m_frame.quality.detailDistance =
        m_inspection.overrides.detailDistance.value_or(m_frame.quality.detailDistance);
    {
        const PhaseTimer timer(m_record, Phase::Network);
        m_company.advance(m_frozen ? 0 : static_cast<float>(elapsed.count()),
                          m_player.pose().avatar.feet);
        m_frame.others = m_company.inSight();
    }
    {
        const PhaseTimer timer(m_record, Phase::Camera);
        placeCamera(aspect, elapsed);
        directCamera(elapsed);
        chooseVantage(elapsed);
    }
    {
        const PhaseTimer timer(m_record, Phase::Streaming);
        stream();
    }
    {
        const PhaseTimer timer(m_record, Phase::Lights);
        lightFrame(elapsed);
    }
    {
        const PhaseTimer timer(m_record, Phase::NameTags);
        m_nameTags.update(m_frame, still() ? kStep : elapsed);
    }
    {
        const PhaseTimer timer(m_record, Phase::DrawLists);
        setHoops(m_frame, *m_world, m_journal, m_player.activity());
        m_culler.cull(m_frame, m_streamer);
    }
    closeRecord();
    m_presented = inputs();
    m_popIns += m_loading ? 0 : lists().counts.popIns;
    m_loading = m_loading && (lists().counts.unbuilt > 0 || !placed());
}

Runtime::Inputs Runtime::inputs() const
{
    return {m_frozen,     m_camera.orbit(),    hourShown(),       quality(),
            look(),       m_journal.tracked(), m_placements,      m_company.revision(),
            m_inspection, m_chair.scene(),     m_chair.revision()};
}

bool Runtime::wantsFrame() const
{
    const bool flying = m_inspection.freeCamera &&
                        (m_controls.forward != 0 || m_controls.right != 0 || m_controls.jump);
    const bool moving = m_boardShare != (m_chair.side() ? 1 : 0) ||
                        m_player.pose().avatar.sitting != m_frame.player.avatar.sitting;
    return !still() || (moving && !m_frozen) || m_trial || m_loading || flying ||
           inputs() != m_presented || !m_streamer.settled() || !m_camera.settled() ||
           !m_lights.settled() || !m_nameTags.settled();
}

void Runtime::setClock(message::Clock clock)
{
    m_client.setClock(clock);
    if (m_restingHour && m_client.welcome()->setsClock)
        m_restingHour = clock.hour;
}

void Runtime::turnCamera(float left, float down)
{
    if (std::optional<Camera>& free = m_inspection.freeCamera) {
        constexpr float kSteepest = glm::radians(89.0F);
        free->heading += left;
        free->pitch = std::clamp(free->pitch + down, -kSteepest, kSteepest);
        return;
    }
    Orbit orbit = m_camera.orbit();
    orbit.heading += left;
    orbit.pitch += down;
    m_camera.setOrbit(orbit);
    m_lookedAt = m_now;
}

void Runtime::travelTo(const Place& place, std::optional<Orbit> orbit)
{
    if (placed() || orbit)
        m_arrivalOrbit = orbit;
    m_inspection.freeCamera.reset();
    m_inspection.held = false;
    m_client.travel(place);
}

/// What is simulated while this frame is drawn can only delay the next, and so belongs to that.
void Runtime::closeRecord()
{
    const double messages = m_client.traffic().totalIn.messages;
    m_record.messagesIn = static_cast<int>(messages - std::exchange(m_messagesCounted, messages));
    m_record.kind = m_loading ? FrameKind::WarmUp : FrameKind::Play;
    m_presentedRecord = std::exchange(m_record, {});
}

void Runtime::finishFrame(FrameRecord record)
{
    const FrameRecord& ours = m_presentedRecord;
    float timedMs = 0;
    for (const Phase phase : kPhases) {
        record.ms(phase) += ours.ms(phase);
        timedMs += phase < Phase::Interface ? record.ms(phase) : 0;
    }
    record.ms(Phase::Interface) = std::max(record.mainMs - timedMs, 0.0F);
    record.kind = ours.judged() ? record.kind : ours.kind;
    if (m_trial && record.judged())
        record.kind = FrameKind::Idle;
    record.steps = ours.steps;
    record.drawCalls = lists().drawCalls();
    record.triangles = lists().counts.triangles;
    record.thingsInView = lists().counts.things;
    record.players = 1 + lists().counts.others;
    record.uploadBytes = static_cast<int>(m_streamer.counters().arrivedBytes);
    record.messagesIn = ours.messagesIn;
    record.roundTripMs = m_client.shared() ? m_client.traffic().roundTripMs : std::nullopt;
    record.rung = m_governor.rung();
    record.standpoint = standpoint();
    // A still world redraws its shadow in every frame, which says nothing of the rung.
    FrameRecord governed = record;
    governed.kind = still() ? FrameKind::Idle : record.kind;
    m_governor.observe(governed);
    const std::optional<float> lateGpuMs = std::exchange(record.gpuMs, std::nullopt);
    if (m_history.size() >= kGpuTimerDelay)
        m_history[m_history.size() - kGpuTimerDelay].gpuMs = lateGpuMs;
    m_history.push(record);
}

Standpoint Runtime::standpoint() const
{
    const Vec3 feet = m_frame.player.avatar.feet;
    const std::optional<VehicleKind> aboard = m_frame.player.aboard;
    const Orbit& orbit = m_presented.orbit;
    return {feet.x,
            feet.y,
            feet.z,
            aboard ? std::to_underlying(*aboard) + 1 : 0,
            glm::degrees(turnBetween(0, orbit.heading)),
            glm::degrees(orbit.pitch),
            orbit.distance,
            m_frame.hour};
}

void Runtime::hear(const message::ToClient& section)
{
    using namespace message;
    m_fight.take(section);
    m_chair.take(section);
    m_company.take(section, m_realNow);
    if (const auto* placed = std::get_if<Placed>(&section))
        arrive(*placed);
    // A blow or a move that is not granted simply does not happen.
    const auto* declined = std::get_if<Declined>(&section);
    if (declined && declined->request < Strike::kKind)
        m_player.events().push(declined->request == Say::kKind ? Event::SpokeTooFast
                                                               : Event::Declined);
}

void Runtime::arrive(const message::Placed& placed)
{
    const bool travelled =
        m_loading || glm::distance(placed.feet, m_player.pose().avatar.feet) > kShortestTravel;
    m_player.placeAt(placed.feet, placed.heading, placed.by);
    ++m_placements;
    m_camera.cut();
    const Orbit usual =
        travelled ? arrivalOrbit(*m_world, placed.feet, placed.heading, m_camera.orbit().distance)
                  : m_camera.orbit();
    m_camera.setOrbit(std::exchange(m_arrivalOrbit, {}).value_or(usual));
    if (!travelled)
        return;
    m_journal.interrupt();
    m_lights.cut();
    m_shadow.invalidate();
    m_loading = true;
}

void Runtime::runDueSteps()
{
    // Counting steps from the start, not adding up frame times, leaves no error to accumulate.
    std::int64_t due = static_cast<std::int64_t>(m_now / kStep + 1e-6) - m_steps - m_stepsGivenUp;
    m_stepsGivenUp += std::max<std::int64_t>(due - kMostCatchUpSteps, 0);
    for (due = std::min<std::int64_t>(due, kMostCatchUpSteps); due > 0; --due, ++m_steps) {
        ++m_record.steps;
        Intent intent = m_pilot ? m_pilot->steer(m_player) : playerIntent();
        m_fight.step(intent);
        m_obstacles.assign_range(m_company.obstacles());
        m_fight.addObstacles(m_obstacles);
        m_player.step(intent, m_obstacles);
        m_journal.observe(m_player.pose().avatar.feet, m_player.activity(), kStep,
                          m_player.events());
    }
}

Intent Runtime::playerIntent()
{
    if (m_inspection.freeCamera || m_trial || m_chair.side())
        return {};
    const Vec2 ahead = directionOf(m_camera.orbit().heading);
    const Vec2 direction = ahead * m_controls.forward + rightOf(ahead) * m_controls.right;
    const bool jump = m_now <= m_jumpUntil && m_player.avatar().body().grounded();
    if (jump)
        m_jumpUntil = Seconds(-1);
    const Helm helm{.throttle = std::clamp(m_controls.forward + m_controls.throttle, -1.0F, 1.0F),
                    .steer = m_controls.right,
                    .climb = static_cast<float>(int{m_controls.jump} - int{m_controls.run}),
                    .handbrake = m_controls.jump,
                    .boost = m_controls.run};
    return {direction / std::max(glm::length(direction), 1.0F), m_controls.run, jump, helm};
}

void Runtime::swingCamera(float share, Seconds elapsed)
{
    constexpr Seconds kFreeLookLasts{1.5};
    constexpr float kSwingRate = 3.5F;
    const AvatarPose& pose = m_frame.player.avatar;
    Orbit orbit = m_camera.orbit();
    if (m_pilot) {
        orbit.heading = m_pilot->cameraHeading(share);
    } else if (m_frame.player.aboard && !m_frozen && m_now - m_lookedAt > kFreeLookLasts) {
        const float rate = kSwingRate * ramp(0, 6, glm::length(pose.velocity));
        orbit.heading = turnedTowards(orbit.heading, pose.heading,
                                      easing(rate, static_cast<float>(elapsed.count())));
    }
    m_camera.setOrbit(orbit);
}

void Runtime::placeCamera(float aspect, Seconds elapsed)
{
    const double sinceStep = m_now / kStep - static_cast<double>(m_steps + m_stepsGivenUp);
    // Between two equal poses, rounding alone would keep a resting picture astir.
    const float share = m_restingHour ? 1 : std::clamp(static_cast<float>(sinceStep), 0.0F, 1.0F);
    m_frame.player = m_player.drawnPose(share);
    swingCamera(share, elapsed);
    const Surroundings& surroundings = m_player.surroundings();
    m_frame.camera =
        m_camera.follow(m_frame.player, surroundings, static_cast<float>(elapsed.count()));
    m_frame.camera.aspect = aspect;

    const Vec3 feet = m_frame.player.avatar.feet;
    const auto below = surroundings.castRay(feet + kUp * 0.5F, feet - kUp * 5.0F);
    m_frame.underfoot = below.transform([](const Surroundings::Hit& hit) { return hit.triangle; });
    // From high up, a nearer plane would leave too little depth to tell a beach from the sea.
    const float height = m_frame.camera.position.y - surroundings.groundHeight(flat(feet));
    if (m_frame.player.aboard == VehicleKind::Plane)
        m_frame.camera.nearPlane += ramp(10, 40, height);
}

void Runtime::stream()
{
    m_streamer.setMerging(m_frame.quality.has(Feature::Merging));
    StreamingBudget budget;
    if (const std::optional<float> kilobytes = m_inspection.overrides.kilobytesAFrame)
        budget.bytes = static_cast<std::size_t>(*kilobytes * 1000);
    m_streamer.tick(m_frame.focus, m_vantage.velocity, m_frame.ranges,
                    m_loading || m_trial ? StreamingBudget::unlimited() : budget);
}

void Runtime::lightFrame(Seconds elapsed)
{
    m_frame.hour = m_trial ? m_trial->hour : hourShown();
    setAtmosphere(m_frame, *m_world);
    lendLights();
    m_lights.update(m_vantage.centre, elapsed);
    for (std::size_t index = 0; index < LightPool::kSlots; ++index) {
        const LightPool::Slot& slot = m_lights.lightSlots()[index];
        m_frame.lights[index] = slot.light;
        m_frame.lampsInSlots[index] = slot.next;
        const bool allDay = slot.borrowed || (slot.lamp && m_world->lamps[*slot.lamp].interior);
        m_frame.lights[index].colour *= slot.fade * (allDay ? 1 : m_frame.daylight.lamps);
    }
    // Any frame of a still world may be the last for a long while.
    if (still())
        m_shadow.invalidate();
    m_shadow.update(m_frame.camera, m_frame.hour, m_frame.quality);
    m_frame.redrawShadow = m_shadow.redrawn();
    m_frame.sunViewProjection = m_shadow.viewProjection();
}

} // namespace sf
