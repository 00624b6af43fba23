// The menu's pages about the player's figure: its name and look, a shop's wares, and gestures.

#include "play/MenuPages.h"

#include "text/Format.h"

namespace sf {

MenuPages::Items MenuPages::avatar()
{
    Items items{
        {{tr("Name"), m_preferences.name,
          tr("Up to %1 letters. Choose it to begin, and again to keep it.").arg(kLongestName)},
         [this] { m_menu.askText([this](const QString& name) { m_preferences.rename(name); }); }},
        {{.label = tr("Surprise me"), .detail = tr("Picks a look for you."), .icon = "dice"},
         [this] { dressAtRandom(); }}};
    items.push_back(dyeing(Look::Skin, tr("Skin")));
    addWearing(items, WearSlot::Build, tr("Build"));
    addWearing(items, WearSlot::Hair, tr("Hair"));
    items.push_back(dyeing(Look::Hair, tr("Hair colour")));
    addWearing(items, WearSlot::Hat, tr("Hat"));
    items.push_back(dyeing(Look::Hat, tr("Hat colour")));
    addWearing(items, WearSlot::Clothes, tr("Clothes"));
    items.push_back(dyeing(Look::Coat, tr("Clothes colour")));
    items.push_back(dyeing(Look::Trousers, tr("Trousers")));
    items.push_back(dyeing(Look::Scarf, tr("Scarf")));
    addWearing(items, WearSlot::Paint, tr("Paint"));
    return items;
}

MenuItem MenuPages::dyeing(Look::Part part, const QString& label)
{
    Look& look = m_preferences.look;
    return {{label, capitalised(stringOf(look.dye(part).name)), {}, QColor(look.dye(part).hex)},
            {},
            [&look, part](int step) {
                look.chosen[part] = cycled(look.chosen[part], step, Look::kChoices[part].size());
            }};
}

/// It goes round what the player owns, and is left out if that is only one thing.
void MenuPages::addWearing(Items& items, WearSlot slot, const QString& label)
{
    const World& world = m_runtime.world();
    std::vector<const WearRules*> owned;
    for (const auto& [number, rules] : std::views::enumerate((*world.content)[slot])) {
        if (m_runtime.wardrobe().owns(world, {slot, static_cast<std::uint8_t>(number)}))
            owned.push_back(&rules);
    }
    if (owned.size() < 2)
        return;
    std::string& chosen = m_preferences.outfit[std::to_underlying(slot)];
    const std::size_t worn =
        (std::ranges::find(owned, chosen, &WearRules::name) - owned.begin()) % owned.size();
    MenuRow row{label, stringOf(owned[worn]->title)};
    if (slot == WearSlot::Paint) {
        row.detail = tr("For your car and your plane.");
        row.picture = m_pictures.ofWear(world.content->wearNamed(owned[worn]->name).value());
    }
    items.push_back({row, {}, [&chosen, owned, worn](int step) {
                         chosen = owned[cycled(worn, step, owned.size())]->name;
                     }});
}

void MenuPages::dressAtRandom()
{
    const World& world = m_runtime.world();
    m_preferences.look = Look::drawn(m_random);
    for (const auto& [slot, chosen] : std::views::zip(kWearSlots, m_preferences.outfit)) {
        const std::vector<WearRules>& all = (*world.content)[slot];
        // The first of each slot is always owned.
        WearId wear{slot, static_cast<std::uint8_t>(m_random.below(all.size()))};
        for (int tries = 0; tries < 20 && !m_runtime.wardrobe().owns(world, wear); ++tries)
            wear.number = static_cast<std::uint8_t>(m_random.below(all.size()));
        if (slot != WearSlot::Paint)
            chosen = all[m_runtime.wardrobe().owns(world, wear) ? wear.number : 0].name;
    }
}

const Shop* MenuPages::openShop() const
{
    const std::optional<std::size_t> shop = m_runtime.story().shop();
    return shop ? &m_runtime.world().story.shops[*shop] : nullptr;
}

/// The selected ware is tried on.
void MenuPages::followShop()
{
    const bool shopping = m_menu.isOpen() && m_menu.page() == Menu::Page::Shop;
    if (std::exchange(m_shopping, shopping) && !shopping)
        m_commands.closeShop();
    const Shop* shop = shopping ? openShop() : nullptr;
    if (shop && m_runtime.story().conversation())
        m_commands.endTalk();
    const bool onWare = shop && std::cmp_less(m_menu.current(), shop->wares.size());
    m_commands.tryOn(onWare ? std::optional(shop->wares[m_menu.current()].wear) : std::nullopt);
}

MenuPages::Items MenuPages::shop()
{
    const Shop* shop = openShop();
    if (!shop)
        return {{{.label = tr("The shop has closed")}, [this] { m_menu.close(); }}};
    const FlagView flags = m_runtime.story().flags();
    const Flag& currency = m_runtime.world().story.flags[shop->currency];
    const QString money =
        stringOf(currency.title.empty() ? currency.name : currency.title).toLower();
    const FlagValue purse = flags[shop->currency];
    Items items;
    for (std::size_t index = 0; index < shop->wares.size(); ++index) {
        const Shop::Ware& ware = shop->wares[index];
        const WearRules& rules = (*m_runtime.world().content)[ware.wear];
        std::string& chosen = m_preferences.outfit[std::to_underlying(ware.wear.slot)];
        const bool owned = flags[ware.owned] > 0;
        const bool sold = shop->sells(index, flags);
        MenuRow row{.label = stringOf(rules.title),
                    .value = formatCount(ware.price),
                    .icon = "figure",
                    .picture = m_pictures.ofWear(ware.wear),
                    .careful = true};
        if (owned) {
            row.value = chosen == rules.name ? tr("Worn") : tr("Yours");
            row.detail = chosen == rules.name
                             ? tr("It is yours. The Avatar page changes what you wear.")
                             : tr("Choose it to put it on.");
        } else {
            row.detail = sold ? tr("Choose it to buy it for %1 %2. You have %3.")
                                    .arg(row.value, money, formatCount(purse))
                              : tr("It costs %1 %2, and you have only %3.")
                                    .arg(row.value, money, formatCount(purse));
        }
        items.push_back({row, [this, index, owned, sold, &chosen, name = rules.name] {
                             if (sold)
                                 m_commands.buy(index);
                             if (sold || owned)
                                 chosen = name;
                         }});
    }
    return items;
}

MenuPages::Items MenuPages::gestures()
{
    // By `Gesture`.
    const std::array<QString, kGestureNames.size()> labels{tr("Wave"), tr("Cheer"), tr("Clap"),
                                                           tr("Bow"),  tr("Dance"), tr("Point")};
    Items items;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const auto key = static_cast<Action>(std::to_underlying(Action::FirstWeapon) + index);
        items.push_back({{.label = labels[index],
                          .value = m_preferences.bindings.keyFor(key).name,
                          .icon = stringOf(kGestureNames[index])},
                         [this, index] {
                             m_menu.close();
                             m_commands.gesture(static_cast<Gesture>(index));
                         }});
    }
    return items;
}

} // namespace sf
