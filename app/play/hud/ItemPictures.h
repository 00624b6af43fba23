#pragma once

#include "runtime/Runtime.h"

#include <QImage>

namespace sf {

/// Icons of what a player can have, drawn from the world's meshes when they are first wanted. One
/// is null if the thing has no mesh.
class ItemPictures {
public:
    /// `runtime` must outlive it.
    explicit ItemPictures(const Runtime& runtime) : m_runtime(runtime) {}

    QImage ofItem(Item item);
    QImage ofFlag(FlagId flag);
    /// In the player's own colours. Paint is shown on the car.
    QImage ofWear(WearId wear);

private:
    enum class Kind : std::uint8_t { Item, Flag, Wear };

    QImage remembered(Kind kind, std::size_t number, const std::function<QImage()>& draw);

    const Runtime& m_runtime;
    WorldHash m_world{};
    Look m_look;
    std::map<std::pair<Kind, std::size_t>, QImage> m_pictures;
};

} // namespace sf
