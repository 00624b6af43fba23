// What a player does in a fight. CombatClientMessages.cpp has what they hear of it.

#include "client/CombatClient.h"

namespace sf {

constexpr Seconds kFightLingers{6};
constexpr float kAimBeyondRange = 2.5F;
constexpr float kFarthestLock = 26;

CombatClient::CombatClient(LocalPlayer& player, RoomClient& client)
    : m_player(player), m_client(client)
{
    constexpr std::size_t kIds = std::numeric_limits<MonsterId>::max() + 1;
    m_watched.reserve(kIds);
    m_view.monsters.reserve(kIds);
    m_view.drops.reserve(m_loot.size() + kMostItems);
    m_view.effects.reserve(CombatView::kMostEffects);
}

void CombatClient::attack(Attack wanted, std::optional<MonsterId> target)
{
    if (world().wilds.empty())
        return;
    m_foughtAt = m_view.now;
    m_target = target ? target : m_view.locked;
    if (m_vitals.mana < content()[wanted].mana)
        signal(GameEvent::OutOfMana);
    else
        m_attacks.press(wanted);
}

void CombatClient::drink()
{
    if (world().wilds.empty())
        return;
    m_foughtAt = m_view.now;
    if (hero().potions == 0)
        signal(GameEvent::OutOfPotions);
    else
        m_client.request(message::Drink{});
}

void CombatClient::dodge()
{
    constexpr float kPressCounts = 0.25F;
    m_dodgeWanted = kPressCounts;
}

void CombatClient::stepDodge(MoveInput& input, bool onFoot)
{
    m_dodgeCooldown = std::max(m_dodgeCooldown - kStepSeconds, 0.0F);
    m_dodgeWanted -= kStepSeconds;
    if (m_dodgeWanted < 0 || m_dodgeCooldown > 0 || !onFoot || input.carrying ||
        !m_player.avatar().body().grounded() || m_attacks.attack() == Attack::Ultimate)
        return;
    m_dodgeWanted = 0;
    m_dodgeCooldown = DodgeRules::kEvery;
    m_attacks.stop();
    m_client.request(message::Dodge{});
    input.dodge = true;
    signal(GameEvent::Dodged);
}

std::optional<MonsterId> CombatClient::bestLock(float heading, bool rousedOnly) const
{
    constexpr float kMetresPerRadian = 8;
    std::optional<MonsterId> best;
    float least = kInfinity;
    for (const MonsterView& monster : m_view.monsters) {
        const MonsterState& state = monster.state;
        const float distance = state.distanceTo(content(), feet() + kUp);
        // One that is in the fight comes before any other, and a boss before them all.
        const float threat =
            state.roused() ? (content()[state.breed].boss ? 3 : 1) * 2 * kFarthestLock : 0;
        const float rank =
            distance - threat +
            kMetresPerRadian * std::abs(turnBetween(heading, headingOf(flat(state.feet - feet()))));
        if (state.health > 0 && distance < 0.8F * kFarthestLock &&
            (state.roused() || !rousedOnly) && rank < least) {
            least = rank;
            best = monster.id;
        }
    }
    return best;
}

void CombatClient::toggleLock(float cameraHeading)
{
    m_view.locked = m_view.locked ? std::nullopt : bestLock(cameraHeading, false);
    signal(m_view.locked ? GameEvent::LockedOn : GameEvent::Click);
}

const MonsterView* CombatClient::locked() const
{
    const auto found = std::ranges::find(m_view.monsters, m_view.locked, &MonsterView::id);
    return found == m_view.monsters.end() ? nullptr : &*found;
}

/// When its monster falls, the lock passes to another that is in the fight.
void CombatClient::keepLock()
{
    const MonsterView* monster = locked();
    if (!monster || m_player.pose().vehicle() ||
        monster->state.distanceTo(content(), feet() + kUp) > kFarthestLock)
        m_view.locked.reset();
    else if (monster->state.health == 0)
        m_view.locked = bestLock(m_player.pose().avatar.heading, true);
}

void CombatClient::wield(Item weapon)
{
    m_foughtAt = m_view.now;
    if (hero().owns(weapon) && hero().wielded != weapon)
        m_client.request(message::Wield{weapon});
}

void CombatClient::wieldNext(int step, const auto& wanted)
{
    constexpr int kCount = kMostItems;
    const int held = hero().wielded ? std::to_underlying(*hero().wielded) : -step;
    for (int tried = 1; tried <= kCount; ++tried) {
        const auto next = static_cast<Item>((held + step * tried + 2 * kCount) % kCount);
        if (hero().owns(next) && content().has(next) && wanted(next))
            return wield(next);
    }
}

void CombatClient::selectSlot(int slot)
{
    if (hero().wielded)
        m_foughtAt = m_view.now;
    wieldNext(1, [&](Item weapon) { return content()[weapon].slot == slot; });
}

void CombatClient::changeWeapon(int step)
{
    wieldNext(step, [](Item) { return true; });
}

void CombatClient::restore(const Hero& hero)
{
    m_client.restoreHero(hero);
    m_vitals = {hero, static_cast<std::uint16_t>(hero.mostHealth()),
                static_cast<std::uint16_t>(hero.mostMana())};
    m_vitalsKnown = false;
}

void CombatClient::step(MoveInput& input)
{
    const Activity activity = m_player.activity();
    const bool onFoot = suits(Activity::Walking, activity);
    if (!onFoot || !m_client.joined())
        m_attacks.stop();
    stepDodge(input, onFoot);
    if (const MonsterView* monster = locked(); monster && !input.run && input.direction == Vec2())
        input.facing = headingOf(flat(monster->state.feet - feet()));

    // A blow that is asked for in a roll waits for its end.
    if (input.dodge || m_player.pose().avatar.rolled > 0)
        return;
    const float before = m_attacks.attack() ? m_attacks.time() : kInfinity;
    if (const auto begun = m_attacks.step(content(), kStepSeconds,
                                          !m_player.avatar().body().grounded(), m_vitals.mana)) {
        m_facing = aim(*begun, input.direction == Vec2() ? m_player.pose().avatar.heading
                                                         : headingOf(input.direction));
        m_client.request(message::Strike{*begun, m_facing});
        m_vitals.mana -= content()[*begun].mana;
        if (*begun == Attack::Ultimate)
            signal(GameEvent::Summoning);
    }
    const std::optional<Attack> attack = m_attacks.attack();
    if (!attack)
        return;
    const AttackRules& rules = content()[*attack];
    const auto pulseAt = [&](float time) {
        const float share = (time - rules.opens) / (rules.closes - rules.opens);
        return std::clamp(std::floor(share * rules.pulses), -1.0F, rules.pulses - 1.0F);
    };
    if (pulseAt(m_attacks.time()) > pulseAt(before))
        signal(*attack == Attack::Heavy || *attack == Attack::Dive ? GameEvent::Slammed
                                                                   : GameEvent::Swung);
    input.direction *= rules.pace;
    input.run = input.jump = false;
    input.facing = m_facing;
    input.plunge = attack == Attack::Dive;
}

float CombatClient::aim(Attack attack, float otherwise) const
{
    float least = std::min(content()[attack].range, 4.0F) + kAimBeyondRange;
    for (const MonsterView& monster : m_view.monsters) {
        const float distance =
            monster.id == m_target ? -kInfinity : monster.state.distanceTo(content(), feet() + kUp);
        if (monster.state.health > 0 && distance < least) {
            least = distance;
            otherwise = headingOf(flat(m_watched[monster.id].told.feet - feet()));
        }
    }
    return otherwise;
}

std::optional<MonsterId> CombatClient::monsterMetBy(Vec3 from, Vec3 direction) const
{
    constexpr float kFarthestPick = 45;
    std::optional<MonsterId> first;
    float nearest = kFarthestPick;
    for (const MonsterView& monster : m_view.monsters) {
        const float along = monster.state.metBy(content(), from, direction).value_or(kInfinity);
        if (monster.state.health > 0 && along < nearest) {
            nearest = along;
            first = monster.id;
        }
    }
    return first;
}

const MonsterView* CombatClient::opponent() const
{
    const MonsterView* found = nullptr;
    for (const MonsterView& monster : m_view.monsters) {
        if (content()[monster.state.breed].boss && monster.state.roused() &&
            glm::distance(monster.state.feet, feet()) < Monster::kAlertWithin)
            return &monster;
        if (monster.id == m_opponent && monster.state.health > 0 &&
            m_view.now - m_foughtAt < kFightLingers)
            found = &monster;
    }
    return found;
}

bool CombatClient::engaged() const
{
    constexpr float kNearTheGate = 14;
    const Wilds* wilds = world().wildsNear(flat(feet()));
    return wilds && !m_player.pose().vehicle() &&
           (m_view.now - m_foughtAt < kFightLingers || wilds->holds(feet()) ||
            glm::distance(flat(feet()), wilds->gate.at) < kNearTheGate);
}

void CombatClient::addObstacles(std::vector<Obstacle>& obstacles) const
{
    for (const MonsterView& monster : m_view.monsters) {
        if (monster.state.health > 0 && !m_player.pose().aboard &&
            monster.state.distanceTo(content(), feet()) < 3)
            obstacles.push_back({monster.state.feet, 0, 0, content()[monster.state.breed].radius});
    }
}

/// The many hits of one blow make one sound.
void CombatClient::signal(GameEvent event)
{
    GameEvents& events = m_player.events();
    if (std::exchange(m_signalledAt, m_view.now) != m_view.now || events.empty() ||
        events.newest() != event)
        events.push(event);
}

} // namespace sf
