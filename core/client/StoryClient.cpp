#include "client/StoryClient.h"

#include <cstring>

namespace sf {

StoryClient::StoryClient(WorldPtr world, RoomClient& client, GameEvents& events)
    : m_world(std::move(world)), m_client(client), m_events(events)
{
    forget();
}

void StoryClient::replaceWorld(WorldPtr world)
{
    m_world = std::move(world);
    m_notices.clear();
    m_tracked.reset();
    m_shared.clear();
    forget();
}

void StoryClient::forget()
{
    // In place, since views of them may be held.
    m_shared.assign_range(valuesOf(m_world->story.flags, true));
    m_own.assign_range(valuesOf(m_world->story.flags, false));
    m_change = true;
    m_conversation.reset();
    m_shop.reset();
    ++m_revision;
}

void StoryClient::take(const message::ToClient& section)
{
    const Story& story = m_world->story;
    if (const auto* told = std::get_if<message::Flags>(&section)) {
        take(*told);
    } else if (const auto* saying = std::get_if<message::Saying>(&section)) {
        if (saying->saying < story.sayings.size())
            m_notices.push({Notice::Kind::Saying, saying->saying});
    } else if (const auto* talk = std::get_if<message::Talk>(&section)) {
        const bool goesOn =
            talk->line && *talk->line < story.lines.size() && talk->piece < m_world->pieces.size();
        m_conversation =
            goesOn ? std::optional(Conversation{talk->piece, *talk->line}) : std::nullopt;
        ++m_revision;
    } else if (const auto* opened = std::get_if<message::ShopOpened>(&section)) {
        if (opened->shop < story.shops.size())
            m_shop = opened->shop;
        ++m_revision;
    } else if (const auto* time = std::get_if<message::RoomTime>(&section)) {
        m_offset = m_client.shared() ? Seconds(time->milliseconds / 1000.0) - m_client.roomTime()
                                     : Seconds();
    } else if (const auto* declined = std::get_if<message::Declined>(&section)) {
        if (declined->request == message::Answer::kKind && m_conversation)
            m_conversation->answered = false;
    } else if (std::holds_alternative<message::Welcome>(section)) {
        m_offset = {};
        forget();
    }
}

void StoryClient::take(const message::Flags& told)
{
    const Story& story = m_world->story;
    for (Bytes records = told.records; !records.empty();
         records = records.subspan(message::Flags::kRecordBytes)) {
        FlagId id = 0;
        FlagValue value = 0;
        std::memcpy(&id, records.data(), sizeof id);
        std::memcpy(&value, &records[sizeof id], sizeof value);
        if (id >= story.flags.size())
            continue;
        const Flag& flag = story.flags[id];
        const FlagValue was = std::exchange((flag.shared ? m_shared : m_own)[flag.slot],
                                            std::clamp(value, 0, flag.most));
        if (!told.found)
            announce(id, was);
    }
    m_change = told.found || m_change.value_or(false);
    ++m_revision;

    const auto active = [&](const Quest& quest) {
        return quest.stepAt(flags()[quest.flag]) != nullptr;
    };
    if (m_tracked ? !active(story.quests[*m_tracked]) : told.found) {
        const auto first = std::ranges::find_if(story.quests, active);
        m_tracked = first == story.quests.end()
                        ? std::nullopt
                        : std::optional<std::size_t>(first - story.quests.begin());
    }
}

void StoryClient::announce(FlagId flag, FlagValue was)
{
    const Story& story = m_world->story;
    const FlagValue value = flags()[flag];
    const auto quest = std::ranges::find(story.quests, flag, &Quest::flag);
    const auto garment = std::ranges::find(story.garments, flag, &Garment::owned);
    if (value > was && quest != story.quests.end()) {
        m_tracked = quest - story.quests.begin();
        m_notices.push({Notice::Kind::Quest, *m_tracked, value});
        m_events.push(value == Quest::kDone ? GameEvent::QuestDone : GameEvent::QuestAdvanced);
    } else if (value > was && garment != story.garments.end()) {
        m_notices.push(
            {Notice::Kind::Garment, static_cast<std::size_t>(garment - story.garments.begin())});
        m_events.push(GameEvent::WearGained);
    } else if (value > was && !story.flags[flag].title.empty()) {
        m_notices.push({Notice::Kind::Gain, flag, value});
        m_events.push(GameEvent::PickedUp);
    }
}

void StoryClient::use(std::size_t piece)
{
    if (m_client.request(message::UseThing{static_cast<std::uint32_t>(piece)}))
        m_events.push(GameEvent::Used);
}

void StoryClient::buy(std::size_t ware)
{
    if (m_shop)
        m_client.request(
            message::Buy{static_cast<std::uint8_t>(*m_shop), static_cast<std::uint8_t>(ware)});
}

StoryClient::Replies StoryClient::replies() const
{
    Replies allowed;
    for (const auto& [index, answer] :
         std::views::enumerate(m_world->story.lines[m_conversation->line].answers)) {
        if (flags().meets(answer.effect.when))
            allowed.answers[allowed.count++] = static_cast<std::uint8_t>(index);
    }
    return allowed;
}

void StoryClient::nudge(int step)
{
    const std::size_t rows = replies().count + 1;
    m_conversation->cursor = (m_conversation->cursor + rows + step) % rows;
    ++m_revision;
}

void StoryClient::choose(std::optional<std::size_t> row)
{
    if (!m_conversation || m_conversation->answered)
        return;
    const auto [answers, count] = replies();
    const std::size_t chosen = row.value_or(std::min(m_conversation->cursor, count));
    if (chosen > count)
        return;
    m_events.push(GameEvent::Click);
    if (count > 0 && chosen == count)
        return endTalk();
    m_conversation->answered = m_client.request(message::Answer{
        m_conversation->line, count > 0 ? std::optional(answers[chosen]) : std::nullopt});
}

void StoryClient::endTalk()
{
    if (!std::exchange(m_conversation, {}))
        return;
    m_client.request(message::EndTalk{});
    ++m_revision;
}

} // namespace sf
