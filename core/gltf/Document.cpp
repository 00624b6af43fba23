#include "gltf/Document.h"

#include <openssl/evp.h>

#include <charconv>
#include <cstring>

namespace sf::gltf {
namespace {

constexpr std::string_view kMagic = "glTF";
constexpr std::size_t kHeaderBytes = 12;
constexpr std::size_t kChunkHeaderBytes = 8;

std::uint32_t wordAt(std::string_view bytes, std::size_t offset)
{
    std::uint32_t word = 0;
    if (offset + sizeof(word) > bytes.size())
        throw GltfError("it is cut short");
    std::memcpy(&word, &bytes[offset], sizeof(word));
    return word;
}

std::string wordOf(std::size_t value)
{
    const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
    return {bytes.begin(), bytes.end()};
}

void padToWord(std::string& bytes, char filler)
{
    bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

/// A .glb file's JSON and its binary chunk.
std::pair<std::string_view, std::string_view> chunksOf(std::string_view bytes)
{
    const std::size_t length = wordAt(bytes, 8);
    if (length > bytes.size())
        throw GltfError("it is cut short: it has {} of its {} bytes", bytes.size(), length);
    std::size_t offset = kHeaderBytes;
    const auto next = [&] {
        const std::size_t size = wordAt(bytes, offset);
        offset += kChunkHeaderBytes + size;
        if (offset > length)
            throw GltfError("it is cut short");
        return bytes.substr(offset - size, size);
    };
    const std::string_view json = next();
    return {json, offset < length ? next() : std::string_view()};
}

void refuseDeepNesting(const Json& value, std::size_t depth = 0)
{
    if (depth > kDeepest)
        throw GltfError("its JSON nests more than {} deep", kDeepest);
    if (!value.is_structured())
        return;
    for (const Json& inner : value)
        refuseDeepNesting(inner, depth + 1);
}

void judgeExtensions(Document& document)
{
    constexpr std::array kRead{"EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",
                               "EXT_texture_webp",           "KHR_meshopt_compression",
                               "KHR_draco_mesh_compression", "KHR_lights_punctual",
                               "KHR_mesh_quantization",      "KHR_texture_transform"};
    const auto matters = [&](const std::string& name) {
        return !std::ranges::contains(kRead, name) && !name.starts_with("KHR_materials_");
    };
    for (const std::string name : find(document.json, {"extensionsRequired"})) {
        if (matters(name))
            throw GltfError("it needs {}; export it again without that", name);
    }
    for (const std::string name : find(document.json, {"extensionsUsed"})) {
        if (matters(name))
            document.ignored.insert(name);
    }
}

void joinBuffers(Document& document, std::string_view chunk, const FileResolver& neighbours)
{
    std::vector<std::pair<std::size_t, std::size_t>> extents;
    for (const Json& buffer : find(document.json, {"buffers"})) {
        // It stands for what is decompressed, and holds nothing that is needed.
        if (find(meshoptOf(buffer), {"fallback"}) == true) {
            extents.emplace_back();
            continue;
        }
        const std::string bytes =
            buffer.contains("uri") ? contentsOf(buffer["uri"], neighbours) : std::string(chunk);
        const std::size_t length = buffer.at("byteLength");
        if (bytes.size() < length)
            throw GltfError("a buffer is cut short: it has {} of its {} bytes", bytes.size(),
                            length);
        extents.emplace_back(document.binary.size(), length);
        document.binary.append(bytes, 0, length);
        padToWord(document.binary, '\0');
        if (document.binary.size() > kLargestFile)
            throw GltfError("its buffers may hold {} MiB", kLargestFile >> 20);
    }
    for (Json& view : document.json["bufferViews"]) {
        const Json packing = meshoptOf(view);
        const Json& stored = packing.is_null() ? view : packing;
        document.item("buffers", stored.at("buffer"));
        const auto [start, length] = extents[stored["buffer"]];
        const std::size_t offset = stored.value("byteOffset", 0UZ);
        const std::size_t size = stored.at("byteLength");
        if (offset > length || size > length - offset)
            throw GltfError("a buffer view reaches past the end of its buffer");
        view["buffer"] = 0;
        view["byteOffset"] = packing.is_null() ? start + offset : document.binary.size();
        if (!packing.is_null()) {
            const std::string decoded = decodeMeshopt(
                packing, std::string_view(document.binary).substr(start + offset, size),
                kLargestDecoded - document.binary.size());
            view["byteLength"] = decoded.size();
            document.binary += decoded;
            padToWord(document.binary, '\0');
        }
        view.erase("extensions");
    }
}

std::string percentDecoded(std::string_view text)
{
    std::string plain;
    for (std::size_t index = 0; index < text.size(); ++index) {
        unsigned char byte = text[index];
        if (byte == '%' && index + 2 < text.size() &&
            std::from_chars(&text[index + 1], &text[index + 1] + 2, byte, 16).ec == std::errc())
            index += 2;
        plain += static_cast<char>(byte);
    }
    return plain;
}

std::string base64Decoded(const std::string& text)
{
    // OpenSSL reads padding in the middle as zeros.
    const auto isDigit = [](char c) {
        return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ||
               c == '+' || c == '/';
    };
    const std::string_view padding(std::ranges::find_if_not(text, isDigit), text.end());
    if (!std::string_view("==").starts_with(padding))
        throw GltfError("it is damaged: its embedded data has a character that is not base64");
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    const int length = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                       reinterpret_cast<const unsigned char*>(text.data()),
                                       static_cast<int>(text.size()));
    if (length < 0)
        throw GltfError("it is damaged: its embedded data is cut short");
    bytes.resize(length - padding.size());
    return bytes;
}

} // namespace

const Json& find(const Json& object, std::initializer_list<const char*> keys)
{
    static const Json nothing;
    const Json* found = &object;
    for (const char* key : keys)
        found = found->contains(key) ? &(*found)[key] : &nothing;
    return *found;
}

std::string contentsOf(const std::string& uri, const FileResolver& neighbours)
{
    if (uri.starts_with("data:"))
        return base64Decoded(uri.substr(uri.find(',') + 1));
    auto bytes = neighbours(percentDecoded(uri));
    if (!bytes)
        throw GltfError(bytes.error());
    return std::move(*bytes);
}

std::uint32_t indexBelow(std::size_t count, float number, std::string_view what)
{
    // Written so that NaN fails it.
    if (!(number >= 0 && number < static_cast<float>(count)))
        throw GltfError("it is damaged: it refers to {} that it does not have", what);
    return static_cast<std::uint32_t>(number);
}

Document Document::read(std::string_view bytes, const FileResolver& neighbours)
{
    const auto [text, chunk] =
        bytes.starts_with(kMagic) ? chunksOf(bytes) : std::pair(bytes, std::string_view());
    Document document{Json::parse(text, nullptr, false)};
    refuseDeepNesting(document.json);
    const Json& version = find(document.json, {"asset", "version"});
    if (!version.is_string() || !version.get<std::string>().starts_with("2."))
        throw GltfError("it is not a whole glTF 2 file");
    judgeExtensions(document);
    joinBuffers(document, chunk, neighbours);
    return document;
}

std::string Document::packed() const
{
    Json whole = json;
    if (!binary.empty())
        whole["buffers"] = Json::array({{{"byteLength", binary.size()}}});
    std::string text = whole.dump(-1, ' ', false, Json::error_handler_t::replace);
    padToWord(text, ' ');
    std::string chunks = wordOf(text.size()) + "JSON" + text;
    if (!binary.empty())
        chunks += wordOf(binary.size()) + "BIN" + '\0' + binary;
    return std::string(kMagic) + wordOf(2) + wordOf(kHeaderBytes + chunks.size()) + chunks;
}

const Json& Document::item(const char* list, const Json& index) const
{
    const Json& items = find(json, {list});
    if (!items.is_array() || !index.is_number_integer() || index.get<std::size_t>() >= items.size())
        throw GltfError("it refers to one of its {} that it does not have", list);
    return items[index.get<std::size_t>()];
}

std::string_view Document::view(const Json& index) const
{
    const Json& found = item("bufferViews", index);
    return std::string_view(binary).substr(found["byteOffset"], found["byteLength"]);
}

std::size_t Document::add(const char* list, Json entry)
{
    json[list].push_back(std::move(entry));
    return json[list].size() - 1;
}

std::size_t Document::addView(std::span<const std::byte> bytes)
{
    const std::size_t offset = binary.size();
    binary.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    padToWord(binary, '\0');
    return add("bufferViews",
               {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

std::size_t Document::addAccessor(std::span<const float> values, int components)
{
    constexpr int kOfVertices = 34962;
    const std::size_t index = addView(std::as_bytes(values));
    json["bufferViews"][index]["target"] = kOfVertices;
    return add("accessors", {{"bufferView", index},
                             {"componentType", kFloat},
                             {"count", values.size() / components},
                             {"type", formatted("VEC{}", components)}});
}

std::size_t Document::addAccessor(std::span<const std::uint32_t> indices)
{
    constexpr int kOfIndices = 34963;
    const std::size_t index = addView(std::as_bytes(indices));
    json["bufferViews"][index]["target"] = kOfIndices;
    return add("accessors", {{"bufferView", index},
                             {"componentType", kUnsignedInt},
                             {"count", indices.size()},
                             {"type", "SCALAR"}});
}

} // namespace sf::gltf
