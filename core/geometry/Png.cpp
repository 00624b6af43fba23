#include "geometry/Png.h"

#include <bit>
#include <csetjmp>
#include <cstring>
#include <png.h>

namespace sf {
namespace {

constexpr std::array kColourTypes{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                  PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
constexpr const char* kSoftwareKey = "Software";
constexpr int kByteOrder =
    std::endian::native == std::endian::little ? PNG_TRANSFORM_SWAP_ENDIAN : 0;

/// libpng leaves a failed call by longjmp, so nothing with a destructor may begin after the setjmp.
struct Decoder {
    explicit Decoder(std::string_view bytes) : rest(bytes) {}
    Decoder(Decoder&&) = delete;
    ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

    static void fail(png_structp from, png_const_charp message)
    {
        static_cast<Decoder*>(png_get_error_ptr(from))->error = message;
        png_longjmp(from, 1);
    }

    static void take(png_structp from, png_bytep into, std::size_t count)
    {
        std::string_view& left = static_cast<Decoder*>(png_get_io_ptr(from))->rest;
        if (left.size() < count)
            png_error(from, "it is cut short");
        std::memcpy(into, left.data(), count);
        left.remove_prefix(count);
    }

    bool decode()
    {
        if (setjmp(png_jmpbuf(png)))
            return false;
        png_set_read_fn(png, this, take);
        png_set_user_limits(png, Png::kLargestSide, Png::kLargestSide);
        png_read_png(png, info, PNG_TRANSFORM_EXPAND_16 | kByteOrder, nullptr);
        return true;
    }

    bool tooLarge() const
    {
        return std::max(png_get_image_width(png, info), png_get_image_height(png, info)) >
               Png::kLargestSide;
    }

    std::string_view rest;
    std::string error;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail,
                                             [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);
};

} // namespace

Result<Png> Png::read(std::string_view bytes)
{
    Decoder decoder(bytes);
    if (!decoder.decode())
        return std::unexpected(decoder.tooLarge()
                                   ? formatted("a side may have {} pixels", kLargestSide)
                                   : "it is not a whole PNG: " + decoder.error);
    Png image{static_cast<int>(png_get_image_width(decoder.png, decoder.info)),
              static_cast<int>(png_get_image_height(decoder.png, decoder.info)),
              png_get_channels(decoder.png, decoder.info)};
    const std::size_t across = std::size_t{1} * image.width * image.channels;
    image.samples.resize(across * image.height);
    for (int y = 0; y < image.height; ++y)
        std::memcpy(&image.samples[y * across], png_get_rows(decoder.png, decoder.info)[y],
                    2 * across);
    png_textp texts = nullptr;
    const int count = png_get_text(decoder.png, decoder.info, &texts, nullptr);
    for (const png_text& text : std::span(texts, count)) {
        if (std::string_view(text.key) == kSoftwareKey)
            image.software = text.text;
    }
    return image;
}

std::string Png::bytes() const
{
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp to, png_bytep data, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(to))->append(reinterpret_cast<char*>(data), count);
    };
    png_set_write_fn(png, &file, append, [](png_structp) {});
    png_set_IHDR(png, info, width, height, 16, kColourTypes[channels - 1], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    const png_text text{PNG_TEXT_COMPRESSION_NONE, const_cast<char*>(kSoftwareKey),
                        const_cast<char*>(software.c_str())};
    png_set_text(png, info, &text, software.empty() ? 0 : 1);
    std::vector<png_bytep> rows(height);
    for (std::size_t y = 0; y < rows.size(); ++y)
        rows[y] =
            reinterpret_cast<png_bytep>(const_cast<std::uint16_t*>(&samples[y * width * channels]));
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, kByteOrder, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

} // namespace sf
