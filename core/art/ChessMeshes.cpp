#include "art/ChessMeshes.h"

#include "geometry/Lettering.h"
#include "geometry/SmoothShapes.h"

#include <ranges>

namespace sf {
namespace {

constexpr int kTurnedSides = 14;
constexpr Colour kWalnut = rgb(0x5A3522);

LoftRing ringAt(float y, float radius, float shade = 1)
{
    return {y, Vec2(radius), Colour(shade)};
}

void turn(Mesh& mesh, std::initializer_list<LoftRing> profile)
{
    addLoft(mesh, {}, kTurnedSides, Finish::Plain, profile);
}

/// A foot, and a stem that ends in a collar at `height`.
void addPedestal(Mesh& mesh, float foot, float height, float neck)
{
    turn(mesh, {ringAt(0, foot * 0.96F, 0.7F), ringAt(0.05F, foot), ringAt(0.11F, foot * 0.94F),
                ringAt(0.14F, foot * 0.76F, 0.8F), ringAt(0.19F, foot * 0.72F),
                ringAt(0.25F, foot * 0.52F, 0.9F), ringAt(height - 0.07F, neck),
                ringAt(height - 0.035F, neck * 1.75F), ringAt(height, neck * 0.9F, 0.75F)});
}

void addKnob(Mesh& mesh, float y, float radius)
{
    turn(mesh, {ringAt(y - radius * 0.85F, radius * 0.5F, 0.8F),
                ringAt(y - radius * 0.4F, radius * 0.93F), ringAt(y + radius * 0.2F, radius),
                ringAt(y + radius * 0.72F, radius * 0.68F), ringAt(y + radius, 0)});
}

/// Adds `count` points or battlements round a rim.
void addCrest(Mesh& mesh, int count, Vec2 foot, Vec2 top, Vec2 radii)
{
    for (int point = 0; point < count; ++point) {
        const Vec2 out = directionOf(2 * kPi * point / count);
        addRod(mesh, lifted(out * foot.x, foot.y), lifted(out * top.x, top.y), radii, 4, Colour(1));
    }
}

void addHorse(Mesh& mesh)
{
    const Colour white(1);
    addLoft(mesh, {}, 10, Finish::Plain,
            {{0.26F, {0.17F, 0.22F}, white * 0.85F, -0.02F},
             {0.42F, {0.15F, 0.22F}, white, 0},
             {0.6F, {0.115F, 0.16F}, white, 0.07F},
             {0.78F, {0.1F, 0.16F}, white, 0.04F},
             {0.89F, {0.07F, 0.1F}, white, 0},
             {0.92F, {}, white, 0}});
    addRod(mesh, {0, 0.78F, -0.02F}, {0, 0.6F, -0.33F}, {0.125F, 0.075F}, 8, white);
    addLoft(mesh, {}, 4, Finish::Plain,
            {{0.3F, {}, white * 0.7F, 0.2F},
             {0.6F, {0.04F, 0.08F}, white * 0.7F, 0.22F},
             {0.84F, {0.04F, 0.08F}, white * 0.7F, 0.16F},
             {0.95F, {}, white * 0.7F, 0.04F}});
    for (const float side : {-1.0F, 1.0F}) {
        addRod(mesh, {0.055F * side, 0.86F, 0}, {0.075F * side, 1.02F, -0.02F}, {0.04F, 0}, 4,
               white);
        addLump(mesh, {0.098F * side, 0.77F, -0.11F}, Vec3(0.022F), 4, white * 0.35F);
    }
}

/// Four slabs from one square outline to another. Each is a half-width and a height.
void addBand(Mesh& mesh, Vec2 inner, Vec2 outer, Colour colour)
{
    for (int quarter = 0; quarter < 4; ++quarter) {
        const auto at = [&](Vec2 edge, float side) {
            return lifted(turned({edge.x * side, edge.x}, kPi / 2 * quarter), edge.y);
        };
        const Polygon face{at(outer, -1), at(outer, 1), at(inner, 1), at(inner, -1)};
        mesh.addPolygon(face, [&](Vec3 point) { return Corner{point, normalOf(face), colour}; });
    }
}

/// As one side reads them: files in front, and ranks on the left.
void addCoordinates(Mesh& mesh, bool forWhite)
{
    constexpr float kHeight = 0.03F;
    for (int index = 0; index < 16; ++index) {
        const auto along = static_cast<float>(index % 8);
        const int ordinal = forWhite ? index % 8 : 7 - index % 8;
        const char letter = static_cast<char>((index < 8 ? 'A' : '1') + ordinal);
        const Vec3 at = Chessboard::spotAt(index < 8 ? Vec2(along, -0.87F) : Vec2(-0.87F, along));
        for (const Polygon& stroke : lettering({&letter, 1}, Vec2(kHeight))) {
            mesh.addPolygon(stroke, [&](Vec3 point) {
                const Vec2 spot = flat(at) + Vec2(point.x, kHeight / 2 - point.y);
                return Corner{lifted(forWhite ? spot : -spot, at.y + 0.001F), kUp, rgb(0xEAD39A)};
            });
        }
    }
}

} // namespace

Mesh manMesh(chess::Role role)
{
    using enum chess::Role;
    Mesh mesh;
    if (role == None) {
        addLoft(mesh, {}, 4, Finish::Plain, {ringAt(0, 0.36F), ringAt(0.75F, 0.17F), ringAt(1, 0)});
    } else if (role == Pawn) {
        addPedestal(mesh, 0.28F, 0.46F, 0.09F);
        addKnob(mesh, 0.57F, 0.15F);
    } else if (role == Knight) {
        addPedestal(mesh, 0.33F, 0.33F, 0.14F);
        addHorse(mesh);
    } else if (role == Bishop) {
        addPedestal(mesh, 0.32F, 0.62F, 0.095F);
        turn(mesh, {ringAt(0.61F, 0.08F, 0.8F), ringAt(0.69F, 0.16F), ringAt(0.78F, 0.165F),
                    ringAt(1.06F, 0.015F)});
        addKnob(mesh, 1.09F, 0.05F);
        for (const float side : {-1.0F, 1.0F})
            addRod(mesh, {0, 0.8F, 0.15F * side}, {0.06F, 0.93F, 0.055F * side}, Vec2(0.022F), 4,
                   Colour(0.3F));
    } else if (role == Rook) {
        addPedestal(mesh, 0.33F, 0.62F, 0.15F);
        turn(mesh, {ringAt(0.6F, 0.2F, 0.8F), ringAt(0.64F, 0.245F), ringAt(0.76F, 0.25F),
                    ringAt(0.765F, 0.17F), ringAt(0.72F, 0, 0.6F)});
        addCrest(mesh, 6, {0.19F, 0.74F}, {0.19F, 0.84F}, Vec2(0.068F));
    } else if (role == Queen) {
        addPedestal(mesh, 0.36F, 0.8F, 0.11F);
        turn(mesh, {ringAt(0.79F, 0.11F, 0.8F), ringAt(0.95F, 0.13F), ringAt(1.06F, 0.2F),
                    ringAt(1.08F, 0.13F, 0.8F), ringAt(1.16F, 0)});
        addCrest(mesh, 8, {0.17F, 1.03F}, {0.23F, 1.15F}, {0.04F, 0.012F});
        addKnob(mesh, 1.19F, 0.055F);
    } else {
        addPedestal(mesh, 0.37F, 0.86F, 0.12F);
        turn(mesh, {ringAt(0.85F, 0.12F, 0.8F), ringAt(1, 0.15F), ringAt(1.11F, 0.21F),
                    ringAt(1.15F, 0.13F), ringAt(1.18F, 0)});
        addRod(mesh, kUp * 1.15F, kUp * 1.41F, Vec2(0.042F), 6, Colour(1));
        addRod(mesh, {-0.1F, 1.31F, 0}, {0.1F, 1.31F, 0}, Vec2(0.04F), 6, Colour(1));
    }
    return mesh;
}

Mesh boardMesh(Detail detail)
{
    constexpr float kField = 4 * Chessboard::kSquare;
    constexpr float kTop = Chessboard::kThickness;
    constexpr float kRim = Chessboard::kHalfWidth;
    Mesh mesh;
    Random grain(1);
    for (chess::Square square = 0; square < chess::kSquares; ++square) {
        const bool light = (chess::fileOf(square) + chess::rankOf(square)) % 2 == 1;
        const Colour colour = rgb(light ? 0xE6C996 : 0xA66E42) * grain.between(0.96F, 1.03F);
        const Rect area = Rect::around(flat(Chessboard::spotOf(square)), Chessboard::kSquare / 2);
        mesh.addPolygon(area.corners(),
                        [&](Vec2 at) { return Corner{lifted(at, kTop), kUp, colour}; });
    }
    addBand(mesh, {kField, kTop}, {kField + 0.007F, kTop}, rgb(0xE0B347));
    addBand(mesh, {kField + 0.007F, kTop}, {kRim, kTop}, kWalnut);
    addBand(mesh, {kRim, kTop}, {kRim + 0.015F, 0}, kWalnut * 0.8F);
    if (detail == Detail::Near) {
        addCoordinates(mesh, true);
        addCoordinates(mesh, false);
    }
    return mesh;
}

} // namespace sf
