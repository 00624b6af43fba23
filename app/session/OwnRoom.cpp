#include "session/OwnRoom.h"

namespace sf {
namespace {

class HostsLink final : public SocketLink {
public:
    HostsLink(Address address, Handshake::TokensToTry tokensToTry,
              std::shared_ptr<HostProgress> progress)
        : SocketLink(std::move(address), std::move(tokensToTry)), m_progress(std::move(progress))
    {
    }

    Hero hero() const override
    {
        return m_progress->with([](const HostProgress::State& state) { return state.hero; });
    }

    ResumeState resumeState() const override
    {
        return m_progress->with([](const HostProgress::State& state) { return state.resumeState; });
    }

private:
    std::shared_ptr<HostProgress> m_progress;
};

} // namespace

std::expected<std::unique_ptr<OwnRoom>, QString> OwnRoom::start(const WorldPtr& world,
                                                                WorldOrigin origin,
                                                                const SavedGame& solo,
                                                                ServerOptions options)
{
    auto own = std::make_unique<OwnRoom>();
    options.host = own->m_progress = std::make_shared<HostProgress>(
        HostProgress::State{solo.hero.value_or(Hero()), solo.resumeState});
    own->m_password = options.door.password;
    auto room = HostedRoom::start(world, std::move(options));
    if (!room)
        return std::unexpected(room.error());
    own->m_room = std::move(*room);
    own->replaceWorld(world, std::move(origin));
    return own;
}

std::unique_ptr<SocketLink> OwnRoom::makeLink(Handshake::TokensToTry tokensToTry) const
{
    return std::make_unique<HostsLink>(m_room->ownersAddress(), std::move(tokensToTry), m_progress);
}

void OwnRoom::replaceWorld(const WorldPtr& world, WorldOrigin origin)
{
    if (const WorldPtr before = std::exchange(m_world, world);
        before && before->hash == world->hash)
        return;
    m_origin = std::move(origin);
    m_room->replaceWorld(world);
    pack();
}

/// Of several edits that come while one is being packed, only the last is.
void OwnRoom::pack()
{
    using Packed = Result<std::shared_ptr<const OfferedWorld>>;
    if (std::exchange(m_packing, true))
        return;
    m_tasks.run(
        [origin = m_origin, world = m_world, earlier = m_offered]() -> Packed {
            auto packed =
                packWorld(origin.address, origin.texts, earlier ? &earlier->pack : nullptr, world);
            if (!packed || packed->second->hash != world->hash)
                return std::unexpected(
                    packed.error_or("its files are no longer what is being played"));
            return std::make_shared<const OfferedWorld>(std::move(packed->first), world->hash);
        },
        [this, hash = m_world->hash](const Packed& packed) {
            m_packing = false;
            if (hash != m_world->hash)
                return pack();
            m_room->offer(m_offered = packed.value_or(nullptr));
            if (!packed)
                emit cannotSend(stringOf(packed.error()));
        });
}

} // namespace sf
