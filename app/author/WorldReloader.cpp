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
    const auto applyOnceSolo = [this] {
        if (m_waiting && m_session.state() == Session::State::Solo)
            apply();
    };
    connect(&session, &Session::changed, this, applyOnceSolo, Qt::QueuedConnection);
}

void WorldReloader::follow(LoadedWorld loaded)
{
    const QString file = loaded.address.file();
    m_playedFile = loaded.reading.playable() ? file : QString();
    m_session.setWorldAddress(loaded.address);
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
    if (!m_reading)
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
            if (std::exchange(m_polled, stamps) == stamps && stamps != m_latest.stamps)
                reload();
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
    m_tasks.run(
        [address, played = m_loop.world()] {
            Result result{loadWorld(address, readPicture, played)};
            if (const auto world = result.loaded.reading.playable())
                result.prepared = PreparedWorld::after(*played, *world);
            return result;
        },
        [this](Result result) {
            m_reading = false;
            const WorldReading& reading = result.loaded.reading;
            const QString file = result.loaded.address.file();
            const bool another = file != m_latest.address.file();
            const bool sound = reading.playable().has_value();
            // A file that is plainly no world must not end the watch on this one.
            if (reading.world || !another ||
                (file.endsWith(".toml", Qt::CaseInsensitive) && !m_latest.stamps.contains(file))) {
                take(std::move(result));
                if (another && !sound)
                    emit openedWithErrors();
            } else {
                emit announced(stringOf(reading.playable().error().text()));
            }
            if (const std::optional<WorldAddress> next = std::exchange(m_next, {}))
                read(*next);
        });
}

void WorldReloader::take(Result result)
{
    m_latest = std::move(result.loaded);
    m_waiting = std::move(result.prepared);
    m_latest.stamps.isEmpty() ? m_poll.stop() : m_poll.start();

    const bool another = m_latest.address.file() != m_playedFile;
    QString error;
    if (const auto world = m_latest.reading.playable(); !world) {
        Problem problem = world.error();
        problem.source.file = std::filesystem::path(problem.source.file).filename();
        error = (another ? tr("%1\nThe world opens once its errors are mended.")
                         : tr("%1\nThe last good world is still shown."))
                    .arg(problem.text());
    }
    m_loop.viewport().hud().error = error;

    if (m_waiting && (another || m_session.state() == Session::State::Solo))
        apply();
    else if (m_waiting)
        emit announced(tr("The world's files have changed. That will show once you play solo."));
    emit wasRead();
}

void WorldReloader::apply()
{
    const PreparedWorld prepared = *std::exchange(m_waiting, {});
    const bool another =
        std::exchange(m_playedFile, m_latest.address.file()) != m_latest.address.file();
    m_session.setWorldAddress(m_latest.address);
    if (another) {
        m_session.openWorld(prepared);
        emit opened(m_playedFile);
        return;
    }
    m_session.reviseWorld(prepared);
    const int pieces = std::max(prepared.change.piecesGone, prepared.change.piecesNew);
    emit announced(pieces == 0 ? tr("Reloaded")
                               : tr("Reloaded: %1 changed").arg(counted(pieces, "piece").c_str()));
}

} // namespace sf
