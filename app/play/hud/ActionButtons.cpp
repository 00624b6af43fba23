#include "play/hud/ActionButtons.h"

#include "input/TouchLayout.h"
#include "text/Strings.h"

namespace sf {
namespace {

HudButton faceOf(Action action, Doing doing)
{
    const bool flying = doing == Doing::Flying;
    const bool walking = !flying && doing != Doing::Driving;
    switch (action) {
    case Action::Forward:
        return {"go", flying ? Hud::tr("Faster") : Hud::tr("Go")};
    case Action::Back:
        return {"brake", flying ? Hud::tr("Slower") : Hud::tr("Brake")};
    case Action::Jump:
        if (walking)
            return {"jump", Hud::tr("Jump")};
        return flying ? HudButton{"climb", Hud::tr("Climb")} : HudButton{"drift", Hud::tr("Drift")};
    case Action::Run:
        return flying ? HudButton{"descend", Hud::tr("Descend")}
                      : HudButton{"nitro", Hud::tr("Nitro")};
    case Action::Summon:
        return {"car", Hud::tr("Car")};
    case Action::Gestures:
        return {"wave", Hud::tr("Gesture")};
    case Action::Dodge:
        return {"dodge", Hud::tr("Dodge")};
    case Action::LockOn:
        return {"lock", Hud::tr("Lock")};
    case Action::Map:
        return {"map", Hud::tr("Map")};
    case Action::Journal:
        return {"journal", Hud::tr("Journal")};
    case Action::Pause:
        return {"menu", Hud::tr("Menu")};
    case Action::Strike:
        return {"strike", Hud::tr("Strike")};
    case Action::Heavy:
        return {"heavy", Hud::tr("Heavy")};
    case Action::Whirl:
        return {"whirl", Hud::tr("Whirl")};
    case Action::Ultimate:
        return {"ultimate", Hud::tr("Ultimate")};
    case Action::Potion:
        return {"potion", Hud::tr("Potion")};
    case Action::NextWeapon:
        return {"swap", Hud::tr("Swap")};
    default:
        return {};
    }
}

} // namespace

HudButton buttonFor(Action action, const Runtime& runtime)
{
    const CombatClient& combat = runtime.combat();
    HudButton button = faceOf(action, doingIn(runtime));
    if (action == Action::Potion) {
        button.badge = Hud::tr("×%1").arg(combat.hero().potions);
        button.ready = combat.hero().potions > 0;
    } else if (action == Action::Dodge) {
        button.ready = combat.dodgeCooldown() <= 0;
    } else if (action == Action::LockOn && combat.locked()) {
        button.badge = Hud::tr("on");
    } else if (action == Action::Strike && runtime.offer().kind == Interaction::PutDown) {
        button.label = Hud::tr("Throw");
    }
    for (const auto& [key, attack] : kAttackActions) {
        if (key != action || key == Action::Strike)
            continue;
        if (const float cooling = combat.attacks().cooldownOf(attack); cooling > 0)
            button.badge = Hud::tr("%1 s").arg(std::ceil(cooling));
        else if (combat.vitals().mana < (*runtime.world().content)[attack].mana)
            button.badge = Hud::tr("mana");
        button.ready = button.badge.isEmpty();
    }
    return button;
}

} // namespace sf
