#include "base/Format.h"
#include "base/Text.h"
#include "core/WayFinder.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

std::vector<const Piece*> islandPiecesOf(std::string_view prefab)
{
    std::vector<const Piece*> pieces;
    for (const Piece& piece : island()->pieces) {
        if (island()->prefabs[piece.prefab].name == prefab)
            pieces.push_back(&piece);
    }
    return pieces;
}

const Trigger& touchOf(const Piece& piece)
{
    return *std::ranges::find(island()->story.triggers, piece.placement.position,
                              [](const Trigger& trigger) { return trigger.placement.position; });
}

Vec3 roadNearest(Vec2 point)
{
    const auto points =
        island()->roads |
        std::views::transform([](const Road& road) { return std::span(road.path.points()); }) |
        std::views::join | std::ranges::to<std::vector>();
    return island()->onGround(
        std::ranges::min(points, {}, [&](Vec2 on) { return glm::distance(on, point); }));
}

/// Those of the pieces that nobody could touch, setting out from the nearest road.
QStringList outOfReach(const std::vector<const Piece*>& pieces)
{
    // A player whose feet are this near is inside the box of its touch.
    constexpr float kTouches = 0.95F;
    WayFinder finder(island());
    QStringList missed;
    for (const Piece* piece : pieces) {
        const Vec3 at = piece->placement.position;
        const Vec3 feet = lifted(flat(at), at.y < 0 ? at.y - 0.5F : at.y);
        if (!finder.find(roadNearest(flat(at)), feet, kTouches))
            missed << QString::fromStdString(
                formatted("{} at {:.1f},{:.1f}", piece->source.text(), at.x, at.z));
    }
    return missed;
}

} // namespace

class IslandFindsTest : public QObject {
    Q_OBJECT

private slots:
    void fortyKeepsakesEachHaveALineAndAreCounted()
    {
        const Story& story = island()->story;
        const Flag& count = *findNamed(story.flags, std::string("keepsakes"));
        std::set<std::size_t> lines;
        for (const Piece* piece : islandPiecesOf("isle-keepsake")) {
            const Effect& effect = touchOf(*piece).enter;
            lines.insert(effect.saying.value());
            QVERIFY(std::ranges::contains(effect.changes, &count - story.flags.data(),
                                          &FlagChange::flag));
        }
        QCOMPARE(lines.size(), 40U);
        QCOMPARE(count.most, 40);
    }

    void aLedgeWithNoWayUpIsNotFound()
    {
        WayFinder finder(worldWith(piece("hut", {0, -5}), 32));
        QVERIFY(finder.find({}, {0, 0, -10}, 1));
        QVERIFY(!finder.find({}, {0, 4, -5}, 1));
    }

    EXHAUSTIVE void everyShellOnAClimbCanBeReached()
    {
        std::vector<const Piece*> shells = islandPiecesOf("isle-shell");
        // Those beyond the airfield's ramps are for the car.
        std::erase_if(shells, [](const Piece* shell) {
            const float above =
                shell->placement.position.y - island()->onSurface(shell->anchor()).y;
            return above < 1.5F || glm::distance(shell->anchor(), Vec2(555, 365)) < 50;
        });
        QCOMPARE_GE(shells.size(), 20U);
        const QStringList missed = outOfReach(shells);
        QVERIFY2(missed.isEmpty(), qPrintable(missed.join('\n')));
    }

    EXHAUSTIVE void everyKeepsakeCanBeReachedFromARoad()
    {
        const QStringList missed = outOfReach(islandPiecesOf("isle-keepsake"));
        QVERIFY2(missed.isEmpty(), qPrintable(missed.join('\n')));
    }
};

const Suite kIslandFindsSuite = Suite::of<IslandFindsTest>();

} // namespace sf::test

#include "tst_IslandFinds.moc"
