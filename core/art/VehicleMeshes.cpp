#include "art/VehicleMeshes.h"

#include "geometry/Shapes.h"
#include "physics/Car.h"

#include <glm/ext/matrix_transform.hpp>

namespace sf {
namespace {

struct Paint {
    Colour colour;
    Finish finish = Finish::Plain;
};

constexpr Paint kPaint{Colour(1), Finish::FirstDye};
constexpr Paint kTrim{Colour(1), Finish::SecondDye};
constexpr Paint kRubber{rgb(0x35322F)};
constexpr Paint kSteel{rgb(0xC9CCCB)};
constexpr Paint kUpholstery{rgb(0x7A4C2E)};
constexpr Paint kGlass{rgb(0xB5DCE6)};
constexpr Paint kHeadlamp{rgb(0xFFF1C4), Finish::Lamp};
constexpr Paint kTailLamp{rgb(0xE2402E), Finish::Lamp};

constexpr Vec3 kForward{0, 0, -1};
constexpr Vec3 kBackward{0, 0, 1};
constexpr Vec3 kRight{1, 0, 0};

Shape box(Vec3 size, Vec2 taper = Vec2(1))
{
    return {Shape::Kind::Box, size, taper};
}

Shape tube(Vec2 section, float length, float taper, int sides)
{
    return {Shape::Kind::Cylinder, lifted(section, length), Vec2(taper), sides};
}

/// Adds a shape with its base at `at` and its top towards `axis`.
void add(Mesh& mesh, const Shape& shape, Paint paint, Vec3 at, Vec3 axis = kUp)
{
    Mat4 transform = glm::translate(Mat4(1), at);
    if (axis != kUp)
        transform =
            glm::rotate(transform, std::acos(glm::normalize(axis).y), glm::cross(kUp, axis));
    for (Polygon face : facesOf(shape)) {
        for (Vec3& corner : face)
            corner = transformed(transform, corner);
        std::vector<Corner> corners;
        for (const Vec3 corner : face)
            corners.push_back({corner, normalOf(face), paint.colour, tagOf(paint.finish)});
        mesh.addPolygon(corners);
    }
}

Mesh carBody()
{
    Mesh mesh;
    add(mesh, box({1.5F, 0.3F, 3.8F}), kPaint, {0, 0.3F, 0});
    add(mesh, box({1.5F, 0.42F, 1.4F}, {0.78F, 0.94F}), kPaint, {0, 0.6F, -1.2F});
    add(mesh, box({1.5F, 0.42F, 1.15F}, {0.84F, 0.72F}), kPaint, {0, 0.6F, 1.32F});
    add(mesh, box({0.3F, 0.02F, 1.3F}), kTrim, {0, 1.015F, -1.2F});
    add(mesh, box({0.3F, 0.02F, 0.82F}), kTrim, {0, 1.015F, 1.32F});
    add(mesh, box({0.62F, 0.42F, 0.06F}, {0.8F, 1}), kRubber, {0, 0.5F, -1.9F});
    add(mesh, box({1.3F, 0.42F, 0.03F}, {0.9F, 1}), kGlass, {0, 1, -0.58F}, {0, 1, 0.45F});
    add(mesh, box({1.3F, 0.55F, 0.18F}, {0.92F, 0.7F}), kUpholstery, {0, 0.6F, 0.7F},
        {0, 1, 0.15F});
    add(mesh, box({1.3F, 0.08F, 1.2F}), kUpholstery, {0, 0.58F, 0.1F});
    add(mesh, tube(Vec2(0.36F), 0.04F, 1, 7), kRubber, {kCarSeat.x, 0.98F, -0.14F}, {0, 0.5F, 1});
    for (const float side : {-1.0F, 1.0F}) {
        add(mesh, box({0.1F, 0.36F, 1.45F}), kTrim, {0.71F * side, 0.6F, 0.15F});
        add(mesh, box({1.8F, 0.11F, 0.12F}), kSteel, {0, 0.32F, 1.96F * side});
        add(mesh, tube(Vec2(0.17F), 0.2F, 1.6F, 6), kHeadlamp, {0.53F * side, 0.86F, -1.76F},
            kForward);
        add(mesh, box({0.22F, 0.12F, 0.08F}), kTailLamp, {0.56F * side, 0.62F, 1.88F});
    }
    for (const Vec2 wheel : Car::kWheels)
        add(mesh, box({0.4F, 0.25F, 1.25F}, {0.9F, 0.5F}), kPaint, lifted(wheel, 0.66F));
    return mesh;
}

Mesh wheel()
{
    Mesh mesh;
    add(mesh, tube(Vec2(2 * Car::kWheelRadius), 0.28F, 1, 10), kRubber, {-0.14F, 0, 0}, kRight);
    add(mesh, tube(Vec2(0.46F), 0.32F, 1, 5), {rgb(0xF6E7C1)}, {-0.16F, 0, 0}, kRight);
    return mesh;
}

Mesh flame()
{
    Mesh mesh;
    add(mesh, tube(Vec2(0.1F), 0.3F, 3, 5), {rgb(0x8FD3FF), Finish::IndoorLamp}, {}, kBackward);
    add(mesh, tube(Vec2(0.3F), 1.1F, 0, 5), {rgb(0xFF9A3C), Finish::IndoorLamp}, {0, 0, 0.3F},
        kBackward);
    return mesh;
}

Mesh planeBody()
{
    Mesh mesh;
    const Vec2 section{1.15F, 1.1F};
    add(mesh, tube(section, 2.2F, 1, 8), kPaint, {0, 1.4F, 0.7F}, kForward);
    add(mesh, tube(section, 1.1F, 0.72F, 8), kTrim, {0, 1.4F, -1.5F}, kForward);
    add(mesh, tube(section, 3.5F, 0.2F, 8), kPaint, {0, 1.4F, 0.7F}, {0, 0.06F, 1});
    add(mesh, box({0.7F, 0.3F, 0.03F}, {0.7F, 1}), kGlass, {0, 1.9F, -0.6F}, {0, 1, 0.6F});
    add(mesh, box({0.74F, 0.05F, 0.95F}), kUpholstery, {0, 1.91F, 0.05F});
    add(mesh, box({0.09F, 1.25F, 1.15F}, {1, 0.45F}), kTrim, {0, 1.6F, 3.65F}, {0, 1, 0.3F});
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 span = glm::normalize(Vec3(side, 0.08F, 0));
        const Vec3 root{0.3F * side, 1.1F, -0.55F};
        add(mesh, box({0.18F, 3.4F, 1.7F}, {0.7F, 0.8F}), kPaint, root, span);
        add(mesh, box({0.126F, 0.9F, 1.36F}, {0.5F, 0.6F}), kTrim, root + span * 3.4F, span);
        add(mesh, box(Vec3(0.12F)), {side < 0 ? rgb(0xE2402E) : rgb(0x59D47B), Finish::Lamp},
            root + span * 4.3F, span);
        add(mesh, box({0.08F, 1.5F, 0.95F}, {1, 0.55F}), kPaint, {0, 1.62F, 3.7F}, kRight * side);
        add(mesh, box({0.08F, 0.8F, 0.16F}), kSteel, {1.1F * side, 0.3F, -0.3F},
            {-0.3F * side, 1, 0});
        add(mesh, tube(Vec2(0.6F), 0.2F, 1, 8), kRubber, {1.05F * side, 0.3F, -0.3F},
            kRight * side);
    }
    add(mesh, box({0.08F, 0.8F, 0.1F}), kSteel, {0, 0.25F, -2});
    add(mesh, tube(Vec2(0.5F), 0.16F, 1, 8), kRubber, {-0.08F, 0.25F, -2}, kRight);
    return mesh;
}

Mesh propeller()
{
    Mesh mesh;
    add(mesh, tube(Vec2(0.36F), 0.45F, 0, 6), kSteel, {0, 0, 0.12F}, kForward);
    for (const float side : {-1.0F, 1.0F})
        add(mesh, box({0.1F, 1.05F, 0.04F}, {1.9F, 1}), kUpholstery, {}, kRight * side);
    return mesh;
}

} // namespace

Mesh vehicleMesh(VehiclePart part)
{
    constexpr std::array kMakers{carBody, wheel, flame, planeBody, propeller};
    return kMakers[static_cast<std::size_t>(part)]();
}

} // namespace sf
