#include "app/Frames.h"
#include "author/ImageCodec.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QBuffer>

namespace sf::test {
namespace {

/// A frozen world, whose picture can be taken with and without a feature.
class Sitting {
public:
    Sitting(const WorldPtr& world, Preset preset, RenderMode mode = RenderMode::Underlay)
        : m_run(launchOf(world, preset), probeGraphics(mode).value())
    {
        m_run.viewport.hud().shown = false;
        m_run.game.setFrozen(true);
        QTRY_VERIFY_WITH_TIMEOUT(m_run.game.settled(), 30'000);
    }

    void goTo(const Place& place, float hour, Orbit orbit)
    {
        commands().setClock({hour, false});
        commands().travelTo(place, orbit);
        QTRY_VERIFY_WITH_TIMEOUT(glm::distance(runtime().frame().focus, place.at) < 3 &&
                                     std::abs(runtime().frame().hour - hour) < 0.01F &&
                                     m_run.game.settled() && m_run.game.resting(),
                                 30'000);
    }

    /// The shares of the picture that a feature makes plainly darker and lighter.
    std::pair<double, double> effectOf(Feature feature)
    {
        const QImage with = picture({});
        const QImage without = picture(setOf({feature}));
        commands().setExperiment({});
        return differenceOf(with, without);
    }

    QImage picture(FeatureSet without)
    {
        commands().setExperiment(runtime().usualQuality().without(without));
        return settle(m_run.game) ? m_run.viewport.grabWindow() : QImage();
    }

    static std::pair<double, double> differenceOf(const QImage& with, const QImage& without)
    {
        const double pixel = 1.0 / (with.width() * with.height());
        std::pair<double, double> shares;
        for (int y = 0; y < with.height(); ++y) {
            for (int x = 0; x < with.width(); ++x) {
                const int change = qGray(with.pixel(x, y)) - qGray(without.pixel(x, y));
                if (std::abs(change) > 5)
                    (change < 0 ? shares.first : shares.second) += pixel;
            }
        }
        return shares;
    }

    Runtime& runtime() { return insideOf(m_run.game); }
    Commands commands() { return runtime(); }

private:
    static Launch launchOf(const WorldPtr& world, Preset preset)
    {
        Launch launch;
        launch.options.size = QSize(480, 270);
        launch.world = world;
        launch.runtime.preset = preset;
        return launch;
    }

    BareGame m_run;
};

} // namespace

class PicturesTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(); }

    EXHAUSTIVE void cullingChangesNothingThatCanBeSeen()
    {
        Sitting sitting(island(), Preset::Low);
        Random random(8);
        int hidden = 0;
        for (int view = 0; view < 30; ++view) {
            const Vec2 at = island()->places[view % island()->places.size()].at +
                            random.within(Rect::around({}, 30));
            sitting.goTo({.at = at}, random.between(0, 24),
                         {random.between(0, 2 * kPi), random.between(-0.1F, 0.5F)});
            hidden += sitting.runtime().lists().counts.hidden;
            const auto [darker, lighter] = sitting.effectOf(Feature::Culling);
            QVERIFY2(darker + lighter < 0.0001,
                     qPrintable(QString("%1 at %2,%3").arg(darker + lighter).arg(at.x).arg(at.y)));
        }
        QCOMPARE_GT(hidden, 1000);
    }

    void eachOfHighsEffectsShows_data()
    {
        QTest::addColumn<RenderMode>("mode");
        QTest::newRow("underlay") << RenderMode::Underlay;
        if (exhaustive())
            QTest::newRow("offscreen") << RenderMode::Offscreen;
    }

    void eachOfHighsEffectsShows()
    {
        QFETCH(RenderMode, mode);
        Sitting sitting(island(), Preset::High, mode);
        sitting.goTo(island()->places.front(), 16.5F, {});
        const auto [shaded, brightened] = sitting.effectOf(Feature::AmbientOcclusion);
        QVERIFY(shaded > 0.02 && brightened == 0);
        for (const Feature smoothing : {Feature::AntiAliasing, Feature::SoftShadow}) {
            const auto [darker, lighter] = sitting.effectOf(smoothing);
            QVERIFY2(darker > 0.0003 && lighter > 0.0003 && darker + lighter < 0.2,
                     qPrintable(QString("%1 %2").arg(darker).arg(lighter)));
        }
        sitting.goTo(island()->places.front(), 23, {});
        const auto [dimmed, glowing] = sitting.effectOf(Feature::Bloom);
        QVERIFY(dimmed == 0 && glowing > 0.02);
    }

    EXHAUSTIVE void aStreetLooksTheSameAnywhereInTheWorld()
    {
        // The ground's mottle belongs to its place, so the ground is too dark to show any.
        const auto streetAt = [](Vec3 at) {
            return worldWith(formatted(R"(
                [terrain]
                height = {1}
                grass = "#182008"
                meadow = "#182008"
                [[region]]
                name = "street"
                origin = [{0}, {2}]
                piece = [{{ prefab = "cottage", at = [-7, -12] }}, {{ prefab = "inn", at = [9, -18] }},
                         {{ prefab = "street-lamp", at = [2, -6] }}])",
                                       at.x, at.y, at.z),
                             32768);
        };
        for (const float hour : {11.0F, 22.0F}) {
            QList<QImage> pictures;
            for (const Vec3 at : {Vec3(0), Vec3(16000, 2944, -16000)}) {
                Sitting sitting(streetAt(at), Preset::High);
                sitting.goTo({.at = flat(at)}, hour, {});
                // The lower middle, which has the houses and no clouds.
                pictures << sitting.picture({}).copy(0, 60, 480, 210);
            }
            const auto [darker, lighter] = Sitting::differenceOf(pictures[0], pictures[1]);
            QVERIFY2(darker + lighter < 0.01, qPrintable(QString::number(darker + lighter)));
        }
    }

    void aLargeTextureKeepsItsColourWhereItIsTransparent()
    {
        QImage image(1000, 700, QImage::Format_ARGB32);
        image.fill(qRgba(200, 40, 10, 0));
        QBuffer png;
        QVERIFY(image.save(&png, "PNG"));
        const glm::u8vec4 pixel = readPicture(png.data().toStdString()).value().pixels[1000];
        QVERIFY(pixel == glm::u8vec4(200, 40, 10, 0));
    }

    void theSeaMirrorsAndShowsItsBed()
    {
        Sitting sitting(worldWith("[terrain]\nheight = 2\nroll = 0\ncoast = { radius = 40, width = "
                                  "20, wobble = 0 }" +
                                  piece("hut", {0, -55}, "scale = 4")),
                        Preset::High);
        sitting.goTo({.at = {0, -24}}, 12, {.pitch = 0.3F});
        for (const Feature feature : {Feature::Reflection, Feature::Refraction}) {
            const auto [darker, lighter] = sitting.effectOf(feature);
            QCOMPARE_GT(darker + lighter, 0.001);
        }
    }
};

const Suite kPicturesSuite = Suite::of<PicturesTest>();

} // namespace sf::test

#include "tst_Pictures.moc"
