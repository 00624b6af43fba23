#include "together/Talk.h"

#include "text/PlainText.h"

namespace sf {
namespace {

constexpr Seconds kLineShownFor{20};
constexpr qsizetype kLinesShown = 5;
constexpr qsizetype kLinesShownWhileTyping = 10;

} // namespace

Talk::Talk(Game& game, PlayerInput& input)
    : m_runtime(game.runtime()), m_hud(game.viewport().hud()), m_input(input)
{
    connect(&input, &PlayerInput::chatWanted, this, &Talk::startTyping);
    connect(&input, &PlayerInput::nothingToUse, this, &Talk::greet);
    connect(&m_hud, &Hud::typed, this, &Talk::finishTyping);
    connect(&m_hud, &Hud::earshotToggled, this, [this] { m_hud.nearby = !m_hud.nearby; });
    connect(&game.viewport().menu(), &Menu::changed, this, [this] { finishTyping({}); });
    connect(&m_poll, &QTimer::timeout, this, &Talk::poll);
    m_poll.setTimerType(Qt::PreciseTimer);
    m_poll.start(kPollEvery);
}

void Talk::poll()
{
    if (!m_runtime.client().shared()) {
        finishTyping({});
        m_greeter = {};
    }
    showLog();
    findSomeoneToGreet();
}

void Talk::startTyping()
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

void Talk::finishTyping(const QString& text)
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

void Talk::say(const QString& text, bool nearby)
{
    m_runtime.client().say({nearby, text.toStdString()});
}

void Talk::showLog()
{
    const Company& company = m_runtime.company();
    const qsizetype most = m_hud.typing ? kLinesShownWhileTyping : kLinesShown;
    QStringList speakers;
    QStringList lines;
    for (std::size_t index = company.chat().size(); index > 0 && lines.size() < most; --index) {
        const auto& [said, heardAt] = company.chat()[index - 1];
        if (!m_hud.typing && m_runtime.realTime() - heardAt > kLineShownFor)
            break;
        if (company.muted(said.account))
            continue;
        const QString name = plainLine(said.name, kLongestName);
        speakers.prepend(said.line.nearby ? tr("%1, nearby").arg(name) : name);
        lines.prepend(plainLine(said.line.text, kLongestLine));
    }
    m_hud.chatSpeakers = speakers;
    m_hud.chatLines = lines;
}

void Talk::findSomeoneToGreet()
{
    const Company::Member* nearest = m_greeter.find(m_runtime);
    m_toGreet = nearest ? nearest->account : 0;
    m_hud.toGreet = nearest ? plainLine(nearest->identity.name, kLongestName) : QString();
}

void Talk::greet()
{
    if (m_hud.toGreet.value().isEmpty())
        return;
    m_runtime.player().wave();
    say(tr("Hello, %1!").arg(m_hud.toGreet), true);
    m_greeter.greeted(m_toGreet);
    findSomeoneToGreet();
}

} // namespace sf
