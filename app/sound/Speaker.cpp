#include "sound/Speaker.h"

#include <SDL3/SDL.h>

namespace sf {

Speaker::Speaker(Game& game, const Preferences& preferences)
    : m_game(game), m_preferences(preferences)
{
    const SDL_AudioSpec format{SDL_AUDIO_F32, 1, Synth::kRate};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO))
        m_stream =
            SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, supply, &m_synth);
    if (!m_stream)
        return;
    SDL_ResumeAudioStreamDevice(m_stream);
    connect(&m_listen, &QTimer::timeout, this, &Speaker::listen);
    m_listen.start(std::chrono::milliseconds(25));
}

Speaker::~Speaker()
{
    SDL_DestroyAudioStream(m_stream);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::supply(void* synth, SDL_AudioStream* stream, int bytesWanted, int)
{
    std::array<float, 256> block{};
    for (; bytesWanted > 0; bytesWanted -= sizeof block) {
        static_cast<Synth*>(synth)->render(block);
        SDL_PutAudioStreamData(stream, block.data(), sizeof block);
    }
}

void Speaker::listen()
{
    Player& player = m_game.runtime().player();
    const float inland = -m_game.shore().distanceAt(flat(player.pose().avatar.feet));
    const bool still = m_game.runtime().frozen() || !m_game.playing();
    const Events& events = player.events();
    const std::size_t first = events.indexAfter(std::exchange(m_eventsSeen, events.pushed()));

    SDL_LockAudioStream(m_stream);
    m_synth.setVolume(m_game.viewport().isExposed() ? m_preferences.volume / 100.0F : 0);
    m_synth.setAmbience(still ? Ambience() : Ambience::around(player, inland));
    for (std::size_t index = first; index < events.size(); ++index)
        m_synth.play(events[index]);
    SDL_UnlockAudioStream(m_stream);
}

} // namespace sf
