#include "gltf/Animations.h"

#include "base/Text.h"

namespace sf::gltf {

namespace {

constexpr std::size_t kMostClips = 1024;

std::string clipNameOf(const Json& animation, std::size_t index)
{
    const Json& name = find(animation, {"name"});
    return name.is_string() && !name.get_ref<const std::string&>().empty()
               ? name.get<std::string>()
               : formatted("animation_{}", index);
}

std::vector<float> timesOf(AccessorReader& reader, const Json& sampler)
{
    std::vector<float> times = reader.read(sampler.at("input"), "keyframe times", "SCALAR").numbers;
    // Written so that NaN fails it.
    const auto plausible = [](float time) { return time >= -1e6F && time <= 1e6F; };
    if (times.empty() || !std::ranges::all_of(times, plausible) || !std::ranges::is_sorted(times))
        throw GltfError("it is damaged: a clip's times do not rise");
    return times;
}

Track trackOf(AccessorReader& reader, const Json& sampler, std::size_t node,
              Track::Property property)
{
    constexpr std::array<std::string_view, 3> kInterpolations{"STEP", "LINEAR", "CUBICSPLINE"};
    const std::string named = sampler.value("interpolation", "LINEAR");
    const auto interpolation = choiceNamed<Track::Interpolation>(kInterpolations, named);
    if (!interpolation)
        throw GltfError("it is damaged: {} is no interpolation", named);

    Track track{node, property, *interpolation, timesOf(reader, sampler)};
    const AccessorData values =
        reader.read(sampler.at("output"), "keyframe values",
                    property == Track::Property::Rotation ? "VEC4" : "VEC3");
    if (values.size() !=
        track.times.size() * (interpolation == Track::Interpolation::Cubic ? 3 : 1))
        throw GltfError("it is damaged: a clip's times and values differ in number");
    for (std::size_t key = 0; key < values.size(); ++key) {
        if (!(glm::length(track.values.emplace_back(values[key])) <= 1e6F))
            throw GltfError("a clip has a value that is not a number, or is beyond a million");
    }
    // Exporters write every key of a property that never changes.
    if (interpolation != Track::Interpolation::Cubic &&
        std::ranges::adjacent_find(track.values, std::not_equal_to()) == track.values.end()) {
        track.times = {track.times.back()};
        track.values = {track.values.back()};
    }
    return track;
}

} // namespace

std::vector<ClipLength> clipLengthsOf(Document& document)
{
    std::vector<ClipLength> lengths;
    for (const Json& animation : find(document.json, {"animations"})) {
        ClipLength& clip = lengths.emplace_back(clipNameOf(animation, lengths.size()));
        for (const Json& sampler : find(animation, {"samplers"})) {
            for (const Json& end : find(document.item("accessors", sampler.at("input")), {"max"}))
                clip.seconds = std::max(clip.seconds, end.get<float>());
        }
        for (const Json& channel : find(animation, {"channels"})) {
            if (find(channel, {"target", "path"}) == "weights")
                document.ignored.insert("the animation of shape keys");
        }
    }
    return lengths;
}

std::vector<AnimationClip> readClips(const Document& document,
                                     std::span<const std::optional<std::size_t>> indices)
{
    constexpr std::array<std::string_view, 3> kPaths{"translation", "rotation", "scale"};
    const Json& animations = find(document.json, {"animations"});
    requireAtMost(kMostClips, "clips", animations.size());
    AccessorReader reader(document);
    std::vector<AnimationClip> clips;
    for (const Json& animation : animations) {
        AnimationClip& clip = clips.emplace_back(clipNameOf(animation, clips.size()));
        for (const Json& channel : find(animation, {"channels"})) {
            const Json& target = channel.at("target");
            const auto property = choiceNamed<Track::Property>(kPaths, target.value("path", ""));
            if (!property || !target.contains("node"))
                continue;
            document.item("nodes", target["node"]);
            if (const std::optional<std::size_t> node =
                    indices[target["node"].get<std::size_t>()]) {
                const Json& sampler =
                    animation.at("samplers").at(channel.at("sampler").get<std::size_t>());
                clip.tracks.push_back(trackOf(reader, sampler, *node, *property));
                clip.seconds = std::max(clip.seconds, clip.tracks.back().times.back());
            }
        }
    }
    return clips;
}

} // namespace sf::gltf
