#include "base/Format.h"
#include "base/Text.h"
#include "core/Islander.h"
#include "runtime/SavedGame.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

/// Fails the test unless the player `it` does a deed, and says where they got to.
#define MUST(deed)                                                                                 \
    if (!(deed))                                                                                   \
    QFAIL(formatted("{} failed at {:.1f},{:.1f},{:.1f}", #deed, it.solo.feet().x,                  \
                    it.solo.feet().y, it.solo.feet().z)                                            \
              .c_str())

namespace sf::test {
namespace {

/// Its hero has already beaten Old Thornback.
SavedGame saveOfTheRelease()
{
    const QJsonDocument file = QJsonDocument::fromJson(
        QByteArray::fromStdString(fileText(SOURCE_FOLDER "/tests/formats/1/save.json")));
    const QJsonValue at = file["at"];
    const QJsonValue stored = file["hero"];
    Hero hero{.experience = static_cast<std::uint32_t>(stored["experience"].toInt()),
              .potions = static_cast<std::uint8_t>(stored["potions"].toInt()),
              .bosses = static_cast<std::uint8_t>(stored["bosses"].toInt())};
    const Content& content = *island()->content;
    for (const auto& weapon : stored["weapons"].toArray())
        hero.gain(content,
                  numberNamed<Item>(content.items, weapon.toString().toStdString()).value());
    SavedGame saved{.feet = Vec3(at[0].toDouble(), at[1].toDouble(), at[2].toDouble()),
                    .hero = hero};
    for (const QString& goal : file["goals"].toObject().keys())
        saved.goals[goal.toStdString()] = file["goals"][goal].toDouble();
    return saved;
}

bool visit(Islander& it, std::string_view quest, std::string_view person, std::size_t reply = 0)
{
    return it.walkTo(it.compass(quest), 3) && it.talkTo(person, reply);
}

bool openChest(Islander& it, std::string_view quest)
{
    return it.walkTo(it.compass(quest), 1.2F) && it.actor.use() == "Open the chest";
}

void playLetters(Islander& it)
{
    MUST(it.talkTo("Odile"));
    for (int letter = 0; letter < 3; ++letter)
        MUST(it.actor.walkTo(flat(it.compass("letters"))));
    MUST(it.talkTo("Odile") && it.done("letters"));
}

void playChess(Islander& it)
{
    MUST(visit(it, "wick", "Barnaby"));
    MUST(it.walkTo(Vec2(-14.6F, 6.6F)) && it.actor.walkTo({-14.9F, 5.9F}));
    it.actor.perform(Action::Use, 1);
    for (const Action key :
         {Action::Forward, Action::Jump, Action::Forward, Action::Jump, Action::Use})
        it.actor.perform(key);
    MUST(it.actor.flag("chess_played") == 1);
    MUST(visit(it, "wick", "Barnaby") && it.done("wick"));
}

void answerTheRiddle(Islander& it)
{
    MUST(visit(it, "wick", "Barnaby", 1) && it.done("wick"));
}

void playOil(Islander& it)
{
    constexpr Vec2 kFloor{190, -10};
    Actor& actor = it.actor;
    MUST(visit(it, "oil", "Hesper"));
    MUST(it.walkTo(Vec2(186, -22)) && actor.walkTo({190, -22}));
    actor.approach([&] { return flat(it.whereIs("isle-duchess")); }, 0, 5);
    MUST(actor.flag("duchess_in") == 1);

    MUST(actor.walkTo({195, -13}) && actor.approach([] { return Vec2(199, -12); }, 0.9F));
    actor.input = {.jump = true};
    MUST(actor.until([&] { return actor.runtime().offer().kind == Interaction::PickUp; }, 1));
    actor.input = {};
    actor.use();
    MUST(actor.walkTo({196, -11}));
    MUST(it.putDownAt(kFloor + Vec2(1.2F, 0)) && actor.flag("lofty_in") == 1);

    MUST(it.pickUp("isle-weight") && actor.walkTo({197, -14}) && it.putDownAt({197, -17}));
    MUST(actor.walkTo({204, -16.5F}) && actor.walkTo({204, -20}) && it.pickUp("isle-tiddler"));
    MUST(actor.walkTo({204, -20.5F}) && actor.walkTo({204, -15}));
    MUST(it.putDownAt(kFloor + Vec2(1, -1)) && actor.flag("tiddler_in") == 1);
    MUST(actor.walkTo({192, -5}) && visit(it, "oil", "Hesper") && it.done("oil"));
}

void playPie(Islander& it)
{
    std::vector<Vec2> way;
    for (const char* road : {"farm-track", "farm-lane"})
        way.append_range(findNamed(island()->roads, road)->path.points());
    way.erase(way.begin(), std::ranges::find_if(way, [](Vec2 point) { return point.x > 180; }));
    MUST(it.drive(way) && it.driveTowards(it.compass("pie")));
    MUST(visit(it, "pie", "Dot") && it.done("pie"));
}

void playGlass(Islander& it)
{
    MUST(visit(it, "glass", "Captain Juno"));
    MUST(it.fly("glass", [&] { return it.actor.flag("balloon_3") == 1; }));
    it.solo.commands.travelTo(*findNamed(island()->places, "airfield"));
    it.actor.wait(2);
    MUST(visit(it, "glass", "Captain Juno") && it.done("glass"));
}

void playLens(Islander& it)
{
    MUST(it.driveTowards(it.compass("lens")) && visit(it, "lens", "Ansel"));
    MUST(openChest(it, "lens"));
    MUST(it.walkTo(it.compass("lens")) && it.done("lens"));
}

void playHandle(Islander& it)
{
    MUST(it.driveTowards(it.compass("handle")) && visit(it, "handle", "Mrs Quill"));
    MUST(it.driveTowards(it.compass("handle")) && visit(it, "handle", "Lady Ashgrove"));
    MUST(openChest(it, "handle"));
    MUST(visit(it, "handle", "Lady Ashgrove") && it.done("handle"));
}

void playFire(Islander& it)
{
    MUST(it.driveTowards(it.compass("fire")) && visit(it, "fire", "Sigrun"));
    MUST(it.fight("capling", [&] { return it.actor.flag("monsters_beaten") == 5; }));
    MUST(it.fight("thornback", [&] { return it.actor.flag("thornback_beaten") == 1; }));
    MUST(it.fight("cairn_king", [&] { return it.done("fire"); }));
}

void playLantern(Islander& it)
{
    it.solo.commands.travelTo(*findNamed(island()->places, "valley"));
    it.actor.wait(2);
    MUST(visit(it, "lantern", "Tobit"));
    it.solo.commands.travelTo(*findNamed(island()->places, "jungle"));
    it.actor.wait(2);
    MUST(it.walkTo(it.compass("lantern")) && it.actor.use() == "Raise the lantern");
    it.listen();
    MUST(it.talkTo("Nan") && it.done("lantern"));
}

void playOn(Islander& it, void (*wick)(Islander&))
{
    for (const auto play : {playLetters, wick, playOil, playPie, playGlass, playLens, playHandle,
                            playFire, playLantern}) {
        play(it);
        if (QTest::currentTestFailed())
            return;
    }
    qInfo("level %d after %.0f minutes", it.solo.runtime.combat().hero().level(),
          it.solo.now.count() / 60);
    QCOMPARE(it.actor.flag("lantern_pieces"), 8);
    QCOMPARE(it.solo.link.player().refusedMoves, 0);
}

} // namespace

class IslandStoryTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstQuestTakesUnderAMinuteAtAnyHour_data()
    {
        QTest::addColumn<float>("hour");
        for (const float hour : {3.0F, 13.0F, 19.0F})
            QTest::addRow("%.0f", hour) << hour;
    }

