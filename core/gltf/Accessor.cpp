#include "gltf/Accessor.h"

#include <cstring>

namespace sf::gltf {
namespace {

constexpr std::size_t kMostElements = 3 * kMostTriangles;

/// Views may be read many times over, so the size of a file does not bound this.
constexpr std::size_t kMostNumbers = 96 * kMostTriangles;

/// Elements that lie in a buffer view.
struct Layout {
    int component = kFloat;
    bool normalised = false;
    std::size_t count = 0;
    std::size_t width = 1;
};

template <typename Component>
std::vector<float> numbersAs(const Document& document, const Json& user, const Layout& layout)
{
    const std::size_t size = sizeof(Component) * layout.width;
    const std::string_view bytes = document.view(user.at("bufferView"));
    const std::size_t stride =
        document.item("bufferViews", user["bufferView"]).value("byteStride", size);
    const std::size_t offset = user.value("byteOffset", 0UZ);
    if (layout.count == 0 || stride < size || stride > kLargestFile || offset > bytes.size() ||
        (layout.count - 1) * stride + size > bytes.size() - offset)
        throw GltfError("a mesh reaches past the end of its data");

    std::vector<float> numbers(layout.count * layout.width);
    const auto largest = static_cast<float>(std::numeric_limits<Component>::max());
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const std::size_t at =
            index / layout.width * stride + index % layout.width * sizeof(Component);
        Component stored;
        std::memcpy(&stored, &bytes[offset + at], sizeof(Component));
        const auto number = static_cast<float>(stored);
        numbers[index] = std::integral<Component> && layout.normalised
                             ? std::max(number / largest, -1.0F)
                             : number;
    }
    return numbers;
}

/// `user` names a buffer view and an offset in it.
std::vector<float> numbersOf(const Document& document, const Json& user, const Layout& layout)
{
    switch (layout.component) {
    case kByte:
        return numbersAs<std::int8_t>(document, user, layout);
    case kUnsignedByte:
        return numbersAs<std::uint8_t>(document, user, layout);
    case kShort:
        return numbersAs<std::int16_t>(document, user, layout);
    case kUnsignedShort:
        return numbersAs<std::uint16_t>(document, user, layout);
    case kUnsignedInt:
        return numbersAs<std::uint32_t>(document, user, layout);
    case kFloat:
        return numbersAs<float>(document, user, layout);
    default:
        throw GltfError("it is damaged: {} is no type of component", layout.component);
    }
}

void applySparse(const Document& document, const Json& sparse, Layout layout, AccessorData& values)
{
    layout.count = sparse.at("count");
    if (layout.count > values.size())
        throw GltfError("a mesh reaches past the end of its data");
    const Json& where = sparse.at("indices");
    const std::vector<float> indices =
        numbersOf(document, where, {where.at("componentType"), false, layout.count});
    const std::vector<float> numbers = numbersOf(document, sparse.at("values"), layout);
    for (std::size_t entry = 0; entry < layout.count; ++entry) {
        const std::size_t index = indexBelow(values.size(), indices[entry], "an element");
        std::copy_n(&numbers[entry * layout.width], layout.width,
                    &values.numbers[index * layout.width]);
    }
}

std::size_t widthOf(const std::string& type)
{
    if (type == "SCALAR")
        return 1;
    return type == "MAT4" ? 16 : type.back() - '0';
}

} // namespace

AccessorData AccessorReader::read(const Json& index, const std::string& name,
                                  std::string_view types)
{
    const Json& accessor = m_document.item("accessors", index);
    const std::string type = accessor.at("type");
    if (std::ranges::none_of(types | std::views::split(' '),
                             [&](auto allowed) { return std::string_view(allowed) == type; }))
        throw GltfError("it is damaged: its {} is a {}", name, type);

    // Not every exporter marks integer colours as normalised.
    const Layout layout{accessor.at("componentType"),
                        accessor.value("normalized", name == "COLOR_0"), accessor.at("count"),
                        widthOf(type)};
    if (layout.count > kMostElements)
        throw GltfError("a model file may have {} triangles", kMostTriangles);
    m_numbersRead += layout.count * layout.width;
    if (m_numbersRead > kMostNumbers)
        throw GltfError("a model file's meshes may have {} numbers", kMostNumbers);

    AccessorData values{layout.width, accessor.contains("bufferView")
                                          ? numbersOf(m_document, accessor, layout)
                                          : std::vector<float>(layout.count * layout.width)};
    if (accessor.contains("sparse"))
        applySparse(m_document, accessor["sparse"], layout, values);
    return values;
}

} // namespace sf::gltf
