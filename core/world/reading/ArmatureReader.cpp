#include "world/reading/ArmatureReader.h"

#include "world/moving/Limbs.h"
#include "world/reading/Traits.h"

namespace sf::reading {

namespace {

/// Names that are written exactly count first, since a file may have two that differ only in case.
template <typename Items>
std::size_t indexNamed(const Items& items, const TomlTable& table, Key key, const std::string& name,
                       std::string_view what)
{
    constexpr std::size_t kMostListed = 12;
    const auto names = items | std::views::transform([](const auto& item) -> const std::string& {
                           return item.name;
                       });
    if (const auto exact = std::ranges::find(names, name); exact != names.end() && !name.empty())
        return exact - names.begin();
    if (const auto found = numberNamed<std::size_t>(items, name))
        return *found;
    const auto known = names |
                       std::views::filter([](const std::string& it) { return !it.empty(); }) |
                       std::ranges::to<std::vector>();
    std::string hint = suggestionFor(name, known);
    if (hint.empty())
        hint = formatted(
            "; it has {}{}",
            listed(known | std::views::take(kMostListed) | std::ranges::to<std::vector>()),
            known.size() > kMostListed ? " and more" : "");
    table.refuse(key, "{} named \"{}\"{}", what, name, hint);
}

class ArmatureReader {
public:
    ArmatureReader(const RiggedModel* rigged, std::span<const NamedParts> named, Prefab& prefab)
        : m_named(named), m_prefab(prefab), m_plan{rigged}
    {
        std::vector<Rig::Node>& nodes = m_armature.rig.nodes;
        nodes.emplace_back();
        nodes.push_back({.parent = 0, .fixed = rigged ? prefab.parts.front().transform : Mat4(1)});
        for (Rig::Node node : rigged ? rigged->rig.nodes : std::span<const Rig::Node>()) {
            node.parent = node.parent ? *node.parent + LimbPlan::kFirstModelNode : 1;
            nodes.push_back(node);
        }
        m_plan.nodeOfPart.resize(prefab.parts.size());
        m_firstPartNode = nodes.size();
        for (const NamedParts& parts : named) {
            nodes.push_back({.name = parts.name, .parent = 0});
            const std::size_t node = m_firstPartNode + *numberNamed<std::size_t>(named, parts.name);
            std::ranges::fill(
                std::span(m_plan.nodeOfPart).subspan(parts.first, parts.end - parts.first), node);
        }
        m_plan.hidden.resize(nodes.size());
        m_rest = m_armature.rig.restPose();
    }

    void read(const TomlTable& table)
    {
        if (table.has("play"))
            m_armature.playbacks.front() = readPlayback(table, "play", State::Idle);
        if (const auto clips = table.table("clips", "the clips").transform(&TomlTable::unlogged)) {
            for (const std::string& name : clips->keys()) {
                const State state = stateNamed(*clips, name, name, m_prefab);
                m_armature.playbacks[std::to_underlying(state)] = readPlayback(*clips, name, state);
            }
        }
        for (const std::string& name :
             table.has("hide") ? table.texts("hide") : std::vector<std::string>())
            m_plan.hidden[modelNode(table, "hide", name)] = true;
        for (const TomlTable& move : table.tables("moves", "a motion"))
            readMotion(move);
        std::ranges::reverse(m_armature.motions);
        std::ranges::stable_sort(m_armature.motions, {}, &Motion::node);
        buildLimbs(m_prefab, std::move(m_armature), m_plan);
        if (m_prefab.parts.empty() && m_prefab.limbDesigns.empty())
            table.refuse("hide", "'hide' leaves nothing to draw");
    }

private:
    const Rig& modelRig(const TomlTable& table, Key key) const
    {
        if (!m_plan.rigged)
            table.refuse(key, "only a prefab with a 'model' has clips and nodes");
        return m_plan.rigged->rig;
    }

    std::size_t modelNode(const TomlTable& table, Key key, const std::string& name) const
    {
        return LimbPlan::kFirstModelNode +
               indexNamed(modelRig(table, key).nodes, table, key, name, "the model has no node");
    }

    /// Adds one of the model's clips to the armature, unless it is there.
    std::size_t adoptClip(const TomlTable& table, Key key)
    {
        const std::vector<AnimationClip>& all = modelRig(table, key).clips;
        const std::size_t index =
            indexNamed(all, table, key, table.text(key), "the model has no clip");
        const auto [found, isNew] = m_clips.try_emplace(index, m_armature.rig.clips.size());
        if (isNew) {
            for (Track& track : m_armature.rig.clips.emplace_back(all[index]).tracks)
                track.node += LimbPlan::kFirstModelNode;
        }
        return found->second;
    }

    Playback readPlayback(const TomlTable& table, Key key, State state)
    {
        Playback playback{.once = state >= State::Attacking && state <= State::Dying};
        if (!table.hasTable(key)) {
            playback.clip = adoptClip(table, key);
            return playback;
        }
        table.unlogged().table(key, "a clip")->read([&](const TomlTable& own) {
            playback = {adoptClip(own, "clip"), own.number("rate", {0.01F, 20}, 1),
                        own.flag("once", playback.once)};
        });
        return playback;
    }

