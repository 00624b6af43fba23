#include "viewport/FrameLoop.h"

#include "room/SoloLink.h"

#include <QScreen>

namespace sf {
namespace {

using Milliseconds = std::chrono::duration<float, std::milli>;

/// Behind the loading screen, more frames would only take the CPU from the worker.
constexpr std::chrono::milliseconds kLoadingFrameGap{12};

bool nearTheSea(const World& world, const Rect& area)
{
    constexpr float kShoreHeight = 2;
    constexpr int kSamples = 12;
    bool near = false;
    forEachCell({Vec2(0), Vec2(kSamples)}, 1, [&](Cell sample) {
        near = near || world.terrain.heightAt(
                           glm::mix(area.min, area.max, Vec2(sample) / float{kSamples})) <
                           world.terrain.seaLevel() + kShoreHeight;
    });
    return near;
}

RuntimeOptions suitedTo(const Graphics& graphics, RuntimeOptions options)
{
    options.machine = graphics.machine;
    options.scalesMildly = graphics.mode == RenderMode::Offscreen;
    options.framesKept = Recorder::kFrames;
    return options;
}

} // namespace

PreparedWorld PreparedWorld::after(const World& before, const WorldPtr& world)
{
    PreparedWorld prepared{world, BatchIndex(world), WorldChange::between(before, *world)};
    prepared.before = before.hash;
    const auto wet = [&](const Rect& area) {
        return nearTheSea(before, area) || nearTheSea(*world, area);
    };
    if (prepared.change.everywhere || std::ranges::any_of(prepared.change.ground, wet))
        prepared.shore.emplace(*world);
    return prepared;
}

FrameLoop::FrameLoop(const WorldPtr& world, Viewport& viewport, RuntimeOptions options)
    : m_viewport(viewport),
      m_link(std::make_unique<SoloLink>(world)),
      m_stall(options.injection.value_or(Injection()).stall()),
      m_runtime(world, *m_link, m_worker, suitedTo(viewport.graphics(), std::move(options))),

