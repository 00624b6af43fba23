#pragma once

#include "input/PlayerInput.h"
#include "play/hud/HudFeed.h"

namespace sf {

/// What a quest asks for now, with its count if it has one.
QString describeStep(const Quest::Step& step, const FlagView& flags);

/// Whether gaining a flag deserves a moment: it is one thing, or one of a known number, and no
/// money.
bool isAFind(const Story& story, FlagId flag);

/// With how many there are in all, if that is known.
QString countOf(const Flag& flag, FlagValue value);

/// Fills the dialogue panel and carries out its replies, and announces what the story has to say.
class StoryFeed : public QObject {
    Q_OBJECT

public:
    StoryFeed(FrameLoop& game, const PlayerInput& input, HudFeed& notices);

private:
    void refresh();
    void showConversation();
    QString textOf(const StoryClient::Notice& notice) const;

    Hud& m_hud;
    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    const PlayerInput& m_input;
    HudFeed& m_notices;
    std::pair<int, Device> m_shown{-1, {}};
    std::size_t m_noticesSeen = 0;
};

} // namespace sf
