#include "art/ItemMeshes.h"

#include "geometry/SmoothShapes.h"

namespace sf {
namespace {

constexpr Colour kHaft = rgb(0x8A5C36);
constexpr Colour kEdge = rgb(0xC4CED4);
constexpr Colour kGilt = rgb(0xE8B33F);

void addHaft(Mesh& mesh, float length, float radius = 0.03F)
{
    addRod(mesh, -kUp * 0.18F, kUp * length, Vec2(radius), 5, kHaft);
}

/// Flat, and swept back at its point by `curve`.
void addBlade(Mesh& mesh, float from, float to, float width, float curve, Colour colour,
              Finish finish = Finish::Plain)
{
    addLoft(mesh, {}, 4, finish,
            {{from, {0.02F, width * 0.7F}, colour * 0.85F},
             {glm::mix(from, to, 0.7F), {0.02F, width}, colour, curve * 0.3F},
             {to, {}, colour, curve}});
}

void addHilt(Mesh& mesh, float width)
{
    addHaft(mesh, 0.1F);
    addRod(mesh, {0, 0.11F, -width}, {0, 0.11F, width}, Vec2(0.035F), 4, kGilt);
}

} // namespace

Mesh itemMesh(Item item)
{
    const float length = weaponIn(item) ? rulesOf(*weaponIn(item)).length : 0;
    Mesh mesh;
    switch (item) {
    case Item::Staff:
        addRod(mesh, -kUp * 0.35F, kUp * length, {0.025F, 0.04F}, 5, rgb(0xB98A55));
        addLump(mesh, kUp * length, Vec3(0.075F), 5, kHaft);
        break;
    case Item::Hatchet:
        addHaft(mesh, length);
        addLoft(mesh, kUp * length, 4, Finish::Plain,
                {{-0.32F, {}, kEdge, -0.22F},
                 {-0.2F, {0.035F, 0.17F}, kEdge * 0.8F, -0.1F},
                 {-0.06F, {0.035F, 0.17F}, kEdge * 0.8F, -0.1F},
                 {0.06F, {}, kEdge, -0.22F}});
        break;
    case Item::Sabre:
        addHilt(mesh, 0.1F);
        addBlade(mesh, 0.12F, length, 0.075F, 0.2F, rgb(0xF4EBD2));
        break;
    case Item::Spear:
        addRod(mesh, -kUp * 0.5F, kUp * (length - 0.4F), Vec2(0.026F), 5, rgb(0x3D566E));
        addBlade(mesh, length - 0.45F, length, 0.09F, 0, rgb(0x58B4E0), Finish::IndoorLamp);
        break;
    case Item::Maul:
        addHaft(mesh, length, 0.036F);
        addStone(mesh, kUp * (length - 0.1F), {0.17F, 0.17F, 0.3F}, rgb(0x6A6478));
        addRod(mesh, kUp * length, kUp * (length + 0.2F), {0.06F, 0}, 4, rgb(0x9A62D0),
               Finish::IndoorLamp);
        break;
    case Item::Sunblade:
        addHilt(mesh, 0.19F);
        addBlade(mesh, 0.12F, length, 0.11F, 0, rgb(0xD89A2C), Finish::IndoorLamp);
        break;
    case Item::Potion:
        addLump(mesh, kUp * 0.1F, Vec3(0.17F), 6, rgb(0xB82C30), Finish::IndoorLamp);
        addRod(mesh, kUp * 0.24F, kUp * 0.4F, Vec2(0.055F), 5, rgb(0xE8D8B8));
        break;
    case Item::Essence:
        addRod(mesh, kUp * 0.1F, kUp * 0.42F, {0.15F, 0}, 4, rgb(0x3C78D0), Finish::IndoorLamp);
        addRod(mesh, kUp * 0.1F, -kUp * 0.15F, {0.15F, 0}, 4, rgb(0x2C58B0), Finish::IndoorLamp);
        break;
    }
    return mesh;
}

} // namespace sf
