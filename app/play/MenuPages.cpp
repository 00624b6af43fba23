#include "play/MenuPages.h"

#include "play/hud/NavigationFeed.h"
#include "play/hud/RaceFeed.h"
#include "play/hud/StoryFeed.h"
#include "text/Format.h"

#include <QWidget>

namespace sf {
namespace {

/// Whether a label above the place on the map would run into another place's.
bool crowdedFromAbove(const World& world, const Place& place)
{
    return std::ranges::any_of(world.places, [&](const Place& other) {
        const Vec2 offset = (place.at - other.at) / world.size;
        return std::abs(offset.x) < 0.12F && offset.y > 0 && offset.y < 0.05F;
    });
}

MenuItem toggle(const QString& label, const QString& detail, bool on, std::function<void()> flip)
{
    return {
        {label, on ? tr("On") : tr("Off"), detail}, {}, [flip = std::move(flip)](int) { flip(); }};
}

MenuItem percentage(const QString& label, const QString& detail, int& value, int least, int most)
{
    return {{label, tr("%1%").arg(value), detail}, {}, [&value, least, most](int step) {
                value = std::clamp(value + 10 * step, least, most);
            }};
}

} // namespace

MenuPages::MenuPages(FrameLoop& game, Session& session, Preferences& preferences, QWidget& window)
    : m_loop(game), m_session(session), m_preferences(preferences), m_window(window)
{
    m_menu.setSource([this](Menu::Page page) { return itemsOf(page); });
    connect(&m_menu, &Menu::changed, this, &MenuPages::followMenu);
    connect(&m_menu, &Menu::worked, this, [this] { m_commands.raise(GameEvent::Click); });
    connect(&game, &FrameLoop::presented, this, [this] {
        if (m_runtime.story().shop() && !m_menu.isOpen())
            m_menu.open(Menu::Page::Shop);
        else if (m_shopping && !m_runtime.story().shop())
            m_menu.close();
    });
    // The panels and the toolbar change some of the same things.
    m_refresh.setInterval(std::chrono::milliseconds(300));
    connect(&m_refresh, &QTimer::timeout, &m_menu, &Menu::refresh);
    applyPreferences();
}

MenuPages::Items MenuPages::itemsOf(Menu::Page page)
{
    constexpr std::array kPages{&MenuPages::game,    &MenuPages::map,      &MenuPages::journal,
                                &MenuPages::avatar,  &MenuPages::settings, &MenuPages::controls,
                                &MenuPages::players, &MenuPages::welcome,  &MenuPages::newcomer,
                                &MenuPages::shop,    &MenuPages::gestures};
    return std::invoke(kPages[std::to_underlying(page)], this);
}

void MenuPages::applyPreferences()
{
    m_commands.setIdentity(m_preferences.identity());
    m_commands.dress(m_preferences.outfit);
    m_commands.setComfort(
        {glm::radians(static_cast<float>(m_preferences.fieldOfView)), m_preferences.lessMotion});
    Hud& hud = m_loop.viewport().hud();
    hud.textScale = m_preferences.textSize / 100.0;
    hud.lessMotion = m_preferences.lessMotion;
}

void MenuPages::followMenu()
{
    m_menu.isOpen() ? m_refresh.start() : m_refresh.stop();
    if (!m_menu.isOpen() || m_menu.page() != Menu::Page::Players)
        m_chosenPlayer.reset();
    applyPreferences();
    followShop();
    const Journal& goals = m_runtime.journal();
    const std::size_t all = goals.entries().size();
    const QString reached = tr("%1 of %2 goals  ·  ").arg(goals.reached()).arg(all);
    QString standing = all == 0 ? m_preferences.name : reached + m_preferences.name;
    if (m_menu.page() == Menu::Page::Newcomer)
        standing = tr("Who are you?");
    else if (const Shop* open = openShop())
        standing = stringOf(open->title);
    m_loop.viewport().hud().standing = standing;
}

void MenuPages::travelTo(const Place& place)
{
    m_commands.travelTo(place);
    m_menu.close();
}

std::function<void()> MenuPages::leaveFor(Layout layout)
{
    return [this, layout] {
        m_menu.close();
        emit layoutWanted(layout);
    };
}

MenuPages::Items MenuPages::game()
{
    const QString back = tr("Ctrl+1, or Play on the toolbar, brings you back.");
    Items items{
        {{.label = tr("Resume"), .icon = "play"}, [this] { m_menu.close(); }},
        {{.label = tr("Back to the start"),
          .detail = tr("Travel to where the game began. Your journal is kept."),
          .icon = "pin"},
         [this] { travelTo(m_runtime.world().places.front()); }},
        {{.label = tr("Teach the controls again"), .icon = "hand"},
         [this] {
             m_preferences.learnt.clear();
             m_menu.close();
         }},
        {{.label = tr("Test performance"), .value = tr("Ctrl+2"), .detail = back, .icon = "graph"},
         leaveFor(Layout::Qa)},
        {{.label = tr("Build a world"), .value = tr("Ctrl+3"), .detail = back, .icon = "build"},
         leaveFor(Layout::Author)},
        {{.label = tr("Welcome screen"), .icon = "flag"}, [this] { emit welcomeWanted(); }},
        {{.label = tr("Quit"),
          .detail = tr("Your position, journal and settings are saved as you play."),
          .icon = "close"},
         [this] { QMetaObject::invokeMethod(&m_window, &QWidget::close, Qt::QueuedConnection); }}};
    if (m_runtime.frame().daylight.lamps > 0 && m_runtime.client().maySetClock()) {
        constexpr float kMorning = 8;
        items.insert(items.begin() + 1,
                     {{.label = tr("Wait until morning"), .icon = "sun"}, [this] {
                          m_commands.setClock({kMorning, m_runtime.clock().running});
                          m_menu.close();
                      }});
    }
    return items;
}

MenuPages::Items MenuPages::map()
{
    const Vec2 here = flat(m_runtime.player().pose().avatar.feet);
    const std::vector<Place>& places = m_runtime.world().places;
    const auto known = [this](std::size_t place) { return m_runtime.journal().knows(place); };
    const auto indices = std::views::iota(0UZ, places.size());
    QString detail = tr("Choose a place to travel there.");
    if (const auto left = std::ranges::count_if(indices, std::not_fn(known)); left > 0)
        detail += '\n' + tr("Still to be found: %1.").arg(left);
    Items items;
    for (const std::size_t index : indices | std::views::filter(known)) {
        const Place& place = places[index];
        items.push_back({{.label = capitalised(stringOf(place.name)),
                          .value = formatMetres(glm::distance(here, place.at)),
                          .detail = detail,
                          .spot = spotOf(m_runtime.world(), place.at),
                          .labelBelow = crowdedFromAbove(m_runtime.world(), place),
                          .icon = "pin"},
                         [this, place] { travelTo(place); }});
    }
    return items;
}

/// Those that have begun.
MenuPages::Items MenuPages::doneQuests()
{
    Items items;
    for (const Quest& quest : m_runtime.world().story.quests) {
        if (m_runtime.story().flags()[quest.flag] == Quest::kDone)
            items.push_back(
                {{.label = stringOf(quest.title), .value = tr("Done"), .icon = "tick"}});
    }
    return items;
}

MenuPages::Items MenuPages::openQuests()
{
    const Story& story = m_runtime.world().story;
    const FlagView flags = m_runtime.story().flags();
    Items items;
    for (std::size_t index = 0; index < story.quests.size(); ++index) {
        const Quest& quest = story.quests[index];
        const Quest::Step* step = quest.stepAt(flags[quest.flag]);
        const bool tracked = m_runtime.waypoint().quest == &quest;
        if (!step)
            continue;
        MenuRow row{stringOf(quest.title),
                    tr("Step %1 of %2").arg(step - quest.steps.data() + 1).arg(quest.steps.size()),
                    describeStep(*step, flags)};
        row.icon = tracked ? "mark" : "journal";
        row.careful = true;
        if (!tracked)
            row.detail += "\n\n" + tr("Choose it to mark it on the compass.");
        items.push_back({row, [this, index, tracked] {
                             m_commands.trackQuest(tracked ? std::nullopt : std::optional(index));
                         }});
    }
    return items;
}

MenuPages::Items MenuPages::belongings()
{
    const FlagView flags = m_runtime.story().flags();
    Items items;
    for (const auto& [id, flag] : std::views::enumerate(m_runtime.world().story.flags)) {
        if (flag.title.empty() || flags[id] == 0)
            continue;
        items.push_back({{.label = stringOf(flag.title),
                          .value = flag.most == 1 ? QString() : countOf(flag, flags[id]),
                          .detail = flag.shared ? tr("Everyone in the room shares this.")
                                                : tr("You have this."),
                          .icon = "star",
                          .picture = m_pictures.ofFlag(static_cast<FlagId>(id))}});
    }
    return items;
}

MenuPages::Items MenuPages::goals()
{
    const Journal& goals = m_runtime.journal();
    Items items;
    for (std::size_t index = 0; index < goals.entries().size(); ++index) {
        const Goal& goal = m_runtime.world().goals[index];
        const std::optional<Seconds> best = goals.entries()[index].best;
        const bool tracked = m_runtime.waypoint().goal == index;
        const bool course = goal.points.size() > 1;
        MenuRow row{stringOf(goal.title), goal.race ? tr("Race") : tr("Goal"), stringOf(goal.hint)};
        row.icon = tracked ? "mark" : best ? "tick" : "flag";
        row.careful = true;
        if (best) {
            row.value = course ? formatRaceTime(*best) : tr("Done");
        }
        if (tracked) {
            row.value = best ? row.value : tr("Tracked");
        } else if (!best || course) {
            row.detail += "\n\n" + (best ? tr("Choose it to try for a better time.")
                                         : tr("Choose it to mark it on the compass."));
        }
        items.push_back({row, [this, index, track = !tracked, open = !best || course] {
                             if (open)
                                 m_commands.trackGoal(track ? std::optional(index) : std::nullopt);
                         }});
    }
    return items;
}

MenuPages::Items MenuPages::journal()
{
    Items items;
    for (Items group : {openQuests(), belongings(), goals(), doneQuests()}) {
        if (!group.empty() && !items.empty())
            group.front().row.opensGroup = true;
        items.append_range(group);
    }
    if (items.empty())
        items.push_back({{m_runtime.world().story.quests.empty() ? tr("This world sets no goals")
                                                                 : tr("No quest has begun yet")}});
    return items;
}

MenuPages::Items MenuPages::settings()
{
    const Governor& governor = m_runtime.governor();
    const int cap = m_loop.frameCap();
    const auto changePreset = [this, &governor](int step) {
        m_commands.setPreset(static_cast<Preset>(
            cycled(std::to_underlying(governor.preset()), step, kPresetNames.size())));
    };
    const auto changeCap = [this, cap](int step) {
        const auto& caps = FrameLoop::kUsualFrameCaps;
        m_loop.setFrameCap(
            caps[cycled(std::ranges::find(caps, cap) - caps.begin(), step, caps.size())]);
    };
    const int api = std::to_underlying(m_preferences.graphics);
    const auto changeApi = [this, api](int step) {
        m_preferences.graphics =
            static_cast<GraphicsApi>(cycled(api, step, kGraphicsApiNames.size()));
    };
    Items items{
        {{tr("Graphics"), nameOf(governor.preset()),
          tr("Auto finds the best picture that stays smooth on this machine.")},
         {},
         changePreset},
        {{tr("Frame cap"), cap == 0 ? tr("None") : tr("%1 fps").arg(cap),
          tr("Fewer frames use less power.")},
         {},
         changeCap},
        toggle(tr("Full screen"), tr("F11 does the same."), m_window.isFullScreen(),
               [this] { m_window.setWindowState(m_window.windowState() ^ Qt::WindowFullScreen); }),
        percentage(tr("Volume"), {}, m_preferences.volume, 0, 100),
        percentage(tr("Music"), tr("Its share of the volume."), m_preferences.musicVolume, 0, 100),
        percentage(tr("Mouse speed"), tr("How far a drag turns the camera."),
                   m_preferences.mouseSpeed, Preferences::kSlowestMouse,
                   Preferences::kFastestMouse),
        toggle(tr("Invert look"),
               tr("Swaps up and down, for the mouse, the right stick and touch."),
               m_preferences.invertLook, [this] { m_preferences.invertLook ^= true; })};
    items.append_range(comforts());
    items.push_back({{tr("Draw with"), std::array{tr("Auto"), tr("OpenGL"), tr("Vulkan")}[api],
                      tr("Takes effect at the next start. Auto is OpenGL, where that works.")},
                     {},
                     changeApi});
    return items;
}

MenuPages::Items MenuPages::comforts()
{
    const auto holdOrToggle = [](const QString& label, const QString& detail, bool& toggles) {
        return MenuItem{{label, toggles ? tr("Toggle") : tr("Hold"), detail}, {}, [&toggles](int) {
                            toggles ^= true;
                        }};
    };
    int& size = m_preferences.textSize;
    int& view = m_preferences.fieldOfView;
    return {
        {{tr("Text size"), tr("%1%").arg(size), tr("For the menus and everything over the world.")},
         {},
         [&size](int step) {
             size = std::clamp(size + 25 * step, 100, Preferences::kLargestText);
         }},
        {{tr("Field of view"), tr("%1°").arg(view),
          tr("From the top of the picture to the bottom. A wider view can ease motion sickness.")},
         {},
         [&view](int step) {
             view =
                 std::clamp(view + 4 * step, Preferences::kNarrowestView, Preferences::kWidestView);
         }},
        toggle(tr("Less motion"),
               tr("The camera does not shake, sway or widen with speed, and nothing flies across "
                  "the screen."),
               m_preferences.lessMotion, [this] { m_preferences.lessMotion ^= true; }),
        holdOrToggle(tr("Running"),
                     tr("With Toggle, one press starts running and the next stops it."),
                     m_preferences.togglesRun),
        holdOrToggle(tr("Vehicles"),
                     tr("With Toggle, the throttle, drifting, climbing and descending stay on "
                        "until you press again."),
                     m_preferences.togglesVehicles)};
}

MenuPages::Items MenuPages::controls()
{
    // By `Action`.
    QStringList labels{tr("Forward, faster"),
                       tr("Back, brake"),
                       tr("Left"),
                       tr("Right"),
                       tr("Run, nitro, descend"),
                       tr("Jump, drift, climb"),
                       tr("Use, talk, carry"),
                       tr("Summon the car"),
                       tr("Wave"),
                       tr("Map"),
                       tr("Journal"),
                       tr("Together"),
                       tr("Chat"),
                       tr("Strike, kick, throw"),
                       tr("Heavy blow"),
                       tr("Whirl"),
                       tr("Ultimate"),
                       tr("Drink a potion")};
    const Content& content = *m_runtime.world().content;
    for (int slot = 1; slot <= ItemRules::kSlots; ++slot) {
        auto weapons = content.allWeapons();
        const auto first =
            std::ranges::find(weapons, slot, [&](auto weapon) { return content[weapon].slot; });
        labels << (first == weapons.end() ? tr("Weapon %1").arg(slot)
                                          : stringOf(content[*first].title));
    }
    labels << tr("Dodge") << tr("Lock on") << tr("Gestures") << tr("Show or hide the panels");
    Bindings& bindings = m_preferences.bindings;
    Items items;
    for (qsizetype index = 0; index < labels.size(); ++index) {
        const auto action = static_cast<Action>(index);
        const auto bind = [&bindings, action](const Key& key) { bindings.bind(action, key); };
        items.push_back({{labels[index], bindings.keyFor(action).name,
                          tr("Choose it, then press a key. A key that is in use changes places "
                             "with this one.")},
                         [this, bind] { m_menu.askKey(bind); }});
    }
    items.push_back({{tr("Reset the keys")}, [&bindings] { bindings = {}; }});
    return items;
}

} // namespace sf
