#include "storage/Settings.h"
#include "support/Suite.h"

#include <QTemporaryDir>

namespace sf::test {

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsWrittenIsReadBack()
    {
        const Settings settings{.layout = Layout::Author,
                                .docks = {"a", QByteArray("\0\xff", 2), ""},
                                .geometry = "g",
                                .darkTheme = false,
                                .preset = Preset::Medium,
                                .frameCap = 30,
                                .toldOfSoftwareRenderer = true};
        SettingsFile(m_folder.filePath("all.ini")).write(settings);
        QVERIFY(SettingsFile(m_folder.filePath("all.ini")).read() == settings);
    }

    void readsFormatOneAndDefaultsWhatMakesNoSense()
    {
        const QString path =
            saved("typed.ini", "[General]\r\nformat=1\r\n[window]\r\nlayout=PLAY\r\n"
                               "[quality]\r\npreset=ultra\r\nframe_cap=-5\r\n");
        QVERIFY(SettingsFile(path).read() == Settings{.layout = Layout::Play});
    }

    void leavesANewerFormatAlone()
    {
        const QByteArray text = "[General]\nformat=2\n[window]\nlayout=studio\n";
        QFile file(saved("newer.ini", text));
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("newer Steadyframe"));
        SettingsFile(file.fileName()).write({});
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), text);
    }

private:
    QString saved(const QString& name, const QByteArray& text) const
    {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(text) > 0 ? file.fileName()
                                                                       : QString();
    }

    QTemporaryDir m_folder;
};

const Suite kSettingsSuite = Suite::of<SettingsTest>();

} // namespace sf::test

#include "tst_Settings.moc"
