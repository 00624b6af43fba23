#include "play/hud/PromptFeed.h"
#include "text/Strings.h"

namespace sf {
namespace {

constexpr std::chrono::duration<float> kPromptEvery{0.1};

/// Whoever has walked, driven or flown this far has found the controls.
constexpr std::array kCardEndsAfterMetres{60.0F, 300.0F, 1200.0F};

} // namespace

PromptFeed::PromptFeed(Hud& hud, const Runtime& runtime, const PlayerInput& input,
                       Preferences& preferences)
    : m_hud(hud), m_runtime(runtime), m_input(input), m_preferences(preferences)
{
    connect(&m_refresh, &QTimer::timeout, this, &PromptFeed::refresh);
    m_refresh.start(std::chrono::round<std::chrono::milliseconds>(kPromptEvery));
    refresh();
}

void PromptFeed::refresh()
{
    showPrompt();
    showCard();
    const Gamepad& pad = m_input.gamepad();
    m_hud.menuKeys = m_input.usingGamepad() ? tr("%1 choose    LB RB page    %2 back")
                                                  .arg(pad.nameOf(Gamepad::Button::South),
                                                       pad.nameOf(Gamepad::Button::East))
                                            : tr("Enter choose    Tab page    Esc back");
}

void PromptFeed::showPrompt()
{
    const Offer offered = m_runtime.offer();
    // By `Interaction`.
    const std::array prompts{
        QString(),        tr("Drive"),
        tr("Fly"),        tr("Sit"),
        tr("Stand up"),   tr("Get out"),
        tr("Play chess"), stringOf(offered.label),
        tr("Pick up"),    tr("Put down, or throw with %1").arg(m_input.nameOf(Action::Strike)),
        QString()};
    const Interaction offer = offered.kind;
    m_hud.prompt = offer == Interaction::Nothing && !m_hud.toGreet.value().isEmpty()
                       ? tr("Say hello to %1").arg(m_hud.toGreet)
                       : prompts[std::to_underlying(offer)];
    m_hud.promptKey = m_input.nameOf(Action::Use);
}

void PromptFeed::showCard()
{
    if (m_runtime.inspection().freeCamera)
        return show(tr("Free camera"), cardForFreeCamera());
    const PlayerPose& pose = m_runtime.player().pose();
    const Way aboard = m_runtime.player().activity() == Activity::Flying ? Flying : Driving;
    const Way way = pose.aboard ? aboard : OnFoot;
    if (!m_runtime.frozen() && !m_hud.cardTitle.value().isEmpty())
        m_metresGone[way] += glm::length(flat(pose.avatar.velocity)) * kPromptEvery.count();
    const bool learnt = m_metresGone[way] > kCardEndsAfterMetres[way];
    if (learnt && !pose.aboard) {
        m_preferences.knowsControls = true;
        m_metresGone[way] = 0;
    }
    if (pose.aboard ? learnt : m_preferences.knowsControls)
        m_hud.cardTitle = QString();
    else
        show(std::array{tr("On foot"), tr("Driving"), tr("Flying")}[way], cardFor(way));
}

void PromptFeed::show(const QString& title, const Card& card)
{
    m_hud.cardTitle = title;
    m_hud.cardKeys = (card | std::views::keys | std::ranges::to<QStringList>()).join('\n');
    m_hud.cardActions = (card | std::views::values | std::ranges::to<QStringList>()).join('\n');
}

PromptFeed::Card PromptFeed::cardForFreeCamera() const
{
    return {{m_input.nameOf(Action::Forward) + ' ' + m_input.nameOf(Action::Back), tr("Fly")},
            {m_input.nameOf(Action::Jump), tr("Rise")},
            {m_input.nameOf(Action::Run), tr("Faster")},
            {"F2", tr("Leave")}};
}

PromptFeed::Card PromptFeed::cardFor(Way way) const
{
    using enum Action;
    const bool pad = m_input.usingGamepad();
    const auto key = [this](auto... actions) {
        return QStringList{m_input.nameOf(actions)...}.join(' ');
    };
    const QString pedals = pad ? tr("RT LT") : key(Forward, Back);
    const QString wheel = pad ? tr("Left stick") : key(Left, Right);
    if (way == Driving) {
        return {{pedals, tr("Go, brake")},
                {wheel, tr("Steer")},
                {key(Jump), tr("Drift, to earn nitro")},
                {key(Run), tr("Nitro")}};
    }
    if (way == Flying) {
        return {{pedals, tr("Faster, slower")},
                {wheel, tr("Turn")},
                {key(Jump), tr("Climb")},
                {key(Run), tr("Descend, land")}};
    }
    return {{pad ? wheel : key(Forward, Left, Back, Right), tr("Walk")},
            {pad ? tr("Right stick") : tr("Drag"), tr("Look around")},
            {key(Run), tr("Run")},
            {key(Jump), tr("Jump")},
            {key(Wave), tr("Wave")},
            {key(Summon), tr("Summon the car")},
            {key(Map), tr("Map")},
            {key(Journal), tr("Journal")},
            m_runtime.client().shared() ? std::pair(key(Chat), tr("Chat"))
                                        : std::pair(key(Players), tr("Play together")),
            {key(Pause), tr("Menu")}};
}

} // namespace sf
