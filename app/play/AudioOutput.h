#pragma once

#include "sound/Synth.h"
#include "storage/Preferences.h"
#include "viewport/FrameLoop.h"

struct SDL_AudioStream;

namespace sf {

/// Plays a game's sounds on the default audio device, if there is one. SDL's own thread runs the
/// synthesiser, so a slow frame makes no gap.
class AudioOutput : public QObject {
    Q_OBJECT

public:
    AudioOutput(FrameLoop& game, const Preferences& preferences);
    ~AudioOutput() override;

private:
    static void supply(void* synth, SDL_AudioStream* stream, int bytesWanted, int);
    void listen();

    FrameLoop& m_loop;
    const Preferences& m_preferences;
    SDL_AudioStream* m_stream = nullptr;
    Synth m_synth; ///< Guarded by the stream's lock.
    std::size_t m_eventsSeen = 0;
    QTimer m_listen;
};

} // namespace sf
