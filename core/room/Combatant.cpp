#include "room/Combatant.h"

#include "combat/Reach.h"

namespace sf {
namespace {

/// An attack may arrive this early, as when the network has held up the one before.
constexpr Seconds kEarliest{0.6};
constexpr Seconds kLongestComboGap{1.2};
constexpr Seconds kBetweenDrinks{1};
constexpr Seconds kCalmAfter{6};
constexpr Seconds kDropLasts{90};
constexpr float kPickUpReach = 1.9F;

// As shares of the most that the hero can have.
constexpr float kHealthPerSecond = 0.04F;
constexpr float kManaPerSecond = 0.035F;

void refill(float& amount, int most, float share)
{
    amount = std::min(amount + share * static_cast<float>(most), static_cast<float>(most));
}

} // namespace

Combatant::Combatant(PlayerId player, const Content& itsContent, Hero& itsHero,
                     const Posture& itsPosture, Packet& itsOutbox)
    : id(player), content(itsContent), hero(&itsHero), posture(&itsPosture), outbox(&itsOutbox)
{
    restore();
}

bool Combatant::begin(const message::Strike& strike, Seconds now)
{
    const AttackRules& rules = content[strike.attack];
    Seconds& readyAt = m_readyAt[std::to_underlying(strike.attack)];
    const Seconds from = std::max({now, m_busyUntil, readyAt});
    const std::optional<Attack> leadIn = leadInOf(strike.attack);
    if (!canStrike() || swings.back() || from - now > kEarliest || mana < rules.mana ||
        (leadIn && (leadIn != m_lastAttack || from - m_busyUntil > kLongestComboGap)))
        return false;
    mana -= static_cast<float>(rules.mana);
    m_lastAttack = strike.attack;
    m_graceUntil = m_dodgeUntil = Seconds(-kInfinity);
    m_busyUntil = from + Seconds(rules.seconds);
    readyAt = from + Seconds(rules.cooldown);
    *std::ranges::find_if(swings, std::logical_not()) =
        ActiveAttack{strike.attack, from, strike.heading};
    return true;
}

bool Combatant::wield(Item weapon)
{
    if (!hero->owns(weapon))
        return false;
    hero->wielded = weapon;
    return gained = true;
}

bool Combatant::drink(Seconds now)
{
    if (hero->potions == 0 || now < m_potionReadyAt || vitals().health == hero->mostHealth())
        return false;
    m_potionReadyAt = now + kBetweenDrinks;
    --hero->potions;
    refill(health, hero->mostHealth(), content[Item::Potion].restores);
    return gained = true;
}

bool Combatant::dodge(Seconds now)
{
    if (!canStrike() || m_dodgeReadyAt - now > kEarliest)
        return false;
    m_dodgeReadyAt = std::max(m_dodgeReadyAt, now) + Seconds(DodgeRules::kEvery);
    m_dodgeUntil = now + Seconds(DodgeRules::kSeconds);
    breakOff(now);
    return true;
}

void Combatant::grace(Seconds now)
{
    constexpr Seconds kGrace{4};
    m_graceUntil = now + kGrace;
}

void Combatant::breakOff(Seconds now)
{
    swings = {};
    m_busyUntil = std::min(m_busyUntil, now + kEarliest);
}

void Combatant::pocketWeapons()
{
    for (std::optional<GroundDrop>& lying : m_loot) {
        if (lying && isWeapon(lying->item)) {
            take(lying->item);
            lying.reset();
        }
    }
}

Drops Combatant::drops() const
{
    Drops drops;
    std::ranges::copy(m_loot, drops.begin());
    return drops;
}

void Combatant::restoreDrops(const Drops& drops, Seconds now)
{
    for (std::size_t slot = 0; slot < drops.size(); ++slot) {
        const std::optional<Drop>& drop = drops[slot];
        if (drop && isWeapon(drop->item))
            take(drop->item);
        else if (drop)
            lay(slot, GroundDrop{*drop, now + kDropLasts});
    }
}

void Combatant::setCondition(const Condition& condition)
{
    health = condition.health;
    mana = condition.mana;
    m_readyAt = condition.readyAt;
    fallen = health == 0;
}

void Combatant::recover(float seconds, Seconds now)
{
    refill(mana, hero->mostMana(), kManaPerSecond * seconds);
    if (now - m_hurtAt > kCalmAfter)
        refill(health, hero->mostHealth(), kHealthPerSecond * seconds);
}

void Combatant::restore()
{
    if (hero->wielded && !content.has(*hero->wielded))
        hero->wielded.reset();
    health = static_cast<float>(hero->mostHealth());
    mana = static_cast<float>(hero->mostMana());
    fallen = false;
}

void Combatant::suffer(int damage, Seconds now)
{
    m_hurtAt = now;
    health = std::max(health - static_cast<float>(damage), 0.0F);
    fallen = health == 0;
    if (fallen)
        breakOff(now);
}

void Combatant::gainExperience(std::uint32_t experience)
{
    const int level = hero->level();
    hero->gainExperience(experience);
    gained = true;
    if (hero->level() > level && !fallen)
        restore();
}

/// With no slot free, the drop that has lain longest is picked up. A weapon never expires.
void Combatant::drop(const Drop& drop, Seconds now)
{
    const auto* slot = std::ranges::min_element(
        m_loot, {}, [](const auto& lying) { return lying ? lying->until : Seconds::zero(); });
    if (*slot)
        take((*slot)->item);
    lay(slot - m_loot.data(),
        GroundDrop{drop, isWeapon(drop.item) ? Seconds(kInfinity) : now + kDropLasts});
}

void Combatant::receive(int experience, std::span<const Item> items, Seconds now)
{
    if (experience > 0)
        gainExperience(experience);
    for (const Item item : items) {
        if (!take(item))
            drop({item, posture->feet}, now);
    }
}

void Combatant::reward(const Monster& slain, Random& random, Seconds now)
{
    const Den& den = slain.den();
    const BreedRules& rules = slain.rules();
    gainExperience(static_cast<std::uint32_t>(rules.experience * den.toughness));
    hero->bosses |= den.lair ? 1 << *den.lair : 0;
    float bearing = random.between(0, 2 * kPi);
    for (const auto [item, chance] : rules.drops) {
        const bool weapon = isWeapon(item);
        const auto same = [&](const auto& lying) { return lying && lying->item == item; };
        if (random.unit() >= chance ||
            (weapon && (hero->owns(item) || std::ranges::any_of(m_loot, same))))
            continue;
        bearing += 2 * kPi / 3;
        const Vec3 feet = slain.state().feet;
        const Vec3 beside = feet + lifted(directionOf(bearing) * 0.7F, 0);
        drop({item, unobstructed(slain.world(), feet, beside) ? beside : feet}, now);
    }
}

void Combatant::gather(const World& world, Seconds now)
{
    const auto inReach = [&](Vec3 at) {
        return exposed() && glm::distance(at, posture->feet) <= kPickUpReach &&
               unobstructed(world, posture->feet, at);
    };
    for (std::size_t slot = 0; slot < m_loot.size(); ++slot) {
        const std::optional<GroundDrop> lying = m_loot[slot];
        if (lying && (now > lying->until || (inReach(lying->at) && take(lying->item))))
            lay(slot, {});
    }
    for (const auto [weapon, at] :
         world.wilds | std::views::transform(&Wilds::caches) | std::views::join) {
        if (!hero->owns(weapon) && inReach(at))
            take(weapon);
    }
}

/// False if there is no room for it.
bool Combatant::take(Item item)
{
    if (isWeapon(item))
        hero->gain(content, item);
    else if (item == Item::Essence)
        refill(mana, hero->mostMana(), content[item].restores);
    else if (hero->potions < Hero::kMostPotions)
        ++hero->potions;
    else
        return false;
    return gained = true;
}

void Combatant::lay(std::size_t slot, std::optional<GroundDrop> lying)
{
    m_loot[slot] = lying;
    gained = true;
    const auto item = lying ? std::optional(lying->item) : std::nullopt;
    outbox->add(message::Loot{static_cast<std::uint8_t>(slot), item, lying ? lying->at : Vec3()});
}

message::Vitals Combatant::vitals() const
{
    return {*hero, static_cast<std::uint16_t>(std::ceil(health)), static_cast<std::uint16_t>(mana)};
}

} // namespace sf
