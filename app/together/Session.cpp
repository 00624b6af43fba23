#include "together/Session.h"

#include "net/SoloLink.h"
#include "storage/Folders.h"

namespace sf {

Session::Session(Game& game) : m_game(game), m_runtime(game.runtime())
{
    m_watch.setInterval(std::chrono::milliseconds(100));
    connect(&m_watch, &QTimer::timeout, this, &Session::watch);
}

std::expected<void, QString> Session::host(const Hosting& hosting, Entry entry)
{
    auto hosted =
        HostedRoom::start(m_game.world(), {.address = hosting.address,
                                           .port = hosting.port,
                                           .dataFolder = dataPath("hosted"),
                                           .keys = {hosting.password},
                                           .clock = entry.clock.value_or(m_runtime.clock())});
    if (!hosted)
        return std::unexpected(hosted.error());
    enterShared((*hosted)->ownersAddress(), "hosted", std::move(entry));
    m_hosted = std::move(*hosted);
    setState(State::Joining);
    return {};
}

void Session::join(const Address& address, Entry entry)
{
    entry.clock.reset();
    m_lastJoined = address.url;
    enterShared(address, address.url.toString(), std::move(entry));
    m_hosted.reset();
    setState(State::Joining);
}

void Session::leave()
{
    if (m_state == State::Solo)
        return;
    m_watch.stop();
    m_link = nullptr;
    enter(std::make_unique<SoloLink>(m_game.world()), SaveFile(m_runtime.world()), {});
    m_membership.reset();
    m_hosted.reset();
    setState(State::Solo);
}

void Session::reviseWorld(const Edition& edition)
{
    // A world's name and seed choose the file of its saved game.
    const SaveFile saveFile(*edition.world);
    const bool renamed = saveFile.path() != SaveFile(m_runtime.world()).path();
    if (renamed)
        emit leaving();
    m_game.replaceWorld(edition);
    if (renamed)
        emit entered(saveFile);
}

void Session::openWorld(const Edition& edition)
{
    const bool running = m_runtime.clock().running;
    leave();
    emit leaving();
    m_game.replaceWorld(edition);
    admit(std::make_unique<SoloLink>(edition.world), SaveFile(*edition.world),
          {.clock = message::Clock{edition.world->startHour, running}});
}

void Session::enterShared(const Address& address, const QString& room, Entry entry)
{
    QStringList messages;
    m_token = m_membership.emplace(room).readToken(messages).toStdString();
    tell(messages);
    entry.token = m_token;
    entry.password = address.password.toStdString();

    auto link = std::make_unique<SocketLink>(address);
    m_link = link.get();
    connect(m_link, &SocketLink::lost, this, [this](const QString& reason) {
        emit announced(tr("The connection was lost: %1. Play goes on.").arg(reason));
        setState(State::Reconnecting);
    });
    // Queued, since leaving deletes the link that is speaking.
    connect(
        m_link, &SocketLink::ended, this,
        [this, ended = QPointer(m_link)](const QString& reason) {
            if (!ended)
                return;
            const QString message = m_state == State::Joining ? tr("Cannot join %1: %2.")
                                                              : tr("You are no longer in %1: %2.");
            emit troubled(message.arg(this->address(), reason));
            leave();
        },
        Qt::QueuedConnection);
    enter(std::move(link), m_membership->saveFile(m_runtime.world()), std::move(entry));
    m_watch.start();
}

void Session::enter(std::unique_ptr<Link> link, const SaveFile& saveFile, Entry entry)
{
    emit leaving();
    admit(std::move(link), saveFile, std::move(entry));
}

void Session::admit(std::unique_ptr<Link> link, const SaveFile& saveFile, Entry entry)
{
    m_bots.clear();
    QStringList messages;
    const SavedGame saved = saveFile.read(messages);
    // A shared room remembers the position itself.
    if (!link->shared())
        entry.at = saved.placeIn(m_runtime.world());
    m_game.enter(std::move(link), std::move(entry));
    saved.restore(m_runtime);
    tell(messages);
    emit entered(saveFile);
}

void Session::watch()
{
    const RoomClient& client = m_runtime.client();
    if (!client.joined() || m_state == State::Joined)
        return;
    if (const std::string& token = client.welcome()->token;
        std::exchange(m_token, token) != token) {
        QStringList messages;
        m_membership->writeToken(QString::fromStdString(token), messages);
        tell(messages);
    }
    if (m_state == State::Reconnecting)
        emit announced(tr("Connected again."));
    else
        emit announced(
            (hosting() ? tr("Hosting. Others can join at %1") : tr("Joined %1")).arg(address()));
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
        emit troubled(message);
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
    BotProcess* process = m_bots
                              .emplace_back(std::make_unique<BotProcess>(
                                  count, m_link->address(), m_worldAddress, here, m_bots.size()))
                              .get();
    connect(process, &QProcess::stateChanged, this, [this, process](QProcess::ProcessState now) {
        if (now == QProcess::NotRunning)
            emit troubled(tr("The bots have stopped. %1")
                              .arg(QString::fromUtf8(process->readAllStandardError()).trimmed()));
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

void Session::setHindrance(const SocketLink::Hindrance& hindrance)
{
    if (local())
        m_link->setHindrance(hindrance);
}

} // namespace sf
