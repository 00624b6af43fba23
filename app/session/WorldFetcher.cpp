#include "session/WorldFetcher.h"

#include "text/Format.h"
#include "text/PlainText.h"

namespace sf {

WorldFetcher::Opened WorldFetcher::prepared(const Result<WorldCache::Entry>& entry,
                                            const World& played)
{
    return entry.transform([&](const WorldCache::Entry& it) {
        return std::pair(PreparedWorld::after(played, it.world), it.path);
    });
}

void WorldFetcher::fetch(Request request)
{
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
                m_fetched = opened->first.world->hash;
                emit ready(opened->first, opened->second);
            } else if (m_agreed) {
                agree();
            } else {
                emit asking(plainLine(m_request.offer.name, kLongestLine), m_request.offer.bytes);
            }
        });
}

void WorldFetcher::agree()
{
    m_agreed = true;
    download(m_fetched);
}

void WorldFetcher::download(std::optional<WorldHash> base)
{
    // The host may have edited it since, but consent to one size is not consent to any.
    constexpr std::size_t kGrowth = std::size_t{8} << 20;
    const Request& request = m_request;
    m_download = new WorldDownload(request.address, request.identity,
                                   {request.token, request.address.password.toStdString(), base},
                                   std::min(request.offer.bytes + kGrowth, WorldPack::kLargest));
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
