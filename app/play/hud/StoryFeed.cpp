#include "play/hud/StoryFeed.h"

#include "text/Format.h"
#include "text/Strings.h"

namespace sf {

QString describeStep(const Quest::Step& step, const FlagView& flags)
{
    const auto counted = std::ranges::find_if(step.effect.when, [&](const Condition& it) {
        return it.inside && it.low > 1 && it.low != Quest::kDone && it.flag != kHourFlag &&
               flags[it.flag] < it.low;
    });
    if (counted == step.effect.when.end())
        return stringOf(step.text);
    return StoryFeed::tr("%1 (%2 of %3)")
        .arg(stringOf(step.text), QString::number(flags[counted->flag]),
             QString::number(counted->low));
}

bool isAFind(const Story& story, FlagId flag)
{
    return story.flags[flag].most < kLargestFlagValue &&
           !std::ranges::contains(story.shops, flag, &Shop::currency);
}

QString countOf(const Flag& flag, FlagValue value)
{
    return flag.most < kLargestFlagValue
               ? StoryFeed::tr("%1 of %2").arg(formatCount(value), formatCount(flag.most))
               : formatCount(value);
}

StoryFeed::StoryFeed(FrameLoop& game, const PlayerInput& input, HudFeed& notices)
    : m_hud(game.viewport().hud()), m_commands(game.commands()), m_input(input), m_notices(notices)
{
    connect(&game, &FrameLoop::presented, this, &StoryFeed::refresh);
    connect(&m_hud, &Hud::replyPressed, this, [this](int index) { m_commands.reply(index); });
}

void StoryFeed::refresh()
{
    for (const StoryClient::Notice& notice : m_runtime.story().notices().unseen(m_noticesSeen)) {
        m_notices.announce(textOf(notice), notice.kind == StoryClient::Notice::Kind::Gain
                                               ? QString::number(notice.index)
                                               : QString());
    }
    if (const std::pair now(m_runtime.story().revision(), m_input.device());
        std::exchange(m_shown, now) != now)
        showConversation();
}

void StoryFeed::showConversation()
{
    const std::optional<StoryClient::Conversation>& talk = m_runtime.story().conversation();
    if (!talk) {
        m_hud.speech = QString();
        return;
    }
    const Line& line = m_runtime.world().story.lines[talk->line];
    const auto [answers, count] = m_runtime.story().replies();
    QStringList replies;
    for (const std::uint8_t answer : std::span(answers).first(count))
        replies << stringOf(line.answers[answer].text);
    replies << (count == 0 && !line.next.empty() ? tr("Go on") : tr("Leave"));
    QStringList keys;
    for (std::size_t row = 0; row <= count; ++row) {
        const bool numbered = row < count && m_input.device() == Device::Keys;
        const Action action =
            numbered ? static_cast<Action>(std::to_underlying(Action::FirstWeapon) + row)
                     : Action::Use;
        keys << (numbered || row == talk->cursor ? m_input.nameOf(action) : QString());
    }
    m_hud.speaker = capitalised(stringOf(m_runtime.world().pieces[talk->piece].name));
    m_hud.replyKeys = keys;
    m_hud.replies = replies;
    m_hud.replyChoice = static_cast<int>(talk->cursor);
    m_hud.speech = stringOf(line.text);
}

QString StoryFeed::textOf(const StoryClient::Notice& notice) const
{
    const Story& story = m_runtime.world().story;
    if (notice.kind == StoryClient::Notice::Kind::Saying)
        return stringOf(story.sayings[notice.index]);
    // The rest have a moment in place of a notice.
    if (notice.kind == StoryClient::Notice::Kind::Gain &&
        !isAFind(story, static_cast<FlagId>(notice.index)))
        return tr("%1: %2 in all")
            .arg(stringOf(story.flags[notice.index].title), formatCount(notice.value));
    if (notice.kind != StoryClient::Notice::Kind::Quest || notice.value == Quest::kDone)
        return {};
    const Quest& quest = story.quests[notice.index];
    if (notice.value == 1)
        return tr("New quest: %1").arg(stringOf(quest.title));
    // What follows a step's first sentence is advice, which is no longer needed.
    return tr("Done: %1").arg(stringOf(quest.stepAt(notice.value - 1)->text).section(". ", 0, 0));
}

} // namespace sf
