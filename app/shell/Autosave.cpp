#include "shell/Autosave.h"

namespace sf {
namespace {

constexpr std::chrono::milliseconds kCheckEvery{400};

/// A player on the move would otherwise cause a write at every check.
constexpr int kChecksPerPosition = 5;

} // namespace

Autosave::Autosave(SettingsFile settingsFile, std::function<Settings()> settings, SaveFile saveFile,
                   const Runtime& runtime)
    : m_settingsFile(std::move(settingsFile)),
      m_settings(std::move(settings)),
      m_saveFile(std::move(saveFile)),
      m_runtime(runtime)
{
    connect(&m_check, &QTimer::timeout, this, &Autosave::check);
    m_check.start(kCheckEvery);
}

void Autosave::finish()
{
    m_check.stop();
    collect();
    start(true);
    collect();
}

void Autosave::resume(const SaveFile& saveFile)
{
    m_saveFile = saveFile;
    m_writtenGame = {};
    m_check.start();
}

void Autosave::check()
{
    if (m_writing.valid() && m_writing.wait_for(Seconds::zero()) != std::future_status::ready)
        return;
    collect();
    const bool moving = !m_runtime.frozen() && m_runtime.player().pose().avatar.velocity != Vec3();
    start(++m_checks % kChecksPerPosition == 0 || !moving);
}

void Autosave::start(bool evenIfOnlyMoved)
{
    std::optional<Settings> settings;
    if (const Settings now = m_settings(); now != m_writtenSettings)
        settings = m_writtenSettings = now;

    std::optional<SavedGame> game;
    const SavedGame now = SavedGame::of(m_runtime);
    const bool onlyMoved = now.goals == m_writtenGame.goals &&
                           now.tracked == m_writtenGame.tracked && now.hero == m_writtenGame.hero;
    if (m_runtime.placed() && now != m_writtenGame && (evenIfOnlyMoved || !onlyMoved))
        game = m_writtenGame = now;

    if (!settings && !game)
        return;
    m_writing = std::async(std::launch::async, [this, settings, game] {
        QStringList messages;
        if (settings)
            m_settingsFile.write(*settings, messages);
        if (game)
            m_saveFile.write(*game, messages);
        return messages;
    });
}

void Autosave::collect()
{
    for (const QString& message : m_writing.valid() ? m_writing.get() : QStringList()) {
        // They are written again until that works, since a full disk may yet be cleared.
        m_writtenSettings.reset();
        m_writtenGame = {};
        emit troubled(message);
    }
}

} // namespace sf
