#pragma once

#include "client/Greeter.h"
#include "input/PlayerInput.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// The HUD's chat: the log, the line being typed, what the room has to say, and the offer to greet
/// whoever stands near.
class ChatFeed : public QObject {
    Q_OBJECT

public:
    static constexpr std::chrono::milliseconds kPollEvery{200};

    ChatFeed(FrameLoop& game, PlayerInput& input);

    void startWhispering(AccountId account);

signals:
    void announced(const QString& notice);

private:
    /// Tab goes round these. A whisper is to whoever the last one was to or from.
    enum class Audience : std::uint8_t { Everyone, Nearby, Whisper };

    void poll();
    void showNews();
    void setAudience(Audience audience);
    Audience nextAudience() const;
    QString nameOf(AccountId account) const;
    void startTyping();
    void finishTyping(const QString& text);
    void say(const QString& text, bool nearby) { m_commands.say({nearby, text.toStdString()}); }
    void showLog();
    void findSomeoneToGreet();
    void greet();

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    Hud& m_hud;
    PlayerInput& m_input;
    QTimer m_poll;
    AccountId m_toGreet = 0;
    Greeter m_greeter;
    Audience m_audience = Audience::Everyone;
    AccountId m_confidant = 0;
    Seconds m_whisperedAt{};
    int m_notices = 0;
    int m_outcomes = 0;
    bool m_savesBehind = false;
};

} // namespace sf
