#include "play/AudioOutput.h"

#include <SDL3/SDL.h>

namespace sf {

AudioOutput::AudioOutput(FrameLoop& game, const Preferences& preferences)
    : m_loop(game), m_preferences(preferences)
{
    const SDL_AudioSpec format{SDL_AUDIO_F32, 1, Synth::kRate};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO))
        m_stream =
            SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, supply, &m_synth);
    if (!m_stream)
        return;
    SDL_ResumeAudioStreamDevice(m_stream);
    connect(&m_listen, &QTimer::timeout, this, &AudioOutput::listen);
    m_listen.start(std::chrono::milliseconds(25));
}

AudioOutput::~AudioOutput()
{
    SDL_DestroyAudioStream(m_stream);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void AudioOutput::supply(void* synth, SDL_AudioStream* stream, int bytesWanted, int)
{
    std::array<float, 256> block{};
    for (; bytesWanted > 0; bytesWanted -= sizeof block) {
        static_cast<Synth*>(synth)->render(block);
        SDL_PutAudioStreamData(stream, block.data(), sizeof block);
    }
}

void AudioOutput::listen()
{
    const LocalPlayer& player = m_loop.runtime().player();
    const float inland = -m_loop.shore().distanceAt(flat(player.pose().avatar.feet));
    const bool still = m_loop.runtime().frozen() || !m_loop.playing();
    const Frame& frame = m_loop.runtime().frame();
    const Ambience ambience = Ambience::around(player, inland, frame.hour, frame.weather);
    const bool danger = m_loop.runtime().combat().opponent() || m_loop.runtime().races().racing();
    SDL_LockAudioStream(m_stream);
    m_synth.setVolume(m_loop.viewport().isExposed() ? m_preferences.volume / 100.0F : 0);
    m_synth.setMusicVolume(m_preferences.musicVolume / 100.0F);
    m_synth.setAmbience(still ? Ambience() : ambience);
    m_synth.setMood(ambience.night, danger ? 1 : 0);
    for (const GameEvent event : player.events().unseen(m_eventsSeen))
        m_synth.play(event);
    SDL_UnlockAudioStream(m_stream);
}

} // namespace sf
