#include "gltf/Materials.h"

#include "base/Digest.h"

#include <glm/gtc/color_space.hpp>

namespace sf::gltf {
namespace {

constexpr std::size_t kMostTexturesInAFile = 256;
constexpr int kClampToEdge = 33071;
constexpr int kMirroredRepeat = 33648;

glm::mat3x2 uvTransformOf(const Json& transform)
{
    if (transform.is_null())
        return glm::mat3x2(1);
    const auto [left, top] = transform.value("offset", std::array{0.0F, 0.0F});
    const auto [wide, high] = transform.value("scale", std::array{1.0F, 1.0F});
    const float angle = transform.value("rotation", 0.0F);
    return {turned({wide, 0}, angle), turned({0, high}, angle), Vec2(left, top)};
}

} // namespace

Vec3 tripleOf(const Json& list, Vec3 otherwise)
{
    return list.is_null() ? otherwise
                          : Vec3{float{list.at(0)}, float{list.at(1)}, float{list.at(2)}};
}

Colour screenColourOf(Vec3 linear)
{
    return glm::convertLinearToSRGB(linear);
}

const Material& Materials::operator[](std::size_t index)
{
    if (!m_materials.contains(index))
        m_materials[index] = read(m_document.item("materials", index));
    return m_materials[index];
}

Material Materials::read(const Json& json)
{
    const Json& factor = find(json, {"pbrMetallicRoughness", "baseColorFactor"});
    const Json& texture = find(json, {"pbrMetallicRoughness", "baseColorTexture"});
    Material material{.linearColour = tripleOf(factor, Vec3(1))};

    const std::string alphaMode = json.value("alphaMode", "OPAQUE");
    const bool cut = alphaMode != "OPAQUE" && !texture.is_null();
    if (alphaMode == "BLEND")
        m_document.ignored.insert("alpha blending");
    if (!texture.is_null() && m_images) {
        const float opacity = factor.is_null() || alphaMode == "BLEND" ? 1 : float{factor.at(3)};
        const float leastAlpha = json.value("alphaCutoff", 0.5F) / std::max(opacity, 0.001F);
        material.texture = textureOf(texture.at("index"), cut ? leastAlpha : 0);
        material.uvTransform =
            uvTransformOf(find(texture, {"extensions", "KHR_texture_transform"}));
    }
    if (json.value("doubleSided", false))
        material.sides = cut ? Sides::BothThroughHoles : Sides::Both;

    constexpr float kFaintestGlow = 0.02F;
    const Vec3 glow = tripleOf(find(json, {"emissiveFactor"}), Vec3(0));
    if (json.contains("emissiveTexture")) {
        m_document.ignored.insert("emissive textures");
    } else if (glm::length(glow) > kFaintestGlow) {
        material.finish = Finish::Lamp;
        material.linearColour = glow;
    }
    return material;
}

TexturePtr Materials::textureOf(const Json& index, float leastAlpha)
{
    const Json& json = m_document.item("textures", index);
    const Json& picture = m_document.item("images", json.at("source"));
    const int wrap = json.contains("sampler")
                         ? m_document.item("samplers", json["sampler"]).value("wrapS", 0)
                         : 0;
    if (wrap == kMirroredRepeat)
        m_document.ignored.insert("mirrored wrapping");
    TexturePtr& known = m_textures[{json["source"], leastAlpha, wrap == kClampToEdge}];
    if (known)
        return known;
    if (m_textures.size() > kMostTexturesInAFile)
        throw Flaw(std::format("a model file may have {} textures", kMostTexturesInAFile));

    auto image =
        m_images(picture.contains("uri") ? contentsOf(picture["uri"], m_neighbours)
                                         : std::string(m_document.view(picture.at("bufferView"))));
    if (!image)
        throw Flaw(std::format("its picture {} cannot be read: {}",
                               picture.value("name", json["source"].dump()), image.error()));
    for (glm::u8vec4& pixel : image->pixels)
        pixel.a = pixel.a >= leastAlpha * 255 ? 255 : 0;
    const Seed digest = Digest::of(Digest::ofBytes(image->pixels), wrap == kClampToEdge);
    return known = std::make_shared<Texture>(std::move(*image), wrap == kClampToEdge, digest);
}

} // namespace sf::gltf
