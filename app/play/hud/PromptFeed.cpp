#include "play/hud/PromptFeed.h"
#include "text/Strings.h"

namespace sf {

PromptFeed::PromptFeed(Hud& hud, const Runtime& runtime, PlayerInput& input)
    : m_hud(hud), m_runtime(runtime), m_input(input)
{
    connect(&hud, &Hud::promptPressed, this, [&input] { input.perform(Action::Use); });
    connect(&input, &PlayerInput::deviceChanged, this, &PromptFeed::refresh);
    connect(&m_refresh, &QTimer::timeout, this, &PromptFeed::refresh);
    m_refresh.start(std::chrono::milliseconds(100));
    refresh();
}

void PromptFeed::refresh()
{
    m_hud.byGamepad = m_input.device() == Device::Gamepad;
    m_hud.byTouch = m_input.device() == Device::Touch;
    showPrompt();
    showLatches();
    const Gamepad& pad = m_input.gamepad();
    m_hud.pauseKey = m_input.nameOf(Action::Pause);
    m_hud.menuKeys = m_hud.byGamepad ? QStringList{pad.nameOf(Gamepad::Button::South), tr("LB RB"),
                                                   pad.nameOf(Gamepad::Button::East)}
                                     : QStringList{tr("Enter"), tr("Tab"), tr("Esc")};
}

QString PromptFeed::driverOf(const Offer& offer) const
{
    const RemotePlayers::Member* driver =
        offer.kind == Interaction::Ride
            ? m_runtime.remotePlayers().member(static_cast<PlayerId>(offer.target))
            : nullptr;
    return driver ? plainLine(driver->identity.name, kLongestName) : tr("them");
}

void PromptFeed::showPrompt()
{
    const Offer offered = m_runtime.offer();
    // By `Interaction`.
    const std::array prompts{
        QString(),
        tr("Drive"),
        tr("Fly"),
        tr("Sit"),
        tr("Stand up"),
        tr("Get out"),
        tr("Play chess"),
        tr("Ride with %1").arg(driverOf(offered)),
        tr("Race: %1").arg(stringOf(offered.label)),
        stringOf(offered.label),
        tr("Pick up"),
        m_hud.byTouch ? tr("Put down")
                      : tr("Put down, or throw with %1").arg(m_input.nameOf(Action::Strike)),
        QString()};
    static_assert(std::tuple_size_v<decltype(prompts)> ==
                  std::to_underlying(Interaction::Answer) + 1);
    const Interaction offer = offered.kind;
    m_hud.prompt = offer == Interaction::Nothing && !m_hud.toGreet.value().isEmpty()
                       ? tr("Say hello to %1").arg(m_hud.toGreet)
                       : prompts[std::to_underlying(offer)];
    m_hud.promptKey = m_input.nameOf(Action::Use);
}

void PromptFeed::showLatches()
{
    const Controls& on = m_input.latched();
    const Doing doing = doingIn(m_runtime);
    QStringList names;
    if (on.throttle > 0)
        names << tr("Throttle on");
    if (on.run)
        names << (doing == Doing::Flying ? tr("Descending") : tr("Running"));
    if (on.jump)
        names << (doing == Doing::Flying ? tr("Climbing") : tr("Drifting"));
    m_hud.latched = names.join("  ·  ");
}

} // namespace sf
