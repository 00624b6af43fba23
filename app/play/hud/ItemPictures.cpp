#include "play/hud/ItemPictures.h"

#include "editing/Ghosts.h"
#include "maps/MeshPicture.h"

namespace sf {

QImage ItemPictures::remembered(Kind kind, std::size_t number, const std::function<QImage()>& draw)
{
    const Look& look = m_runtime.client().identity().look;
    if (m_world != m_runtime.world().hash || m_look != look)
        m_pictures.clear();
    m_world = m_runtime.world().hash;
    m_look = look;
    const auto [entry, fresh] = m_pictures.try_emplace({kind, number});
    if (fresh)
        entry->second = draw();
    return entry->second;
}

QImage ItemPictures::ofItem(Item item)
{
    return remembered(Kind::Item, std::to_underlying(item),
                      [&] { return pictureOf((*m_runtime.world().content)[item].mesh); });
}

QImage ItemPictures::ofFlag(FlagId flag)
{
    return remembered(Kind::Flag, flag, [&] {
        const World& world = m_runtime.world();
        const std::optional<std::size_t> prefab = world.story.flags[flag].icon;
        return prefab ? pictureOf(flatMeshOf(world, world.prefabs[*prefab])) : QImage();
    });
}

QImage ItemPictures::ofWear(WearId wear)
{
    return remembered(Kind::Wear, std::to_underlying(wear.slot) * kMostWear + wear.number, [&] {
        const Content& content = *m_runtime.world().content;
        const WearRules& rules = content[wear];
        if (wear.slot == WearSlot::Paint) {
            const VehicleRules& car = content[VehicleKind::Car];
            return pictureOf(car.body, std::array{rules.paint.value_or(car.paint),
                                                  rules.trim.value_or(car.trim)});
        }
        const Look::Part part = wear.slot == WearSlot::Hair  ? Look::Hair
                                : wear.slot == WearSlot::Hat ? Look::Hat
                                                             : Look::Coat;
        return pictureOf(rules.mesh,
                         std::array{rgb(m_look.dye(part).hex), rgb(m_look.dye(Look::Scarf).hex)});
    });
}

} // namespace sf
