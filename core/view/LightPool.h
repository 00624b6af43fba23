#pragma once

#include "world/World.h"

namespace sf {

struct LightPoolRules {
    Seconds rankEvery{0.25};
    float heightWeight = 3;  ///< So that lamps on other floors lose to those on the player's own.
    float wallPenalty = 40;  ///< Added for a lamp that is not in the same interior as the player.
    float holderBonus = 2;   ///< Metres by which a lamp must beat a holder to take its slot.
    float searchRadius = 70; ///< Lamps farther away than this, horizontally, do not compete.
    float fadeSeconds = 0.35F;
};

/// Lends the shaders' eight light slots to the lamps nearest the avatar, and to effects.
/// The shaders never change: only the slots' uniforms do. Allocates nothing after construction.
class LightPool {
public:
    static constexpr std::size_t kSlots = 8;
    static constexpr std::size_t kMostBorrowed = 3;
    static constexpr std::size_t kNearMisses = 6;

    struct Slot {
        std::optional<std::size_t> lamp; ///< Whose light it shows, perhaps while fading out.
        std::optional<std::size_t> next; ///< Who holds it by the last ranking.
        bool borrowed = false;
        Light light;
        float score = 0;
        float fade = 0;
    };

    struct Candidate {
        std::size_t lamp;
        float score; ///< Weighted distance in metres. Lower wins.
    };

    /// How a lamp stood at the last ranking.
    struct Standing {
        std::size_t rank = 0; ///< From 1, or 0 if it is too far away to compete.
        Vec3 offset{};        ///< From the eye.
        bool walled = false;  ///< It is not in the same interior.
    };

    /// What a panel shows of it, and a capture keeps.
    struct Status {
        Vec3 eye{};
        std::array<Slot, kSlots> held{};
        std::vector<Candidate> nearMisses;
    };

    explicit LightPool(WorldPtr world, const LightPoolRules& rules = {});

    /// `eye` is the avatar's, not the camera's.
    void update(Vec3 eye, Seconds elapsed);

    /// Makes the next update rank at once and skip the fades, as after a teleport.
    void cut() { m_cut = true; }

    /// Gives an effect the slot whose lamp matters least, at once. Empty if three are lent already.
    std::optional<std::size_t> borrow(const Light& light);
    void moveBorrowed(std::size_t slot, const Light& light);
    void giveBack(std::size_t slot);

    const std::array<Slot, kSlots>& lightSlots() const { return m_slots; }

    /// The best lamps that hold no slot, best first.
    std::span<const Candidate> nearMisses() const { return std::span(m_ranked).subspan(m_winners); }

    Standing standingOf(std::size_t lamp) const;

    /// It allocates only if `status` has no room for the near misses.
    void fill(Status& status) const
    {
        status.eye = m_eye;
        status.held = m_slots;
        status.nearMisses.assign_range(nearMisses());
    }

    /// Whether the last ranking still holds and no slot is fading.
    bool settled() const;

    int handOffs() const { return m_handOffs; }
    int refusedLoans() const { return m_refusedLoans; }

private:
    float scoreOf(std::size_t lamp, Vec3 eye) const;
    std::pair<float, std::size_t> orderOf(const Candidate& candidate) const;
    bool competes(std::size_t lamp, Vec3 eye) const;
    bool holds(std::size_t lamp) const { return std::ranges::contains(m_slots, lamp, &Slot::next); }

    std::size_t borrowedCount() const { return std::ranges::count_if(m_slots, &Slot::borrowed); }
    void rank(Vec3 eye);
    void assign();
    void fade(Slot& slot, float amount);

    WorldPtr m_world;
    LightPoolRules m_rules;
    std::array<Slot, kSlots> m_slots{};
    std::vector<Candidate> m_ranked; ///< The winners, then the near misses.
    std::size_t m_winners = 0;
    std::optional<Interior> m_interior; ///< The avatar's, at the last ranking.
    Seconds m_sinceRanking{};
    Vec3 m_rankedAt{};
    Vec3 m_eye{};
    // Since the last ranking.
    bool m_moved = true;
    bool m_loansChanged = false;

    bool m_cut = true;
    int m_handOffs = 0;
    int m_refusedLoans = 0;
};

} // namespace sf
