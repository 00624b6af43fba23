#include "gltf/Document.h"

#include <draco/compression/decode.h>

namespace sf::gltf {
namespace {

constexpr const char* kDraco = "KHR_draco_mesh_compression";

std::vector<float> valuesOf(draco::PointAttribute& attribute, std::uint32_t points)
{
    // Integers are colours or texture coordinates, which not every exporter marks as normalised.
    attribute.set_normalized(attribute.data_type() != draco::DT_FLOAT32);
    const std::size_t components = attribute.num_components();
    std::vector<float> values(points * components);
    for (draco::PointIndex point(0); point < points; ++point)
        attribute.ConvertValue(attribute.mapped_index(point), &values[point.value() * components]);
    return values;
}

/// Returns the number of its triangles.
std::size_t decodePrimitive(Document& document, Json& primitive)
{
    const Json packing = primitive["extensions"][kDraco];
    const std::string_view bytes = document.view(packing.at("bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        throw GltfError("its Draco data is damaged: " + decoded.status().error_msg_string());
    draco::Mesh& mesh = *decoded.value();

    for (const auto& [name, id] : packing.at("attributes").items()) {
        const int index = mesh.GetAttributeIdByUniqueId(id);
        if (index < 0)
            throw GltfError("its Draco data has no {}", name);
        draco::PointAttribute& attribute = *mesh.attribute(index);
        primitive["attributes"][name] = document.addAccessor(valuesOf(attribute, mesh.num_points()),
                                                             attribute.num_components());
    }
    std::vector<std::uint32_t> indices;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex point : mesh.face(face))
            indices.push_back(point.value());
    }
    primitive["indices"] = document.addAccessor(indices);
    primitive.erase("mode");
    return mesh.num_faces();
}

} // namespace

void decodeDraco(Document& document)
{
    std::size_t triangles = 0;
    for (Json& mesh : document.json["meshes"]) {
        for (Json& primitive : mesh.at("primitives")) {
            if (!find(primitive, {"extensions", kDraco}).is_null())
                triangles += decodePrimitive(document, primitive);
            requireAtMost(kMostTriangles, "triangles", triangles);
        }
    }
}

} // namespace sf::gltf
