#include "world/Daylight.h"
#include "world/reading/Sections.h"

namespace sf::reading {

namespace {

constexpr std::size_t kMostThings = 20'000;
constexpr std::size_t kMostActions = 16;
constexpr std::size_t kMostStops = 24;
constexpr float kUsualReach = 1.7F;
constexpr float kTalkingReach = 2.6F;

/// A person is woken by the cells that their round touches.
constexpr float kWidestRound = 1000;

class ThingReader {
public:
    ThingReader(const WorldFiles& files, EffectReader& effects, World& world)
        : m_files(files), m_effects(effects), m_world(world)
    {
    }

    /// Gives a piece its flags, before any condition is read that may name them.
    void declare(const LivelyPiece& lively)
    {
        Piece& piece = m_world.pieces[lively.piece];
        const Prefab& prefab = m_world.prefabs[piece.prefab];
        if (m_story.things.size() == kMostThings)
            throw FatalParseError(piece.source,
                                  "a world may have {} pieces that have flags, actions or a walk",
                                  kMostThings);
        piece.thing = m_story.things.size();
        m_story.things.push_back({lively.piece, static_cast<FlagId>(m_story.flags.size())});
        for (Flag flag : prefab.flags) {
            flag.name = piece.name + '.' + flag.name;
            flag.key = flag.key.empty() ? "" : formatted("{:016x}.{}", piece.id, flag.key);
            m_effects.declare(std::move(flag));
        }
        if (const auto [other, isNew] = m_ids.try_emplace(piece.id, lively.piece);
            !isNew && !prefab.flags.empty())
            lively.table.refuse(
                "id", "saves know this piece's flags by its id, which the piece at {} has too",
                m_world.pieces[other->second].source.text());
    }

    void read(const TomlTable& table, const TomlTable& design, const Piece& piece, Thing& thing)
    {
        const Prefab& prefab = m_world.prefabs[piece.prefab];
        if (prefab.body && (table.has("actions") || table.has("dialogue")))
            table.refuse("actions",
                         "a body is picked up and thrown, and so has no 'actions' or 'dialogue'");
        readStates(design, prefab, thing);
        readActions(table, piece, thing);
        readActions(design, piece, thing);
        if (prefab.walker && !prefab.walker->animal)
            thing.round = readRound(table, piece, *prefab.walker);
        else if (table.has("route") || table.has("round"))
            table.refuse(table.has("route") ? "route" : "round",
                         "only a piece whose prefab has person = {} walks a route or a round");
    }

    /// Finds the mistakes in a prefab that has no piece.
    void rehearse(const TomlTable& design, std::size_t prefab)
    {
        const std::size_t triggers = m_story.triggers.size();
        Thing thing;
        readStates(design, m_world.prefabs[prefab], thing);
        readActions(design, {.name = m_world.prefabs[prefab].name, .prefab = prefab}, thing);
        m_story.triggers.resize(triggers);
    }

private:
    void readStates(const TomlTable& design, const Prefab& prefab, Thing& thing) const
    {
        for (std::size_t flag = 0; flag < prefab.flags.size(); ++flag)
            thing.states.emplace_back(static_cast<State>(kGameStateNames.size() + flag),
                                      Conditions{{static_cast<FlagId>(thing.firstFlag + flag)}});
        const std::optional<TomlTable> states = design.table("states", "the states");
        for (const std::string& name : states ? states->keys() : std::vector<std::string>())
            thing.states.emplace_back(
                stateNamed(*states, name, name, prefab),
                m_effects.conditions(*states, name, {prefab.flags, thing.firstFlag}));
    }

    void readActions(const TomlTable& table, const Piece& piece, Thing& thing)
    {
        for (const TomlTable& action : table.tables("actions", "an action", kMostActions))
            m_files.attemptRead(action,
                                [&](const TomlTable& own) { readAction(own, piece, thing); });
        if (table.has("dialogue"))
            thing.uses.push_back({"Talk to " + piece.name,
                                  {table.sourceOf("dialogue")},
                                  m_effects.dialogueNamed(table, "dialogue"),
                                  {},
                                  kTalkingReach});
    }

