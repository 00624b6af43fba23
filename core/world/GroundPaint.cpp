#include "world/GroundPaint.h"

#include "world/Scatter.h"

namespace sf {

Colour groundColour(const World& world, Vec3 point, Vec3 normal)
{
    const GroundColours& colours = world.colours;
    const float mottle = fractalNoise(mixed(world.seed, 4), flat(point) / 45.0F, 2);
    Colour colour = glm::mix(colours.grass, colours.meadow, ramp(-0.3F, 0.5F, mottle));
    for (const ScatterLayer& layer : world.scatter) {
        if (layer.ground && point.y >= layer.height.x && point.y <= layer.height.y)
            colour = glm::mix(colour, *layer.ground, 0.85F * scatterDensity(layer, flat(point)));
    }

    const float belowSnow = colours.snowLine - point.y + mottle * 22;
    const float bare =
        std::max(ramp(0.86F, 0.78F, normal.y), belowSnow < 90 ? ramp(75, 40, belowSnow) : 0);
    colour = glm::mix(colour, colours.rock, bare);
    if (belowSnow < 0)
        colour = glm::mix(colour, colours.snow, ramp(0.5F, 0.65F, normal.y));
    if (world.terrain.hasSea())
        colour = glm::mix(colour, colours.sand, ramp(3.0F, 2.2F, point.y + mottle));
    constexpr float kStrand = 1.5F;
    if (point.y < world.terrain.waters().levelAt(flat(point), kStrand) + 2 * Waters::kFreeboard)
        colour = glm::mix(colour, colours.sand, 0.6F);
    const Dab dab = world.terrain.paint().at(flat(point));
    return glm::mix(colour, dab.colour, dab.opacity);
}

Colour seabedColour(const SeaColours& sea, Colour sand, float depth)
{
    const Colour shallow = sand * glm::mix(Colour(0.9F), sea.shallowBed, ramp(0, 2, depth));
    return glm::mix(shallow, sea.deepBed, ramp(1, 11, depth));
}

Colour inlandWaterColour(const SeaColours& sea, float depth)
{
    const Colour shallow = glm::mix(sea.foam, sea.shallow, 0.8F) * 0.82F;
    return glm::mix(shallow, glm::mix(sea.shallow, sea.deep, 0.85F), ramp(-0.3F, 1.6F, depth));
}

float groundShade(const World& world, Vec2 point)
{
    constexpr float kReach = 3.5F;
    float nearest = kReach;
    world.pieceGrid.anyIn(Rect::around(point, kReach), [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        if (piece.shadesGround)
            nearest = std::min(nearest, world.distanceToFootprint(piece, point));
        return nearest == 0;
    });
    return glm::mix(0.8F, 1.0F, ramp(0, kReach, nearest));
}

} // namespace sf
