#include "session/Autosave.h"

namespace sf {

Autosave::Autosave(SettingsFile settingsFile, std::function<Settings()> settings, SaveFile saveFile,
                   const Runtime& runtime, Settings stored)
    : m_settingsFile(std::move(settingsFile)),
      m_settings(std::move(settings)),
      m_saveFile(std::move(saveFile)),
      m_runtime(runtime),
      m_storedSettings(std::move(stored)),
      m_storedGame(SavedGame::of(runtime))
{
    constexpr std::chrono::milliseconds kCheckEvery{400};
    connect(&m_check, &QTimer::timeout, this, &Autosave::check);
    m_check.start(kCheckEvery);
}

void Autosave::finish()
{
    m_check.stop();
    leaveGame();
}

void Autosave::leaveGame()
{
    collect();
    start(true);
    collect();
    m_saveFile.reset();
}

void Autosave::resume(const SaveFile& saveFile)
{
    collect();
    m_saveFile = saveFile;
    m_storedGame = SavedGame::of(m_runtime);
    m_gameDue = true;
    m_check.start();
}

void Autosave::check()
{
    // A player on the move would otherwise cause a write at every check.
    constexpr int kChecksPerPosition = 5;
    if (m_writing.valid() && !m_writing.ready())
        return;
    collect();
    const bool moving = !m_runtime.frozen() && m_runtime.player().pose().avatar.velocity != Vec3();
    start(++m_checks % kChecksPerPosition == 0 || !moving);
}

void Autosave::start(bool evenIfOnlyMoved)
{
    std::optional<Settings> settings;
    if (const Settings now = m_settings(); m_settingsDue || now != m_storedSettings)
        settings = now;

    std::optional<SavedGame> game;
    const SavedGame now = SavedGame::of(m_runtime);
    SavedGame unmoved = now;
    unmoved.feet = m_storedGame.feet;
    unmoved.turn = m_storedGame.turn;
    if (m_saveFile && m_runtime.placed() &&
        (m_gameDue || (evenIfOnlyMoved ? now : unmoved) != m_storedGame))
        game = now;

    if (!settings && !game)
        return;
    // What fails is written again until that works, since a full disk may yet be cleared.
    m_writing = Task<QStringList>([this, settings, game] {
        QStringList messages;
        if (settings) {
            m_settingsDue = !m_settingsFile.write(*settings, messages, m_storedSettings);
            m_storedSettings = m_settingsDue ? m_storedSettings : *settings;
        }
        if (game) {
            m_gameDue = !m_saveFile->write(*game, messages, m_storedGame);
            m_storedGame = m_gameDue ? m_storedGame : *game;
        }
        return messages;
    });
}

void Autosave::collect()
{
    for (const QString& message : m_writing.valid() ? m_writing.get() : QStringList())
        emit failed(message);
}

} // namespace sf
