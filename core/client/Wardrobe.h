#pragma once

#include "client/StoryClient.h"

namespace sf {

/// What the player wears: what they have chosen by name, as far as this world has it and they own
/// it.
class Wardrobe {
public:
    /// Both must outlive it.
    Wardrobe(const StoryClient& story, RoomClient& client) : m_story(story), m_client(client) {}

    void choose(const OutfitNames& names) { m_chosen = names; }

    /// Only the player sees this, and they need not own it.
    void tryOn(std::optional<WearId> wear) { m_tried = wear; }

    bool owns(const World& world, WearId wear) const
    {
        return world.story.owns(wear, m_story.flags());
    }

    Outfit worn(const World& world) const
    {
        Outfit outfit;
        for (const auto& [slot, name] : std::views::zip(kWearSlots, m_chosen)) {
            const WearId wear{slot,
                              numberNamed<std::uint8_t>((*world.content)[slot], name).value_or(0)};
            if (owns(world, wear))
                outfit.put(wear);
        }
        return outfit;
    }

    Outfit shown(const World& world) const
    {
        Outfit outfit = worn(world);
        if (m_tried)
            outfit.put(*m_tried);
        return outfit;
    }

    /// A room knows nothing of it until it is told again.
    void forget() { m_told = {}; }

    /// Tells a shared room of a change, at most a few times a second.
    void report(const World& world)
    {
        constexpr Seconds kDressEvery{0.25};
        if (!m_client.shared() || !m_client.joined() || m_client.roomTime() < m_nextAt)
            return;
        m_nextAt = m_client.roomTime() + kDressEvery;
        if (const Outfit outfit = worn(world); std::exchange(m_told, outfit) != outfit)
            m_client.request(message::Dress{outfit});
    }

private:
    const StoryClient& m_story;
    RoomClient& m_client;
    OutfitNames m_chosen;
    std::optional<WearId> m_tried;
    Outfit m_told;
    Seconds m_nextAt{};
};

} // namespace sf
