#include "view/Sky.h"

namespace sf {
namespace {

enum class SkyPart : std::uint8_t { Dome, Star, Sun, Moon, Cloud, ShootingStar };

constexpr std::uint32_t kDomeSides = 24;
constexpr std::uint32_t kDomeRings = 13;

/// The dome's quads come first, each a cluster; then the stars, and then all that moves.
constexpr std::uint32_t kFirstStarIndex = 6 * kDomeSides * kDomeRings;

Corner skyCorner(Vec3 position, SkyPart part, Colour colour = Colour(1), Vec3 normal = kUp)
{
    return {position, normal, colour, static_cast<std::uint8_t>(part)};
}

Vec3 towards(float heading, float elevation)
{
    return lifted(directionOf(heading) * std::cos(elevation), std::sin(elevation));
}

void addDome(Mesh& mesh)
{
    // Closest near the horizon, where the colour changes fastest.
    constexpr std::array kElevations{-90.0F, -55.0F, -25.0F, -8.0F, -2.0F, 0.0F,  3.0F,
                                     7.0F,   13.0F,  21.0F,  32.0F, 46.0F, 65.0F, 90.0F};
    for (const float degrees : kElevations) {
        for (std::uint32_t side = 0; side < kDomeSides; ++side)
            mesh.addVertex(skyCorner(towards(2 * kPi * side / kDomeSides, glm::radians(degrees)),
                                     SkyPart::Dome));
    }
    static_assert(kElevations.size() == kDomeRings + 1);
    for (std::uint32_t a = 0; a < kDomeRings * kDomeSides; ++a) {
        const std::uint32_t b = a / kDomeSides * kDomeSides + (a + 1) % kDomeSides;
        mesh.indices.insert(mesh.indices.end(),
                            {b, a, a + kDomeSides, b, a + kDomeSides, b + kDomeSides});
        mesh.closeCluster();
    }
}

void addStars(Mesh& mesh, Random& random)
{
    for (int star = 0; star < 220; ++star) {
        const float heading = random.between(0, 2 * kPi);
        const float elevation = std::asin(random.between(0.08F, 0.98F));
        const float size = random.between(0.0011F, 0.0024F);
        const Colour brightness(random.between(0.35F, 1));
        const auto corner = [&](float right, float up) {
            return skyCorner(
                towards(heading - right * size / std::cos(elevation), elevation + up * size),
                SkyPart::Star, brightness);
        };
        mesh.addPolygon(std::array{corner(-1, -0.6F), corner(1, -0.6F), corner(0, 1.2F)});
    }
}

/// In the x-y plane: the shader turns it to face the camera from the sun's or moon's direction.
void addDisc(Mesh& mesh, SkyPart part, float radius)
{
    constexpr int kSides = 16;
    mesh.addPolygon(std::views::iota(0, kSides), [&](int side) {
        const float angle = 2 * kPi * side / kSides;
        return skyCorner(Vec3(std::cos(angle), std::sin(angle), 0) * radius, part);
    });
}

/// x runs from its tail at -1 to its head at 0. The shader flies it across the sky.
void addShootingStar(Mesh& mesh)
{
    const auto corner = [](float x, float y, float brightness) {
        return skyCorner({x, y, 0}, SkyPart::ShootingStar, Colour(brightness));
    };
    mesh.addPolygon(
        std::array{corner(-1, 0, 0), corner(-0.04F, -1, 1), corner(0, 0, 1), corner(-0.04F, 1, 1)});
}

void addCloud(Mesh& mesh, Random& random, float heading)
{
    const float elevation = glm::radians(random.between(6, 26));
    const float size = random.between(0.05F, 0.085F) + elevation * 0.12F;
    // The middle puff is the largest, and comes last so that it lies in front.
    for (const float along : {-0.9F, 0.8F, 0.0F}) {
        const Vec3 base = towards(heading + along * size * 0.7F, elevation);
        const float width = size * (1.35F - 0.45F * std::abs(along)) * random.between(0.85F, 1.15F);
        const Shape puff{Shape::Kind::Ball, Vec3(width, width * 0.55F, width), {}, 7, 0.12F,
                         random.next()};
        for (const Polygon& face : facesOf(puff)) {
            if (glm::dot(normalOf(face), base) > 0.3F)
                continue;
            mesh.addPolygon(face, [&](Vec3 corner) {
                corner.y = std::max(corner.y - width * 0.2F, 0.0F);
                return skyCorner(base + corner, SkyPart::Cloud, Colour(1), normalOf(face));
            });
        }
    }
}

} // namespace

Mesh skyMesh(Seed seed)
{
    constexpr int kClouds = 13;
    Random random(mixed(seed, "sky"));
    Mesh mesh;
    addDome(mesh);
    addStars(mesh, random);
    addShootingStar(mesh);
    mesh.closeCluster();
    addDisc(mesh, SkyPart::Sun, 0.038F);
    addDisc(mesh, SkyPart::Moon, 0.026F);
    for (int cloud = 0; cloud < kClouds; ++cloud)
        addCloud(mesh, random, 2 * kPi * (cloud + random.between(0, 0.5F)) / kClouds);
    mesh.closeCluster();
    return mesh;
}

void addSky(DrawListBuilder& builder, MeshId sky, bool mirrors)
{
    constexpr float kInsideTheView = 100;
    constexpr float kBeyondEverything = 10'000;
    const Frame& frame = builder.frame;
    const auto placed = [&](const Box& directions, float distance) {
        return Box{frame.camera.position + directions.min * distance,
                   frame.camera.position + directions.max * distance};
    };
    // Sea and land together cover all that is lower than the sea's rim.
    const bool overSea =
        frame.quality.has(Feature::Culling) && frame.camera.position.y > 0 &&
        std::ranges::contains(builder.lists()[Pass::Main], Layer::Sea, &Draw::layer);
    const float rim =
        overSea ? -frame.camera.position.y / (0.9F * frame.ranges.horizon) : -kInfinity;
    builder.addClusters({sky, nullptr, Shading::Sky, Layer::Sky}, [&](const Cluster& part) {
        if (part.range.first >= kFirstStarIndex)
            return part.range.first > kFirstStarIndex || frame.daylight.toSun.y < 0;
        return frame.debugCamera ||
               (part.bounds.max.y > rim && builder.view.sees(placed(part.bounds, kInsideTheView)) &&
                !builder.horizon.hides(placed(part.bounds, kBeyondEverything)));
    });
    if (mirrors)
        builder.add({sky, nullptr, Shading::MirroredSky, Layer::Sky});
}

Mesh softDiscMesh()
{
    constexpr std::uint32_t kSides = 10;
    Mesh mesh;
    mesh.addVertex({});
    for (std::uint32_t side = 0; side < kSides; ++side) {
        mesh.addVertex({lifted(directionOf(2 * kPi * side / kSides), 0), kUp, Colour(0)});
        mesh.indices.insert(mesh.indices.end(), {0, 1 + side, 1 + (side + 1) % kSides});
    }
    return mesh;
}

} // namespace sf
