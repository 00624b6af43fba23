#include "play/hud/CombatFeed.h"

namespace sf {

CombatFeed::CombatFeed(Hud& hud, const Runtime& runtime, const PlayerInput& input)
    : m_hud(hud), m_runtime(runtime), m_input(input)
{
    connect(&m_refresh, &QTimer::timeout, this, &CombatFeed::refresh);
    m_refresh.start(std::chrono::milliseconds(100));
}

void CombatFeed::refresh()
{
    const CombatClient& combat = m_runtime.combat();
    m_hud.fighting = combat.engaged() && !m_runtime.chess().side();
    if (!m_hud.fighting)
        return;
    const Content& content = *m_runtime.world().content;
    const auto& [hero, health, mana] = combat.vitals();
    const int level = hero.level();
    const qreal from = Hero::experienceFor(level);
    m_hud.level = tr("Level %1").arg(level);
    m_hud.experience = (hero.experience - from) / (Hero::experienceFor(level + 1) - from);
    m_hud.health = QPointF(health, hero.mostHealth());
    m_hud.mana = QPointF(mana, hero.mostMana());
    const QString weapon = hero.wielded ? stringOf(content[*hero.wielded].title) : tr("Bare hands");
    m_hud.weapon = tr("%1  ·  attack %2").arg(weapon).arg(hero.attack(content));
    int owned = 0;
    for (const Item item : content.allWeapons())
        owned |= int{hero.owns(item)} << (content[item].slot - 1);
    m_hud.weaponsOwned = owned;
    m_hud.weaponHeld = hero.wielded ? content[*hero.wielded].slot - 1 : -1;
    const MonsterView* foe = combat.opponent();
    m_hud.foe = foe ? stringOf(content[foe->state.breed].title) : QString();
    if (foe)
        m_hud.foeHealth = QPointF(foe->state.health, foe->state.mostHealth);
    showSkills(combat);
}

void CombatFeed::showSkills(const CombatClient& combat)
{
    QStringList keys;
    QList<qreal> waits;
    for (const auto& [action, attack] : kAttackActions) {
        const AttackRules& rules = (*m_runtime.world().content)[attack];
        const float cooling = combat.attacks().cooldownOf(attack) / std::max(rules.cooldown, 1.0F);
        keys << m_input.nameOf(action);
        waits << (combat.vitals().mana < rules.mana ? 1 : cooling);
    }
    keys << m_input.nameOf(Action::Potion);
    waits << (combat.hero().potions == 0 ? 1 : 0);
    m_hud.skillKeys = keys;
    m_hud.skillWaits = waits;
    m_hud.skillNames = {tr("Strike"), tr("Heavy"), tr("Whirl"), tr("Ultimate"),
                        tr("Potion ×%1").arg(combat.hero().potions)};
}

} // namespace sf
