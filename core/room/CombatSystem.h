#pragma once

#include "room/Combatant.h"

namespace sf {

/// A room's authority over the fighting: it moves the monsters, and decides every hit and drop.
/// It reads no clock, and allocates only when a player joins or leaves.
class CombatSystem {
public:
    static constexpr Seconds kTick{0.1};

    /// A player is told of the monsters whose dens are within this, and the others sleep.
    static constexpr float kSight = 110;

    /// Called for each player who shares in beating a monster whose den has an effect.
    using Defeated = std::function<void(const Effect&, PlayerId, bool first)>;

    explicit CombatSystem(WorldPtr world, Defeated defeated = {});
    CombatSystem(CombatSystem&&) = delete;

    /// Gives the monsters whose dens have not changed the place and the health that they had in the
    /// world's last version.
    void carryOver(const CombatSystem& before);

    /// Doors stand as these flags have them, for monsters and for blows. They are borrowed until
    /// the next call.
    void setFlags(const FlagView& flags);

    /// `fighter` must stay where it is until it has left. An account that soon rejoins keeps its
    /// health, mana and cooldowns.
    void join(Combatant& fighter, AccountId account);
    void leave(const Combatant& fighter, AccountId account);

    /// Strikes are settled at each call, and monsters think at each tick.
    void advance(Seconds now);

    /// Adds what a player has not been told to their outbox.
    void report(Combatant& fighter) const;

    std::size_t monsterCount() const { return m_monsters.size(); }
    const Monster& monster(MonsterId id) const { return m_monsters[id].monster; }
    std::int64_t aiUpdates() const { return m_aiUpdates; }

private:
    struct MonsterSlot {
        Monster monster;
        MonsterState published;
        std::uint32_t revision = 1;
        std::int64_t updatedAt = 0; ///< The tick.
        Combatant* target = nullptr;
        std::array<Combatant*, 8> attackers{}; ///< The first eight share the reward.
    };

    void tick();
    void think(MonsterSlot& slot);
    void chooseTarget(MonsterSlot& slot, Combatant* nearest) const;
    void keepApart(MonsterSlot& slot);
    bool facesABoss(const Combatant& fighter) const;
    void land(MonsterSlot& slot);
    void settle(Combatant& fighter);
    bool settleSwing(Combatant& fighter, Combatant::ActiveAttack& swing);
    void burn(Combatant& fighter);
    void hit(Combatant& fighter, MonsterSlot& slot, float power, Vec2 push);
    MonsterId idOf(const MonsterSlot& slot) const { return &slot - m_monsters.data(); }

    const Content& content() const { return *m_world->content; }

    void tellThoseNear(Vec3 at, const auto& section);
    bool open(Vec3 feet, Vec3 target);
    bool reaches(const Monster& monster, const Telegraph& telegraph, Vec3 feet);
    bool lowEnough(const Monster& monster, Vec3 feet) const;
    bool canHit(const Monster& monster, Vec3 from);
    bool nearWilds(Vec3 feet) const;

    WorldPtr m_world;
    Defeated m_defeated;
    FlagView m_flags;
    Barriers m_barriers{*m_world};
    std::optional<NavGrid> m_ways; ///< If there are monsters.
    Random m_random;
    std::vector<MonsterSlot> m_monsters;
    std::vector<Combatant*> m_combatants;
    std::vector<Combatant*> m_inSight; ///< Those who could see the wilds at the last tick.
    std::map<AccountId, std::pair<Seconds, Combatant::Condition>> m_leavers;
    Seconds m_now{};
    std::int64_t m_tick = 0;
    std::int64_t m_aiUpdates = 0;
};

} // namespace sf
