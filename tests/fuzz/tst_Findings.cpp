#include "fuzz/Targets.h"
#include "support/Suite.h"

#include <QDir>

namespace sf::test {

/// Replays the fuzzer's seeds, which must be accepted, and each input that ever made it stop.
class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void anInputIsAnsweredAsItsNameSays_data()
    {
        QTest::addColumn<QFileInfo>("file");
        for (const auto& [name, target] : fuzzTargets()) {
            const QDir folder(SOURCE_FOLDER "/tests/fuzz/inputs/" + QString::fromStdString(name));
            QVERIFY(!folder.isEmpty());
            for (const QFileInfo& file : folder.entryInfoList(QDir::Files))
                QTest::addRow("%s/%s", name.c_str(), qPrintable(file.fileName())) << file;
        }
    }

    void anInputIsAnsweredAsItsNameSays()
    {
        QFETCH(QFileInfo, file);
        QFile input(file.filePath());
        QVERIFY(input.open(QIODevice::ReadOnly));
        const FuzzTarget target = fuzzTargets().at(file.dir().dirName().toStdString());
        QCOMPARE(target(input.readAll().toStdString()), !file.fileName().startsWith("refused-"));
    }
};

const Suite kFindingsSuite = Suite::of<FindingsTest>();

} // namespace sf::test

#include "tst_Findings.moc"
