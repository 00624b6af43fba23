#include "play/hud/CombatFeed.h"

#include "play/hud/ActionButtons.h"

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
    if (!combat.engaged() || m_runtime.chess().side()) {
        m_hud.fighting = false;
        return;
    }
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
    QList<QImage> pictures(ItemRules::kSlots);
    for (const Item item : content.allWeapons()) {
        if (!hero.owns(item))
            continue;
        const int slot = content[item].slot - 1;
        owned |= 1 << slot;
        if (pictures[slot].isNull() || item == hero.wielded)
            pictures[slot] = m_pictures.ofItem(item);
    }
    m_hud.weaponPictures = pictures;
    m_hud.weaponsOwned = owned;
    m_hud.weaponHeld = hero.wielded ? content[*hero.wielded].slot - 1 : -1;
    const MonsterView* foe = combat.locked() ? combat.locked() : combat.opponent();
    m_hud.foe = foe ? stringOf(content[foe->state.breed].title) : QString();
    if (!foe || content[foe->state.breed].guard == 0)
        m_hud.foeGuard = QString();
    else
        m_hud.foeGuard =
            foe->state.offBalance ? tr("Off balance: strike!") : tr("Guarded: dodge its blow");
    if (foe)
        m_hud.foeHealth = QPointF(foe->state.health, foe->state.mostHealth);
    showSkills();
    m_hud.fighting = true;
}

void CombatFeed::showSkills()
{
    using enum Action;
    QList<HudButton> skills;
    for (const Action action : {Strike, Heavy, Whirl, Ultimate, Potion, Dodge, LockOn}) {
        skills << buttonFor(action, m_runtime);
        skills.last().key = m_input.nameOf(action);
    }
    m_hud.skills = skills;
}

} // namespace sf
