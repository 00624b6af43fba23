#pragma once

#include "gltf/Document.h"

namespace sf::gltf {

/// An accessor's elements. A float holds any index or joint that is in range exactly.
struct AccessorData {
    std::size_t width = 1; ///< Numbers in an element.
    std::vector<float> numbers;

    std::size_t size() const { return numbers.size() / width; }
    bool empty() const { return numbers.empty(); }

    /// An element of up to four numbers, filled up with ones.
    Vec4 operator[](std::size_t index) const
    {
        Vec4 element(1);
        std::copy_n(&numbers[index * width], std::min(width, 4UZ), &element.x);
        return element;
    }
};

/// Reads a document's accessors: of any component type, interleaved or sparse. It refuses one that
/// leaves its buffer view, and a file whose accessors together are too large.
class AccessorReader {
public:
    /// `document` must outlive this.
    explicit AccessorReader(const Document& document) : m_document(document) {}

    /// `name` is what it is used as, and `types` lists what it may be, such as "VEC3 VEC4".
    AccessorData read(const Json& index, const std::string& name, std::string_view types);

private:
    const Document& m_document;
    std::size_t m_numbersRead = 0;
};

} // namespace sf::gltf
