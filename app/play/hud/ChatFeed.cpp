#include "play/hud/ChatFeed.h"

namespace sf {

ChatFeed::ChatFeed(FrameLoop& game, PlayerInput& input)
    : m_commands(game.commands()), m_hud(game.viewport().hud()), m_input(input)
{
    connect(&input, &PlayerInput::chatWanted, this, &ChatFeed::startTyping);
    connect(&input, &PlayerInput::nothingToUse, this, &ChatFeed::greet);
    connect(&m_hud, &Hud::typed, this, &ChatFeed::finishTyping);
    connect(&m_hud, &Hud::earshotToggled, this, [this] { setAudience(nextAudience()); });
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
        m_confidant = 0;
        m_audience = std::min(m_audience, Audience::Nearby);
    }
    showNews();
    showLog();
    findSomeoneToGreet();
}

void ChatFeed::showNews()
{
    const RoomNews& news = m_runtime.news();
    if (std::exchange(m_notices, news.notices()) != news.notices())
        emit announced(plainLine(news.notice(), kLongestLine));
    if (std::exchange(m_outcomes, news.outcomes()) != news.outcomes() &&
        news.outcome().code.empty())
        emit announced(plainLine(news.outcome().text, kLongestLine));
    const bool behind = m_runtime.client().savesBehind();
    if (std::exchange(m_savesBehind, behind) != behind && m_runtime.client().joined())
        emit announced(
            behind ? tr("The room cannot save just now. Play goes on, and it will catch up.")
                   : tr("The room has saved everything again."));
}

QString ChatFeed::nameOf(AccountId account) const
{
    const RemotePlayers& others = m_runtime.remotePlayers();
    for (const RemotePlayers::Member& member : others.members() | std::views::values) {
        if (member.account == account)
            return plainLine(member.identity.name, kLongestName);
    }
    for (const RemotePlayers::Member& member : others.elsewhere() | std::views::values) {
        if (member.account == account)
            return plainLine(member.identity.name, kLongestName);
    }
    return tr("someone who has left");
}

ChatFeed::Audience ChatFeed::nextAudience() const
{
    if (m_audience == Audience::Everyone)
        return Audience::Nearby;
    return m_audience == Audience::Nearby && m_confidant != 0 ? Audience::Whisper
                                                              : Audience::Everyone;
}

void ChatFeed::setAudience(Audience audience)
{
    m_audience = audience;
    const QString name = nameOf(m_confidant);
    m_hud.audience = QStringList{tr("Everyone"), tr("Nearby"),
                                 tr("To %1").arg(name)}[std::to_underlying(audience)];
    m_hud.nextAudience =
        QStringList{tr("everyone"), tr("those nearby"), name}[std::to_underlying(nextAudience())];
}

void ChatFeed::startWhispering(AccountId account)
{
    m_confidant = account;
    m_audience = Audience::Whisper;
    startTyping();
}

void ChatFeed::startTyping()
{
    if (!m_runtime.client().shared()) {
        emit announced(tr("Chat needs other players. Press %1 to host a room or join one.")
                           .arg(m_input.nameOf(Action::Players)));
        return;
    }
    setAudience(m_audience);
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
    if (!line.isEmpty() && m_audience == Audience::Whisper)
        m_commands.whisper({m_confidant, line.toStdString()});
    else if (!line.isEmpty())
        say(line, m_audience == Audience::Nearby);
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
        const RemotePlayers::Member* self = others.self() ? others.member(*others.self()) : nullptr;
        const bool toMe = said.to && self && *said.to == self->account;
        // Not while they whisper to another, or their next line would go to the wrong ears.
        if (toMe && heardAt > m_whisperedAt && m_audience != Audience::Whisper) {
            m_whisperedAt = heardAt;
            m_confidant = said.account;
        }
        if (said.to)
            speakers.prepend(toMe ? tr("%1 whispers").arg(name)
                                  : tr("To %1").arg(nameOf(*said.to)));
        else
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
