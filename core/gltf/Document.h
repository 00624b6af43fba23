#pragma once

#include "gltf/Import.h"

#include <nlohmann/json.hpp>

#include <concepts>
#include <set>

namespace sf::gltf {

/// The most that a file's buffers may hold, with what is decompressed from them.
constexpr std::size_t kLargestDecoded = 4 * kLargestFile;

/// Carries what is wrong with a file up to `importFile`, which alone catches it.
struct GltfError : Error {
    using Error::Error;
};

/// Refuses a file that has more than `most` of some `things`, such as "nodes".
inline void requireAtMost(std::size_t most, std::string_view things, std::size_t count)
{
    if (count > most)
        throw GltfError("a model file may have {} {}", most, things);
}

/// The library's conversions, with a check added: it would cast 1e50 to an integer unchecked.
template <class Value, class = void>
struct Conversion : nlohmann::adl_serializer<Value> {};

template <std::integral Whole>
struct Conversion<Whole, void> : nlohmann::adl_serializer<Whole> {
    static void from_json(const auto& json, Whole& whole)
    {
        if (json.is_number_float() && (json < 0 || json > std::numeric_limits<int>::max()))
            throw GltfError("it is damaged: " + json.dump() + " is no count, offset or index");
        nlohmann::adl_serializer<Whole>::from_json(json, whole);
    }
};

using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, double, std::allocator, Conversion>;

// An accessor's types of component.
constexpr int kByte = 5120;
constexpr int kUnsignedByte = 5121;
constexpr int kShort = 5122;
constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;

/// A sampler's codes, by `Wrap`.
constexpr std::array kWrapCodes{10497, 33071, 33648};

/// The member at the end of a path of keys, or null.
const Json& find(const Json& object, std::initializer_list<const char*> keys);

/// A glTF file's JSON, with all its buffers joined into one.
struct Document {
    Json json;
    std::string binary;
    std::set<std::string> ignored;

    /// Reads either form, with the buffers that it names. Every buffer view lies inside `binary`.
    static Document read(std::string_view bytes, const FileResolver& neighbours);

    /// As a .glb file.
    std::string packed() const;

    /// One of a top-level list, such as "nodes". Refuses an index that is not in it.
    const Json& item(const char* list, const Json& index) const;

    std::string_view view(const Json& index) const;

    /// These return the new index.
    std::size_t add(const char* list, Json entry);
    std::size_t addView(std::span<const std::byte> bytes);
    std::size_t addAccessor(std::span<const float> values, int components);
    std::size_t addAccessor(std::span<const std::uint32_t> indices);
};

/// What a "uri" holds or names.
std::string contentsOf(const std::string& uri, const FileResolver& neighbours);

/// How a buffer or a buffer view is compressed with meshopt, or null.
const Json& meshoptOf(const Json& bufferOrView);

/// What a compressed buffer view holds. It is refused if that is more than `mostBytes`.
std::string decodeMeshopt(const Json& packing, std::string_view bytes, std::size_t mostBytes);

/// Replaces each compressed primitive by a plain one.
void decodeDraco(Document& document);

/// A number from an accessor as an index into `count` things. `what` names one in the refusal.
std::uint32_t indexBelow(std::size_t count, float number, std::string_view what);

} // namespace sf::gltf
