#include "maps/MeshPicture.h"

#include "editing/Ghosts.h"

#include <QPainter>

#include <glm/gtc/matrix_transform.hpp>

namespace sf {
namespace {

/// It is drawn twice as large, and shrunk. The result is no power of two, for which llvmpipe would
/// compile another shader.
constexpr int kDrawnSide = 176;
constexpr int kOutlineWidth = 5;

/// Turns a mesh so that `thumbnailOf` shows it at its best.
Mat4 poseFor(Vec3 size, bool facesNorth)
{
    const auto about = [](Vec3 axis, float degrees) {
        return glm::rotate(Mat4(1), glm::radians(degrees), axis);
    };
    const Mat4 lean = about({0, 0, 1}, -40);
    if (size.y > 2.5F * std::max(size.x, size.z))
        return about(kUp, 29) * lean * about(kUp, size.x > size.z ? 0 : 90);
    if (size.z > 3 * std::max(size.x, size.y))
        return about(kUp, 29) * lean * about(kUp, size.x > size.y ? 0 : 90) * about({1, 0, 0}, 90);
    return about({1, 0, 0}, size.y < 0.3F * std::max(size.x, size.z) ? 25 : -10) *
           about(kUp, facesNorth ? 180 : 0);
}

QImage outlined(const QImage& drawn)
{
    const QImage small =
        drawn.scaled(drawn.size() / 2, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    QImage result(small.size(), small.format());
    result.fill(Qt::transparent);
    QPainter painter(&result);
    for (int step = 0; step < 8; ++step) {
        const Vec2 offset =
            glm::round(directionOf(static_cast<float>(step) * kPi / 4) * (kOutlineWidth / 2.0F));
        painter.drawImage(QPointF(offset.x, offset.y), small);
    }
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(result.rect(), QColor(0x3A2A22));
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    painter.drawImage(0, 0, small);
    return result;
}

} // namespace

QImage pictureOf(const Mesh& mesh, const std::optional<std::array<Colour, 2>>& dyes)
{
    if (mesh.empty())
        return {};
    const Mat4 pose = poseFor(mesh.bounds.size(), dyes.has_value());
    Mesh posed;
    for (const auto triangle : mesh.indices | std::views::chunk(3)) {
        posed.addPolygon(triangle, [&](std::uint32_t vertex) {
            const Corner corner = mesh.cornerAt(vertex);
            const Finish finish = finishOf(corner.tag);
            const bool dyed = dyes && (finish == Finish::FirstDye || finish == Finish::SecondDye);
            return Corner{transformed(pose, corner.position), Vec3(pose * Vec4(corner.normal, 0)),
                          corner.colour *
                              (dyed ? (*dyes)[finish == Finish::SecondDye] : Colour(1))};
        });
    }
    const Image image = thumbnailOf(posed, kDrawnSide);
    return outlined(QImage(&image.pixels.front().r, image.side, image.side, QImage::Format_RGBA8888)
                        .convertToFormat(QImage::Format_ARGB32_Premultiplied));
}

} // namespace sf
