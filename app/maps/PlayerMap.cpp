#include "maps/PlayerMap.h"

#include "maps/MapPainting.h"
#include "world/GroundPaint.h"

namespace sf {
namespace {

constexpr float kLowestBuilding = 3;
constexpr float kNarrowestBuilding = 2.5F;

QRgb shade(const World& world, Vec3 point, Vec3 normal)
{
    const float light = 1 + 0.75F * glm::dot(flat(normal), Vec2(-0.6F, -0.45F));
    Colour colour = groundColour(world, point, normal) * light;
    if (world.terrain.hasSea()) {
        const Colour sea = glm::mix(world.content->sea.shallowOnMap, world.content->sea.deepOnMap,
                                    ramp(0, -11, point.y));
        colour = glm::mix(colour, sea, ramp(0.15F, -0.15F, point.y));
    }
    if (point.y < world.terrain.waters().levelAt(flat(point)))
        colour = glm::mix(world.content->sea.shallowOnMap, world.content->sea.deepOnMap, 0.5F);
    const glm::ivec3 bytes(glm::clamp(colour, 0.0F, 1.0F) * 255.0F);
    return qRgb(bytes.r, bytes.g, bytes.b);
}

bool isBuilding(const World& world, const Piece& piece)
{
    const Rect& footprint = world.prefabs[piece.prefab].footprint;
    const Vec2 size = (footprint.max - footprint.min) * piece.placement.scale;
    return piece.priority == Priority::Structure && piece.bounds.size().y >= kLowestBuilding &&
           std::min(size.x, size.y) >= kNarrowestBuilding;
}

/// Whether it is a pier, a rock or the like, that rises from under the sea and stays there.
bool standsInTheSea(const World& world, const Piece& piece)
{
    constexpr int kMostTriangles = 2000;
    const Prefab& prefab = world.prefabs[piece.prefab];
    const float sea = world.terrain.seaLevel();
    return world.onGround(piece.anchor()).y < sea && piece.bounds.max.y > sea &&
           prefab.radius * piece.placement.scale > kNarrowestBuilding && !prefab.lively() &&
           !prefab.roams() && prefab.triangles[Detail::Far] <= kMostTriangles;
}

void paintFromAbove(QPainter& painter, const World& world, const Piece& piece)
{
    const Mat4 matrix = piece.placement.matrix();
    world.prefabs[piece.prefab].forEachFarFace(0, [&](const Polygon& face, Colour colour) {
        QPolygonF outline;
        for (const Vec3 corner : face) {
            const Vec3 at = transformed(matrix, corner);
            if (at.y < world.terrain.seaLevel())
                return;
            outline << toQt(flat(at));
        }
        const QColor ink = QColor::fromRgbF(colour.r, colour.g, colour.b);
        painter.setPen(QPen(ink, 0));
        painter.setBrush(ink);
        painter.drawPolygon(outline);
    });
}

} // namespace

QImage playerMapOf(const World& world, const Rect& area, int samples, int pixels)
{
    QImage image = groundPicture(world, area, samples, pixels, [&](Vec3 point, Vec3 normal) {
        return shade(world, point, normal);
    });
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    fitTo(painter, area, pixels);
    paintPaving(painter, world, area, QColor(0xE9DFC6));

    world.pieceGrid.forEachIn(area, [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        if (standsInTheSea(world, piece)) {
            paintFromAbove(painter, world, piece);
        } else if (isBuilding(world, piece)) {
            painter.setPen(QPen(QColor(0x6E3426), 0));
            painter.setBrush(QColor(0xC9603F));
            painter.drawConvexPolygon(outlineOf(world, piece, 0));
        }
    });
    return image;
}

} // namespace sf
