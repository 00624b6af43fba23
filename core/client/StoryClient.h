#pragma once

#include "client/RoomClient.h"
#include "game/GameEvent.h"

namespace sf {

/// A player's side of the story: the flags as the room tells them, and the talk that they are
/// having. It decides no effect.
class StoryClient {
public:
    struct Conversation {
        std::size_t piece = 0;
        std::uint16_t line = 0;
        std::size_t cursor = 0; ///< Among `replies`.
        bool answered = false;  ///< The room has yet to say what follows.
    };

    /// The choices that the flags allow. One more row always follows them: to leave, or with no
    /// choices to go on.
    struct Replies {
        std::array<std::uint8_t, Line::kMostAnswers> answers{};
        std::size_t count = 0;
    };

    /// Something that the HUD should announce.
    struct Notice {
        enum class Kind : std::uint8_t { Saying, Quest, Gain, Garment };

        Kind kind{};
        std::size_t index = 0; ///< Of the saying, the quest, the flag or the garment.
        FlagValue value = 0;
    };

    /// `client` and `events` must outlive it.
    StoryClient(WorldPtr world, RoomClient& client, GameEvents& events);

    void replaceWorld(WorldPtr world);
    void take(const message::ToClient& section);

    FlagView flags() const { return {m_world->story.flags, m_shared, m_own}; }

    /// Once after flags have changed: whether they were only found so, on arriving.
    std::optional<bool> takeChange() { return std::exchange(m_change, {}); }

    /// The time by which the world moves, which in a shared room is that room's.
    Seconds worldTime() const { return m_client.roomTime() + m_offset; }

    void use(std::size_t piece);

    const std::optional<Conversation>& conversation() const { return m_conversation; }
    Replies replies() const;
    void nudge(int step);

    /// By default, the row under the cursor.
    void choose(std::optional<std::size_t> row = {});
    void endTalk();

    /// The shop that the room has opened, until `closeShop`. `buy` takes the index of a ware.
    std::optional<std::size_t> shop() const { return m_shop; }
    void buy(std::size_t ware);
    void closeShop() { m_revision += std::exchange(m_shop, {}).has_value(); }

    /// The quest whose step the compass shows.
    std::optional<std::size_t> tracked() const { return m_tracked; }
    void track(std::optional<std::size_t> quest) { m_tracked = quest; }

    const RingBuffer<Notice>& notices() const { return m_notices; }

    /// Changes with the flags and the conversation.
    int revision() const { return m_revision; }

private:
    void forget();
    void take(const message::Flags& told);
    void announce(FlagId flag, FlagValue was);

    WorldPtr m_world;
    RoomClient& m_client;
    GameEvents& m_events;
    std::vector<FlagValue> m_shared;
    std::vector<FlagValue> m_own;
    std::optional<bool> m_change;
    Seconds m_offset{};
    std::optional<Conversation> m_conversation;
    std::optional<std::size_t> m_tracked;
    std::optional<std::size_t> m_shop;
    RingBuffer<Notice> m_notices{16};
    int m_revision = 0;
};

} // namespace sf
