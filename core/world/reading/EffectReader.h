#pragma once

#include "world/World.h"
#include "world/reading/Traits.h"
#include "world/reading/WorldFiles.h"

namespace sf::reading {

/// Knows a world's flags by name, and reads the conditions and effects that use them.
class EffectReader {
public:
    static constexpr std::size_t kLongestText = 400;
    static constexpr std::size_t kLongestLabel = 80;

    /// The flags that one piece has from its prefab. They hide the world's of the same name.
    struct Scope {
        std::span<const Flag> flags;
        FlagId first;
    };

    /// Declares the hour, the world's own flags and those of its quests, goals and wear, and names
    /// its dialogues and shops. Both must outlive the reader.
    EffectReader(const WorldFiles& files, World& world);

    /// Conditions can then use its name, unless another flag has the same.
    FlagId declare(Flag flag);

    Conditions conditions(const TomlTable& table, Key key, Scope scope = {}) const;

    /// With the conditions under `when`, if that is given.
    Effect effect(const TomlTable& table, Key when, Scope scope = {});

    /// The effect in a table of its own under `key`, if there is one.
    std::optional<Effect> innerEffect(const TomlTable& table, Key key);

    std::size_t dialogueNamed(const TomlTable& table, Key key) const;
    /// One that effects may change.
    FlagId flagNamed(const TomlTable& table, Key key) const;
    Garment garmentNamed(const TomlTable& table, Key key, const std::string& name) const;

    /// The prefab under `key`, which must have a body.
    std::size_t bodyNamed(const TomlTable& table, Key key) const;

    FlagId flagOfQuest(const std::string& name) const
    {
        return m_names.at(lowered(name) + ".step").flag;
    }

    /// Leaves a world with no story without even the hour's flag.
    void finish();

private:
    struct Named : Condition {
        bool writable = true;
        bool ambiguous = false;
    };

    void declareOwn(const TomlTable& all, const std::string& name, bool inherited);
    void declareQuest(const TomlTable& table);
    void declareCourses();
    void declareGarments();

    /// One that is saved under its name, and that only the game changes.
    FlagId declareKept(const std::string& name, Flag flag = {});
    void readGift(const TomlTable& table, const std::string& name, Effect& effect) const;
    Named find(const TomlTable& table, Key key, const std::string& name, Scope scope) const;
    Condition parse(const TomlTable& table, Key key, std::string_view text, Scope scope) const;
    void readChanges(const TomlTable& table, const std::string& prefix, bool adds, Scope scope,
                     Effect& effect) const;

    World& m_world;
    Story& m_story = m_world.story;
    std::map<std::string, Named> m_names; ///< In lower case.
    std::map<std::string, std::size_t> m_sayings;
    std::array<std::uint16_t, 2>
        m_slots{}; ///< How many are each player's own, and how many shared.
};

} // namespace sf::reading
