#include "authoring/Explanation.h"

namespace sf {

namespace {

std::string whyAwake(const Runtime& runtime, const Piece& piece, const Entity* entity)
{
    const float fromPlayer =
        glm::distance(piece.anchor(), flat(runtime.player().pose().avatar.feet));
    const float fromCamera = glm::distance(piece.anchor(), runtime.frame().focus);
    const bool landmark = runtime.world().prefabs[piece.prefab].landmark;
    const float range = landmark ? Waker::kLandmarkRange
                                 : std::max(Waker::kUsualRange, runtime.frame().ranges.build);
    return formatted("{}: its home is {:.0f} m from the {}, and its cell wakes within {:.0f}",
                     entity ? "awake" : "asleep", std::min(fromPlayer, fromCamera),
                     fromCamera + 1 < fromPlayer ? "camera" : "player", range);
}

std::string whoSimulates(const Runtime& runtime, std::size_t index)
{
    const Bodies::Body& body = runtime.entities().bodies()[index];
    const float moved =
        glm::distance(body.pose.position, homeOfBody(runtime.world(), index).position);
    if (body.control == BodyControl::Simulated)
        return formatted("simulated here{}{}", body.carried ? ", and carried" : "",
                         body.claiming ? "; the room has yet to grant that" : "");
    if (const RemotePlayers::Member* owner =
            body.owner ? runtime.remotePlayers().member(*body.owner) : nullptr)
        return formatted("simulated by {}{}", owner->identity.name,
                         body.carried ? ", who carries it" : "");
    return formatted("simulated by nobody: it rests {}",
                     moved < 0.05F ? "at home" : formatted("{:.1f} m from home", moved));
}

std::string whoMoves(const Runtime& runtime, const Piece& piece, const Prefab& prefab)
{
    if (piece.body)
        return whoSimulates(runtime, *piece.body);
    if (prefab.walker && prefab.walker->animal)
        return "moved by each client, from the room's time and where the players are";
    if (prefab.armature || prefab.walker)
        return "simulated by nobody: when it is seen, it is posed from the room's time and flags";
    return piece.thing ? "the room decides what using it does"
                       : "simulated by nobody: its particles follow from the time";
}

std::string stateOf(const Prefab& prefab, States states, const Entity* entity)
{
    std::vector<std::string> names;
    for (std::size_t state = 1; state < prefab.states.size(); ++state) {
        if ((states >> state & 1) != 0)
            names.push_back(prefab.states[state]);
    }
    const std::optional<Playback> playing = entity ? entity->animator.playback() : std::nullopt;
    return formatted(
        "state: {}{}", names.empty() ? "idle" : listed(names),
        playing ? formatted("; it plays \"{}\"", prefab.armature->rig.clips[playing->clip].name)
                : "");
}

} // namespace

std::vector<std::string> explainEntity(const Runtime& runtime, std::size_t index)
{
    const World& world = runtime.world();
    const Piece& piece = world.pieces[index];
    const Prefab& prefab = world.prefabs[piece.prefab];
    if (!piece.thing && !prefab.lively())
        return {};
    const Entity* entity = runtime.entities().entityOf(index);
    const FlagView flags = runtime.story().flags();
    std::vector reasons{
        whyAwake(runtime, piece, entity), whoMoves(runtime, piece, prefab),
        stateOf(prefab, entity ? entity->animator.states() : world.statesOf(piece, flags), entity)};
    for (std::size_t flag = 0; flag < prefab.flags.size(); ++flag) {
        const auto id = static_cast<FlagId>(world.story.things[*piece.thing].firstFlag + flag);
        reasons.push_back(formatted("flag \"{}\" is {}, {}", flags.flags[id].name, flags[id],
                                    flags.flags[id].shared ? "for everyone" : "for this player"));
    }
    return reasons;
}

} // namespace sf
