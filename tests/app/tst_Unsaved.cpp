#include "app/Files.h"
#include "author/DocumentFiles.h"
#include "files/Folders.h"
#include "support/Suite.h"

#include <QSignalSpy>
#include <QTemporaryDir>

namespace sf::test {

class UnsavedTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_folder.emplace();
        written(path(), kBase);
        reopen();
    }

    void cleanup()
    {
        m_files.reset();
        QDir(dataPath("recovery")).removeRecursively();
    }

    void aSaveKeepsWhatAnotherProgramWroteInOtherLines()
    {
        edit("a = 1", "a = 9");
        written(path(), kBase + "d = 4\n");
        QVERIFY(m_files->save());
        QCOMPARE(contentsOf(path()), "a = 9\nb = 2\nc = 3\nd = 4\n");
        QVERIFY(!m_files->document().modified());
    }

    void aClashIsAskedAboutAndTheOtherSideIsKept()
    {
        const QSignalSpy asked(m_files.get(), &DocumentFiles::conflicted);
        edit("a = 1", "a = 9");
        written(path(), "a = 7\n");
        QVERIFY(!m_files->save());
        QCOMPARE(asked.size(), 1);
        QCOMPARE(contentsOf(path()), "a = 7\n");
        m_files->resolve(path(), true);
        QVERIFY(m_files->save());
        QCOMPARE(contentsOf(path()), "a = 9\nb = 2\nc = 3\n");
        QCOMPARE(contentsOf(path() + ".theirs"), "a = 7\n");
    }

    void unsavedWorkComesBackAsAStepUnlessItWasDiscarded()
    {
        edit("a = 1", "a = 9");
        reopen();
        QCOMPARE(contentsOf(path()), kBase);
        QVERIFY(m_files->recover());
        QCOMPARE(text(), "a = 9\nb = 2\nc = 3\n");
        QVERIFY(m_files->document().lastStep());
        m_files->discard();
        reopen();
        QVERIFY(!m_files->recover());
    }

    void aCopyOfFormat1IsMergedWithAFileThatHasChangedSince()
    {
        edit("b = 2", "b = 0");
        m_files.reset();
        const QFileInfo copy = QDir(dataPath("recovery")).entryInfoList({"*.json"}).value(0);
        written(copy.filePath(), contentsOf(SOURCE_FOLDER "/tests/formats/1/recovery.json"));
        written(path(), kBase + "d = 4\n");
        reopen();
        QVERIFY(m_files->recover());
        QCOMPARE(text(), "a = 5\nb = 2\nc = 3\nd = 4\n");
    }

private:
    static inline const QByteArray kBase = "a = 1\nb = 2\nc = 3\n";

    QString path() const { return m_folder->filePath("world.toml"); }
    std::string text() const { return m_files->document().text(path().toStdString()); }

    void reopen()
    {
        m_files.reset();
        m_files = std::make_unique<DocumentFiles>();
        m_files->open({path()});
        m_files->merge({{path().toStdString(),
                         std::make_shared<const std::string>(contentsOf(path()).toStdString())}});
    }

    void edit(const std::string& before, const std::string& after)
    {
        Document::Transaction changes(m_files->document());
        changes.replace(path().toStdString(), text().find(before), before.size(), after);
        changes.commit("Edit");
        m_files->noteChange();
    }

    std::optional<QTemporaryDir> m_folder;
    std::unique_ptr<DocumentFiles> m_files;
};

const Suite kUnsavedSuite = Suite::of<UnsavedTest>();

} // namespace sf::test

#include "tst_Unsaved.moc"
