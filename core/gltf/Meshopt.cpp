#include "gltf/Document.h"

#include <meshoptimizer.h>

namespace sf::gltf {

namespace {

/// The library asserts on a stride that does not suit the mode or the filter.
void requireStride(bool suits, std::size_t stride, const std::string& of)
{
    if (!suits)
        throw GltfError("its meshopt data is damaged: {} cannot have a stride of {}", of, stride);
}

void applyFilter(const std::string& filter, void* data, std::size_t count, std::size_t stride)
{
    if (filter == "OCTAHEDRAL" || filter == "COLOR") {
        requireStride(stride == 4 || stride == 8, stride, filter);
        (filter == "COLOR" ? meshopt_decodeFilterColor : meshopt_decodeFilterOct)(data, count,
                                                                                  stride);
    } else if (filter == "QUATERNION") {
        requireStride(stride == 8, stride, filter);
        meshopt_decodeFilterQuat(data, count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(data, count, stride);
    } else if (filter != "NONE") {
        throw GltfError("its meshopt data is damaged: {} is no filter", filter);
    }
}

} // namespace

const Json& meshoptOf(const Json& bufferOrView)
{
    const Json& ratified = find(bufferOrView, {"extensions", "KHR_meshopt_compression"});
    return ratified.is_null() ? find(bufferOrView, {"extensions", "EXT_meshopt_compression"})
                              : ratified;
}

std::string decodeMeshopt(const Json& packing, std::string_view bytes, std::size_t mostBytes)
{
    constexpr std::size_t kLongestStride = 256;
    const std::size_t count = packing.at("count");
    const std::size_t stride = packing.at("byteStride");
    const std::string mode = packing.at("mode");
    const bool vertices = mode == "ATTRIBUTES";
    requireStride(vertices ? stride > 0 && stride % 4 == 0 && stride <= kLongestStride
                           : stride == 2 || stride == 4,
                  stride, mode);
    if (count > mostBytes / stride)
        throw GltfError("its buffers may hold {} MiB once they are decompressed",
                        kLargestDecoded >> 20);

    std::string decoded(count * stride, '\0');
    const auto* source = reinterpret_cast<const unsigned char*>(bytes.data());
    int fault = -1;
    if (vertices)
        fault = meshopt_decodeVertexBuffer(decoded.data(), count, stride, source, bytes.size());
    else if (mode == "TRIANGLES" && count % 3 == 0)
        fault = meshopt_decodeIndexBuffer(decoded.data(), count, stride, source, bytes.size());
    else if (mode == "INDICES")
        fault = meshopt_decodeIndexSequence(decoded.data(), count, stride, source, bytes.size());
    if (fault != 0)
        throw GltfError("its meshopt data is damaged");
    if (vertices)
        applyFilter(packing.value("filter", "NONE"), decoded.data(), count, stride);
    return decoded;
}

} // namespace sf::gltf
