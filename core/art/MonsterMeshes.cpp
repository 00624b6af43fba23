#include "art/MonsterMeshes.h"

#include "geometry/SmoothShapes.h"

namespace sf {
namespace {

constexpr Colour kIvory = rgb(0xF4EBD2);
constexpr Colour kPupil = rgb(0x221C1A);
constexpr Colour kMoss = rgb(0x5E9440);
constexpr std::array kFlanks{-1.0F, 1.0F};

/// A pair, which shine in the dark.
void addEyes(Mesh& mesh, Vec3 right, float radius, Colour colour, bool pupils = false)
{
    for (const float side : kFlanks) {
        const Vec3 at = right * Vec3(side, 1, 1);
        addRod(mesh, at, at - Vec3(0, 0, radius * 0.5F), {radius, 0}, 5, colour,
               Finish::IndoorLamp);
        if (pupils)
            addRod(mesh, at - Vec3(0, 0, radius * 0.3F), at - Vec3(0, 0, radius * 0.7F),
                   {radius * 0.55F, 0}, 4, kPupil);
    }
}

void addPair(Mesh& mesh, Vec3 from, Vec3 to, float radius, Colour colour,
             Finish finish = Finish::Plain)
{
    for (const float side : kFlanks)
        addRod(mesh, from * Vec3(side, 1, 1), to * Vec3(side, 1, 1), {radius, 0}, 3, colour,
               finish);
}

Mesh mosslump()
{
    constexpr Colour kSkin = rgb(0x2FA48C);
    Mesh mesh;
    addLoft(mesh, {}, 8, Finish::Plain,
            {{0, Vec2(0.48F), kSkin * 0.7F},
             {0.22F, Vec2(0.62F), kSkin},
             {0.55F, Vec2(0.5F), kSkin * 1.1F},
             {0.76F, Vec2(0.28F), rgb(0xB5D65A)},
             {0.84F, {}, rgb(0xB5D65A)}});
    addEyes(mesh, {0.19F, 0.46F, -0.5F}, 0.12F, rgb(0xB8B4A0), true);
    addPair(mesh, {0.02F, 0.8F, 0}, {0.2F, 1.12F, 0.04F}, 0.07F, rgb(0xF2B63C));
    return mesh;
}

Mesh capling()
{
    constexpr Colour kCap = rgb(0xCF3F36);
    Mesh mesh;
    addLoft(mesh, {}, 6, Finish::Plain,
            {{0.2F, {}, kIvory * 0.8F},
             {0.3F, Vec2(0.32F), kIvory * 0.9F},
             {0.95F, Vec2(0.24F), kIvory}});
    addLoft(mesh, {}, 8, Finish::Plain,
            {{0.95F, {}, kIvory * 0.6F},
             {0.88F, Vec2(0.7F), kCap * 0.8F},
             {1.2F, Vec2(0.52F), kCap},
             {1.42F, {}, kCap * 1.1F}});
    for (int spot = 0; spot < 4; ++spot) {
        const Vec2 out = directionOf(0.8F + kPi / 2 * static_cast<float>(spot));
        addRod(mesh, lifted(out * 0.5F, 1.16F), lifted(out * 0.56F, 1.21F), {0.13F, 0}, 4, kIvory);
    }
    addEyes(mesh, {0.11F, 0.68F, -0.24F}, 0.065F, kPupil);
    return mesh;
}

Mesh boar(Colour hide, Colour bristles, Colour eyes, int spines)
{
    Mesh mesh;
    addLump(mesh, {0, 0.64F, 0.08F}, {0.46F, 0.42F, 0.74F}, 6, hide);
    addRod(mesh, {0, 0.64F, -0.45F}, {0, 0.44F, -1}, {0.36F, 0.15F}, 5, hide * 0.85F);
    addRod(mesh, {0, 0.44F, -1}, {0, 0.43F, -1.07F}, {0.15F, 0}, 5, rgb(0xD99A8C));
    addPair(mesh, {0.15F, 0.4F, -0.88F}, {0.34F, 0.82F, -1.12F}, 0.07F, kIvory);
    addPair(mesh, {0.2F, 0.88F, -0.45F}, {0.42F, 1.1F, -0.4F}, 0.1F, hide * 0.7F);
    addEyes(mesh, {0.18F, 0.75F, -0.72F}, 0.05F, eyes);
    for (int spine = 0; spine < spines; ++spine) {
        const float z = -0.3F + 0.95F * static_cast<float>(spine) / static_cast<float>(spines);
        const float out = 0.06F + 0.2F * static_cast<float>(spine % 2);
        addPair(mesh, {out, 0.88F, z}, {out * 2, 1.3F - out * 0.5F, z + 0.22F}, 0.1F, bristles);
    }
    return mesh;
}

Mesh tuskling()
{
    return boar(rgb(0x9A5F38), rgb(0x4A3022), rgb(0xE08A2A), 2);
}

Mesh thornback()
{
    Mesh mesh;
    addCopy(mesh, boar(rgb(0x55405E), rgb(0xD9563C), rgb(0xFF5030), 9),
            Placement{.scale = 2.8F}.matrix());
    return mesh;
}

Mesh frostmuzzle()
{
    constexpr Colour kFur = rgb(0xB9CFE4);
    constexpr Colour kIce = rgb(0x4FA8D8);
    Mesh mesh;
    addRod(mesh, {0, 0.78F, 0.65F}, {0, 0.86F, -0.3F}, {0.24F, 0.38F}, 5, kFur);
    addLump(mesh, {0, 1.1F, -0.58F}, {0.27F, 0.24F, 0.3F}, 5, kFur * 1.1F);
    addRod(mesh, {0, 1.04F, -0.75F}, {0, 0.98F, -1.14F}, {0.15F, 0.06F}, 4, Colour(0.97F));
    addPair(mesh, {0.14F, 1.26F, -0.52F}, {0.22F, 1.58F, -0.48F}, 0.1F, kFur * 0.7F);
    addPair(mesh, {0.1F, 1.1F, -0.15F}, {0.26F, 1.5F, 0.15F}, 0.1F, kIce, Finish::IndoorLamp);
    addRod(mesh, {0, 0.85F, 0.7F}, {0, 1.15F, 1.3F}, {0.16F, 0}, 4, kFur * 0.75F);
    addEyes(mesh, {0.13F, 1.18F, -0.81F}, 0.05F, kIce);
    return mesh;
}

Mesh stoneFolk(Colour stone, Colour embers)
{
    Mesh mesh;
    addStone(mesh, {0, 1.25F, 0}, {0.72F, 0.62F, 0.52F}, stone);
    addStone(mesh, {0, 1.9F, -0.18F}, {0.34F, 0.28F, 0.32F}, stone * 1.15F, 4);
    addLump(mesh, {0.3F, 1.72F, 0.15F}, {0.36F, 0.12F, 0.3F}, 4, kMoss);
    addEyes(mesh, {0.12F, 1.93F, -0.44F}, 0.065F, embers);
    addRod(mesh, {0, 1.3F, -0.44F}, {0, 1.3F, -0.58F}, {0.15F, 0}, 4, embers, Finish::IndoorLamp);
    return mesh;
}

Mesh cragling()
{
    return stoneFolk(rgb(0x77716C), rgb(0xE07A22));
}

Mesh cairnKing()
{
    constexpr Colour kStone = rgb(0x5A6070);
    Mesh king = stoneFolk(kStone, rgb(0x3CC8C0));
    for (const float side : kFlanks) {
        addStone(king, {0.74F * side, 1.66F, 0}, Vec3(0.3F), kStone * 1.2F);
        addStone(king, {0.78F * side, 2, 0}, {0.18F, 0.12F, 0.18F}, kStone * 1.4F, 4);
    }
    for (int point = 0; point < 6; ++point) {
        const Vec2 out = directionOf(kPi / 3 * static_cast<float>(point));
        addRod(king, lifted(out * 0.2F + Vec2(0, -0.18F), 2.06F),
               lifted(out * 0.3F + Vec2(0, -0.18F), 2.42F), {0.08F, 0}, 3, rgb(0xE8B33F));
    }
    Mesh mesh;
    addCopy(mesh, king, Placement{.scale = 2.4F}.matrix());
    return mesh;
}

} // namespace

Mesh bodyMesh(Breed breed)
{
    constexpr std::array<Mesh (*)(), kBreedCount> kMakers{
        mosslump, capling, tuskling, frostmuzzle, cragling, thornback, cairnKing};
    return kMakers[std::to_underlying(breed)]();
}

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

const Anatomy& anatomyOf(Breed breed)
{
    static constexpr std::array<Anatomy, kBreedCount> kAnatomies{{
        {},
        {{{0.16F, 0.34F, 0}, 0.34F, 0.11F}, {{0.3F, 0.72F, 0}, 0.36F, 0.06F}, true, 0xE6D8B8},
        {{{0.26F, 0.42F, 0.45F}, 0.42F, 0.12F},
         {{0.26F, 0.42F, -0.3F}, 0.42F, 0.12F},
         false,
         0x6B4128},
        {{{0.17F, 0.7F, 0.55F}, 0.7F, 0.1F}, {{0.22F, 0.7F, -0.25F}, 0.7F, 0.1F}, false, 0xA5BCD4},
        {{{0.32F, 0.82F, 0}, 0.82F, 0.26F}, {{0.76F, 1.55F, 0}, 1.1F, 0.27F}, true, 0x6C6661},
        {{{0.73F, 1.18F, 1.26F}, 1.18F, 0.36F},
         {{0.73F, 1.18F, -0.84F}, 1.18F, 0.38F},
         false,
         0x3F2F47},
        {{{0.77F, 1.97F, 0}, 1.97F, 0.62F}, {{1.9F, 3.72F, 0}, 2.7F, 0.66F}, true, 0x555B6A},
    }};
    return kAnatomies[std::to_underlying(breed)];
}

} // namespace sf