    void theFirstQuestTakesUnderAMinuteAtAnyHour()
    {
        QFETCH(float, hour);
        Islander it({.clock = message::Clock{hour, true}, .preset = Preset::Low});
        playLetters(it);
        QCOMPARE_LT(it.solo.now.count(), 60);
    }

    void theLettersMayBeCaughtBeforeOdileAsks()
    {
        Islander it({.preset = Preset::Low});
        for (const Quest::Step& step :
             island()->story.quests.front().steps | std::views::drop(1) | std::views::take(3))
            MUST(it.actor.walkTo(flat(step.at.value())));
        MUST(it.talkTo("Odile") && it.done("letters"));
    }

    EXHAUSTIVE void aNewPlayerFinishesTheStory()
    {
        Islander it({.preset = Preset::Low});
        playOn(it, playChess);
    }

    EXHAUSTIVE void aPlayerOfTheReleaseFinishesItWithoutChess()
    {
        const SavedGame saved = saveOfTheRelease();
        Islander it({.startAt = saved.placeIn(*island()),
                     .clock = message::Clock{21, true},
                     .preset = Preset::Low});
        it.solo.commands.restore(saved);
        it.actor.wait(1);
        QCOMPARE(it.solo.runtime.combat().hero().bosses, 1);
        playOn(it, answerTheRiddle);
    }
};

const Suite kIslandStorySuite = Suite::of<IslandStoryTest>();

} // namespace sf::test

#undef MUST

#include "tst_IslandStory.moc"
