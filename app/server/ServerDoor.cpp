// What a server does with a connection's first messages, until its player is in the room.

#include "net/SocketLink.h"
#include "net/TokenProof.h"
#include "protocol/Decode.h"
#include "server/Server.h"
#include "text/PlainText.h"

namespace sf {

void Server::answerRecall(Connection& connection, Bytes message)
{
    const auto recall = decodeAlone<message::Recall>(message);
    if (!recall || !connection.tunnelled() || std::exchange(connection.recalled, true))
        return turnAway(connection, {DisconnectReason::Malformed});
    askFor(
        connection,
        [hints = arrayOf(recall->hints)](Sql&, AccountTable& accounts) {
            return accounts.hashesFor(hints);
        },
        [this](Connection& asker, const Result<QByteArrayList>& hashes) {
            if (!hashes)
                return turnAway(asker, {DisconnectReason::CannotStore});
            QByteArray proofs;
            for (const QByteArray& hash : *hashes)
                proofs += proofOf(hash, m_store->key().identity());
            asker.send(packetOf(message::Recalled{bytesOf(proofs)}).bytes());
        });
}

/// Nothing if they have been turned away.
std::optional<Server::Applicant>
Server::applicantOf(Connection& connection, const std::string& token, const std::string& password)
{
    const auto owner = m_gatekeeper.check(connection, password, now());
    if (!owner) {
        turnAway(connection, {owner.error()});
        return std::nullopt;
    }
    connection.asked = true;
    return Applicant{.token = token,
                     .address = connection.limitKey,
                     .ownMachine = connection.ownMachine,
                     .newAccounts = m_gatekeeper.newAccountsFor(connection),
                     .owner = *owner};
}

/// The world is only for those who would be let in.
void Server::screen(Connection& connection, const Applicant& applicant,
                    std::function<void(Connection&)> then)
{
    askFor(
        connection,
        [applicant](Sql&, AccountTable& accounts) { return accounts.screen(applicant); },
        [this, then = std::move(then)](Connection& asker,
                                       const Result<std::optional<Refusal>>& bar) {
            if (const std::optional<Refusal> refusal =
                    bar.value_or(Refusal{DisconnectReason::CannotStore}))
                turnAway(asker, *refusal);
            else
                then(asker);
        });
}

void Server::answerFetch(Connection& connection, Bytes message)
{
    const auto fetch = decodeAlone<message::Fetch>(message);
    if (!fetch)
        return turnAway(connection, {fetch.error()});
    if (const auto applicant = applicantOf(connection, fetch->token, fetch->password)) {
        screen(connection, *applicant, [this, base = fetch->base](Connection& asker) {
            if (const std::optional<DisconnectReason> bar = m_sender.begin(asker, base, now()))
                turnAway(asker, {*bar});
            else
                m_options.log(tr("sending the world to %1").arg(asker.address.toString()));
        });
    }
}

void Server::offerWorld(Connection& connection)
{
    if (const OfferedWorld* world = m_sender.offered())
        connection.send(packetOf(message::WorldOffer{
                                     world->hash, static_cast<std::uint32_t>(world->bytes->size()),
                                     plainLine(m_room.world().name, kLongestLine).toStdString()})
                            .bytes());
    turnAway(connection,
             {m_sender.packing() ? DisconnectReason::WorldChanged : DisconnectReason::OtherWorld});
}

void Server::answerJoin(Connection& connection, Bytes message)
{
    const auto join = decodeAlone<message::Join>(message, *m_room.world().content);
    if (!join)
        return turnAway(connection, {join.error()});
    if (!m_room.fits(*join) && !join->hash)
        return turnAway(connection, {DisconnectReason::OtherWorld});
    std::optional<Applicant> applicant = applicantOf(connection, join->token, join->password);
    if (!applicant)
        return;
    if (!m_room.fits(*join))
        return screen(connection, *applicant, [this](Connection& asker) { offerWorld(asker); });
    if (join->identity)
        applicant->name = plainLine(join->identity->name, kLongestName).toStdString();
    apply({&connection, *join, *applicant, now()});
}

void Server::apply(Application application)
{
    using enum DisconnectReason;
    constexpr std::chrono::milliseconds kAskAgainAfter{150};
    Connection* connection = application.connection;
    if (!connection || !connection->open())
        return;
    if (m_peers.draining())
        return turnAway(*connection,
                        {ShuttingDown, "the server is draining, and takes no new players"});
    if (full() && m_peers.anyHasRoom())
        return turnAway(*connection, {Full});
    application.applicant.roomIsFull = full();
    application.applicant.afterOutage = recovering();
    using Answer = Result<std::expected<AccountTable::Claim, Refusal>>;
    const auto answered = [this, application, kAskAgainAfter](Answer answer) mutable {
        if (answer && *answer)
            return admit(application, **answer);
        const Refusal refusal = answer ? answer->error() : Refusal{CannotStore};
        const bool mayPass = refusal.why == StillElsewhere || (!answer && m_store->shared());
        if (mayPass && now() - application.since < kLongestAdmission)
            QTimer::singleShot(kAskAgainAfter, this, [this, application] { apply(application); });
        else if (application.connection && application.connection->open())
            turnAway(*application.connection, refusal);
    };
    m_store->ask([applicant = application.applicant](
                     Sql&, AccountTable& accounts) { return accounts.claim(applicant); },
                 answered);
}

void Server::admit(Application& application, AccountTable::Claim& claim)
{
    Connection* connection = application.connection;
    // This server's own lease on it had run out, while the database was away.
    if (const std::optional<Lease> old = m_store->leaseOf(claim.lease.account))
        evict(*old, {DisconnectReason::Replaced});
    const bool open = connection && connection->open();
    if (!open || !m_room.fits(application.join) || !makeRoomFor(claim)) {
        // Nobody has the token of a new account yet.
        m_store->release(claim.lease, claim.isNew);
        m_room.commitSoon();
        if (open)
            turnAway(*connection, {m_room.fits(application.join) ? DisconnectReason::Full
                                                                 : DisconnectReason::WorldChanged});
        return;
    }

    m_store->seat(claim, application.applicant.owner);
    const std::string name = claim.admission.account.identity.name;
    const std::string& wanted = application.applicant.name;
    claim.admission.named = true;
    claim.admission.waited = now() - application.since;
    const PlayerId player = m_room.admit(application.join, std::move(claim.admission), now());
    if (!wanted.empty() && wanted != name && (claim.isNew || !name.starts_with(wanted)))
        m_room.tell(player, message::Notice{formatted(
                                "You cannot have the name {} here, so you are {}.", wanted, name)});

    m_connections[player] = connection;
    connection->player = player;
    connection->lease = claim.lease;
    connection->accountCreated = claim.created;
    connection->madeAccount = claim.isNew;
    connection->name = tr("\"%1\" (account %2)").arg(name, QString::number(claim.lease.account));
    ++m_figures.joins;
    m_peers.notePlayersChanged();
    m_options.log(tr("%1 joined from %2; %3 here")
                      .arg(connection->name, connection->address.toString(),
                           QString::number(m_room.playerCount())));
    direct(*connection);
    for (const QByteArray& message : std::exchange(connection->early, {})) {
        if (connection->player)
            m_room.receive(player, bytesOf(message), now());
    }
}

/// In a full room, the player with the newest account gives way to a moderator or a host. If that
/// account is under a day old, they also give way to anyone who came before them.
bool Server::makeRoomFor(const AccountTable::Claim& claim)
{
    constexpr double kNewFor = 86'400;
    if (!full())
        return true;
    const Connection* newest = nullptr;
    for (const Connection* other : m_connections) {
        if (other && m_room.player(*other->player).account.standing.role == AccountRole::Player &&
            (!newest || other->lease > newest->lease))
            newest = other;
    }
    if (!newest || (claim.admission.account.standing.role == AccountRole::Player &&
                    (claim.isNew || newest->lease < claim.lease ||
                     wallTime() - newest->accountCreated > kNewFor)))
        return false;
    evict(newest->lease,
          {DisconnectReason::Full, "the room is full, and a returning player needed the seat"});
    return true;
}

} // namespace sf
