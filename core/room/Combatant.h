#pragma once

#include "protocol/Packet.h"
#include "protocol/ResumeState.h"

#include <bitset>

namespace sf {

/// A room's record of one player as a fighter.
struct Combatant {
    /// Something that hits in pulses: an attack, or the crater that one has left.
    struct ActiveAttack {
        Attack attack{};
        Seconds from{};
        float heading = 0;
        Vec3 at{}; ///< Of a crater.
        int pulse = 0;
        std::bitset<256> struck; ///< The monsters that this pulse has hit.
    };

    /// The state that survives leaving and rejoining.
    struct Condition {
        float health = 0;
        float mana = 0;
        std::array<Seconds, kAttackNames.size()> readyAt{};
    };

    struct GroundDrop : Drop {
        Seconds until{};
    };

    /// All that it is given must outlive it.
    Combatant(PlayerId player, const Content& itsContent, Hero& itsHero, const Posture& itsPosture,
              Packet& itsOutbox);

    /// Each returns whether the rules allow it now.
    bool begin(const message::Strike& strike, Seconds now);
    bool wield(Item weapon);
    bool drink(Seconds now);
    bool dodge(Seconds now);

    /// After they arrive somewhere, monsters leave them alone for a moment, or until they strike.
    void grace(Seconds now);
    bool inGrace(Seconds now) const { return now < m_graceUntil; }
    bool dodging(Seconds now) const { return now < m_dodgeUntil; }

    /// Ends the attack, and those that wait. What they cost stays spent.
    void breakOff(Seconds now);

    /// Takes the weapons that still lie about, as on leaving.
    void pocketWeapons();

    Drops drops() const;

    /// Lays out again what an earlier visit left. Weapons are taken at once, since an edit of the
    /// world may have put them out of reach.
    void restoreDrops(const Drops& drops, Seconds now);

    Condition condition() const { return {health, mana, m_readyAt}; }
    void setCondition(const Condition& condition);

    void recover(float seconds, Seconds now);
    void restore();
    void suffer(int damage, Seconds now);

    /// Gives the experience for a monster, and rolls its drops.
    void reward(const Monster& slain, Random& random, Seconds now);

    /// The reward of a quest or a chest. An item for which there is no room is laid at their feet.
    void receive(int experience, std::span<const Item> items, Seconds now);

    /// Picks up the drops and the weapons of caches that are within reach.
    void gather(const World& world, Seconds now);

    /// Whether monsters can see and hit them.
    bool exposed() const { return !fallen && !passenger && !isAboard(posture->stance); }
    bool canStrike() const { return !fallen && posture->stance <= Stance::Airborne; }
    message::Vitals vitals() const;

    PlayerId id;
    const Content& content;
    Hero* hero;
    const Posture* posture;
    Packet* outbox;

    float health = 0;
    float mana = 0;
    bool fallen = false;
    bool passenger = false;
    bool gained = false; ///< The hero or the drops have changed since the room last looked.
    std::array<std::optional<ActiveAttack>, 3> swings; ///< Early ones queue behind the first.
    std::optional<ActiveAttack> crater;

    std::optional<message::Vitals> toldVitals;
    std::array<std::uint32_t, 256> toldRevisions{}; ///< By monster.

private:
    void gainExperience(std::uint32_t experience);
    void drop(const Drop& drop, Seconds now);
    bool take(Item item);
    void lay(std::size_t slot, std::optional<GroundDrop> lying);

    std::optional<Attack> m_lastAttack;
    Seconds m_busyUntil{};
    std::array<Seconds, kAttackNames.size()> m_readyAt{};
    Seconds m_potionReadyAt{};
    Seconds m_hurtAt{};
    Seconds m_dodgeUntil{-kInfinity};
    Seconds m_dodgeReadyAt{};
    Seconds m_graceUntil{-kInfinity};
    std::array<std::optional<GroundDrop>, message::Loot::kSlots> m_loot;
};

} // namespace sf
