#pragma once

#include "base/Transform.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sf {

/// The keyframes of one property of one node.
struct Track {
    enum class Property : std::uint8_t { Position, Rotation, Scale };
    enum class Interpolation : std::uint8_t { Step, Linear, Cubic };

    std::size_t node = 0;
    Property property{};
    Interpolation interpolation{};
    std::vector<float> times; ///< At least one, and never falling.
    std::vector<Vec4> values; ///< A cubic track has three for each time: tangent, value, tangent.

    /// Holds its first and last values beyond its ends. A rotation is x, y, z and w.
    Vec4 at(float seconds) const;
};

struct AnimationClip {
    std::string name;
    float seconds = 0;
    std::vector<Track> tracks;

    /// Overwrites what it animates. `locals` is by node.
    void apply(float time, std::span<Transform> locals) const;
};

/// A tree of nodes, the joints that tie vertices to them, and the clips that move them.
struct Rig {
    /// A vertex names its joints in 12 bits each.
    static constexpr std::size_t kMostJoints = 4096;

    struct Node {
        std::string name;
        std::optional<std::size_t> parent; ///< It comes before its children.
        Transform rest;
        std::optional<Mat4> fixed; ///< In place of `rest`, for a node that no clip moves.
    };

    struct Joint {
        std::size_t node = 0;
        Mat4 inverseBind{1};
        bool deforms = false; ///< It is of a skin, and does not carry a whole mesh.
    };

    std::vector<Node> nodes;
    std::vector<Joint> joints;
    std::vector<AnimationClip> clips;

    /// By node: from its own space to the rig's, with no clip playing.
    std::vector<Mat4> restPose() const;

    /// By joint: what it does to a vertex, in a pose.
    std::vector<Mat4> paletteOf(std::span<const Mat4> pose) const;

    /// Drops the nodes that are neither `kept` nor above one that is, with their tracks. Returns
    /// each node's new index.
    std::vector<std::size_t> prune(std::vector<bool> kept);
};

} // namespace sf
