#include "hud/FightFeed.h"
#include "runtime/PlayActions.h"

namespace sf {

FightFeed::FightFeed(Hud& hud, const Runtime& runtime, const PlayerInput& input)
    : m_hud(hud), m_runtime(runtime), m_input(input)
{
    connect(&m_refresh, &QTimer::timeout, this, &FightFeed::refresh);
    m_refresh.start(std::chrono::milliseconds(100));
}

void FightFeed::refresh()
{
    const Fight& fight = m_runtime.fight();
    m_hud.fighting = fight.engaged() && !m_runtime.chair().side();
    if (!m_hud.fighting)
        return;
    const auto& [hero, health, mana] = fight.vitals();
    const int level = hero.level();
    const qreal from = Hero::experienceFor(level);
    m_hud.level = tr("Level %1").arg(level);
    m_hud.experience = (hero.experience - from) / (Hero::experienceFor(level + 1) - from);
    m_hud.health = QPointF(health, hero.mostHealth());
    m_hud.mana = QPointF(mana, hero.mostMana());
    const QString weapon =
        hero.wielded ? QString::fromUtf8(rulesOf(*hero.wielded).title) : tr("Bare hands");
    m_hud.weapon = tr("%1  ·  attack %2").arg(weapon).arg(hero.attack());
    m_hud.weaponsOwned = hero.weapons;
    m_hud.weaponHeld = hero.wielded ? std::to_underlying(*hero.wielded) : -1;
    const Foe* foe = fight.adversary();
    m_hud.foe = foe ? QString::fromUtf8(rulesOf(foe->state.breed).title) : QString();
    if (foe)
        m_hud.foeHealth = QPointF(foe->state.health, foe->state.mostHealth);
    showSkills(fight);
}

void FightFeed::showSkills(const Fight& fight)
{
    QStringList keys;
    QList<qreal> waits;
    for (const auto& [action, attack] : kAttackActions) {
        const AttackRules& rules = rulesOf(attack);
        const float cooling = fight.swordplay().cooldownOf(attack) / std::max(rules.cooldown, 1.0F);
        keys << m_input.nameOf(action);
        waits << (fight.vitals().mana < rules.mana ? 1 : cooling);
    }
    keys << m_input.nameOf(Action::Potion);
    waits << (fight.hero().potions == 0 ? 1 : 0);
    m_hud.skillKeys = keys;
    m_hud.skillWaits = waits;
    m_hud.skillNames = {tr("Strike"), tr("Heavy"), tr("Whirl"), tr("Ultimate"),
                        tr("Potion ×%1").arg(fight.hero().potions)};
}

} // namespace sf
