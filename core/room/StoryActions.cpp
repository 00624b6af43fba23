#include "room/StorySystem.h"

namespace sf {

// What players ask of a story: to use a thing, to talk, and to buy.

namespace {

/// The room's idea of where a player is lags by a move.
constexpr float kUseSlack = 1.2F;

} // namespace

/// The room does not follow those who walk, so they may be used from anywhere along their way.
bool StorySystem::reaches(const Protagonist& player, const Thing& thing, const Use& use)
{
    const Piece& piece = m_world->pieces[thing.piece];
    const std::optional<WalkerRules>& walker = m_world->prefabs[piece.prefab].walker;
    const Vec3 feet = player.fighter.posture->feet;
    if (walker && walker->animal)
        return glm::distance(feet, piece.placement.position) <
               walker->farthest() + use.reach + 2 * kUseSlack;
    Placement placement = piece.placement;
    if (thing.round) {
        const Vec3 nearest = thing.round->nearestTo(feet);
        placement.position = thing.round->onGround ? m_world->onGround(flat(nearest)) : nearest;
    }
    return canReach(*m_world, m_barriers, thing, handleOf(*m_world, thing, use, placement, feet),
                    use.reach + kUseSlack * (walker ? 2 : 1), feet, flagsOf(&player), m_moment);
}

bool StorySystem::use(Protagonist& player, std::size_t piece)
{
    if (piece >= m_world->pieces.size() || !m_world->pieces[piece].thing ||
        !player.fighter.exposed())
        return false;
    const Thing& thing = m_story.things[*m_world->pieces[piece].thing];
    const Use* chosen = useOf(*m_world, thing, flagsOf(&player));
    if (!chosen || !reaches(player, thing, *chosen))
        return false;
    player.talkingAt = player.fighter.posture->feet;
    apply(chosen->effect, &player);
    if (chosen->dialogue)
        say(player, piece, m_story.dialogues[*chosen->dialogue].lines);
    return true;
}

void StorySystem::say(Protagonist& player, std::size_t piece, const LineChoices& lines)
{
    advanceQuests(player);
    const auto line = std::ranges::find_if(lines, [&](std::uint16_t index) {
        return flagsOf(&player).meets(m_story.lines[index].effect.when);
    });
    player.conversation.reset();
    if (line != lines.end()) {
        player.conversation = {piece, *line};
        apply(m_story.lines[*line].effect, &player);
        advanceQuests(player);
    }
    player.fighter.outbox->addIfRoom(message::Talk{
        static_cast<std::uint32_t>(piece),
        player.conversation ? std::optional(player.conversation->line) : std::nullopt});
}

bool StorySystem::answer(Protagonist& player, const message::Answer& answer)
{
    if (!player.conversation || player.conversation->line != answer.line)
        return false;
    const std::size_t piece = player.conversation->piece;
    const Line& line = m_story.lines[answer.line];
    const auto allowed = [&](const Line::Answer& it) {
        return flagsOf(&player).meets(it.effect.when);
    };
    if (answer.choice
            ? *answer.choice >= line.answers.size() || !allowed(line.answers[*answer.choice])
            : std::ranges::any_of(line.answers, allowed))
        return false;
    if (answer.choice)
        apply(line.answers[*answer.choice].effect, &player);
    say(player, piece, answer.choice ? line.answers[*answer.choice].next : line.next);
    return true;
}

bool StorySystem::buy(Protagonist& player, const message::Buy& request)
{
    if (player.shop != request.shop ||
        !m_story.shops[request.shop].sells(request.ware, flagsOf(&player)))
        return false;
    const Shop& shop = m_story.shops[request.shop];
    const Shop::Ware& ware = shop.wares[request.ware];
    set(shop.currency, flagsOf(&player)[shop.currency] - ware.price, &player);
    record(ware.owned, 1, player);
    return true;
}

} // namespace sf
