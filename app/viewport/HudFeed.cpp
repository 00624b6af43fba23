#include "viewport/HudFeed.h"

namespace sf {
namespace {

using namespace std::chrono_literals;

constexpr auto kRefreshEvery = 500ms;
constexpr auto kNoticeLasts = 10s;

/// Whoever has walked this far has found the controls.
constexpr float kHintsEndAfterMetres = 25;

} // namespace

HudFeed::HudFeed(Game& game) : m_game(game), m_hud(game.viewport().hud())
{
    connect(&m_refresh, &QTimer::timeout, this, &HudFeed::refresh);
    m_refresh.start(kRefreshEvery);
    connect(&game, &Game::frameFinished, this, [this] {
        if (!m_game.playing())
            refreshLoading();
    });
    m_noticeEnd.setSingleShot(true);
    connect(&m_noticeEnd, &QTimer::timeout, this, [this] { m_hud.notice = QString(); });
    refreshLoading();
    refreshDiagnostics();
}

void HudFeed::announce(const QString& notice)
{
    m_hud.notice = notice;
    m_noticeEnd.start(kNoticeLasts);
}

void HudFeed::refresh()
{
    const Runtime& runtime = m_game.runtime();
    m_hud.clock = QString::fromStdString(formatHour(runtime.clock().hour));
    m_metresWalked += glm::length(flat(runtime.player().pose().avatar.velocity)) *
                      std::chrono::duration<float>(kRefreshEvery).count();
    if (m_metresWalked > kHintsEndAfterMetres)
        m_hud.hintsShown = false;

    const QStringList failed = m_game.failedShaders();
    if (std::exchange(m_failuresAnnounced, failed.size()) != failed.size()) {
        announce(tr("These shaders did not build, so parts of the world are missing: %1. "
                    "The terminal has the driver's message.")
                     .arg(failed.join(", ")));
    }
    refreshDiagnostics();
}

void HudFeed::refreshLoading()
{
    const Runtime& runtime = m_game.runtime();
    const Streamer::Counters& units = runtime.streamer().counters();
    m_hud.clock = QString::fromStdString(formatHour(runtime.clock().hour));
    m_hud.loadingStep = runtime.loading() ? tr("Building the view") : tr("Warming the shaders");
    m_hud.progress =
        runtime.loading()
            ? units.built / std::max(1.0, 0.0 + units.built + units.queued + units.building)
            : 1;
}

void HudFeed::refreshDiagnostics()
{
    const Runtime& runtime = m_game.runtime();
    const Ring<FrameRecord>& history = runtime.history();
    const std::size_t first = history.indexAfter(std::exchange(m_framesSeen, history.pushed()));
    FrameMeans means;
    for (std::size_t index = first; index < history.size(); ++index)
        means.add(history[index]);
    const bool drew = means.frames() > 0;

    const auto count = [](auto value) { return QString::number(value); };
    const std::array<std::pair<QString, QString>, 7> lines{{
        {tr("Frame rate"), drew ? tr("%1 fps").arg(1000 / means.frameMs(), 0, 'f', 0) : "–"},
        {tr("Worst frame"), drew ? tr("%1 ms").arg(means.worstMs(), 0, 'f', 1) : "–"},
        {tr("Draw calls"), count(runtime.lists().drawCalls())},
        {tr("Nodes"), count(m_game.viewport().scene().nodes())},
        {tr("Meshes"), count(m_game.report().meshes)},
        {tr("Textures"), count(m_game.report().textures)},
        {tr("Pieces built"), tr("%1 of %2")
                                 .arg(runtime.streamer().counters().piecesBuilt)
                                 .arg(runtime.world().pieces.size())},
    }};
    QStringList names;
    QStringList values;
    for (const auto& [name, value] : lines) {
        names.append(name);
        values.append(value);
    }
    m_hud.diagnosticNames = names.join('\n');
    m_hud.diagnosticValues = values.join('\n');
}

} // namespace sf
