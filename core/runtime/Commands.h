#pragma once

#include "runtime/Runtime.h"

namespace sf {

struct SavedGame;

/// All that input, panels and pilots can do to a runtime. It is a handle: copy it freely.
class Commands {
public:
    /// `runtime` must outlive every copy.
    Commands(Runtime& runtime) : m_runtime(&runtime) {}

    const Runtime& runtime() const { return *m_runtime; }

    /// Does what an action means to the player as they now are, if that is anything.
    void perform(Action action) const;
    /// The same for one who sits at the chessboard, even while the game is frozen.
    void performAtBoard(Action action) const;
    /// Says the reply in a row of the conversation.
    void reply(std::size_t row) const { game().story.choose(row); }
    void endTalk() const { game().story.endTalk(); }
    void gesture(Gesture gesture) const;
    void buy(std::size_t ware) const { game().story.buy(ware); }
    void closeShop() const { game().story.closeShop(); }

    /// What this world lacks, or the player does not own, gives way to the first of its slot.
    void dress(const OutfitNames& names) const { game().wardrobe.choose(names); }
    void tryOn(std::optional<WearId> wear) const { game().wardrobe.tryOn(wear); }
    void holdWeather(std::optional<Weather> weather) const { game().heldWeather = weather; }
    void trackQuest(std::optional<std::size_t> quest) const { game().trackQuest(quest); }
    void setControls(const Controls& controls) const { game().controls = controls; }
    void setPilot(Pilot* pilot) const { game().pilot = pilot; }
    void attack(Attack attack, std::optional<MonsterId> target = {}) const
    {
        game().combat.attack(attack, target);
    }
    void drink() const { game().combat.drink(); }
    void pointAtBoard(Vec3 from, Vec3 direction) const { game().chess.point(from, direction); }
    void grabChessman() const { game().chess.grab(); }
    void dropChessman() const { game().chess.drop(); }
    void letGoOfChessman() const { game().chess.letGo(); }
    void fillNitro() const { game().player.car().fillBottles(); }
    void trackGoal(std::optional<std::size_t> goal) const { game().trackGoal(goal); }
    void raise(GameEvent event) const { game().player.events().push(event); }
    /// Starts the journal afresh from a saved game, and in a solo room the hero, drops, chess and
    /// flags.
    void restore(const SavedGame& saved) const;
    /// In a solo room, gives every flag its first value.
    void restartStory() const;
    /// In a solo room, and for a flag that saves keep.
    void setFlag(FlagId id, FlagValue value) const;
    void restoreHero(const Hero& hero) const { game().combat.restore(hero); }

    /// On arrival the camera takes `orbit`, or else faces the way the place does. A free camera is
    /// given up.
    void travelTo(const Place& place, std::optional<Orbit> orbit = {}) const;
    void visit(PlayerId player) const { game().client.visit(player); }
    void follow(AccountId account) const { game().client.follow(account); }
    void whisper(const message::Whisper& line) const { game().client.request(line); }
    /// False if the connection is down.
    bool order(const message::Order& order) const { return game().client.request(order); }
    void say(const message::Say& line) const { game().client.say(line); }
    void setMuted(AccountId account, bool muted) const { game().others.setMuted(account, muted); }
    void setClock(message::Clock clock) const { game().setClock(clock); }
    void setIdentity(const message::Identity& who) const { game().client.setIdentity(who); }
    void setToken(std::string token) const { game().client.setToken(std::move(token)); }

    // In the past these free the camera.
    void turnCamera(float left, float down) const;
    void zoom(float notches) const;

    void setComfort(const Comfort& comfort) const { director().chase.comfort = comfort; }
    void setOrbit(const Orbit& orbit) const { director().chase.setOrbit(orbit); }
    /// Calls `change(Inspection&)`.
    void inspect(const auto& change) const { change(director().inspection); }

    void setPreset(Preset preset) const { m_runtime->m_governor.setPreset(preset); }
    void pinRung(int rung) const { m_runtime->m_governor.pin(rung); }
    void unpinRung() const { m_runtime->m_governor.unpin(); }
    /// Holds the camera and the hour as they were last presented, until it is given nothing.
    /// Meanwhile frames are drawn at `quality`, and are not judged.
    void setExperiment(const std::optional<Quality>& quality) const;

private:
    Simulation& game() const { return m_runtime->m_game; }
    CameraDirector& director() const { return m_runtime->m_director; }

    void freeCameraInThePast() const;

    Runtime* m_runtime;
};

} // namespace sf
