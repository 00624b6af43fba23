#include "art/FigureMeshes.h"

#include "geometry/SmoothShapes.h"

namespace sf {
namespace {

constexpr Colour kFull{1};

constexpr Colour kInk = rgb(0x2B2320);

/// A small diamond on the face.
void addFeature(Mesh& mesh, Vec3 centre, Vec2 radius, Colour colour, Finish finish = Finish::Plain)
{
    const Vec3 normal = glm::normalize(centre * Vec3(1, 0, 1));
    const Vec3 right = glm::cross(kUp, normal) * radius.x;
    mesh.addPolygon(std::array{right, kUp * radius.y, -right, -kUp * radius.y}, [&](Vec3 offset) {
        return Corner{centre + offset, normal, colour, tagOf(finish)};
    });
}

/// Its second dye is the skin.
Mesh head()
{
    Mesh mesh;
    addLoft(mesh, {0, 0, -0.01F}, 8, Finish::SecondDye,
            {{0, Vec2(0.07F), kFull * 0.85F},
             {0.07F, Vec2(0.17F), kFull},
             {0.19F, Vec2(0.2F), kFull},
             {0.32F, Vec2(0.16F), kFull},
             {0.37F, {}, kFull}});
    addLoft(mesh, {0, 0.14F, -0.2F}, 4, Finish::SecondDye,
            {{-0.025F, {}, kFull * 0.85F}, {0, Vec2(0.035F), kFull * 0.94F}, {0.04F, {}, kFull}});
    for (const float side : {-1.0F, 1.0F}) {
        addFeature(mesh, {0.075F * side, 0.19F, -0.184F}, {0.023F, 0.036F}, kInk);
        addFeature(mesh, {0.112F * side, 0.125F, -0.154F}, {0.03F, 0.02F}, {1, 0.76F, 0.76F},
                   Finish::SecondDye);
    }
    return mesh;
}

/// Its dyes are the sleeve or trouser leg, and the hand or boot at its end.
Mesh limb()
{
    Mesh mesh;
    addLoft(mesh, {}, 5, Finish::FirstDye,
            {{-0.25F, Vec2(0.082F), kFull}, {0, Vec2(0.095F), kFull}, {0.07F, {}, kFull}});
    addLoft(mesh, {}, 5, Finish::SecondDye,
            {{-kLimbLength - 0.07F, {}, kFull},
             {-kLimbLength, Vec2(0.088F), kFull},
             {-0.25F, Vec2(0.082F), kFull}});
    return mesh;
}

/// Its dyes are the coat, the skin, and the hat or the hair.
Mesh farBody()
{
    Mesh mesh;
    addLoft(
        mesh, {}, 5, Finish::FirstDye,
        {{-0.1F, {0.22F, 0.16F}, kFull * 0.9F}, {0.45F, {0.2F, 0.14F}, kFull}, {0.6F, {}, kFull}});
    addLoft(mesh, {}, 5, Finish::SecondDye,
            {{0.58F, Vec2(0.11F), kFull}, {0.87F, Vec2(0.18F), kFull}});
    addLoft(mesh, {}, 6, Finish::ThirdDye,
            {{0.86F, {}, kFull * 0.7F}, {0.85F, Vec2(0.24F), kFull}, {1.02F, {}, kFull}});
    return mesh;
}

Mesh farLimb()
{
    Mesh mesh;
    addLoft(mesh, {}, 3, Finish::FirstDye,
            {{-kLimbLength, Vec2(0.07F), kFull * 0.85F}, {0, Vec2(0.1F), kFull}});
    return mesh;
}

} // namespace

Mesh pawMesh()
{
    Mesh mesh;
    addLoft(mesh, {}, 4, Finish::FirstDye,
            {{-1.04F, {}, Colour(0.6F)},
             {-0.92F, Vec2(1.1F), Colour(0.75F)},
             {-0.5F, Vec2(0.8F)},
             {0.1F, Vec2(1)}});
    return mesh;
}

Mesh figureMesh(FigurePart part)
{
    constexpr std::array kMakers{head, limb, farBody, farLimb};
    return kMakers[static_cast<std::size_t>(part)]();
}

} // namespace sf
