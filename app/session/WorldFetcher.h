#pragma once

#include "files/WorldCache.h"
#include "net/WorldDownload.h"
#include "platform/TaskQueue.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// Gets a guest the world that their room offers: from the cache, or else from the room once they
/// have agreed. Either holds for the room's later versions too, unless one is much larger.
class WorldFetcher : public QObject {
    Q_OBJECT

public:
    struct Request {
        message::WorldOffer offer;
        Address address;
        QString identity;
        std::string token;
        WorldPtr played; ///< What the new world will take the place of.
    };

    WorldFetcher(gltf::ImageReader images, bool agreed)
        : m_images(std::move(images)), m_unaskedBytes(agreed ? WorldPack::kLargest : 0)
    {
    }

    /// `ready` or `failed` follows.
    void fetch(Request request);

    /// The answer to `asking`. To refuse, destroy this.
    void agree();

signals:
    void asking(const QString& name, qint64 bytes);
    void progressed(qint64 bytes, qint64 total);
    void ready(const sf::PreparedWorld& prepared, const QString& file);
    void failed(const QString& reason);

private:
    using Opened = Result<std::pair<PreparedWorld, QString>>;

    static Opened prepared(const Result<WorldCache::Entry>& entry, const World& played);
    WorldCache cache() const
    {
        return WorldCache({.images = m_images, .earlier = m_request.played});
    }
    void download(std::optional<WorldHash> base);
    void open(const QByteArray& bytes, const WorldHash& hash, std::optional<WorldHash> base);

    gltf::ImageReader m_images;
    std::size_t m_unaskedBytes;
    std::size_t m_agreedBytes = m_unaskedBytes; ///< With the room of the last request.
    Request m_request;
    std::optional<WorldHash> m_fetched; ///< The last version that it gave.
    QPointer<WorldDownload> m_download;
    TaskQueue m_tasks;
};

} // namespace sf
