#pragma once

#include "net/Hunter.h"

#include <map>

namespace sf {

/// A room's authority over the fighting: it moves the monsters, and decides every hit and drop.
/// It reads no clock, and allocates only when a player joins or leaves.
class Hunt {
public:
    static constexpr Seconds kTick{0.1};

    /// A player is told of the monsters whose dens are within this, and the others sleep.
    static constexpr float kSight = 110;

    explicit Hunt(WorldPtr world);

    /// `hunter` must stay where it is until it has left. An account that soon comes back is as worn
    /// as it was.
    void join(Hunter& hunter, AccountId account);
    void leave(const Hunter& hunter, AccountId account);

    /// Strikes are settled at each call, and monsters think at each tick.
    void advance(Seconds now);

    /// Adds what a player has not been told to their outbox.
    void report(Hunter& hunter) const;

    std::size_t monsterCount() const { return m_beasts.size(); }
    const Monster& monster(MonsterId id) const { return m_beasts[id].monster; }
    std::int64_t thoughts() const { return m_thoughts; }

private:
    struct Beast {
        Monster monster;
        MonsterState published;
        std::uint32_t revision = 1;
        std::int64_t thoughtAt = 0; ///< The tick.
        Hunter* quarry = nullptr;
        std::array<Hunter*, 8> attackers{}; ///< The first so many share the reward.
    };

    void tick();
    void think(Beast& beast);
    void chooseQuarry(Beast& beast, Hunter* nearest) const;
    void keepApart(Beast& beast);
    void land(const Beast& beast);
    void settle(Hunter& hunter);
    bool settleSwing(Hunter& hunter, Hunter::Onslaught& swing);
    void burn(Hunter& hunter);
    void hit(Hunter& hunter, Beast& beast, float power, Vec2 push);
    MonsterId idOf(const Beast& beast) const
    {
        return static_cast<MonsterId>(&beast - m_beasts.data());
    }

    template <typename Section>
    void tellThoseNear(Vec3 at, const Section& section);

    WorldPtr m_world;
    Random m_random;
    std::vector<Beast> m_beasts;
    std::vector<Hunter*> m_hunters;
    std::vector<Hunter*> m_inSight; ///< Of the wilds, at the last tick.
    std::map<AccountId, std::pair<Seconds, Hunter::Wear>> m_leavers;
    Seconds m_now{};
    std::int64_t m_tick = 0;
    std::int64_t m_thoughts = 0;
};

} // namespace sf
