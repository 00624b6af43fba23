// What a player hears of a fight, and how that becomes the combat view that is drawn.

#include "client/CombatClient.h"

namespace sf {

/// This is short enough that the room always reports the den of a monster that is drawn.
constexpr float kMonstersWithin = 80;

constexpr float kHitPause = 0.07F;
constexpr float kLongestGlide = 20;

void CombatClient::take(const message::ToClient& section)
{
    if (const auto* vitals = std::get_if<message::Vitals>(&section)) {
        take(*vitals);
    } else if (const auto* sighted = std::get_if<message::Sighted>(&section)) {
        take(*sighted);
    } else if (const auto* blow = std::get_if<message::Blow>(&section)) {
        take(*blow);
    } else if (const auto* crater = std::get_if<message::Crater>(&section)) {
        addEffect(CombatEffect::Kind::Crater, crater->at);
        signal(GameEvent::Blasted);
        m_shake = 0.22F * ramp(30, 5, glm::distance(crater->at, feet()));
    } else if (const auto* loot = std::get_if<message::Loot>(&section)) {
        std::optional<Drop>& drop = m_loot[loot->slot];
        if (drop && !loot->item && glm::distance(drop->at, feet()) < 4)
            signal(GameEvent::PickedUp);
        // An edit may have moved the ground since it was dropped.
        const Wilds* wilds = world().wildsNear(flat(loot->at));
        const Vec3 at = wilds && !wilds->floor ? world().onGround(flat(loot->at)) : loot->at;
        drop = loot->item.transform([&](Item item) { return Drop{item, at}; });
    } else if (std::holds_alternative<message::Placed>(section)) {
        m_attacks.stop();
    } else if (const auto* declined = std::get_if<message::Declined>(&section)) {
        if (declined->request == message::Strike::kKind)
            m_attacks.takeBack();
    } else if (std::holds_alternative<message::Fell>(section)) {
        signal(GameEvent::Fell);
    } else if (std::holds_alternative<message::Welcome>(section)) {
        forget();
    }
}

void CombatClient::forget()
{
    m_watched.clear();
    m_view.monsters.clear();
    m_view.drops.clear();
    m_loot = {};
    m_vitalsKnown = false;
}

void CombatClient::take(const message::Vitals& vitals)
{
    const Hero was = std::exchange(m_vitals, vitals).hero;
    const Hero& now = vitals.hero;
    if (!std::exchange(m_vitalsKnown, true))
        return;
    if (now.bosses != was.bosses)
        signal(GameEvent::BossBeaten);
    if (now.weapons != was.weapons)
        signal(GameEvent::WeaponFound);
    else if (now.wielded != was.wielded)
        signal(GameEvent::Click);
    if (now.level() > was.level()) {
        addEffect(CombatEffect::Kind::Rise, feet());
        signal(GameEvent::LevelGained);
    }
    if (now.potions < was.potions) {
        addEffect(CombatEffect::Kind::Blessing, feet());
        signal(GameEvent::Drank);
    }
}

void CombatClient::take(const message::Sighted& sighted)
{
    m_watched.resize(std::max<std::size_t>(m_watched.size(), sighted.monster + 1));
    auto& [drawn, told, toGo, known] = m_watched[sighted.monster];
    const MonsterState was = std::exchange(told, sighted.state);
    const float away = glm::distance(told.feet, feet());
    const float moved = glm::distance(drawn.state.feet, told.feet);
    const bool risen = was.mood == Mood::Dead && told.mood != Mood::Dead;
    if (!std::exchange(known, true) || risen || was.breed != told.breed || moved > kLongestGlide) {
        drawn = {sighted.monster, told, told.mood == Mood::Dead ? kInfinity : 0};
        drawn.sinceRisen = risen ? 0 : kInfinity;
        return;
    }
    // A little longer than the gap between reports, so that it never stands waiting for the next.
    toGo = away > Monster::kAlertWithin ? 0.6F : (moved > 2 ? 0.22F : 0.13F);
    if (told.offBalance && !was.offBalance && away < Monster::kAlertWithin)
        signal(GameEvent::BossOffBalance);
    if (told.mood == was.mood)
        return;
    drawn.inMood = 0;
    const BreedRules& rules = content()[told.breed];
    if (told.mood == Mood::Dead)
        addEffect(CombatEffect::Kind::Death, told.feet + kUp * rules.height / 3.0F, 0,
                  rules.radius * 1.4F);
    if (away < 20 && told.mood == Mood::Dead)
        signal(GameEvent::Slew);
    else if (away < 6 * rules.radius + 4 && told.mood == Mood::WindingUp)
        signal(GameEvent::Threatened);
}

void CombatClient::take(const message::Blow& blow)
{
    if (blow.monster >= m_watched.size() || !m_watched[blow.monster].known)
        return;
    const bool own = m_client.welcome() && m_client.welcome()->player == blow.player;
    if (own) {
        m_opponent = blow.monster;
        m_foughtAt = m_view.now;
        signal(blow.onPlayer ? GameEvent::Hurt : GameEvent::Struck);
        m_shake = std::max(m_shake, blow.onPlayer ? 0.07F : 0.02F);
    }
    if (blow.onPlayer) {
        if (own)
            addEffect(CombatEffect::Kind::Suffered, feet() + kUp * 1.2F, blow.amount);
        return;
    }
    MonsterView& monster = m_watched[blow.monster].drawn;
    const BreedRules& rules = content()[monster.state.breed];
    monster.sinceStruck = 0;
    const Vec2 nearSide = directionOf(headingOf(flat(feet() - monster.state.feet))) * rules.radius;
    addEffect(own ? CombatEffect::Kind::Dealt : CombatEffect::Kind::Witnessed,
              monster.state.feet + lifted(nearSide, std::min(rules.height * 0.7F, 1.8F)),
              blow.amount);
    if (own && m_attacks.attack() != Attack::Whirl && m_attacks.attack() != Attack::Ultimate)
        m_attacks.pause(kHitPause);
}

void CombatClient::addEffect(CombatEffect::Kind kind, Vec3 at, int amount, float size)
{
    std::vector<CombatEffect>& effects = m_view.effects;
    if (effects.size() == CombatView::kMostEffects) {
        const auto blow = std::ranges::find_if(effects, &CombatEffect::isBlow);
        effects.erase(blow == effects.end() ? effects.begin() : blow);
    }
    const float usual = kind == CombatEffect::Kind::Rise ? 1.6F : 0.9F;
    effects.push_back({kind, at, amount, size, m_view.now, m_random.next(),
                       kind == CombatEffect::Kind::Crater ? content().crater.seconds : usual});
}

void CombatClient::advance(Seconds now)
{
    const auto seconds = static_cast<float>((now - std::exchange(m_view.now, now)).count());
    m_shake = approached(m_shake, 0, 0.4F * seconds);
    std::erase_if(m_view.effects,
                  [&](const CombatEffect& it) { return m_view.ageOf(it) >= it.lifetime; });
    m_view.monsters.clear();
    for (Watched& watched : m_watched) {
        if (!watched.known || !m_client.joined())
            continue;
        glide(watched, seconds);
        if (glm::distance(watched.told.feet, feet()) < kMonstersWithin)
            m_view.monsters.push_back(watched.drawn);
    }
    keepLock();
    gatherDrops();
}

void CombatClient::glide(Watched& watched, float seconds) const
{
    MonsterView& monster = watched.drawn;
    const MonsterState was = std::exchange(monster.state, watched.told);
    // The hit pause holds a monster too.
    const float gone = monster.sinceStruck < kHitPause ? 0 : std::min(seconds, watched.toGo);
    if (watched.toGo > 0)
        monster.state.feet = glm::mix(was.feet, watched.told.feet, gone / watched.toGo);
    watched.toGo -= gone;
    if (!monster.state.aim)
        monster.state.heading =
            turnedTowards(was.heading, watched.told.heading, std::min(9 * seconds, 1.0F));
    const float moved = glm::distance(was.feet, monster.state.feet);
    monster.stride =
        std::fmod(monster.stride + 3.4F * moved / content()[monster.state.breed].height, 2 * kPi);
    monster.speed =
        approached(monster.speed, seconds > 0 ? moved / seconds : monster.speed, 8 * seconds);
    for (float* clock : {&monster.inMood, &monster.sinceStruck, &monster.sinceRisen})
        *clock += seconds;
}

void CombatClient::gatherDrops()
{
    m_view.drops.clear();

    for (const std::optional<Drop>& drop : m_loot) {
        if (drop)
            m_view.drops.push_back(*drop);
    }
    for (const auto [weapon, at] :
         world().wilds | std::views::transform(&Wilds::caches) | std::views::join) {
        if (!hero().owns(weapon))
            m_view.drops.push_back({weapon, at});
    }
}

} // namespace sf
