#include "session/Session.h"

#include "files/Folders.h"
#include "room/SoloLink.h"
#include <QFileInfo>

namespace sf {

Session::Session(FrameLoop& game, gltf::ImageReader images)
    : m_loop(game), m_commands(game.commands()), m_images(std::move(images))
{
    m_watch.setInterval(std::chrono::milliseconds(100));
    connect(&m_watch, &QTimer::timeout, this, &Session::watch);
}

std::expected<void, QString> Session::host(const Hosting& hosting, JoinOptions entry)
{
    leave();
    QStringList messages;
    return startHosting(hosting, std::move(entry),
                        m_runtime.placed() ? SavedGame::of(m_runtime)
                                           : SaveFile(m_runtime.world()).read(messages));
}

std::expected<void, QString> Session::startHosting(const Hosting& hosting, JoinOptions entry,
                                                   const SavedGame& solo)
{
    auto hosted = OwnRoom::start(
        m_loop.world(), m_origin, solo,
        {.address = hosting.address,
         .port = hosting.port,
         .dataFolder = dataPath("hosted"),
         .door = {.password = hosting.password, .needsTunnel = !hosting.plainAllowed},
         .clock = entry.clock.value_or(m_runtime.clock()),
         .zones = m_loop.watchRoom(true)});
    if (!hosted) {
        m_loop.watchRoom(false);
        return std::unexpected(hosted.error());
    }
    m_hosted = std::move(*hosted);
    m_hosting = hosting;
    m_hosting.port = static_cast<quint16>(m_hosted->sharedUrl().port());
    connect(m_hosted.get(), &OwnRoom::cannotSend, this, [this](const QString& reason) {
        emit announced(tr("Guests will need their own copy of the world: %1.").arg(reason));
    });
    entry.at = entry.at ? entry.at : solo.placeIn(m_runtime.world());
    enterShared(m_hosted->makeLink(tokensFor("hosted")), "hosted", std::move(entry));
    m_commands.restore(solo);
    emit entered(SaveFile(m_runtime.world()));
    setState(State::Joining);
    return {};
}

void Session::join(const Address& address, JoinOptions entry)
{
    leave();
    entry.clock.reset();
    m_lastJoined = address.url;
    const QString room = address.url.toString();
    enterShared(std::make_unique<SocketLink>(address, tokensFor(room)), room, std::move(entry));
    setState(State::Joining);
}

void Session::leave()
{
    if (m_state == State::Solo)
        return;
    const bool carriesOn = hosting() && m_runtime.placed();
    const std::optional<SavedGame> game =
        carriesOn ? std::optional(SavedGame::of(m_runtime)) : std::nullopt;
    m_watch.stop();
    keepToken();
    m_link = nullptr;
    if (const QPointer<WorldFetcher> fetcher = std::exchange(m_fetcher, {})) {
        fetcher->disconnect(this);
        fetcher->deleteLater();
    }
    emit leaving();
    if (const WorldPtr own = std::exchange(m_ownWorld, {}))
        m_loop.replaceWorld(PreparedWorld::after(m_runtime.world(), own));
    enterSolo({}, game);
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
    // They choose its rows in a room's database too, so the room starts again. Its guests follow.
    if (renamed && hosting()) {
        const SavedGame game = SavedGame::of(m_runtime);
        const message::Clock clock = m_runtime.clock();
        leave();
        reviseWorld(std::move(prepared));
        if (const auto again = startHosting(m_hosting, {.clock = clock}, game); !again)
            emit refused(tr("The room has closed: %1.").arg(again.error()));
        return;
    }
    if (renamed)
        emit leaving();
    const bool meansTheSame = prepared.world->hash == m_runtime.world().hash;
    if (hosting())
        m_hosted->replaceWorld(prepared.world, m_origin);
    m_loop.replaceWorld(std::move(prepared));
    // The room then runs on, though the game has just forgotten all that it was told.
    if (hosting() && meansTheSame)
        m_link->reconnect();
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

void Session::enterShared(std::unique_ptr<SocketLink> link, const QString& room, JoinOptions entry)
{
    emit leaving();
    m_link = link.get();
    m_code = m_link->address().code;
    m_offers = 0;
    entry.password = m_link->address().password.toStdString();
    connect(m_link, &SocketLink::identified, this,
            [this, room](const QString& identity, const QStringList& knownTokens) {
                recognise({room, identity, knownTokens});
            });
    connect(m_link, &SocketLink::lost, this, [this](const QString& reason, bool expected) {
        m_sentOn = expected;
        if (!expected)
            emit announced(tr("The connection was lost: %1. Play goes on.").arg(reason));
        setState(State::Reconnecting);
    });
    // Queued, since leaving deletes the link that emits the signal.
    connect(m_link, &SocketLink::ended, m_link, [this](const QString& reason) {
        QTimer::singleShot(0, this, [this, reason, ended = QPointer(m_link)] {
            if (ended)
                onEnded(reason);
        });
    });
    m_loop.enter(std::move(link), std::move(entry));
    m_watch.start();
}

void Session::onEnded(const QString& reason)
{
    // Edits can overtake a few downloads. A room that does nothing but offer is not to be followed.
    constexpr int kMostOffersInARow = 20;
    if (!m_link->offer() || (!hosting() && ++m_offers > kMostOffersInARow))
        giveUp(reason);
    else if (hosting())
        m_link->retry(); // It has joined between two edits.
    else
        fetchWorld(*m_link->offer());
}

void Session::giveUp(const QString& reason)
{
    const QString message =
        (m_state == State::Joining ? tr("Cannot join %1: %2.") : tr("You are no longer in %1: %2."))
            .arg(address(), reason);
    leave();
    emit refused(message);
}

void Session::fetchWorld(const message::WorldOffer& offer)
{
    if (!m_fetcher) {
        m_fetcher = new WorldFetcher(m_images, m_acceptsWorlds);
        m_fetcher->setParent(this);
        connect(m_fetcher, &WorldFetcher::asking, this, &Session::worldOffered);
        connect(m_fetcher, &WorldFetcher::progressed, this, &Session::worldArriving);
        connect(m_fetcher, &WorldFetcher::ready, this, &Session::visit);
        connect(m_fetcher, &WorldFetcher::failed, this, &Session::giveUp);
    }
    m_fetcher->fetch(
        {offer, m_link->address(), m_link->identity(), m_runtime.client().token(), m_loop.world()});
}

void Session::acceptWorld()
{
    if (m_fetcher)
        m_fetcher->agree();
}

void Session::visit(const PreparedWorld& prepared, const QString& file)
{
    const bool another = SaveFile(*prepared.world).path() != SaveFile(m_runtime.world()).path();
    if (another)
        emit leaving();
    m_ownWorld = m_ownWorld ? m_ownWorld : m_loop.world();
    m_visitedFile = file;
    m_loop.replaceWorld(prepared);
    if (another) {
        m_loop.rejoin({.token = m_runtime.client().token(),
                       .password = m_link->address().password.toStdString()});
        openJournal();
    }
    m_link->retry();
    emit worldArrived();
}

void Session::enterSolo(JoinOptions entry, std::optional<SavedGame> game)
{
    m_bots.clear();
    QStringList messages;
    const SaveFile saveFile(m_runtime.world());
    const SavedGame saved = game ? *game : saveFile.read(messages);
    entry.at = saved.placeIn(m_runtime.world());
    m_loop.enter(std::make_unique<SoloLink>(m_loop.world()), std::move(entry));
    m_commands.restore(saved);
    tell(messages);
    emit entered(saveFile);
}

Handshake::TokensToTry Session::tokensFor(const QString& room)
{
    return [this, room](const QString& identity) { return tokensToTry({room, identity}); };
}

QStringList Session::tokensToTry(const RoomContact& room)
{
    // The token of a connection that ended at once may not have been noted yet.
    keepToken();
    QStringList messages;
    // The tokens held in memory may not have been written to disk.
    QStringList tokens = m_membership ? m_membership->tokens() : QStringList();
    tokens += Membership::tokensToTry(room, messages);
    if (!m_code.isEmpty())
        tokens.prepend(m_code);
    tokens.removeDuplicates();
    tell(messages);
    return tokens;
}

/// Another room may have taken the address since the last connection. Nothing is carried from the
/// one into the other.
void Session::recognise(const RoomContact& room)
{
    if (!m_code.isEmpty() && !room.knownTokens.contains(m_code))
        return m_link->refuse(tr("the room does not know that code"));
    keepToken();
    m_room = room;
    QStringList messages;
    m_returning = m_membership && m_membership->belongsTo(room);
    if (!m_returning) {
        if (!hosting())
            emit leaving();
        m_returning = m_membership.emplace(room, messages).belongsTo(room);
        if (m_runtime.placed() && !hosting())
            m_loop.rejoin({.password = m_link->address().password.toStdString()});
        openJournal();
    }
    if (!m_code.isEmpty())
        m_membership->prefer(std::exchange(m_code, {}), room, messages);
    tell(messages);
    m_offered = m_membership->tokenFor(room).toStdString();
    m_commands.setToken(m_offered);
}

/// A host plays their solo game, which gains the goals that a room of theirs has kept apart.
void Session::openJournal()
{
    QStringList messages;
    const SaveFile saveFile = m_membership->saveFile(m_runtime.world());
    const SavedGame saved = saveFile.read(messages);
    tell(messages);
    if (hosting()) {
        const SavedGame solo = SavedGame::of(m_runtime);
        m_commands.restore(solo.mergedWith({.goals = saved.goals}, solo));
        return;
    }
    m_commands.restore(saved);
    emit entered(saveFile);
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
    if (m_state == State::Reconnecting && !m_sentOn)
        emit announced(tr("Connected again."));
    else if (m_state == State::Joining || address() != m_announcedAt)
        emit announced(
            (hosting() ? tr("Hosting. Others can join at %1") : tr("Joined %1")).arg(address()));
    m_announcedAt = address();
    m_offers = 0;
    if (client.token() != m_offered && !hosting()) {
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
    m_bots.push_back(std::make_unique<BotProcess>(
        count, hosting() ? m_hosted->guestsAddress() : m_link->address(),
        visiting() ? WorldAddress{m_visitedFile} : m_origin.address, here, m_bots.size()));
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
