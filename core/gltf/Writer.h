#pragma once

#include "geometry/Model.h"

#include <functional>
#include <optional>
#include <string>

namespace sf::gltf {

/// Encodes a picture as PNG.
using ImageWriter = std::function<std::string(const Image&)>;

/// Makes a .glb file from meshes, and from nodes that place them.
class Writer {
public:
    /// The meshes' textures lie in `atlas`, which must outlive the writer. It may be null.
    Writer(const Atlas* atlas, ImageWriter images);
    ~Writer();

    /// Equal meshes are stored once, and an empty one not at all.
    std::optional<std::size_t> addMesh(const Mesh& mesh, const std::string& name);
    void addNode(const std::string& name, std::optional<std::size_t> mesh,
                 const Placement& placement = {});
    void addLamp(const std::string& name, const Light& light);

    std::size_t nodes() const;

    /// Of the meshes and pictures so far.
    std::size_t bytes() const;
    std::string finish() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace sf::gltf
