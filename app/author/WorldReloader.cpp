#include "author/WorldReloader.h"

#include "author/ImageCodec.h"
#include "authoring/Explanation.h"

#include <QFileInfo>

namespace sf {

WorldReloader::WorldReloader(FrameLoop& game, Session& session)
    : m_loop(game), m_session(session), m_latest{.reading = {game.world()}}, m_playedFile(kIsland)
{
    // Polling, unlike inotify, sees saves by renaming, folders yet to be made, and network drives.
    m_poll.setInterval(std::chrono::milliseconds(80));
    connect(&m_poll, &QTimer::timeout, this, &WorldReloader::poll);
    const auto applyOnceOwn = [this] {
        if (m_waiting && m_session.ownsWorld())
            apply();
    };
    connect(&session, &Session::changed, this, applyOnceOwn, Qt::QueuedConnection);
    connect(&session, &Session::worldArrived, this, [this] {
        m_catalogue.reset();
        emit catalogued();
    });
    connect(&m_documents, &DocumentFiles::changed, this, &WorldReloader::reload);
    connect(&m_documents, &DocumentFiles::announced, this, &WorldReloader::announced);
}

void WorldReloader::follow(LoadedWorld loaded)
{
    const QString file = loaded.address.file();
    m_playedFile = loaded.reading.playable() ? file : QString();
    m_session.setOrigin({loaded.address});
    m_catalogue.reset();
    emit catalogued();
    m_documents.open(loaded.address);
    take({std::move(loaded)});
    emit opened(file);
    if (m_playedFile.isEmpty())
        emit openedWithErrors();
}

void WorldReloader::open(const WorldAddress& address)
{
    if (QFileInfo(address.file()).isFile())
        read(address);
    else
        emit announced(tr("There is no world at %1.").arg(address.file()));
}

void WorldReloader::reload()
{
    if (!m_next)
        read(m_latest.address);
}

void WorldReloader::poll()
{
    if (m_reading || std::exchange(m_polling, true))
        return;
    m_tasks.run(
        [stamps = m_latest.stamps]() mutable {
            for (auto [file, stamp] : stamps.asKeyValueRange())
                stamp = stampOf(file);
            return stamps;
        },
        [this](const QMap<QString, FileStamp>& stamps) {
            m_polling = false;
            // A file that is still being written differs from one poll to the next.
            if (std::exchange(m_polled, stamps) == stamps && stamps != m_latest.stamps &&
                !m_reading) {
                m_changedOutside =
                    m_changedOutside ||
                    std::exchange(m_savesSeen, m_documents.saves()) == m_documents.saves();
                reload();
            }
        });
}

void WorldReloader::read(const WorldAddress& address)
{
    if (std::exchange(m_reading, true)) {
        m_next = address;
        return;
    }
    // A prepared world fits only the world it was compared with, which must not change meanwhile.
    m_waiting.reset();
    const bool another = address.file() != m_latest.address.file();
    const Document& document = m_documents.document();
    m_tasks.run(
        [address, played = m_loop.world(), unsaved = another ? Texts() : document.unsaved(),
         revision = document.revision(), saves = m_documents.saves()] {
            Result result{.loaded = loadWorld(address, readPicture, played, unsaved),
                          .revision = revision,
                          .saves = saves};
            const WorldReading& reading = result.loaded.reading;
            result.disk = reading.texts;
            for (const auto& [file, text] : unsaved) {
                result.disk.erase(file);
                if (const auto bytes = reading.texts.contains(file)
                                           ? sourcesFor(address, result.loaded.stamps).read(file)
                                           : std::unexpected(""))
                    result.disk[file] = std::make_shared<const std::string>(*bytes);
            }
            if (reading.playable()) {
                result.prepared = PreparedWorld::after(*played, reading.world);
                result.catalogue = std::make_shared<Catalogue>(reading, reading.world->source.file);
            }
            result.loaded.reading.listings = {};
            return result;
        },
        [this](Result result) {
            finishReading(std::move(result));
            m_reading = false;
            if (const std::optional<WorldAddress> next = std::exchange(m_next, {}))
                read(*next);
        });
}

/// Merges what the disk had into the document. Returns whether the reading is then of any use.
bool WorldReloader::reconcile(Result& result)
{
    const Document& document = m_documents.document();
    const Texts& texts = result.loaded.reading.texts;
    const bool outdated = result.saves != m_documents.saves();
    const bool merged = !outdated && m_documents.merge(result.disk);
    m_changedOutside = m_changedOutside || merged;
    const bool current = std::ranges::all_of(
        texts, [&](const auto& file) { return *file.second == document.text(file.first); });
    const auto world = result.loaded.reading.playable();
    if (outdated || (!current && (merged || !world)) ||
        (!world && !merged && mend(world.error()))) {
        reload();
        return false;
    }
    if (result.catalogue)
        result.catalogue->revision = current ? document.revision() : result.revision;
    return true;
}

void WorldReloader::finishReading(Result result)
{
    const WorldReading& reading = result.loaded.reading;
    const QString file = result.loaded.address.file();
    const bool another = file != m_latest.address.file();
    const bool sound = reading.playable().has_value();
    // A file that is plainly no world must not end the watch on this one.
    if (!reading.world && another &&
        (!file.endsWith(".toml", Qt::CaseInsensitive) || m_latest.stamps.contains(file))) {
        emit announced(stringOf(reading.playable().error().text()));
        return;
    }
    if (another) {
        m_catalogue.reset();
        emit catalogued();
        m_documents.open(result.loaded.address);
        m_latest.address = result.loaded.address;
        if (m_next && m_next->file() != file && m_next->file() == m_playedFile)
            m_next.reset();
    }
    if (!reconcile(result))
        return;
    take(std::move(result));
    if (another && !sound)
        emit openedWithErrors();
    if (sound && m_documents.recover())
        reload();
}

void WorldReloader::take(Result result)
{
    m_latest = std::move(result.loaded);
    m_waitingCatalogue = std::move(result.catalogue);
    m_waiting = std::move(result.prepared);
    m_latest.stamps.isEmpty() ? m_poll.stop() : m_poll.start();

    const bool another = m_latest.address.file() != m_playedFile;
    QString error;
    if (const auto world = m_latest.reading.playable(); !world) {
        Problem problem = world.error();
        problem.source.file = FilePath(problem.source.file).name();
        error = (another ? tr("%1\nThe world opens once its errors are mended.")
                         : tr("%1\nThe last good world is still shown."))
                    .arg(problem.text());
    }
    m_loop.viewport().hud().error = error;

    if (m_waiting && (another || m_session.ownsWorld()))
        apply();
    else if (m_waiting && !m_session.visiting() && m_waiting->world->hash != m_loop.world()->hash)
        emit announced(tr("The world's files have changed. That will show once you play solo."));
    emit wasRead();
}

void WorldReloader::apply()
{
    PreparedWorld prepared = *std::exchange(m_waiting, {});
    const int pieces = std::max(prepared.change.piecesGone, prepared.change.piecesNew);
    const bool outside = std::exchange(m_changedOutside, false);
    const bool another =
        std::exchange(m_playedFile, m_latest.address.file()) != m_latest.address.file();
    m_session.setOrigin({m_latest.address, m_latest.reading.texts});
    if (another)
        m_session.openWorld(std::move(prepared));
    else
        m_session.reviseWorld(std::move(prepared));
    CataloguePtr before = std::exchange(m_catalogue, std::move(m_waitingCatalogue));
    emit catalogued();
    m_bin.run([old = std::move(before)] { return true; }, [](bool) {});
    if (another)
        emit opened(m_playedFile);
    else if (outside && m_documents.document().modified())
        emit announced(tr("The files changed outside. Your unsaved work is still here."));
    else if (outside)
        emit announced(pieces == 0
                           ? tr("Reloaded")
                           : tr("Reloaded: %1 changed").arg(counted(pieces, "piece").c_str()));
}

} // namespace sf
