#pragma once

#include "gltf/Document.h"

#include <glm/mat3x2.hpp>

namespace sf::gltf {

/// What the renderer can show of a glTF material.
struct Material {
    Vec3 linearColour{1};
    Vec3 linearEmission{0};
    TexturePtr texture;
    glm::mat3x2 uvTransform{1};
    Finish finish = Finish::Plain;
    Sidedness sides = Sidedness::Front;
    std::optional<float> opacity; ///< Of one that blends.
};

/// Reads a document's materials, and their pictures, when they are first asked for.
class Materials {
public:
    /// All three must outlive this.
    Materials(Document& document, const FileResolver& neighbours, const ImageReader& images)
        : m_document(document), m_neighbours(neighbours), m_images(images)
    {
    }

    const Material& operator[](std::size_t index);

private:
    Material read(const Json& json);
    /// With no `leastAlpha` to cut it away at, it keeps its alpha.
    void fetchPicture(const Json& texture);
    static const Json& sourceOf(const Json& texture);
    TexturePtr textureOf(const Json& index, std::optional<float> leastAlpha);

    Document& m_document;
    const FileResolver& m_neighbours;
    const ImageReader& m_images;
    std::set<Json> m_fetched;
    std::map<std::size_t, Material> m_materials;
    std::map<std::tuple<std::size_t, std::optional<float>, std::array<Wrap, 2>>, TexturePtr>
        m_textures;
};

/// The number of the texture coordinates that a material's colour texture reads, if it has one.
std::optional<int> uvSetOf(const Json& material);

/// The first three numbers of a list, or `usual` if there is no list.
Vec3 tripleOf(const Json& list, Vec3 usual);

/// From glTF's linear colours to those that a screen shows.
Colour screenColourOf(Vec3 linear);

} // namespace sf::gltf
