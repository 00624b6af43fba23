#include "play/hud/MomentFeed.h"

#include "play/hud/RaceFeed.h"
#include "play/hud/StoryFeed.h"
#include "text/Format.h"

namespace sf {
namespace {

constexpr Seconds kMovesFor{2.2};
constexpr Seconds kFindLasts{2.8};
constexpr Seconds kWinLasts{4.5};
constexpr Seconds kHurriedMoment{2};
constexpr std::size_t kMostMoments = 6;

} // namespace

MomentFeed::MomentFeed(FrameLoop& game) : m_loop(game), m_hud(game.viewport().hud())
{
    connect(&game, &FrameLoop::presented, this, &MomentFeed::refresh);
    // No frames are drawn at a still chessboard.
    connect(&m_refresh, &QTimer::timeout, this, &MomentFeed::refresh);
    m_refresh.start(std::chrono::milliseconds(150));
    connect(&game, &FrameLoop::worldReplaced, this,
            [this] { m_noticesSeen = m_runtime.story().notices().pushed(); });
}

void MomentFeed::refresh()
{
    for (const GameEvent event : m_runtime.player().events().unseen(m_eventsSeen))
        note(event);
    for (const StoryClient::Notice& notice : m_runtime.story().notices().unseen(m_noticesSeen))
        note(notice);
    noteNewWeapons();
    const World& world = m_runtime.world();
    if (const MonsterView* foe = m_runtime.combat().opponent();
        foe && (*world.content)[foe->state.breed].boss)
        m_foe = stringOf((*world.content)[foe->state.breed].title);
    if (m_moments.size() > kMostMoments)
        m_moments.erase(m_moments.begin() + 1, m_moments.end() - (kMostMoments - 1));
    show();

    const std::vector<Shop>& shops = world.story.shops;
    m_hud.purse =
        shops.empty() ? QString() : formatCount(m_runtime.story().flags()[shops.front().currency]);
    m_hud.pursePicture = shops.empty() ? QImage() : m_pictures.ofFlag(shops.front().currency);
}

void MomentFeed::note(GameEvent event)
{
    const Journal& journal = m_runtime.journal();
    const World& world = m_runtime.world();
    const ChessClient& chess = m_runtime.chess();
    // The world may have been replaced since, so the journal's indices are checked.
    if (event == GameEvent::BossBeaten) {
        m_moments.push_back(
            {tr("Boss beaten"), m_foe.isEmpty() ? tr("Victory!") : m_foe, "crown", {}, true});
    } else if (event == GameEvent::GameOver && chess.side() &&
               chess.match().winner() == chess.side()) {
        m_moments.push_back({tr("Chess"), tr("You win!"), "crown", {}, true});
    } else if (event == GameEvent::GoalReached && journal.lastReached() < world.goals.size() &&
               !journal.isRace(journal.lastReached())) {
        m_moments.push_back(
            {tr("Goal reached, %1 of %2").arg(journal.reached()).arg(journal.entries().size()),
             stringOf(world.goals[journal.lastReached()].title),
             "flag",
             {},
             true});
    } else if (event == GameEvent::PlaceFound && journal.lastFound() < world.places.size()) {
        m_moments.push_back({tr("New on your map"),
                             capitalised(stringOf(world.places[journal.lastFound()].name)), "pin"});
    } else if (const message::RaceResult* result =
                   event == GameEvent::RaceFinished ? ownResultIn(m_runtime) : nullptr) {
        const bool won = result->rank == 1 && m_runtime.races().race()->entrants > 1;
        const QString kind = won ? tr("You won the race")
                             : result->record && m_runtime.client().shared() ? tr("A new record")
                             : result->ownBest                               ? tr("Your best time")
                                                                             : tr("Finished");
        m_moments.push_back({kind,
                             formatRaceTime(Course::kTimeUnit * result->tenths),
                             "cup",
                             {},
                             won || result->ownBest});
    }
    m_armed |= event == GameEvent::WeaponFound;
}

void MomentFeed::noteNewWeapons()
{
    const Content& content = *m_runtime.world().content;
    const Hero before = std::exchange(m_hero, m_runtime.combat().hero());
    if (!std::exchange(m_armed, false))
        return;
    for (const Item item : content.allWeapons()) {
        if (m_hero.owns(item) && !before.owns(item))
            m_moments.push_back({tr("A new weapon"), stringOf(content[item].title), "strike",
                                 m_pictures.ofItem(item)});
    }
}

void MomentFeed::note(const StoryClient::Notice& notice)
{
    using Kind = StoryClient::Notice::Kind;
    const World& world = m_runtime.world();
    if (notice.kind == Kind::Quest && notice.value == Quest::kDone) {
        m_moments.push_back(
            {tr("Quest done"), stringOf(world.story.quests[notice.index].title), "star", {}, true});
    } else if (notice.kind == Kind::Garment && !m_runtime.story().shop()) {
        const WearId wear = world.story.garments[notice.index].wear;
        m_moments.push_back({tr("New on the Avatar page"), stringOf((*world.content)[wear].title),
                             "figure", m_pictures.ofWear(wear)});
    } else if (notice.kind == Kind::Gain) {
        noteGain(static_cast<FlagId>(notice.index), notice.value);
    }
}

void MomentFeed::noteGain(FlagId id, FlagValue value)
{
    const Story& story = m_runtime.world().story;
    const Flag& flag = story.flags[id];
    if (!isAFind(story, id))
        return;
    const QString title = stringOf(flag.title);
    m_moments.push_back({flag.most == 1 ? tr("You have") : tr("Found"),
                         flag.most == 1 ? title : tr("%1: %2").arg(title, countOf(flag, value)),
                         "star", m_pictures.ofFlag(id), flag.most > 1 && value == flag.most});
}

void MomentFeed::show()
{
    const Seconds now = m_runtime.realTime();
    const Seconds elapsed = now - std::exchange(m_refreshedAt, now);
    // A banner would cover the speakers.
    const bool waits = m_runtime.story().conversation().has_value();
    if (!waits && !m_moments.empty() && m_loop.playing() && !m_loop.viewport().menu().isOpen()) {
        m_age += elapsed;
        const Seconds lasts = m_moments.front().grand ? kWinLasts
                              : m_moments.size() > 1  ? kHurriedMoment
                                                      : kFindLasts;
        if (m_age > lasts) {
            m_moments.pop_front();
            m_age = {};
        }
    }
    const Moment moment = waits || m_moments.empty() ? Moment() : m_moments.front();
    m_hud.momentAge = (m_hud.lessMotion ? kMovesFor : std::min(m_age, kMovesFor)).count();
    m_hud.momentKind = moment.kind;
    m_hud.momentIcon = moment.picture.isNull() ? moment.icon : QString();
    m_hud.momentPicture = moment.picture;
    m_hud.momentGrand = moment.grand;
    m_hud.moment = moment.text;
}

} // namespace sf
