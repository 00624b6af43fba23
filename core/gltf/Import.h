#pragma once

#include "base/Result.h"
#include "geometry/Model.h"

namespace sf::gltf {

constexpr std::size_t kLargestFile = std::size_t{64} << 20;
constexpr std::size_t kMostTriangles = 1'000'000;
constexpr std::size_t kMostRiggedTriangles = 250'000;
constexpr std::size_t kMostNodes = 50'000;
constexpr std::size_t kDeepest = 64; ///< Of nodes, and of the JSON.

/// Decodes a PNG, JPEG or WebP to at most `Texture::kLargestSide`, or gives the reason why it
/// cannot.
using ImageReader = std::function<Result<Image>(std::string_view bytes)>;

/// Gives the bytes of a file that a model names, relative to the model, or a whole message.
using FileResolver = std::function<Result<std::string>(const std::string& path)>;

enum class ImportMode : std::uint8_t {
    OneModel,
    Rigged, ///< As `OneModel`, and also with its nodes and clips.
    Scene,  ///< One object for each node at the top.
};

struct ClipLength {
    std::string name;
    float seconds = 0;
};

struct Imported {
    struct Object {
        std::string name;
        ModelPtr model; ///< Linked duplicates share one.
        Placement placement;
    };

    std::vector<Object> objects;
    std::shared_ptr<const RiggedModel> rigged; ///< If it was asked for.
    std::vector<ClipLength> clips;
    std::vector<std::string> nodes;   ///< The names of those that have one.
    std::vector<std::string> ignored; ///< Features that are not shown, such as "spot lights".
};

/// Reads a .glb or .gltf file. With no `images`, textures are left out, which changes no shape.
Result<Imported> importFile(std::string_view bytes, ImportMode as, const FileResolver& neighbours,
                            const ImageReader& images);

} // namespace sf::gltf
