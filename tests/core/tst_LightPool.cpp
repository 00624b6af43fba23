#include "support/Suite.h"
#include "support/Worlds.h"
#include "view/LightPool.h"

namespace sf::test {
namespace {

constexpr Seconds kFrame{1.0 / 60};
const std::string kStreet = "[[row]]\nprefab = 'lamp'\nevery = 5\npoints = [[0, 0], [150, 0]]\n";

std::set<std::size_t> holders(const LightPool& pool)
{
    std::set<std::size_t> lamps;
    for (const LightPool::Slot& slot : pool.lightSlots()) {
        if (slot.lamp)
            lamps.insert(*slot.lamp);
    }
    return lamps;
}

} // namespace

class LightPoolTest : public QObject {
    Q_OBJECT

private slots:
    void lendsSlotsToTheNearestEight()
    {
        LightPool pool(worldWith(kStreet));
        pool.update({0, 3, 0}, kFrame);
        QCOMPARE(holders(pool), (std::set<std::size_t>{0, 1, 2, 3, 4, 5, 6, 7}));
        QCOMPARE(pool.nearMisses().front().lamp, 8U);
        QCOMPARE(pool.nearMisses().front().score, 40.0F);
    }

    void countsHeightTriple()
    {
        LightPool pool(worldWith(kStreet + "[[piece]]\nprefab = 'lamp'\nat = [0, 12, 0]"));
        pool.update({0, 3, 0}, kFrame);
        QCOMPARE(pool.nearMisses().front().score, 36.0F);
    }

    void ranksFourTimesASecond()
    {
        LightPool pool(worldWith(kStreet));
        pool.update({0, 3, 0}, {});
        int rankings = 0;
        for (int frame = 1; frame <= 125; ++frame) {
            const float before = pool.nearMisses().front().score;
            pool.update({0, 3, frame * 0.1F}, kFrame);
            rankings += pool.nearMisses().front().score != before;
        }
        QCOMPARE(rankings, 8);
    }

    void fadesOutBeforeASlotChangesLamp()
    {
        LightPool pool(worldWith(kStreet));
        pool.update({0, 3, 0}, kFrame);
        for (int frame = 0; frame < 900; ++frame) {
            const auto before = pool.lightSlots();
            pool.update({frame * 0.13F, 3, 1}, kFrame);
            for (std::size_t slot = 0; slot < LightPool::kSlots; ++slot) {
                const LightPool::Slot& now = pool.lightSlots()[slot];
                QCOMPARE_LT(std::abs(now.fade - before[slot].fade), 0.06F);
                QVERIFY(now.lamp == before[slot].lamp || now.fade == 0);
            }
        }
        QCOMPARE_GT(pool.handOffs(), 10);
    }

    void doesNotFlickerBetweenEquallyDistantLamps()
    {
        LightPool pool(worldWith(kStreet));
        Random random(3);
        // The eighth and ninth nearest are both 20 m from here.
        for (int frame = 0; frame < 3000; ++frame)
            pool.update({60 + random.between(-0.4F, 0.4F), 3, 0}, kFrame);
        QCOMPARE(pool.handOffs(), 0);
    }

    void isNotSettledUntilALampHasTakenBackALentSlot()
    {
        LightPool pool(worldWith(kStreet));
        pool.update({0, 3, 0}, kFrame);
        const std::size_t slot = pool.borrow({}).value();
        pool.update({0, 3, 0}, Seconds(1));
        pool.giveBack(slot);
        for (int frame = 0; frame < 60 && !pool.settled(); ++frame)
            pool.update({0, 3, 0}, kFrame);
        QVERIFY(pool.settled());
        QCOMPARE(holders(pool).size(), LightPool::kSlots);
    }

    void lendsUpToThreeSlotsToEffects()
    {
        LightPool pool(worldWith(kStreet));
        pool.update({0, 3, 0}, kFrame);
        const std::array loans{pool.borrow({}), pool.borrow({}), pool.borrow({})};
        QVERIFY(!pool.borrow({}));
        QCOMPARE(pool.refusedLoans(), 1);
        pool.update({0, 3, 0}, Seconds(1));
        QCOMPARE(holders(pool), (std::set<std::size_t>{0, 1, 2, 3, 4}));
        for (const auto& loan : loans)
            pool.giveBack(loan.value());
        pool.update({0, 3, 0}, Seconds(1));
        QCOMPARE(holders(pool).size(), LightPool::kSlots);
    }
};

const Suite kLightPoolSuite = Suite::of<LightPoolTest>();

} // namespace sf::test

#include "tst_LightPool.moc"
