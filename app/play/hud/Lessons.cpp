#include "play/hud/Lessons.h"

#include "text/Strings.h"

namespace sf {
namespace {

bool alwaysDue(const Pupil&)
{
    return true;
}

template <Action kAction>
bool didPress(const Pupil& pupil)
{
    return pupil.did(kAction);
}

template <int kMetres>
bool hasWalked(const Pupil& pupil)
{
    return pupil.metresWalked > kMetres && !pupil.runtime.combat().engaged();
}

bool facesAFoe(const Pupil& pupil)
{
    return pupil.runtime.combat().opponent() != nullptr;
}

float heightAboveGround(const Pupil& pupil)
{
    const Vec3 feet = pupil.runtime.player().pose().avatar.feet;
    return feet.y - pupil.runtime.world().onSurface(flat(feet)).y;
}

std::vector<Lesson> lessonsInFighting()
{
    using enum Action;
    return {
        {"potion",
         Doing::Walking,
         [](const Pupil& pupil) {
             const CombatClient& combat = pupil.runtime.combat();
             return combat.engaged() && combat.hero().potions > 0 &&
                    2 * combat.vitals().health < combat.hero().mostHealth();
         },
         didPress<Potion>,
         {Potion},
         tr("Drink a potion"),
         tr("Tap Potion to heal"),
         {},
         {},
         true},
        {"strike",
         Doing::Walking,
         [](const Pupil& pupil) {
             return pupil.runtime.combat().engaged() && pupil.runtime.combat().hero().wielded;
         },
         [](const Pupil& pupil) { return pupil.did(Strike) && pupil.runtime.combat().engaged(); },
         {Strike},
         tr("Strike. Press again for a chain of blows"),
         tr("Tap Strike, and again for a chain of blows")},
        {"dodge",
         Doing::Walking,
         facesAFoe,
         didPress<Dodge>,
         {Dodge},
         tr("Dodge when the ground under you is marked"),
         tr("Tap Dodge when the ground under you is marked")},
        {"lock",
         Doing::Walking,
         facesAFoe,
         didPress<LockOn>,
         {LockOn},
         tr("Lock on, to keep a foe in view"),
         tr("Tap Lock to keep a foe in view")},
        {"skills",
         Doing::Walking,
         facesAFoe,
         [](const Pupil& pupil) {
             return facesAFoe(pupil) &&
                    (pupil.did(Heavy) || pupil.did(Whirl) || pupil.did(Ultimate));
         },
         {Heavy, Whirl, Ultimate},
         tr("Skills hit harder, and cost mana"),
         tr("The skills round Strike hit harder, and cost mana")}};
}

std::vector<Lesson> lessonsOnFoot()
{
    using enum Action;
    return {{"walk",
             Doing::Walking,
             alwaysDue,
             [](const Pupil& pupil) { return pupil.metresWalked > 2.5F; },
             {Forward, Left, Back, Right},
             tr("Walk"),
             tr("Push the stick to walk"),
             tr("Left stick"),
             "stick",
             true},
            {"use",
             Doing::Walking,
             [](const Pupil& pupil) { return pupil.mayUse; },
             didPress<Use>,
             {Use},
             {},
             tr("Tap the prompt to talk, pick up or use"),
             {},
             "hand",
             true},
            {"look",
             Doing::Walking,
             alwaysDue,
             [](const Pupil& pupil) { return pupil.radiansTurned > 0.6F; },
             {},
             tr("Look around"),
             tr("Drag to look around, and pinch to zoom"),
             tr("Right stick"),
             "look"},
            {"run",
             Doing::Walking,
             hasWalked<12>,
             [](const Pupil& pupil) { return pupil.held().run && pupil.speed > 5; },
             {Run},
             tr("Run"),
             tr("Push the stick past its rim to run"),
             {},
             "stick"},
            {"jump",
             Doing::Walking,
             hasWalked<35>,
             didPress<Jump>,
             {Jump},
             tr("Jump"),
             tr("Tap Jump to hop up on things")}};
}

std::vector<Lesson> lessonsForLater()
{
    using enum Action;
    return {{"journal",
             Doing::Walking,
             [](const Pupil& pupil) { return pupil.metresToGo && hasWalked<60>(pupil); },
             didPress<Journal>,
             {Journal},
             tr("Your journal says what to do next"),
             tr("Your journal says what to do next")},
            {"map",
             Doing::Walking,
             hasWalked<130>,
             didPress<Map>,
             {Map},
             tr("The map takes you to places you have found"),
             tr("The map takes you to places you have found")},
            {"summon",
             Doing::Walking,
             [](const Pupil& pupil) { return pupil.metresToGo > 100 && hasWalked<200>(pupil); },
             didPress<Summon>,
             {Summon},
             tr("Far to go? Summon the car"),
             tr("Far to go? Tap Car to summon it"),
             {},
             {},
             true},
            {"morning",
             Doing::Walking,
             [](const Pupil& pupil) {
                 return pupil.runtime.frame().daylight.lamps >= 1 &&
                        !pupil.runtime.client().shared() && hasWalked<130>(pupil);
             },
             didPress<Pause>,
             {Pause},
             tr("Too dark? In the menu you can wait until morning"),
             tr("Too dark? In the menu you can wait until morning"),
             {},
             {},
             true},
            {"gestures",
             Doing::Walking,
             [](const Pupil& pupil) { return !pupil.runtime.remotePlayers().inSight().empty(); },
             didPress<Gestures>,
             {Gestures},
             tr("Wave, cheer or dance"),
             tr("Tap Gesture to wave, cheer or dance")}};
}

std::vector<Lesson> lessonsInTheCar()
{
    using enum Action;
    return {
        {"drive",
         Doing::Driving,
         alwaysDue,
         [](const Pupil& pupil) { return pupil.speed > 9; },
         {Forward, Back},
         tr("Go, and brake"),
         tr("Hold Go to drive"),
         tr("RT LT"),
         {},
         true},
        {"steer",
         Doing::Driving,
         alwaysDue,
         [](const Pupil& pupil) { return std::abs(pupil.held().right) > 0.5F && pupil.speed > 3; },
         {Left, Right},
         tr("Steer"),
         tr("Steer with the stick"),
         tr("Left stick"),
         "stick"},
        {"drift",
         Doing::Driving,
         [](const Pupil& pupil) { return pupil.speed > 12; },
         [](const Pupil& pupil) { return pupil.held().jump && pupil.held().right != 0; },
         {Jump},
         tr("Drift through a turn to earn nitro"),
         tr("Hold Drift through a turn to earn nitro")},
        {"nitro",
         Doing::Driving,
         [](const Pupil& pupil) { return pupil.runtime.player().car().bottles() > 0; },
         didPress<Run>,
         {Run},
         tr("Burn a bottle of nitro"),
         tr("Tap Nitro to burn a bottle")}};
}

std::vector<Lesson> lessonsInThePlane()
{
    using enum Action;
    return {{"fly",
             Doing::Flying,
             alwaysDue,
             [](const Pupil& pupil) { return heightAboveGround(pupil) > 3; },
             {Forward},
             tr("Speed up until you lift off"),
             tr("Hold Faster until you lift off"),
             tr("RT"),
             {},
             true},
            {"climb",
             Doing::Flying,
             alwaysDue,
             [](const Pupil& pupil) { return pupil.held().jump && heightAboveGround(pupil) > 3; },
             {Jump, Run},
             tr("Climb, and descend"),
             tr("Hold Climb to rise, and Descend to sink"),
             {},
             {},
             true},
            {"turn",
             Doing::Flying,
             alwaysDue,
             [](const Pupil& pupil) { return std::abs(pupil.held().right) > 0.5F; },
             {Left, Right},
             tr("Turn"),
             tr("Turn with the stick"),
             tr("Left stick"),
             "stick"},
            {"land",
             Doing::Flying,
             [](const Pupil& pupil) {
                 const World& world = pupil.runtime.world();
                 const Vec2 here = flat(pupil.runtime.player().pose().avatar.feet);
                 return heightAboveGround(pupil) > 3 &&
                        world.onGround(here).y > world.terrain.seaLevel();
             },
             [](const Pupil& pupil) {
                 return pupil.held().forward + pupil.held().throttle < 0 &&
                        heightAboveGround(pupil) < 3;
             },
             {Back},
             tr("To land, slow down over flat ground"),
             tr("To land, hold Slower over flat ground"),
             tr("LT")}};
}

} // namespace

std::vector<Lesson> makeLessons()
{
    std::vector<Lesson> lessons = lessonsInFighting();
    lessons.append_range(lessonsOnFoot());
    lessons.append_range(lessonsForLater());
    lessons.append_range(lessonsInTheCar());
    lessons.append_range(lessonsInThePlane());
    return lessons;
}

} // namespace sf
