#include "core/Allocations.h"
#include "sound/Synth.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

/// The greatest sample of the next `seconds`.
float peakOf(Synth& synth, float seconds)
{
    std::array<float, Synth::kRate / 10> block{};
    float peak = 0;
    for (long blocks = std::lround(seconds * 10); blocks > 0; --blocks) {
        synth.render(block);
        for (const float sample : block)
            peak = std::isfinite(sample) ? std::max(peak, std::abs(sample)) : kInfinity;
    }
    return peak;
}

Synth loudSynth()
{
    Synth synth;
    synth.setVolume(1);
    peakOf(synth, 0.2F);
    return synth;
}

} // namespace

class SynthTest : public QObject {
    Q_OBJECT

private slots:
    void everyEventSoundsAndDiesAway()
    {
        for (int event = 0; event <= std::to_underlying(GameEvent::Click); ++event) {
            Synth synth = loudSynth();
            synth.play(static_cast<GameEvent>(event));
            QCOMPARE_GT(peakOf(synth, 2), 0.05F);
            QCOMPARE(peakOf(synth, 0.2F), 0);
        }
    }

    void eachPartOfTheAmbienceSoundsUntilTheVolumeIsOff()
    {
        for (const Ambience ambience :
             {Ambience{.sea = 1}, {.engine = 1}, {.skid = 1}, {.rush = 1}, {.rain = 1}}) {
            Synth synth = loudSynth();
            synth.setAmbience(ambience);
            QCOMPARE_GT(peakOf(synth, 1), 0.04F);
            synth.setVolume(0);
            peakOf(synth, 0.2F);
            QCOMPARE(peakOf(synth, 0.2F), 0);
        }
    }

    void eachSoundOfNatureIsHeardOnlyNearItsSource()
    {
        for (const std::string_view name : kNatureSoundNames) {
            const WorldPtr world =
                worldWith(formatted("[[ambience]]\nsound = '{}'\nat = [0, 0]\nradius = 30", name));
            for (const float metres : {0.0F, 31.0F}) {
                LocalPlayer player(world);
                player.placeAt({metres, 0, 0}, 0);
                Synth synth = loudSynth();
                synth.setAmbience(Ambience::around(player, 1000));
                QCOMPARE(peakOf(synth, 12) > 0.01F, metres == 0);
            }
        }
    }

    void theMusicIsQuietAndHasItsOwnVolume()
    {
        Synth synth = loudSynth();
        synth.setMusicVolume(1);
        const std::size_t before = allocationsSoFar();
        for (const float danger : {0.0F, 1.0F}) {
            synth.setMood(0, danger);
            const float peak = peakOf(synth, 20);
            QVERIFY(peak > 0.05F && peak < 0.6F);
        }
        QCOMPARE(allocationsSoFar(), before);
        synth.setMusicVolume(0);
        peakOf(synth, 0.2F);
        QCOMPARE(peakOf(synth, 1), 0);
        synth.play(GameEvent::Used);
        QCOMPARE_GT(peakOf(synth, 1), 0.05F);
    }

    void everythingAtOnceNeitherClipsNorAllocates()
    {
        Synth synth = loudSynth();
        const std::size_t before = allocationsSoFar();
        synth.setAmbience({1, 1, 160, 1, 1});
        for (int count = 0; count < 100; ++count)
            synth.play(GameEvent::Wrecked);
        const float peak = peakOf(synth, 1);
        QCOMPARE(allocationsSoFar(), before);
        QVERIFY(peak > 0.5F && peak <= 1);
    }

    void theEngineRisesWithSpeedAndTheSeaFadesInland()
    {
        LocalPlayer player(worldWith(""));
        player.placeAt({}, 0);
        QCOMPARE(Ambience::around(player, 40).engine, 0);
        QCOMPARE(Ambience::around(player, 40).sea, 0);
        QCOMPARE_GT(Ambience::around(player, 2).sea, 0.8F);

        player.placeAt({}, 0, VehicleKind::Car);
        const Ambience idling = Ambience::around(player, 40);
        for (int step = 0; step < 180; ++step)
            player.step({.vehicle = {.throttle = 1}});
        QCOMPARE_GT(idling.engine, 0);
        QCOMPARE_GT(Ambience::around(player, 40).engineHz, 2 * idling.engineHz);
    }
};

const Suite kSynthSuite = Suite::of<SynthTest>();

} // namespace sf::test

#include "tst_Synth.moc"
