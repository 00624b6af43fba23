#include "session/WorldFetcher.h"

#include "text/Format.h"
#include "text/PlainText.h"

#include <QFileInfo>

namespace sf {
namespace {

std::size_t withRoomToGrow(std::size_t bytes)
{
    constexpr std::size_t kGrowth = std::size_t{8} << 20;
    return std::min(bytes + kGrowth, WorldPack::kLargest);
}

} // namespace

WorldFetcher::Opened WorldFetcher::prepared(const Result<WorldCache::Entry>& entry,
                                            const World& played)
{
    return entry.transform([&](const WorldCache::Entry& it) {
        return std::pair(PreparedWorld::after(played, it.world), it.path);
    });
}

void WorldFetcher::fetch(Request request)
{
    if (request.identity != m_request.identity)
        m_agreedBytes = m_unaskedBytes;
    m_request = std::move(request);
    if (m_request.offer.bytes > WorldPack::kLargest)
        return emit failed(
            tr("its world takes %1, and the most is %2")
                .arg(formatBytes(m_request.offer.bytes), formatBytes(WorldPack::kLargest)));
    m_tasks.run(
        [cached = cache(), hash = m_request.offer.hash, played = m_request.played] {
            const std::optional<WorldCache::Entry> entry = cached.find(hash);
            return entry ? prepared(*entry, *played) : std::unexpected("");
        },
        [this](const Opened& opened) {
            if (opened) {
                m_agreedBytes =
                    std::max(m_agreedBytes, withRoomToGrow(QFileInfo(opened->second).size()));
                m_fetched = opened->first.world->hash;
                emit ready(opened->first, opened->second);
            } else if (m_agreedBytes > 0 && m_request.offer.bytes <= m_agreedBytes) {
                download(m_fetched);
            } else {
                emit asking(plainLine(m_request.offer.name, kLongestLine), m_request.offer.bytes);
            }
        });
}

void WorldFetcher::agree()
{
    m_agreedBytes = withRoomToGrow(m_request.offer.bytes);
    download(m_fetched);
}

void WorldFetcher::download(std::optional<WorldHash> base)
{
    const Request& request = m_request;
    m_download = new WorldDownload(request.address, request.identity,
                                   {request.token, request.address.password.toStdString(), base},
                                   std::min(m_agreedBytes, withRoomToGrow(request.offer.bytes)));
    m_download->setParent(this);
    connect(m_download, &WorldDownload::progressed, this, &WorldFetcher::progressed);
    connect(m_download, &WorldDownload::failed, this, [this](const QString& reason) {
        m_download->deleteLater();
        emit failed(tr("its world did not arrive: %1").arg(reason));
    });
    connect(m_download, &WorldDownload::finished, this,
            [this, base](const QByteArray& bytes, const WorldHash& hash) {
                m_download->deleteLater();
                open(bytes, hash, base);
            });
}

void WorldFetcher::open(const QByteArray& bytes, const WorldHash& hash,
                        std::optional<WorldHash> base)
{
    m_tasks.run(
        [cached = cache(), bytes, hash, base, played = m_request.played] {
            return prepared(cached.add(bytes, hash, base), *played);
        },
        [this, base](const Opened& opened) {
            if (opened) {
                m_fetched = opened->first.world->hash;
                emit ready(opened->first, opened->second);
            } else if (base) {
                // What the patch was for may have gone from the cache.
                download({});
            } else {
                emit failed(tr("its world cannot be used: %1")
                                .arg(plainLine(opened.error(), kLongestLine)));
            }
        });
}

} // namespace sf
