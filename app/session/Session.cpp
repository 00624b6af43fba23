#include "session/Session.h"

#include "files/Folders.h"
#include "room/SoloLink.h"
#include <QFileInfo>

namespace sf {

Session::Session(FrameLoop& game) : m_loop(game), m_commands(game.commands())
{
    m_watch.setInterval(std::chrono::milliseconds(100));
    connect(&m_watch, &QTimer::timeout, this, &Session::watch);
}

std::expected<void, QString> Session::host(const Hosting& hosting, JoinOptions entry)
{
    const std::shared_ptr<ZoneLog> zones = m_loop.watchRoom(true);
    auto hosted =
        HostedRoom::start(m_loop.world(), {.address = hosting.address,
                                           .port = hosting.port,
                                           .dataFolder = dataPath("hosted"),
                                           .keys = {hosting.password},
                                           .clock = entry.clock.value_or(m_runtime.clock()),
                                           .zones = zones});
    if (!hosted) {
        m_loop.watchRoom(false);
        return std::unexpected(hosted.error());
    }
    enterShared((*hosted)->ownersAddress(), "hosted", std::move(entry));
    m_hosted = std::move(*hosted);
    setState(State::Joining);
    return {};
}

void Session::join(const Address& address, JoinOptions entry)
{
    entry.clock.reset();
    m_lastJoined = address.url;
    enterShared(address, address.url.toString(), std::move(entry));
    m_hosted.reset();
    m_loop.watchRoom(false);
    setState(State::Joining);
}

void Session::leave()
{
    if (m_state == State::Solo)
        return;
    m_watch.stop();
    keepToken();
    m_link = nullptr;
    emit leaving();
    enterSolo({});
    m_membership.reset();
    m_hosted.reset();
    m_loop.watchRoom(false);
    setState(State::Solo);
}

void Session::reviseWorld(PreparedWorld prepared)
{
    // A world's id, or else its name and seed, choose the file of its saved game.
    const SaveFile saveFile(*prepared.world);
    const bool renamed = saveFile.path() != SaveFile(m_runtime.world()).path();
    if (renamed)
        emit leaving();
    m_loop.replaceWorld(std::move(prepared));
    if (renamed)
        emit entered(saveFile);
}

void Session::openWorld(PreparedWorld prepared)
{
    const bool running = m_runtime.clock().running;
    leave();
    emit leaving();
    m_loop.replaceWorld(std::move(prepared));
    enterSolo({.clock = message::Clock{m_loop.world()->startHour, running}});
}

void Session::enterShared(const Address& address, const QString& room, JoinOptions entry)
{
    emit leaving();
    m_bots.clear();
    m_membership.reset();
    entry.password = address.password.toStdString();

    auto link = std::make_unique<SocketLink>(
        address, [this, room](const QString& identity) { return tokensToTry({room, identity}); });
    m_link = link.get();
    connect(m_link, &SocketLink::identified, this,
            [this, room](const QString& identity, const QStringList& knownTokens) {
                recognise({room, identity, knownTokens});
            });
    connect(m_link, &SocketLink::lost, this, [this](const QString& reason) {
        emit announced(tr("The connection was lost: %1. Play goes on.").arg(reason));
        setState(State::Reconnecting);
    });
    const auto onEnded = [this, ended = QPointer(m_link)](const QString& reason) {
        if (!ended)
            return;
        const QString message = m_state == State::Joining ? tr("Cannot join %1: %2.")
                                                          : tr("You are no longer in %1: %2.");
        emit failed(message.arg(this->address(), reason));
        leave();
    };
    // Queued, since leaving deletes the link that emits the signal.
    connect(m_link, &SocketLink::ended, this, onEnded, Qt::QueuedConnection);
    m_loop.enter(std::move(link), std::move(entry));
    m_watch.start();
}

void Session::enterSolo(JoinOptions entry)
{
    m_bots.clear();
    QStringList messages;
    const SaveFile saveFile(m_runtime.world());
    const SavedGame saved = saveFile.read(messages);
    entry.at = saved.placeIn(m_runtime.world());
    m_loop.enter(std::make_unique<SoloLink>(m_loop.world()), std::move(entry));
    m_commands.restore(saved);
    tell(messages);
    emit entered(saveFile);
}

QStringList Session::tokensToTry(const RoomContact& room)
{
    // The token of a connection that ended at once may not have been noted yet.
    keepToken();
    QStringList messages;
    // The tokens held in memory may not have been written to disk.
    QStringList tokens = m_membership ? m_membership->tokens() : QStringList();
    tokens += Membership::tokensToTry(room, messages);
    tokens.removeDuplicates();
    tell(messages);
    return tokens;
}

/// Another room may have taken the address since the last connection. Nothing is carried from the
/// one into the other.
void Session::recognise(const RoomContact& room)
{
    keepToken();
    m_room = room;
    m_returning = m_membership && m_membership->belongsTo(room);
    if (!m_returning) {
        emit leaving();
        QStringList messages;
        m_returning = m_membership.emplace(room, messages).belongsTo(room);
        if (m_runtime.placed())
            m_loop.rejoin({.password = m_link->address().password.toStdString()});

        const SaveFile saveFile = m_membership->saveFile(m_runtime.world());
        m_commands.restore(saveFile.read(messages));
        tell(messages);
        emit entered(saveFile);
    }
    m_offered = m_membership->tokenFor(room).toStdString();
    m_commands.setToken(m_offered);
}

void Session::keepToken()
{
    // A welcome puts its token in the place of the one that was offered.
    const std::string& token = m_runtime.client().token();
    if (!m_membership || (token == m_offered && !m_runtime.client().joined()))
        return;
    QStringList messages;
    m_membership->keep(stringOf(token), m_room, messages);
    tell(messages);
}

void Session::watch()
{
    const RoomClient& client = m_runtime.client();
    if (!client.joined() || m_state == State::Joined)
        return;
    keepToken();
    if (m_state == State::Reconnecting)
        emit announced(tr("Connected again."));
    else
        emit announced(
            (hosting() ? tr("Hosting. Others can join at %1") : tr("Joined %1")).arg(address()));
    if (client.token() != m_offered) {
        // A room with no identity cannot be asked which tokens it knows.
        const QString until = m_room.identity.isEmpty() ? tr("for when this server is upgraded")
                                                        : tr("in case its newer data comes back");
        emit announced(m_returning ? tr("This room no longer knows you, so you are new here. Your "
                                        "old token is kept, %1.")
                                         .arg(until)
                                   : tr("You are new to this room."));
    }
    setState(State::Joined);
}

void Session::setState(State state)
{
    m_state = state;
    emit changed();
}

void Session::tell(const QStringList& messages)
{
    for (const QString& message : messages)
        emit failed(message);
}

QString Session::address() const
{
    if (hosting())
        return m_hosted->sharedUrl().toString();
    return m_link ? m_link->address().url.toString() : QString();
}

QString Session::summary() const
{
    switch (m_state) {
    case State::Solo:
        return tr("Playing solo");
    case State::Joining:
        return tr("Joining %1").arg(address());
    case State::Reconnecting:
        return tr("Reconnecting to %1").arg(address());
    case State::Joined:
        break;
    }
    return (hosting() ? tr("Hosting at %1") : tr("Joined %1")).arg(address());
}

void Session::addBots(int count)
{
    if (!local())
        return;
    const Rect bounds = m_runtime.world().bounds();
    const Vec2 here =
        glm::clamp(flat(m_runtime.player().pose().avatar.feet), bounds.min, bounds.max);
    m_bots.push_back(std::make_unique<BotProcess>(count, m_link->address(), m_worldAddress, here,
                                                  m_bots.size()));
    BotProcess* process = m_bots.back().get();
    connect(process, &QProcess::stateChanged, this, [this, process](QProcess::ProcessState now) {
        if (now == QProcess::NotRunning)
            emit failed(
                tr("The bots have stopped. %1")
                    .arg(!QFileInfo::exists(process->program())
                             ? tr("There is no %1.").arg(process->program())
                             : QString::fromUtf8(process->readAllStandardError()).trimmed()));
        emit changed();
    });
    emit changed();
}

void Session::removeBots()
{
    m_bots.clear();
    emit changed();
}

int Session::bots() const
{
    int count = 0;
    for (const std::unique_ptr<BotProcess>& process : m_bots)
        count += process->state() == QProcess::NotRunning ? 0 : process->count();
    return count;
}

void Session::setSimulatedLatency(const SocketLink::SimulatedLatency& latency)
{
    if (local())
        m_link->setSimulatedLatency(latency);
}

} // namespace sf
