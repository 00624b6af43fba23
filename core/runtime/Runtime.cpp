#include "runtime/Runtime.h"

#include "runtime/Commands.h"

namespace sf {

Runtime::Runtime(const WorldPtr& world, Link& link, JobRunner& runner,
                 const RuntimeOptions& options)
    : m_game(world, link,
             {.identity = {options.playerName, options.look},
              .at = options.startAt,
              .clock = options.clock}),
      m_streamer(world, runner, m_meshes),
      m_lighting(world),
      m_nameTags(world),
      m_culler(world, m_meshes),
      m_governor(options.machine, options.scalesMildly),
      m_without(options.without),
      m_injector(options.injection),
      m_history(options.framesKept)
{
    m_governor.setPreset(options.preset);
    m_game.heldWeather = options.weather;
    m_director.orbitOnArrival = options.orbit;
    m_frame.combatView = &combat().combatView();
}

void Runtime::simulate(Seconds now)
{
    timed(Phase::Network,
          [&] { m_game.receive(now, [this](const message::Placed& placed) { arrive(placed); }); });
    if (!placed())
        return;
    timed(
        Phase::Physics,
        [&] {
            const bool steered = !inspection().freeCamera && !m_experiment && !m_past;
            m_record.steps +=
                m_game.step(steered ? std::optional(orbit().heading) : std::nullopt, m_record);
            m_game.pauseSceneryAtBoard(!inspection().freeCamera);
        },
        Phase::Bodies);
    timed(Phase::Network, [&] { m_game.report(); });
    if (const std::optional<Place> recovery = m_game.player.takeRecovery())
        Commands(*this).travelTo(*recovery);
}

void Runtime::present(float aspect)
{
    // Caps the first step of every easing after a time in which nothing was drawn.
    constexpr Seconds kLongestEase{0.25};
    const Seconds elapsed =
        std::min(realTime() - std::exchange(m_presentedAt, realTime()), kLongestEase);
    m_frame.quality = quality();
    m_presentedPast = m_past;
    if (m_pastScene)
        return presentPast(aspect, elapsed);
    m_injector.work(m_record, realTime());

    timed(Phase::Network, [&] { m_game.present(m_frame, elapsed); });
    if (m_experiment)
        m_frame.hour = m_experiment->second;
    timed(Phase::Camera, [&] { m_director.present(m_frame, m_game, aspect, elapsed); });
    timed(Phase::Streaming, [&] { stream(); });
    timed(Phase::Lights, [&] { m_lighting.present(m_frame, m_game, m_director, elapsed); });
    timed(Phase::NameTags, [&] { m_nameTags.update(m_frame, m_game.still() ? kStep : elapsed); });
    timed(Phase::Animation, [&] { m_game.presentEntities(m_frame); });
    timed(
        Phase::DrawLists,
        [&] {
            setCourseRings(m_frame, world(), journal(), player().activity());
            m_culler.cull(m_frame, m_streamer);
            m_record.ms(Phase::Animation) += m_culler.animationTime().count();
        },
        Phase::Animation);

    closeRecord();
    m_popIns += m_loading ? 0 : lists().counts.popIns;
    m_loading = m_loading && (lists().counts.unbuilt > 0 || !placed());
}

void Runtime::presentPast(float aspect, Seconds elapsed)
{
    m_pastScene->present(m_frame);
    m_director.presentPast(m_frame, m_game, aspect, elapsed);
    stream();
    const bool asItWas = !inspection().freeCamera && m_past->countsIn(m_streamer.batchIndex());
    m_frame.streamedThen = asItWas ? &m_past->state->streaming : nullptr;

    setAtmosphere(m_frame, world());
    invalidateShadow();
    m_lighting.shine(m_frame, world(), m_pastScene->lightSlots());
    m_nameTags.update(m_frame, kStep);
    m_pastScene->presentEntities(m_frame);
    m_culler.cull(m_frame, m_streamer);
    closeRecord();
    m_loading = m_loading && lists().counts.unbuilt > 0;
}

void Runtime::showPast(std::shared_ptr<const PastFrame> past)
{
    assert(!past || past->world == m_game.world());
    Inspection& looking = m_director.inspection;
    if (!past != !m_past) {
        looking.freeCamera =
            std::exchange(m_liveFreeCamera, past ? looking.freeCamera : std::nullopt);
        looking.held = false;
        looking.outlined.reset();
    }
    m_past = std::move(past);

    if (m_past && m_past->located()) {
        if (!m_pastScene)
            m_pastScene = std::make_unique<PastScene>(m_game.world());
        m_pastScene->show(*m_past);
    } else if (std::exchange(m_pastScene, nullptr)) {
        m_frame.entities = nullptr;
        m_frame.others = {};
        m_frame.combatView = &combat().combatView();
        m_frame.streamedThen = nullptr;
        invalidateShadow();
        // What is round the player may have been dropped meanwhile.
        m_loading = true;
    }
}

NetworkStatus Runtime::networkStatus() const
{
    return {client().shared(), client().traffic(), lists().counts.others,
            static_cast<int>(remotePlayers().inSight().size())};
}

void Runtime::finishFrame(FrameRecord record, const FrameRecord& presented)
{
    record.merge(presented);
    record.standpoint = presented.standpoint;
    float timedMs = 0;
    for (const Phase phase : kPhases)
        timedMs += phase < Phase::Interface ? record.ms(phase) : 0;
    record.ms(Phase::Interface) = std::max(record.mainMs - timedMs, 0.0F);
    record.kind = presented.judged() ? record.kind : presented.kind;
    if (m_experiment && record.judged())
        record.kind = FrameKind::Idle;

    // A still world redraws its shadow in every frame, which says nothing of the rung.
    FrameRecord governed = record;
    governed.kind = m_game.still() ? FrameKind::Idle : record.kind;
    m_governor.observe(governed);

    const std::optional<float> lateGpuMs = std::exchange(record.gpuMs, std::nullopt);
    if (m_history.size() >= kGpuTimerDelay)
        m_history[m_history.size() - kGpuTimerDelay].gpuMs = lateGpuMs;
    m_history.push(record);
}

bool Runtime::wantsFrame() const
{
    const bool still = m_pastScene ? m_director.inspectionSettled(m_frame, m_game)
                                   : m_game.settled(m_frame) &&
                                         m_director.settled(m_frame, m_game) && lights().settled();
    const bool settled =
        still && m_past == m_presentedPast && m_streamer.settled() && m_nameTags.settled();
    return !settled || m_loading || m_experiment || m_frame.quality != quality();
}

Quality Runtime::quality() const
{
    Quality next = m_experiment ? m_experiment->first : usualQuality();
    if (const std::optional<float> own = world().streaming.detailDistance)
        next.detailDistance *= *own / Quality().detailDistance;
    next.detailDistance = inspection().overrides.detailDistance.value_or(next.detailDistance);
    return next;
}

void Runtime::enter(Link& link, JoinOptions options)
{
    m_game.enter(link, std::move(options));
    m_counted = {};
    m_loading = true;
}

int Runtime::replaceWorld(BatchIndex batches, const WorldChange& change)
{
    showPast(nullptr);
    m_director.inspection.outlined.reset();
    const WorldPtr next = batches.shared();
    m_frame.inspection.selected = m_director.inspection.selected = inspection().selected.and_then(
        [&](std::size_t piece) { return successorOf(world(), piece, *next); });
    m_frame.lampsInSlots = {};
    m_game.replaceWorld(next);
    m_lighting = Lighting(next);
    m_nameTags = NameTags(next);
    m_culler.replaceWorld(next);
    return m_streamer.replaceWorld(std::move(batches), change);
}

void Runtime::arrive(const message::Placed& placed)
{
    // The room moving the player less than this is a correction, not travel.
    constexpr float kShortestTravel = 30;
    const bool travelled =
        m_loading || glm::distance(placed.feet, player().pose().avatar.feet) > kShortestTravel;
    m_director.arrive(world(), placed, travelled);
    if (!travelled)
        return;
    m_game.journal.interrupt();
    m_lighting.pool.cut();
    invalidateShadow();
    m_loading = true;
}

void Runtime::stream()
{
    m_streamer.setMerging(m_frame.quality.has(Feature::Merging));
    StreamingBudget budget;
    if (const std::optional<float> kilobytes = inspection().overrides.kilobytesAFrame.or_else(
            [this] { return world().streaming.kilobytesAFrame; }))
        budget.bytes = static_cast<std::size_t>(*kilobytes * 1000);
    m_streamer.tick(m_frame.focus, m_director.origin().velocity, m_frame.ranges,
                    m_loading || m_experiment || m_past ? StreamingBudget::unlimited() : budget);
}

/// What is simulated while this frame is drawn can only delay the next, and so belongs to that.
void Runtime::closeRecord()
{
    FrameRecord& record = m_presentedRecord = std::exchange(m_record, {});
    const Traffic& traffic = client().traffic();
    record.kind = m_loading ? FrameKind::WarmUp : FrameKind::Play;
    record.drawCalls = lists().drawCalls();
    record.triangles = lists().counts.triangles;
    record.thingsInView = lists().counts.things;
    record.awake = static_cast<int>(entities().pool().all().size());
    record.animated = lists().counts.animated;
    record.simulated = entities().bodies().simulated();
    record.players = 1 + lists().counts.others;
    record.uploadBytes = static_cast<int>(m_streamer.counters().arrivedBytes);
    record.messagesIn = static_cast<int>(traffic.totalIn.messages - m_counted.totalIn.messages);
    record.bytesIn = static_cast<int>(traffic.totalIn.bytes - m_counted.totalIn.bytes);
    record.bytesOut = static_cast<int>(traffic.totalOut.bytes - m_counted.totalOut.bytes);
    m_counted = traffic;
    record.othersInRange = static_cast<int>(m_frame.others.size());
    record.roundTripMs = client().shared() ? traffic.roundTripMs : std::nullopt;
    if (const std::optional<message::Health>& server = traffic.server;
        server && client().shared()) {
        record.serverLagMs = server->lagMs;
        record.serverCpu = 100 * server->cpuShare;
        record.serverMoveUs = server->moveCostUs;
    }
    record.rung = m_governor.rung();

    const Vec3 feet = m_frame.player.avatar.feet;
    const std::optional<VehicleKind> aboard = m_frame.player.aboard;
    record.standpoint = {feet.x,
                         feet.y,
                         feet.z,
                         aboard ? std::to_underlying(*aboard) + 1 : 0,
                         glm::degrees(turnBetween(0, orbit().heading)),
                         glm::degrees(orbit().pitch),
                         orbit().distance,
                         m_frame.hour};
}

} // namespace sf