      m_meter(m_start, kStep, viewport.graphics().machine == Machine::Software)
{
    m_recorder.watch(ZoneThread::Gui, m_guiZones);
    m_recorder.watch(ZoneThread::Worker, m_workerZones);
    m_recorder.watch(ZoneThread::Render, withStall(viewport.renderZones()));
    if (const std::shared_ptr<PassTimer>& timer = viewport.scene().passTimer())
        m_recorder.watch(ZoneThread::Gpu, timer->log());

    // The worker can build the first view while the window is being made.
    m_runtime.simulate({});
    m_runtime.present(Camera().aspect);
    applyWorld(nullptr);
    viewport.scene().setShore(m_shore);
    connect(&viewport, &Viewport::drawn, this, &FrameLoop::finish);
    connect(&viewport, &Viewport::interrupted, this, &FrameLoop::wake);
    connect(&viewport.menu(), &Menu::changed, this, [this] { applyFreeze(); });

    m_nextFrame.setSingleShot(true);
    m_nextFrame.setTimerType(Qt::PreciseTimer);
    connect(&m_nextFrame, &QTimer::timeout, this, &FrameLoop::advance);
    m_nextFrame.start(0);

    m_simulation.setTimerType(Qt::PreciseTimer);
    connect(&m_simulation, &QTimer::timeout, this, &FrameLoop::tick);
    m_simulation.start(std::chrono::floor<std::chrono::milliseconds>(kStep));
}

std::shared_ptr<ZoneLog> FrameLoop::withStall(std::shared_ptr<ZoneLog> log) const
{
    log->inject(m_stall);
    return log;
}

std::shared_ptr<ZoneLog> FrameLoop::watchRoom(bool hosting)
{
    std::shared_ptr<ZoneLog> log = hosting ? withStall(std::make_shared<ZoneLog>()) : nullptr;
    m_recorder.watch(ZoneThread::Room, log);
    return log;
}

void FrameLoop::showPast(std::shared_ptr<const PastFrame> past)
{
    if (!past && !m_runtime.past())
        return;
    m_runtime.showPast(std::move(past));
    applyFreeze();
    m_meter.excuse();
    emit pastChanged();
}

void FrameLoop::enter(std::unique_ptr<Link> link, JoinOptions entry)
{
    m_runtime.enter(*link, std::move(entry));
    m_link = std::move(link);
    applyFreeze();
}

void FrameLoop::replaceWorld(PreparedWorld prepared)
{
    // A room may have sent its own world meanwhile.
    if (prepared.before != world()->hash)
        prepared = PreparedWorld::after(*world(), prepared.world);
    // The menu's rows refer to places and goals by index.
    m_viewport.menu().close();
    showPast(nullptr);
    const WorldPtr before = world();
    m_runtime.replaceWorld(std::move(prepared.batches), prepared.change);
    m_recorder.followWorld();
    if (prepared.shore) {
        m_comingShore = {};
        m_hasShore = true;
        m_viewport.scene().setShore(m_shore = *prepared.shore);
    }
    applyWorld(before.get());
    emit worldReplaced();
}

/// Gives the viewport what it takes from the world itself.
void FrameLoop::applyWorld(const World* before)
{
    m_viewport.hud().title = stringOf(world()->name);
    m_warmUp.fitTo(*world());
    const Atlas* atlas = world()->atlas.get();
    if (atlas && !(before && before->atlas && before->atlas->digest() == atlas->digest()))
        m_viewport.scene().setAtlas(*atlas);
}

void FrameLoop::setFrozen(bool frozen)
{
    m_frozen = frozen;
    applyFreeze();
}

void FrameLoop::applyFreeze()
{
    m_runtime.simulation().setFrozen(m_frozen ||
                                     ((m_viewport.menu().pauses() || past()) && !m_link->shared()));
}

QStringList FrameLoop::failedShaders() const
{
    QStringList names;
    for (std::size_t index = 0; index < kVariants.size(); ++index) {
        if (m_warmUp.failed()[index])
            names.append(kVariants[index].name());
    }
    return names;
}

std::optional<double> FrameLoop::warmUpProgress() const
{
    return m_warmUp.holdsPlay() ? std::optional(m_warmUp.progress()) : std::nullopt;
}

QImage FrameLoop::screenshot()
{
    QImage picture = m_viewport.grabWindow();
    m_meter.excuse();
    return picture;
}

/// A thread may have several games, and its zones are of the one that ran last.
void FrameLoop::attachZones() const
{
    ZoneLog::attach(m_recorded ? m_guiZones.get() : nullptr);
}

void FrameLoop::tick()
{

    attachZones();
    m_meter.tick();
    m_runtime.simulate(Clock::now() - m_start);
    if (m_resting && stale())
        wake();
}

bool FrameLoop::stale() const
{
    return m_continuous || m_runtime.wantsFrame() || !playing() || !m_warmUp.done() ||
           m_viewport.overlayChanged() || targets() != m_targets;
}

void FrameLoop::wake()
{
    m_meter.wake();
    m_recorder.discardZones();
    if (m_prepared)
        m_prepared->inputAt.reset();
    m_resting = false;
    m_nextFrame.start(0);
}

void FrameLoop::advance()
{
    if (!m_prepared && m_viewport.isExposed())
        prepare();
    if (m_prepared && m_viewport.canDraw())
        draw();
}

void FrameLoop::prepare()
{
    const Clock::time_point woke = Clock::now();
    attachZones();
    PreparedFrame& next = m_prepared.emplace();
    next.inputAt = m_meter.takeInput();
    emit preparing();
    m_runtime.simulate(woke - m_start);
    applyQuality();
    if (!m_inFlight.showsWorld)
        m_runtime.invalidateShadow();
    m_runtime.present(m_viewport.aspect());
    next.past = past() != nullptr;
    next.recorded = m_recorded && !next.past;
    if (next.recorded)
        m_recorder.notePresented();
    if (m_runtime.loading() || m_warmUp.holdsPlay())
        m_viewport.hud().loading = true;
    m_viewport.hud().atBoard = m_runtime.chess().side().has_value();
    {
        const ZoneScope zone(Zone::Hud);
        emit presented();
    }

    next.record = m_runtime.presentedRecord();
    {
        const PhaseTimer timer(next.record, Phase::Scene);
        const Scene::Contents contents = chooseContents();
        takeShore();
        m_viewport.scene().mirror(m_runtime.meshes());
        m_viewport.scene().show(m_runtime.frame(), contents, m_targets);
        next.warming = contents.warming;
        next.showsWorld = contents.lists != nullptr;
        next.loading = !playing();
    }
    next.presentMs = Milliseconds(Clock::now() - woke).count();
}

void FrameLoop::draw()
{
    m_inFlight = *std::exchange(m_prepared, std::nullopt);
    m_inFlight.recorded ? m_recorder.noteHandedOver() : m_recorder.discardZones();
    m_viewport.draw(m_runtime.experimenting());
    const bool oneThread = m_report.guiThreadCpuMs > 0;
    m_meter.endDraw(oneThread);

    // In these, what comes next depends on how this frame turns out.
    if (oneThread || !playing() || !m_warmUp.done() || m_runtime.still() ||
        m_runtime.experimenting())
        return;
    if (const std::optional<float> wait = m_pacer.prepareAfterMs(intervalMs()))
        m_nextFrame.start(static_cast<int>(*wait));
}

/// The least time from one frame to the next that the cap and the display allow.
float FrameLoop::intervalMs() const
{
    const bool vsync = m_viewport.requestedFormat().swapInterval() > 0;
    const double refreshMs = vsync ? 1000 / m_viewport.screen()->refreshRate() : 0;
    return static_cast<float>(std::max(refreshMs, m_frameCap > 0 ? 1000.0 / m_frameCap : 0));
}

/// The shore field would slow the first view, so it is made afterwards, unless the sea shows.
void FrameLoop::takeShore()
{
    if (m_hasShore)
        return;
    const bool needed =
        std::ranges::contains(m_runtime.lists()[Pass::Main], Layer::Sea, &Draw::layer) &&
        !m_runtime.loading();
    if (!m_comingShore.valid() && (needed || playing() || m_warmUp.holdsPlay()))
        m_comingShore = Task<ShoreField>([world = world()] {
            lowerThreadPriority();
            return ShoreField(*world);
        });
    m_hasShore = needed || m_comingShore.ready();
    if (m_hasShore)
        m_viewport.scene().setShore(m_shore = m_comingShore.get());
}

void FrameLoop::applyQuality()
{
    const auto displayHz = static_cast<float>(m_viewport.screen()->refreshRate());
    m_runtime.setTargetFps(targetFps(displayHz, static_cast<float>(m_frameCap)));
    m_runtime.setWindowLines(m_viewport.pixelSize().height());
    m_viewport.hud().switchedOn = m_runtime.quality().has(Feature::Hud);
    m_targets = targets();
    m_viewport.expect(m_targets.sizes[Pass::Main]);
}

Targets FrameLoop::targets() const
{
    return Targets::of(m_runtime.quality(), m_runtime.usualQuality(), m_viewport.pixelSize(),
                       m_viewport.graphics().mode);
}

Scene::Contents FrameLoop::chooseContents()
{
    if (m_blank)
        return {};
    const DrawLists& lists = m_runtime.lists();
    const bool hidden = m_runtime.loading() || m_warmUp.holdsPlay();
    return {hidden ? nullptr : &lists, m_warmUp.next(lists, playing()), m_warmUp.failed()};
}

void FrameLoop::finish(const RenderReport& report)
{
    if (warming())
        m_warmUp.finish(m_inFlight.warming, m_viewport.scene().unbuilt());

    FrameRecord record = m_meter.finish(report, m_inFlight.inputAt);
    record.warming = warming();
    if (m_runtime.frozen())
        record.kind = FrameKind::Idle;
    if (m_inFlight.loading || !m_inFlight.showsWorld)
        record.kind = FrameKind::WarmUp;
    m_pacer.observe(m_inFlight.presentMs, record);
    if (m_inFlight.recorded)
        m_recorder.noteShown(record);
    if (!m_inFlight.past)
        m_runtime.finishFrame(record, m_inFlight.record);
    if (m_inFlight.recorded)
        m_recorder.observe();
    m_report = report;

    if (m_inFlight.showsWorld && (!m_prepared || m_prepared->showsWorld))
        m_viewport.hud().loading = false;
    scheduleNext();
    emit frameFinished();
}

void FrameLoop::scheduleNext()
{
    m_resting = !m_prepared && !stale();
    if (m_resting)
        return;
    const Clock::time_point now = Clock::now();
    // Counting from when a frame was due, not from now, keeps the mean rate at the cap.
    const auto gap = std::chrono::nanoseconds(m_frameCap > 0 ? std::nano::den / m_frameCap : 0);
    m_dueAt = std::max(m_dueAt + gap, now);
    const bool idle = m_runtime.loading() && !warming();
    m_nextFrame.start(idle ? kLoadingFrameGap
                           : std::chrono::round<std::chrono::milliseconds>(m_dueAt - now));
}

} // namespace sf