    static Motion kindOfMotion(const TomlTable& move)
    {
        using enum Motion::Kind;
        constexpr std::array<std::string_view, 6> kKeys{"spin",  "swing", "bob",
                                                        "slide", "hour",  "hide"};
        const auto given = [&](Key key) { return move.has(key); };
        if (std::ranges::count_if(kKeys, given) != 1)
            move.refuse("spin", "a motion needs one of {}", listed(kKeys));
        const auto* key = std::ranges::find_if(kKeys, given);
        Motion motion{static_cast<Motion::Kind>(key - kKeys.begin())};
        if (motion.kind == Spin || motion.kind == Swing)
            motion.amount = move.angle(*key);
        else if (motion.kind == Bob || motion.kind == Hour)
            motion.amount = move.number(*key, {-100, 100});
        else if (motion.kind == Hide && (!move.flag("hide", true) || !move.has("state")))
            move.refuse("hide", "write hide = true with the 'state' in which it is hidden");

        if (motion.kind == Slide) {
            motion.axis = move.triple("slide", {-200, 200});
        } else if (motion.kind != Hide) {
            const Vec3 axis =
                move.triple("axis", {-100, 100}, motion.kind == Hour ? Vec3(0, 0, 1) : kUp);
            if (glm::length(axis) < 1e-3F)
                move.refuse("axis", "'axis' must point somewhere, such as [0, 0, 1]");
            motion.axis = glm::normalize(axis);
        }
        return motion;
    }

    void readTiming(const TomlTable& move, Motion& motion) const
    {
        using enum Motion::Kind;
        if (motion.kind != Hour && move.has("state"))
            motion.state = stateNamed(move, "state", move.text("state"), m_prefab);
        if (motion.state && (motion.kind == Swing || motion.kind == Slide))
            motion.repeats = move.flag("repeats", false);
        motion.repeats = motion.repeats && motion.kind != Hide;
        const float usual = motion.kind == Hide ? 0.2F : 1;
        if (motion.kind != Spin && motion.kind != Hour)
            motion.seconds = move.number("seconds", {0.05F, 3600}, motion.repeats ? 4 : usual);
        if (motion.repeats)
            motion.phase = move.number("phase", kShare, 0);
        if (motion.repeats && motion.kind == Slide)
            motion.pause = move.number("pause", {0, 3600}, 1);
        // A player who rides it must stay within what a room takes for a run.
        constexpr float kFastestSlide = 10;
        if (motion.kind == Slide && glm::length(motion.axis) > kFastestSlide * motion.seconds)
            move.refuse("slide", "a slide may cover {} m in each of its 'seconds'", kFastestSlide);
    }

    void readMotion(const TomlTable& move)
    {
        Motion motion = kindOfMotion(move);
        readTiming(move, motion);
        std::vector<std::pair<std::size_t, Vec3>> targets;
        for (const std::string& name :
             move.has("node") ? move.texts("node") : std::vector<std::string>()) {
            const std::size_t node = modelNode(move, "node", name);
            if (!keepsVolume(m_rest[node]))
                move.refuse("node", "the node \"{}\" has a scale of 0", name);
            targets.emplace_back(node, Vec3(m_rest[node][3]));
        }
        for (const std::string& name :
             move.has("part") ? move.texts("part") : std::vector<std::string>()) {
            const std::size_t index =
                indexNamed(m_named, move, "part", name, "the prefab has no part");
            targets.emplace_back(m_firstPartNode + *numberNamed<std::size_t>(m_named, name),
                                 m_named[index].pivot);
        }
        if (targets.empty() && m_prefab.body)
            move.refuse("part",
                        "a body is moved by physics; only its parts and nodes can have motions");
        if (targets.empty())
            targets.emplace_back(0, Vec3(0));
        if (m_armature.motions.size() + targets.size() > Armature::kMostMotions)
            move.refuse("part", "a prefab may have {} motions, counting one for each part or node",
                        Armature::kMostMotions);

        motion.pivot = move.triple("pivot", {-500, 500}, targets.front().second);
        for (const auto& [node, pivot] : targets) {
            motion.node = node;
            motion.rest = m_rest[node];
            motion.unrest = glm::inverse(m_rest[node]);
            m_armature.motions.push_back(motion);
        }
    }

    std::span<const NamedParts> m_named;
    Prefab& m_prefab;
    LimbPlan m_plan;
    Armature m_armature;
    std::vector<Mat4> m_rest;
    std::size_t m_firstPartNode = 0;
    std::map<std::size_t, std::size_t> m_clips; ///< From the model's to the armature's.
};

} // namespace

bool needsRig(const TomlTable& table)
{
    const auto moves = table.unlogged().tables("moves", "a motion");
    return int{table.has("play")} + table.has("clips") + table.has("hide") > 0 ||
           std::ranges::any_of(moves, [](const TomlTable& move) { return move.has("node"); });
}

void readArmature(const TomlTable& table, const RiggedModel* rigged,
                  std::span<const NamedParts> named, Prefab& prefab)
{
    if (int{table.has("moves")} + needsRig(table) > 0 || (prefab.roams() && !prefab.parts.empty()))
        ArmatureReader(rigged, named, prefab).read(table);
}

} // namespace sf::reading
