#include "play/hud/ChatFeed.h"

namespace sf {

ChatFeed::ChatFeed(FrameLoop& game, PlayerInput& input)
    : m_commands(game.commands()), m_hud(game.viewport().hud()), m_input(input)
{
    connect(&input, &PlayerInput::chatWanted, this, &ChatFeed::startTyping);
    connect(&input, &PlayerInput::nothingToUse, this, &ChatFeed::greet);
    connect(&m_hud, &Hud::typed, this, &ChatFeed::finishTyping);
    connect(&m_hud, &Hud::earshotToggled, this, [this] { m_hud.nearby = !m_hud.nearby; });
    connect(&game.viewport().menu(), &Menu::changed, this, [this] { finishTyping({}); });
    connect(&m_poll, &QTimer::timeout, this, &ChatFeed::poll);
    m_poll.setTimerType(Qt::PreciseTimer);
    m_poll.start(kPollEvery);
}

void ChatFeed::poll()
{
    if (!m_runtime.client().shared()) {
        finishTyping({});
        m_greeter = {};
    }
    showLog();
    findSomeoneToGreet();
}

void ChatFeed::startTyping()
{
    if (!m_runtime.client().shared()) {
        emit announced(tr("There is nobody to talk to. Press %1 to host a room or join one.")
                           .arg(m_input.nameOf(Action::Players)));
        return;
    }
    m_hud.typing = true;
    m_input.setTyping(true);
    showLog();
}

void ChatFeed::finishTyping(const QString& text)
{
    if (!m_hud.typing)
        return;
    const QString line = plainLine(text, kLongestLine);
    if (!line.isEmpty() && !m_runtime.client().joined()) {
        emit announced(tr("The connection is down, so that cannot be sent yet."));
        return;
    }
    m_hud.typing = false;
    m_input.setTyping(false);
    if (!line.isEmpty())
        say(line, m_hud.nearby);
}

void ChatFeed::showLog()
{
    constexpr Seconds kLineShownFor{20};
    constexpr qsizetype kLinesShown = 5;
    constexpr qsizetype kLinesShownWhileTyping = 10;
    const RemotePlayers& others = m_runtime.remotePlayers();
    const qsizetype most = m_hud.typing ? kLinesShownWhileTyping : kLinesShown;
    QStringList speakers;
    QStringList lines;
    for (std::size_t index = others.chat().size(); index > 0 && lines.size() < most; --index) {
        const auto& [said, heardAt] = others.chat()[index - 1];
        if (!m_hud.typing && m_runtime.realTime() - heardAt > kLineShownFor)
            break;
        if (others.muted(said.account))
            continue;
        const QString name = plainLine(said.name, kLongestName);
        speakers.prepend(said.line.nearby ? tr("%1, nearby").arg(name) : name);
        lines.prepend(plainLine(said.line.text, kLongestLine));
    }
    m_hud.chatSpeakers = speakers;
    m_hud.chatLines = lines;
}

void ChatFeed::findSomeoneToGreet()
{
    const RemotePlayers::Member* nearest =
        m_greeter.find(m_runtime.player(), m_runtime.remotePlayers());
    m_toGreet = nearest ? nearest->account : 0;
    m_hud.toGreet = nearest ? plainLine(nearest->identity.name, kLongestName) : QString();
}

void ChatFeed::greet()
{
    if (m_hud.toGreet.value().isEmpty())
        return;
    m_commands.perform(Action::Wave);
    say(tr("Hello, %1!").arg(m_hud.toGreet), true);
    m_greeter.greeted(m_toGreet);
    findSomeoneToGreet();
}

} // namespace sf
