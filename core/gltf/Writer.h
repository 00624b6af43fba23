#pragma once

#include "geometry/Model.h"

#include <string>

namespace sf::gltf {

/// Encodes a picture as PNG.
using ImageWriter = std::function<std::string(const Image&)>;

/// Numbers by name, for the `extras` of a node or of the file.
using Extras = std::vector<std::pair<std::string, std::vector<float>>>;

/// One of a mesh's many copies.
struct Copy {
    Placement placement;
    Colour tint{1};
    float range = 0; ///< Beyond which it is not drawn, or 0.
};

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

    /// For a node that stands at the origin. The far detail level goes into a second scene.
    /// `copies`, if there are any, use EXT_mesh_gpu_instancing.
    void addLevel(const std::string& name, std::optional<std::size_t> mesh, Detail detail,
                  const Extras& notes, std::span<const Copy> copies = {});
    void setNotes(const Extras& notes);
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
