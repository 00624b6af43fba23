#pragma once

#include "client/RoomClient.h"
#include "game/AttackController.h"
#include "game/LocalPlayer.h"

namespace sf {

/// A player's side of the fighting: what they ask of the room, and what they have been told.
/// It decides no hit. It allocates only when constructed.
class CombatClient {
public:
    /// `player` and `client` must outlive it.
    CombatClient(LocalPlayer& player, RoomClient& client);

    /// It turns the player to `target`, or else to the nearest monster that is almost in range.
    void attack(Attack wanted, std::optional<MonsterId> target = {});
    void drink();

    /// Rolls the way the player is going, or else backwards, as soon as they can.
    void dodge();

    /// Locks on to the monster that is most nearly ahead of the camera, or lets go.
    void toggleLock(float cameraHeading);
    const MonsterView* locked() const;

    /// Seconds.
    float dodgeCooldown() const { return m_dodgeCooldown; }

    void wield(Item weapon);
    /// The owned weapon of a number key. If several share it, it cycles through them.
    void selectSlot(int slot);

    /// Wields the next owned weapon, up or down.
    void changeWeapon(int step);

    /// Starts a solo room from a saved game.
    void restore(const Hero& hero);

    /// Forgets the monsters and drops, as for another room or another version of the world.
    void forget();
    void take(const message::ToClient& section);

    /// Before each fixed step. It gives `input` the attack's pace and facing.
    void step(MoveInput& input);

    /// Brings the combat view up to the game's time.
    void advance(Seconds now);

    /// The first living monster that a ray meets.
    std::optional<MonsterId> monsterMetBy(Vec3 from, Vec3 direction) const;

    /// The boss that the player is up against, or else the monster they last traded blows with.
    const MonsterView* opponent() const;

    /// Whether the player is in the wilds, or has only just fought.
    bool engaged() const;

    /// How hard the camera is jolted, in metres.
    float cameraShake() const { return m_shake; }

    const CombatView& combatView() const { return m_view; }
    const message::Vitals& vitals() const { return m_vitals; }
    const Hero& hero() const { return m_vitals.hero; }
    const AttackController& attacks() const { return m_attacks; }
    WeaponState arms() const
    {
        return {hero().wielded, m_attacks.attack(), m_attacks.drawnTime(), engaged()};
    }

    /// Adds the monsters that are in the way of someone on foot.
    void addObstacles(std::vector<Obstacle>& obstacles) const;

private:
    struct Watched {
        MonsterView drawn;
        MonsterState told;
        float toGo = 0; ///< Seconds until it is drawn where it was told to be.
        bool known = false;
    };

    void take(const message::Vitals& vitals);
    void take(const message::Sighted& sighted);
    void take(const message::Blow& blow);
    void glide(Watched& watched, float seconds) const;
    void gatherDrops();
    float aim(Attack attack, float otherwise) const;
    void stepDodge(MoveInput& input, bool onFoot);
    void keepLock();
    std::optional<MonsterId> bestLock(float heading, bool rousedOnly) const;
    void addEffect(CombatEffect::Kind kind, Vec3 at, int amount = 0, float size = 1);
    void signal(GameEvent event);
    Vec3 feet() const { return m_player.pose().avatar.feet; }
    void wieldNext(int step, const auto& wanted);
    const Content& content() const { return *world().content; }
    const World& world() const { return m_player.collisionScene().world(); }

    LocalPlayer& m_player;
    RoomClient& m_client;
    AttackController m_attacks;
    std::optional<MonsterId> m_target;
    float m_facing = 0;

    message::Vitals m_vitals;
    bool m_vitalsKnown = false;
    std::vector<Watched> m_watched; ///< By id.
    std::array<std::optional<Drop>, message::Loot::kSlots> m_loot;
    CombatView m_view;
    Random m_random{1};
    std::optional<MonsterId> m_opponent;
    Seconds m_foughtAt{-kInfinity};
    Seconds m_signalledAt{};
    float m_shake = 0;
    float m_dodgeWanted = 0; ///< For how much longer a press counts.
    float m_dodgeCooldown = 0;
};

} // namespace sf
