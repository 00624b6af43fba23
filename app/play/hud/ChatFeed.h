#pragma once

#include "client/Greeter.h"
#include "input/PlayerInput.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// The HUD's chat: the log, the line being typed, and the offer to greet whoever stands near.
class ChatFeed : public QObject {
    Q_OBJECT

public:
    static constexpr std::chrono::milliseconds kPollEvery{200};

    ChatFeed(FrameLoop& game, PlayerInput& input);

signals:
    void announced(const QString& notice);

private:
    void poll();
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
};

} // namespace sf
