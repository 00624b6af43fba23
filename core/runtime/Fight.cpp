// What a player does in a fight. FightNews.cpp has what they hear of it.

#include "runtime/Fight.h"

namespace sf {
namespace {

constexpr Seconds kFightLingers{6};
constexpr float kAimBeyondRange = 2.5F;

} // namespace

Fight::Fight(Player& player, RoomClient& client) : m_player(player), m_client(client)
{
    constexpr std::size_t kIds = std::numeric_limits<MonsterId>::max() + 1;
    m_watched.reserve(kIds);
    m_fray.foes.reserve(kIds);
    m_fray.drops.reserve(m_loot.size() + Wilds::kMostCaches);
    m_fray.flashes.reserve(Fray::kMostFlashes);
}

void Fight::attack(Attack wanted, std::optional<MonsterId> target)
{
    if (!world().wilds)
        return;
    m_foughtAt = m_fray.now;
    m_target = target;
    if (m_vitals.mana < rulesOf(wanted).mana)
        signal(Event::OutOfMana);
    else
        m_swordplay.press(wanted);
}

void Fight::drink()
{
    if (!world().wilds)
        return;
    m_foughtAt = m_fray.now;
    if (hero().potions == 0)
        signal(Event::OutOfPotions);
    else
        m_client.request(message::Drink{});
}

void Fight::wield(Weapon weapon)
{
    m_foughtAt = world().wilds ? m_fray.now : m_foughtAt;
    if (hero().owns(weapon) && hero().wielded != weapon)
        m_client.request(message::Wield{weapon});
}

void Fight::changeWeapon(int step)
{
    constexpr int kCount = kWeapons.size();
    for (int tried = 1; tried < kCount && hero().wielded; ++tried) {
        const auto next = static_cast<Weapon>(
            (std::to_underlying(*hero().wielded) + kCount + step * tried) % kCount);
        if (hero().owns(next))
            return wield(next);
    }
}

void Fight::restore(const Hero& hero)
{
    m_client.entrust(hero);
    m_vitals = {hero, static_cast<std::uint16_t>(hero.mostHealth()),
                static_cast<std::uint16_t>(hero.mostMana())};
    m_vitalsKnown = false;
}

void Fight::step(Intent& intent)
{
    const Activity activity = m_player.activity();
    if ((activity != Activity::Walking && activity != Activity::Waving) || !m_client.joined())
        m_swordplay.stop();
    const float before = m_swordplay.attack() ? m_swordplay.time() : kInfinity;
    if (const auto begun = m_swordplay.step(static_cast<float>(kStep.count()),
                                            !m_player.avatar().body().grounded(), m_vitals.mana)) {
        m_facing = aim(*begun, intent.direction == Vec2() ? m_player.pose().avatar.heading
                                                          : headingOf(intent.direction));
        m_client.request(message::Strike{*begun, m_facing});
        m_vitals.mana -= rulesOf(*begun).mana;
        if (*begun == Attack::Ultimate)
            signal(Event::Summoning);
    }
    const std::optional<Attack> attack = m_swordplay.attack();
    if (!attack)
        return;
    const AttackRules& rules = rulesOf(*attack);
    const auto pulseAt = [&](float time) {
        return std::clamp(
            std::floor((time - rules.opens) / (rules.closes - rules.opens) * rules.pulses), -1.0F,
            rules.pulses - 1.0F);
    };
    if (pulseAt(m_swordplay.time()) > pulseAt(before))
        signal(*attack == Attack::Heavy || *attack == Attack::Dive ? Event::Slammed : Event::Swung);
    intent.direction *= rules.pace;
    intent.run = intent.jump = false;
    intent.facing = m_facing;
    intent.plunge = attack == Attack::Dive;
}

float Fight::aim(Attack attack, float otherwise) const
{
    float least = std::min(rulesOf(attack).range, 4.0F) + kAimBeyondRange;
    for (const Foe& foe : m_fray.foes) {
        const float distance = foe.id == m_target ? -kInfinity : foe.state.distanceTo(feet() + kUp);
        if (foe.state.health > 0 && distance < least) {
            least = distance;
            otherwise = headingOf(flat(m_watched[foe.id].told.feet - feet()));
        }
    }
    return otherwise;
}

std::optional<MonsterId> Fight::foeMetBy(Vec3 from, Vec3 direction) const
{
    constexpr float kFarthestPick = 45;
    std::optional<MonsterId> first;
    float nearest = kFarthestPick;
    for (const Foe& foe : m_fray.foes) {
        const float along = foe.state.metBy(from, direction).value_or(kInfinity);
        if (foe.state.health > 0 && along < nearest) {
            nearest = along;
            first = foe.id;
        }
    }
    return first;
}

const Foe* Fight::adversary() const
{
    const Foe* found = nullptr;
    for (const Foe& foe : m_fray.foes) {
        const bool roused = foe.state.mood >= Mood::Chasing && foe.state.mood <= Mood::Recovering;
        if (isBoss(foe.state.breed) && roused &&
            glm::distance(foe.state.feet, feet()) < Monster::kAlertWithin)
            return &foe;
        if (foe.id == m_adversary && foe.state.health > 0 &&
            m_fray.now - m_foughtAt < kFightLingers)
            found = &foe;
    }
    return found;
}

bool Fight::engaged() const
{
    constexpr float kNearTheGate = 14;
    const std::optional<Wilds>& wilds = world().wilds;
    return wilds && !m_player.pose().aboard &&
           (m_fray.now - m_foughtAt < kFightLingers || wilds->contains(flat(feet())) ||
            glm::distance(flat(feet()), wilds->gate.at) < kNearTheGate);
}

void Fight::addObstacles(std::vector<Obstacle>& obstacles) const
{
    for (const Foe& foe : m_fray.foes) {
        if (foe.state.health > 0 && !m_player.pose().aboard && foe.state.distanceTo(feet()) < 3)
            obstacles.push_back({foe.state.feet, 0, 0, rulesOf(foe.state.breed).radius});
    }
}

/// The many hits of one blow make one sound.
void Fight::signal(Event event)
{
    Events& events = m_player.events();
    if (std::exchange(m_signalledAt, m_fray.now) != m_fray.now || events.empty() ||
        events.newest() != event)
        events.push(event);
}

} // namespace sf
