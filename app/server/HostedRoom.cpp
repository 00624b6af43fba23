#include "server/HostedRoom.h"

#include <QEventLoop>
#include <QUuid>

namespace sf {

std::expected<std::unique_ptr<HostedRoom>, QString> HostedRoom::start(const WorldPtr& world,
                                                                      ServerOptions options)
{
    auto room = std::make_unique<HostedRoom>();
    options.door.ownersKey = QUuid::createUuid().toString();
    std::promise<std::expected<QUrl, QString>> started;
    auto outcome = started.get_future();
    room->m_thread = Task<>([world, options, &running = room->m_server,
                             started = std::move(started)](const std::stop_token& stop) mutable {
        ZoneLog::attach(options.zones.get());
        QEventLoop loop;
        const std::stop_callback quit(stop, [&] {
            QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
        });
        const auto server = Server::start(world, options);
        running = server ? server->get() : nullptr;
        started.set_value(server.transform([](const auto& it) { return it->url(); }));
        if (server)
            loop.exec();
    });
    const std::expected<QUrl, QString> url = outcome.get();
    if (!url)
        return std::unexpected(url.error());

    const QHostAddress reachable = reachableAt(options.address);
    room->m_sharedUrl = *url;
    room->m_sharedUrl.setHost(reachable.toString());
    room->m_ownersAddress = {*url, options.door.ownersKey};
    if (reachable != options.address)
        room->m_ownersAddress.url.setHost(options.address == QHostAddress::AnyIPv6 ? "::1"
                                                                                   : "127.0.0.1");
    return room;
}

void HostedRoom::replaceWorld(const WorldPtr& world)
{
    QMetaObject::invokeMethod(m_server,
                              [server = m_server, world] { server->replaceWorld(world); });
}

void HostedRoom::offer(std::shared_ptr<const OfferedWorld> world)
{
    QMetaObject::invokeMethod(m_server, [server = m_server, world = std::move(world)] {
        // The packing of one edit may end after the next has come.
        if (!world || world->hash == server->room().world().hash)
            server->sender().offer(world);
    });
}

} // namespace sf