    void readAction(const TomlTable& table, const Piece& piece, Thing& thing)
    {
        constexpr std::array<std::string_view, 2> kCauses{"use", "touch"};
        const Prefab& prefab = m_world.prefabs[piece.prefab];
        Effect effect = m_effects.effect(table, "when", {prefab.flags, thing.firstFlag});
        if (table.choice<std::size_t>("on", kCauses, 0) == 1) {
            if (prefab.roams())
                table.refuse("on", "only a piece that stays in its place can act on a touch");
            const Box box =
                prefab.bounds.grown(table.number("reach", {0, 30}, 0.3F) / piece.placement.scale);
            m_story.triggers.push_back({piece.placement, box, {}, std::move(effect)});
            if (table.has("while"))
                m_story.triggers.back().activity = table.choice<Activity>("while", kActivityNames);
            return;
        }
        Use use{table.words("label", EffectReader::kLongestLabel), std::move(effect)};
        if (table.has("dialogue"))
            use.dialogue = m_effects.dialogueNamed(table, "dialogue");
        if (table.has("at"))
            use.at = table.triple("at", {-500, 500});
        use.reach = table.number("reach", {0.5F, 8}, kUsualReach);
        thing.uses.push_back(std::move(use));
    }

    /// Adds the points under `key`. One with no height has that of the point before.
    void addPoints(const TomlTable& table, Key key, std::vector<Vec3>& points, Round& round) const
    {
        for (const auto [at, y] :
             table.has(key) ? table.positions(key) : std::vector<TomlTable::Position>()) {
            points.push_back(lifted(at, y.value_or(points.back().y)));
            round.onGround = round.onGround && !y;
            requireInside(m_world, flat(points.back()), table, key);
        }
    }

    Trail loopOf(const TomlTable& table, Vec3 start, const WalkerRules& rules, Round& round) const
    {
        std::vector points{start};
        addPoints(table, "route", points, round);
        points.push_back(start);
        return {points, rules.speed, rules.pause};
    }

    Round readRound(const TomlTable& table, const Piece& piece, const WalkerRules& rules) const
    {
        const Vec3 home = piece.placement.position;
        Round round{.onGround = std::abs(home.y - m_world.onGround(flat(home)).y) < 0.05F};
        std::vector<std::pair<float, TomlTable>> stops;
        for (const TomlTable& stop : table.tables("round", "a stop", kMostStops)) {
            const std::optional<float> hour = parseHour(stop.text("from"));
            if (!hour || std::ranges::contains(stops | std::views::keys, *hour))
                stop.refuse("from",
                            R"('from' must be "HH:MM", such as "17:30", and differ for each stop)");
            stops.emplace_back(*hour, stop);
        }
        if (!stops.empty() && table.has("route"))
            table.refuse("route", "with a 'round', each of its stops has its own 'route'");
        std::ranges::sort(stops, {}, &std::pair<float, TomlTable>::first);

        const auto placeOf = [&](const TomlTable& stop) {
            const auto [at, y] = stop.position("at");
            requireInside(m_world, at, stop, "at");
            round.onGround = round.onGround && !y;
            return lifted(at, y.value_or(home.y));
        };
        for (std::size_t index = 0; index < stops.size(); ++index) {
            stops[index].second.read([&](const TomlTable& stop) {
                stop.has("from");
                std::vector way{placeOf(stops[(index + stops.size() - 1) % stops.size()].second)};
                addPoints(stop, "via", way, round);
                way.push_back(placeOf(stop));
                round.stops.push_back({stops[index].first,
                                       kPi + stop.heading(),
                                       {way, rules.speed, 0},
                                       loopOf(stop, way.back(), rules, round)});
            });
        }
        if (stops.empty())
            round.stops.push_back({0,
                                   kPi + piece.placement.turn,
                                   {std::span(&home, 1), 1, 0},
                                   loopOf(table, home, rules, round)});
        if (const Vec2 size = flat(round.bounds().size()); std::max(size.x, size.y) > kWidestRound)
            table.refuse("round", "a person's day may span {} m", kWidestRound);
        return round;
    }

    const WorldFiles& m_files;
    EffectReader& m_effects;
    World& m_world;
    Story& m_story = m_world.story;
    std::unordered_map<Seed, std::size_t> m_ids;
};

} // namespace

void readThings(const WorldFiles& files, const PrefabLibrary& library,
                std::span<const LivelyPiece> pieces, EffectReader& effects, World& world)
{
    ThingReader reader(files, effects, world);
    for (const LivelyPiece& lively : pieces)
        files.attempt([&] { reader.declare(lively); });

    std::set<std::size_t> placed;
    for (const LivelyPiece& lively : pieces) {
        const Piece& piece = world.pieces[lively.piece];
        placed.insert(piece.prefab);
        files.attempt([&] {
            reader.read(lively.table, library.tableOf(world.prefabs[piece.prefab]), piece,
                        world.story.things[*piece.thing]);
        });
    }
    for (std::size_t prefab = 0; prefab < world.prefabs.size(); ++prefab) {
        if (world.prefabs[prefab].usable && !placed.contains(prefab))
            files.attempt([&] { reader.rehearse(library.tableOf(world.prefabs[prefab]), prefab); });
    }
}

} // namespace sf::reading
