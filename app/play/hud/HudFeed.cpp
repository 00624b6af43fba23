#include "play/hud/HudFeed.h"

#include "session/NetworkFigures.h"
#include "text/Format.h"

namespace sf {
namespace {

using namespace std::chrono_literals;

constexpr auto kRefreshEvery = 110ms;
constexpr auto kDiagnosticsEvery = 500ms;
constexpr auto kShortestNotice = 2s;
constexpr auto kNoticePerLetter = 70ms;
constexpr qsizetype kMostNotices = 4;

} // namespace

HudFeed::HudFeed(FrameLoop& game)
    : m_loop(game), m_hud(game.viewport().hud()), m_navigation(game), m_labelFeed(game)
{
    connect(&m_refresh, &QTimer::timeout, this, &HudFeed::refresh);
    m_refresh.start(kRefreshEvery);
    connect(&m_diagnostics, &QTimer::timeout, this, &HudFeed::refreshDiagnostics);
    m_diagnostics.start(kDiagnosticsEvery);
    connect(&game, &FrameLoop::frameFinished, this, [this] {
        if (!m_loop.playing())
            refreshLoading();
    });
    refreshLoading();
    refreshDiagnostics();
}

void HudFeed::announce(const QString& notice, const QString& topic)
{
    if (notice.isEmpty())
        return;
    m_notices.removeIf([&](const Notice& shown) {
        return shown.text == notice || (!topic.isEmpty() && shown.topic == topic);
    });
    // A notice stays at least as long as the earlier ones, since it may correct them.
    const std::chrono::milliseconds toRead = kShortestNotice + kNoticePerLetter * notice.size();
    m_notices.append(
        {notice, m_notices.isEmpty() ? toRead : std::max(toRead, m_notices.last().left), topic});
    if (m_notices.size() > kMostNotices)
        m_notices.removeFirst();
    showNotices({});
}

void HudFeed::showNotices(std::chrono::milliseconds elapsed)
{
    m_notices.removeIf([&](const Notice& notice) { return notice.left <= elapsed; });
    QStringList lines;
    for (Notice& notice : m_notices) {
        notice.left -= elapsed;
        lines << notice.text;
    }
    m_hud.notice = lines.join('\n');
}

void HudFeed::refresh()
{
    refreshGauges();
    refreshRoom();
    // Nobody reads what lies behind the loading screen or the menu.
    if (m_loop.playing() && !m_loop.viewport().menu().isOpen())
        showNotices(kRefreshEvery);
    const GameEvents& events = m_loop.runtime().player().events();
    for (const GameEvent event : events.unseen(m_eventsSeen))
        announce(noticeOf(event));

    const QStringList failed = m_loop.failedShaders();
    if (std::exchange(m_failuresAnnounced, failed.size()) != failed.size()) {
        announce(tr("These shaders did not build, so parts of the world are missing: %1. "
                    "The terminal has the driver's message.")
                     .arg(failed.join(", ")));
    }
}

QString HudFeed::noticeOf(GameEvent event) const
{
    const Runtime& runtime = m_loop.runtime();
    switch (event) {
    case GameEvent::NoRoomForCar:
        return tr("There is no room for the car here.");
    case GameEvent::Wrecked:
        return runtime.player().activity() == Activity::Flying ? tr("Crashed! Back to the runway.")
                                                               : tr("Too deep! Back to dry land.");
    case GameEvent::TurnedBack:
        return tr("There is nothing out there. Turning back.");
    case GameEvent::TimeRanOut:
        return tr("Out of time. Start again from the first ring.");
    case GameEvent::SpokeTooFast:
        return tr("Too many lines at once. The last was not passed on.");
    case GameEvent::Declined:
        return tr("The room did not allow that.");
    case GameEvent::Fell:
        return tr("You were beaten, and wake at the gate. Nothing is lost.");
    case GameEvent::LevelGained:
        return tr("Level %1! You grow stronger").arg(runtime.combat().hero().level());
    case GameEvent::BottleEarned:
        return tr("A bottle of nitro!");
    case GameEvent::OutOfMana:
        return tr("Not enough mana.");
    case GameEvent::OutOfPotions:
        return tr("No potions are left. Monsters drop them.");
    case GameEvent::ChairTaken:
        return tr("Someone else has that chair.");
    default:
        return {};
    }
}

void HudFeed::refreshGauges()
{
    constexpr float kKilometresAnHour = 3.6F;
    const LocalPlayer& player = m_loop.runtime().player();
    const PlayerPose& pose = player.pose();
    const Vec3 feet = pose.avatar.feet;
    m_hud.speed =
        pose.vehicle()
            ? QString::number(qRound(glm::length(pose.avatar.velocity) * kKilometresAnHour))
            : QString();
    m_hud.height = player.activity() == Activity::Flying
                       ? tr("%1 m up").arg(std::max(
                             0, qRound(feet.y - m_loop.runtime().world().onSurface(flat(feet)).y)))
                       : QString();
    m_hud.nitro = pose.ride ? -1 : player.car().bottles() + qreal{player.car().nextBottle()};
}

void HudFeed::refreshRoom()
{
    const Runtime& runtime = m_loop.runtime();
    const auto here = std::ssize(runtime.remotePlayers().members()) +
                      std::ssize(runtime.remotePlayers().elsewhere());
    if (!runtime.client().shared())
        m_hud.room = QString();
    else if (!runtime.client().joined())
        m_hud.room = runtime.placed() ? tr("Reconnecting…") : tr("Joining…");
    else
        m_hud.room = here > 1 ? tr("%1 players").arg(formatCount(here)) : tr("Only you so far");
}

void HudFeed::refreshLoading()
{
    const Runtime& runtime = m_loop.runtime();
    const Streamer::Counters& units = runtime.streamer().counters();
    const std::optional<double> warmed = m_loop.warmUpProgress();
    m_hud.loadingStep =
        warmed ? tr("Compiling the shaders. Later starts skip this") : tr("Building the view");
    if (runtime.client().shared() && !runtime.placed())
        m_hud.loadingStep = tr("Joining the room");
    const double built =
        units.built / std::max(1.0, 0.0 + units.built + units.queued + units.building);
    m_hud.progress = warmed.value_or(runtime.loading() ? built : 1);
}

void HudFeed::refreshDiagnostics()
{
    const Runtime& runtime = m_loop.runtime();
    FrameMeans means;
    for (const FrameRecord& record : runtime.history().unseen(m_framesSeen)) {
        // Counting the frames that these figures themselves cause would keep a frozen world awake.
        if (!runtime.still())
            means.add(record);
    }
    const bool drew = means.frames() > 0;

    Figures lines{
        {tr("Frame rate"), drew ? tr("%1 fps").arg(1000 / means.frameMs(), 0, 'f', 0) : "–"},
        {tr("Worst frame"), drew ? tr("%1 ms").arg(means.worstMs(), 0, 'f', 1) : "–"},
        {tr("Draw calls"), QString::number(runtime.lists().drawCalls())},
        {tr("Nodes"), QString::number(m_loop.viewport().scene().nodes())},
        {tr("Meshes"), QString::number(m_loop.report().meshes)},
        {tr("Textures"), QString::number(m_loop.report().textures)},
        {tr("Pieces built"), tr("%1 of %2")
                                 .arg(runtime.streamer().counters().piecesBuilt)
                                 .arg(runtime.world().pieces.size())},
    };
    if (runtime.client().shared())
        lines.append_range(networkFigures(runtime.networkStatus()));
    QStringList names;
    QStringList values;
    for (const auto& [name, value, meaning] : lines) {
        names.append(name);
        values.append(value);
    }
    m_hud.diagnosticNames = names.join('\n');
    m_hud.diagnosticValues = values.join('\n');
}

} // namespace sf
