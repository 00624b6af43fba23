#include "game/Figure.h"

#include "geometry/Loft.h"

#include <glm/ext/matrix_transform.hpp>

namespace sf {
namespace {

constexpr Colour kSkin = rgb(0xF0C19A);
constexpr Colour kHair = rgb(0x6A4129);
constexpr Colour kCoat = rgb(0xD9563C);
constexpr Colour kScarf = rgb(0xF6E7C1);
constexpr Colour kTrousers = rgb(0x3D566E);
constexpr Colour kLeather = rgb(0x5B3B27);
constexpr Colour kCanvas = rgb(0x7F8F55);
constexpr Colour kStraw = rgb(0xEBC96E);
constexpr float kHipHeight = 0.72F;

void addBead(Mesh& mesh, Vec3 centre, Vec3 radius, int sides, Colour colour)
{
    addLoft(mesh, centre, sides,
            {{-radius.y, {}, colour},
             {-radius.y * 0.7F, flat(radius) * 0.75F, colour},
             {0, flat(radius), colour},
             {radius.y * 0.7F, flat(radius) * 0.75F, colour},
             {radius.y, {}, colour}});
}

void addHead(Mesh& mesh)
{
    addBead(mesh, {0, 0.76F, -0.01F}, {0.18F, 0.19F, 0.18F}, 10, kSkin);
    addBead(mesh, {0, 0.78F, 0.045F}, {0.19F, 0.18F, 0.17F}, 10, kHair);
    addBead(mesh, {0, 0.73F, -0.185F}, Vec3(0.03F), 5, kSkin * 0.94F);
    for (const float side : {-1.0F, 1.0F})
        addBead(mesh, {0.07F * side, 0.78F, -0.165F}, {0.02F, 0.03F, 0.015F}, 5, rgb(0x2B2320));
    addLoft(mesh, {0, 0.87F, 0.01F}, 12,
            {{0, {}, kStraw * 0.8F},
             {-0.02F, Vec2(0.32F), kStraw * 0.9F},
             {0, Vec2(0.32F), kStraw},
             {0.035F, Vec2(0.18F), kStraw},
             {0.04F, Vec2(0.175F), kCoat},
             {0.08F, Vec2(0.17F), kCoat},
             {0.085F, Vec2(0.168F), kStraw},
             {0.16F, Vec2(0.135F), kStraw},
             {0.18F, {}, kStraw}});
}

Mesh trunk()
{
    Mesh mesh;
    addLoft(mesh, {}, 10,
            {{-0.09F, {}, kCoat * 0.7F},
             {-0.08F, {0.23F, 0.17F}, kCoat * 0.9F},
             {0.1F, {0.195F, 0.14F}, kCoat},
             {0.105F, {0.2F, 0.145F}, kLeather},
             {0.16F, {0.2F, 0.145F}, kLeather},
             {0.165F, {0.195F, 0.14F}, kCoat},
             {0.42F, {0.22F, 0.155F}, kCoat},
             {0.52F, {0.17F, 0.125F}, kCoat},
             {0.56F, {}, kCoat}});
    addBead(mesh, {0, 0.565F, 0}, {0.145F, 0.06F, 0.135F}, 8, kScarf);
    addBead(mesh, {0, 0.31F, 0.2F}, {0.17F, 0.19F, 0.11F}, 8, kCanvas);
    addBead(mesh, {0, 0.5F, 0.21F}, {0.2F, 0.06F, 0.07F}, 8, kScarf * 0.92F);
    addHead(mesh);
    return mesh;
}

Mesh arm()
{
    Mesh mesh;
    addLoft(mesh, {}, 7,
            {{-0.42F, {}, kCoat, -0.05F},
             {-0.41F, Vec2(0.058F), kCoat, -0.05F},
             {-0.22F, Vec2(0.063F), kCoat},
             {0, Vec2(0.072F), kCoat},
             {0.06F, {}, kCoat}});
    addBead(mesh, {0, -0.46F, -0.065F}, {0.055F, 0.07F, 0.058F}, 6, kSkin);
    return mesh;
}

Mesh leg()
{
    Mesh mesh;
    addLoft(mesh, {}, 7,
            {{-kHipHeight, {}, kLeather, -0.04F},
             {-kHipHeight, {0.085F, 0.14F}, kLeather, -0.04F},
             {-0.63F, {0.08F, 0.125F}, kLeather, -0.035F},
             {-0.58F, Vec2(0.07F), kLeather},
             {-0.46F, Vec2(0.082F), kLeather},
             {-0.455F, Vec2(0.074F), kTrousers},
             {0, Vec2(0.1F), kTrousers}});
    return mesh;
}

} // namespace

Mesh figureMesh(FigurePart part)
{
    constexpr std::array kMakers{trunk, arm, leg};
    return kMakers[static_cast<std::size_t>(part)]();
}

std::array<PosedPart, 5> poseFigure(const AvatarPose& pose)
{
    const float speed = glm::length(flat(pose.velocity));
    const float effort = std::min(std::sqrt(speed) * 0.33F, 0.95F);
    const float swing = glm::mix(std::sin(pose.stride) * effort, 0.5F, pose.airborne);
    // The hips sink as the legs spread, which keeps the feet on the ground.
    const float hips = kHipHeight * glm::mix(1.0F, std::cos(swing), 0.45F);
    const Mat4 root = Placement{pose.feet + kUp * hips, pose.heading}.matrix();
    const auto jointed = [](const Mat4& parent, Vec3 joint, float forward, float outward) {
        return glm::rotate(glm::rotate(glm::translate(parent, joint), forward, {1, 0, 0}), outward,
                           {0, 0, 1});
    };
    const Mat4 chest = jointed(root, {}, -0.025F * speed, 0);
    const float spread = 0.14F + 0.6F * pose.airborne;
    return {{{FigurePart::Trunk, chest},
             {FigurePart::Arm, jointed(chest, {0.235F, 0.46F, 0}, -swing, spread)},
             {FigurePart::Arm, jointed(chest, {-0.235F, 0.46F, 0}, swing, -spread)},
             {FigurePart::Leg, jointed(root, {0.1F, 0, 0}, swing, 0)},
             {FigurePart::Leg, jointed(root, {-0.1F, 0, 0}, -swing, 0)}}};
}

} // namespace sf
