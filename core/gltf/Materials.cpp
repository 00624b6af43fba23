#include "gltf/Materials.h"

#include "base/Digest.h"

#include <glm/gtc/color_space.hpp>

namespace sf::gltf {
namespace {

constexpr std::size_t kMostTexturesInAFile = 256;
constexpr const char* kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";

/// Emission below this would round to nothing in a vertex.
constexpr float kFaintestEmission = 0.003F;

/// A part of a material's colour, from the older model if it has that, as the extension asks.
const Json& colourPart(const Json& material, const char* diffuse, const char* base)
{
    const Json& old = find(material, {"extensions", kSpecularGlossiness});
    return old.is_null() ? find(material, {"pbrMetallicRoughness", base}) : find(old, {diffuse});
}

const Json& colourTextureOf(const Json& material)
{
    return colourPart(material, "diffuseTexture", "baseColorTexture");
}

const Json& transformOf(const Json& texture)
{
    return find(texture, {"extensions", "KHR_texture_transform"});
}

Wrap wrapOf(const Json& code)
{
    const auto* found = std::ranges::find(kWrapCodes, code.is_null() ? 0 : code.get<int>());
    return found == kWrapCodes.end() ? Wrap::Repeat : static_cast<Wrap>(found - kWrapCodes.begin());
}

/// A surface shines no brighter than white. Any strength beyond that dims its base colour.
void addEmission(const Json& json, Material& material)
{
    const Json& strength =
        find(json, {"extensions", "KHR_materials_emissive_strength", "emissiveStrength"});
    const Vec3 emission = glm::max(tripleOf(find(json, {"emissiveFactor"}), Vec3(0)) *
                                       (strength.is_null() ? 1 : strength.get<float>()),
                                   0.0F);
    const float brightest = std::max({emission.r, emission.g, emission.b});
    if (brightest < kFaintestEmission)
        return;
    material.finish = Finish::Lamp;
    material.linearEmission = emission / std::max(brightest, 1.0F);
    material.linearColour /= std::max(brightest, 1.0F);
}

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

Vec3 tripleOf(const Json& list, Vec3 usual)
{
    return list.is_null() ? usual : Vec3{float{list.at(0)}, float{list.at(1)}, float{list.at(2)}};
}

std::optional<int> uvSetOf(const Json& material)
{
    const Json& texture = colourTextureOf(material);
    if (texture.is_null())
        return std::nullopt;
    return (transformOf(texture).contains("texCoord") ? transformOf(texture) : texture)
        .value("texCoord", 0);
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
    const Json& factor = colourPart(json, "diffuseFactor", "baseColorFactor");
    const Json& texture = colourTextureOf(json);
    Material material{.linearColour = tripleOf(factor, Vec3(1))};

    const std::string alphaMode = json.value("alphaMode", "OPAQUE");
    const bool cut = alphaMode != "OPAQUE" && !texture.is_null();
    const float opacity = factor.size() < 4 ? 1 : float{factor.at(3)};
    if (alphaMode == "BLEND")
        material.opacity = opacity;
    if (!texture.is_null() && m_images) {
        const float leastAlpha = json.value("alphaCutoff", 0.5F) / std::max(opacity, 0.001F);
        material.texture =
            textureOf(texture.at("index"),
                      material.opacity ? std::nullopt : std::optional(cut ? leastAlpha : 0));
        material.uvTransform = uvTransformOf(transformOf(texture));
    } else if (!texture.is_null()) {
        fetchPicture(texture);
    }
    if (json.value("doubleSided", false))
        material.sides = cut ? Sidedness::BothThroughHoles : Sidedness::Both;

    if (json.contains("emissiveTexture"))
        m_document.ignored.insert("emissive textures");
    else
        addEmission(json, material);
    return material;
}

/// Where no picture is decoded, its file still counts as part of the world, if it is there.
void Materials::fetchPicture(const Json& texture)
{
    std::ignore = attempt([&] {
        const Json& index = find(texture, {"index"});
        const Json& source = sourceOf(m_document.item("textures", index));
        const Json& uri = find(m_document.item("images", source), {"uri"});
        if (uri.is_string() && m_fetched.size() < kMostTexturesInAFile &&
            m_fetched.insert(source).second)
            contentsOf(uri, m_neighbours);
    });
}

const Json& Materials::sourceOf(const Json& texture)
{
    const Json& webp = find(texture, {"extensions", "EXT_texture_webp", "source"});
    return webp.is_null() ? find(texture, {"source"}) : webp;
}

TexturePtr Materials::textureOf(const Json& index, std::optional<float> leastAlpha)
{
    const Json& json = m_document.item("textures", index);
    const Json& source = sourceOf(json);
    const Json& picture = m_document.item("images", source);
    const Json sampler =
        json.contains("sampler") ? m_document.item("samplers", json["sampler"]) : Json();
    const std::array wraps{wrapOf(find(sampler, {"wrapS"})), wrapOf(find(sampler, {"wrapT"}))};

    TexturePtr& known = m_textures[{source, leastAlpha, wraps}];
    if (known)
        return known;
    requireAtMost(kMostTexturesInAFile, "textures", m_textures.size());

    auto image =
        m_images(picture.contains("uri") ? contentsOf(picture["uri"], m_neighbours)
                                         : std::string(m_document.view(picture.at("bufferView"))));
    if (!image)
        throw GltfError("its picture {} cannot be read: {}", picture.value("name", source.dump()),
                        image.error());
    if (leastAlpha) {
        for (glm::u8vec4& pixel : image->pixels)
            pixel.a = pixel.a >= *leastAlpha * 255 ? 255 : 0;
    }
    const Seed digest = Digest::of(Digest::ofBytes(image->pixels), wraps);
    return known = std::make_shared<Texture>(std::move(*image), wraps, digest);
}

} // namespace sf::gltf
