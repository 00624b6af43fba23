#include "author/ImageCodec.h"

#include <QBuffer>
#include <QImageReader>

namespace sf {

std::expected<Image, std::string> readPicture(std::string_view bytes)
{
    QByteArray data = QByteArrayView(bytes).toByteArray();
    QBuffer buffer(&data);
    QImageReader reader(&buffer);
    if (reader.format() != "png" && reader.format() != "jpeg" && reader.format() != "webp")
        return std::unexpected("it is not a PNG, a JPEG or a WebP");
    const QImage read = reader.read();
    if (read.isNull())
        return std::unexpected(reader.errorString().toStdString());

    // A picture of a few pixels is a palette, whose colours must not run together.
    constexpr unsigned kSmallestSide = 64;
    const unsigned longer = std::max(read.width(), read.height());
    const int side =
        std::clamp<unsigned>(std::bit_ceil(longer), kSmallestSide, Texture::kLargestSide);
    const auto squared = [&](const QImage& part) {
        return part
            .scaled(side, side, Qt::IgnoreAspectRatio,
                    longer < kSmallestSide ? Qt::FastTransformation : Qt::SmoothTransformation)
            .convertToFormat(QImage::Format_RGBA8888);
    };

    // Qt multiplies by alpha to scale, which would blacken what an opaque material still shows.
    const QImage straight = read.convertToFormat(QImage::Format_RGBA8888);
    const QImage colours = squared(straight.convertToFormat(QImage::Format_RGBX8888));
    const auto* pixels = reinterpret_cast<const glm::u8vec4*>(colours.constBits());
    Image image{side, {pixels, pixels + qsizetype{side} * side}};
    if (read.hasAlphaChannel()) {
        const QImage alphas = squared(straight);
        for (auto [index, pixel] : std::views::enumerate(image.pixels))
            pixel.a = alphas.constBits()[4 * index + 3];
    }
    return image;
}

std::string pngOf(const Image& image)
{
    QBuffer buffer;
    QImage(&image.pixels.front().r, image.side, image.side, QImage::Format_RGBA8888)
        .save(&buffer, "PNG");
    return buffer.data().toStdString();
}

} // namespace sf
