#include "perf/FramePacer.h"
#include "support/Suite.h"

namespace sf::test {

class FramePacerTest : public QObject {
    Q_OBJECT

private slots:
    void startsTheNextFrameJustInTime_data()
    {
        QTest::addColumn<float>("prepareMs");
        QTest::addColumn<float>("renderMs");
        QTest::addColumn<float>("gpuMs");
        QTest::addColumn<float>("intervalMs");
        QTest::addColumn<float>("afterMs"); // Or -1 for once the last is shown.
        QTest::newRow("the render half is slower") << 5.0F << 20.0F << 1.0F << 0.0F << 15.0F;
        QTest::newRow("the GUI half is slower") << 20.0F << 5.0F << 1.0F << 0.0F << 0.0F;
        QTest::newRow("both fit in a refresh") << 5.0F << 10.0F << 1.0F << 16.0F << -1.0F;
        QTest::newRow("only each fits in a refresh") << 9.0F << 10.0F << 1.0F << 16.0F << 7.0F;
        QTest::newRow("the GPU is the limit") << 9.0F << 10.0F << 30.0F << 16.0F << -1.0F;
    }

    void startsTheNextFrameJustInTime()
    {
        QFETCH(float, prepareMs);
        QFETCH(float, renderMs);
        QFETCH(float, gpuMs);
        QFETCH(float, intervalMs);
        QFETCH(float, afterMs);
        // The wait for the display is no work.
        FrameRecord frame{.swapMs = 12, .gpuMs = gpuMs, .driverMs = renderMs / 2};
        frame.ms(Phase::Render) = renderMs / 2;
        FramePacer pacer;
        for (int count = 0; count < 5; ++count)
            pacer.observe(prepareMs, frame);
        // Nor does one stall change the pace.
        pacer.observe(500, frame);
        QCOMPARE(pacer.prepareAfterMs(intervalMs).value_or(-1), afterMs);
    }

    void aSoftwareRenderersSwapIsWork()
    {
        FramePacer pacer;
        for (int count = 0; count < 5; ++count)
            pacer.observe(5, {.swapMs = 20, .rasterMs = 35});
        QCOMPARE(pacer.prepareAfterMs(16), 15);
    }
};

const Suite kFramePacerSuite = Suite::of<FramePacerTest>();

} // namespace sf::test

#include "tst_FramePacer.moc"
