#include "app/Files.h"
#include "app/Frames.h"
#include "author/panels/BudgetMap.h"
#include "author/panels/PieceTree.h"
#include "author/panels/StreamingMap.h"
#include "editing/Edits.h"
#include "shell/MainWindow.h"
#include "support/Models.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "widgets/Panel.h"
#include "widgets/Table.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QtWidgets>

namespace sf::test {

class AuthoringTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QTest::failOnWarning();
        m_folder.emplace();
        save("more.toml", piece("hut", {0, -14}, "name = 'Smithy'"));
        save("a.glb", glbOf(boxCorners({Vec3(0), Vec3(1)})));
        save("world.toml", "include = ['more.toml']\n" +
                               textWith("[prefab.crate]\nmodel = 'a.glb'" +
                                            piece("crate", {8, -14}) + piece("lamp", {100, 100}),
                                        256));
        const LoadedWorld loaded = loadWorld({m_folder->path()});
        m_window = std::make_unique<MainWindow>(
            loaded.reading.playable().value(), RuntimeOptions{}, probeGraphics().value(),
            Settings{.layout = Layout::Author}, QSize(1366, 700));
        author().files().follow(loaded);
        m_window->show();
        QVERIFY(settle(m_window->game()));
    }

    void cleanup() { m_window.reset(); }

    void selectingInOnePlaceSelectsInAll()
    {
        auto* tree = child<QTreeView>("Pieces");
        new QAbstractItemModelTester(tree->model(), m_window.get());
        Viewport& viewport = m_window->game().viewport();
        QTest::mouseClick(&viewport, Qt::LeftButton, {},
                          QPoint(viewport.width() / 2, viewport.height() * 0.36));
        QCOMPARE(tree->currentIndex().data(), "Smithy");
        QVERIFY(child<QLabel>("Reasons")->text().startsWith("• built: 11 m away"));
        QCOMPARE(child<QLabel>("Source")->text(), "more.toml:2");
        QCOMPARE(child<QPlainTextEdit>("Excerpt")->textCursor().block().text(), "2  [[piece]]");

        auto* map = m_window->findChild<StreamingMap*>();
        const QPoint lamp = map->worldToWidget().map(QPoint(100, 100));
        QTest::mouseClick(map, Qt::LeftButton, {}, lamp);
        QCOMPARE(tree->currentIndex().data(), "lamp");
        tree->sortByColumn(PieceTree::Triangles, Qt::DescendingOrder);
        QCOMPARE(tree->currentIndex().row(), 2);
        QTest::mouseDClick(map, Qt::LeftButton, {}, lamp);
        QTRY_VERIFY(glm::distance(runtime().frame().focus, Vec2(100)) < 5);

        child<QLineEdit>("Search")->setText("SMITH more");
        QCOMPARE(tree->model()->rowCount(tree->model()->index(0, 0)), 1);
        tree->setCurrentIndex(tree->model()->index(0, 0, tree->model()->index(0, 0)));
        QCOMPARE(author().world().pieces[author().selected().value()].name, "Smithy");
        for (const Panel* panel : m_window->findChildren<Panel*>())
            QVERIFY(!panel->isVisible() ||
                    panel->size().expandedTo(panel->minimumSizeHint()) == panel->size());
    }

    void followsSavesToIncludesAndModelsAndSurvivesBrokenOnes()
    {
        const Camera camera = runtime().frame().camera;
        save("more.toml", piece("hut", {-9, -14}));
        QTRY_COMPARE(author().world().pieces.back().anchor().x, -9.0F);
        save("a.glb", glbOf(boxCorners({Vec3(0), Vec3(3)})));
        QTRY_COMPARE(author().world().pieces.front().bounds.size().y, 3.0F);

        const Hud& hud = m_window->game().viewport().hud();
        save("more.toml", piece("hut", {-5, -14}, "trun = 4"));
        QTRY_VERIFY(hud.error.value().startsWith("more.toml:5: a piece has no key 'trun'"));
        QTRY_COMPARE(child<QListWidget>("Problems")->count(), 1);
        QCOMPARE(author().world().pieces.back().anchor().x, -9.0F);
        QVERIFY(QFile::remove(m_folder->filePath("more.toml")));
        QTRY_VERIFY(hud.error.value().contains("cannot read"));
        save("more.toml", "[[piece]]\nprefab = 'hut'\nat = [-5, 6, -14]");
        QTRY_COMPARE(hud.error.value(), "");
        QTRY_VERIFY(child<QListWidget>("Problems")->count() == 1 &&
                    child<QListWidget>("Problems")->item(0)->text().contains("floats 6.0 m"));
        QVERIFY(glm::distance(runtime().frame().camera.position, camera.position) < 0.01F);
    }

    void aDroppedModelIsCopiedInPlacedAndUndone()
    {
        const QTemporaryDir elsewhere;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(
            written(elsewhere.filePath("pot.glb"),
                    QByteArray::fromStdString(glbOf(boxCorners({Vec3(0), Vec3(2)})))))});
        QTRY_VERIFY(author().editing().active());
        Viewport& viewport = m_window->game().viewport();
        QDropEvent drop(QPointF(viewport.width() * 0.3, viewport.height() * 0.7), Qt::CopyAction,
                        &data, {}, {});
        QCoreApplication::sendEvent(&viewport, &drop);
        QTRY_COMPARE_WITH_TIMEOUT(author().world().pieces.size(), 4U, 60'000);
        QVERIFY(m_window->windowTitle().endsWith("•"));
        QVERIFY(!m_window->close());
        m_window->findChild<QMessageBox*>()->button(QMessageBox::Cancel)->click();
        QVERIFY(author().files().documents().save());
        QCOMPARE(loadWorld({m_folder->path()}).reading.playable().value()->pieces.size(), 4U);
        author().editing().editor().undo();
        QTRY_COMPARE_WITH_TIMEOUT(author().world().pieces.size(), 3U, 60'000);
    }

    void anEditThatBreaksTheWorldIsTakenBack()
    {
        const QSignalSpy notices(&author().editing(), &EditSession::announced);
        QTRY_VERIFY(author().editing().active());
        Editor& editor = author().editing().editor();
        QVERIFY(editor.perform(
            setting(editor, {*editor.entryOfPiece(0)}, {"prefab"}, Value::of("nothing"))));
        QTRY_VERIFY(!editor.document().modified());
        QVERIFY(notices.last()[0].toString().contains("nothing"));
    }

    void theFirstSelectionShowsItsOwnLine()
    {
        save("more.toml", std::string(90, '\n') + piece("hut", {0, -14}) + std::string(90, '\n'));
        QTRY_COMPARE(author().world().pieces.back().source.line, 92);
        author().select(2);
        const auto* text = child<QPlainTextEdit>("Excerpt");
        QVERIFY(playFrames(m_window->game(), 3));
        QCOMPARE(text->textCursor().block().text(), "92  [[piece]]");
        const QRect line = text->cursorRect();
        QCOMPARE_NEAR(line.center().y(), text->viewport()->height() / 2, 2 * line.height());
    }

    void aWorldWithErrorsOpensInTheAuthorLayoutAndPlaysOnceMended()
    {
        m_window->switchTo(Layout::Play);
        const std::string other = "format = 2\nname = 'Other'\nsize = 90\n[[place]]\nname = 'a'\n";
        save("other.toml", other + "at = [0, 0");
        author().files().open({m_folder->filePath("other.toml")});
        QTRY_COMPARE(m_window->settings().layout, Layout::Author);
        QTRY_COMPARE(child<QListWidget>("Problems")->count(), 1);
        QVERIFY(child<QListWidget>("Problems")->item(0)->text().startsWith("other.toml:6"));
        save("other.toml", other + "at = [0, 0]");
        QTRY_COMPARE(m_window->windowTitle(), "Other");
    }

    void holdsEditsBackInSomeoneElsesRoom()
    {
        const QTemporaryDir data;
        const auto room =
            HostedRoom::start(m_window->game().world(), {.port = 0, .dataFolder = data.path()});
        m_window->session().join({(*room)->sharedUrl()});
        QTRY_COMPARE(m_window->session().state(), Session::State::Joined);
        const QSignalSpy read(&author().files(), &WorldReloader::wasRead);
        save("more.toml", "");
        QTRY_COMPARE(read.size(), 1);
        QTRY_COMPARE_WITH_TIMEOUT(author().checker().progress(), 1.0F, 60'000);
        QCOMPARE(author().world().pieces.size(), 3U);
        m_window->session().leave();
        QTRY_COMPARE(author().world().pieces.size(), 2U);
    }

    void opensADroppedWorldAndRemembersIt()
    {
        const QSignalSpy notices(&author(), &AuthorWorkspace::announced);
        author().files().open({m_folder->filePath("more.toml")});
        QTRY_VERIFY(!notices.isEmpty() && notices[0][0].toString().contains("needs 'format'"));
        QCOMPARE(author().files().latest().address.path, m_folder->path());

        author().select(2);
        save("other.toml",
             "format = 1\nname = 'Other'\nsize = 900\n[[place]]\nname = 'far'\nat = [400, 0]");
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(m_folder->filePath("other.toml"))});
        QDropEvent drop({}, Qt::CopyAction, &data, {}, {});
        QCoreApplication::sendEvent(&m_window->game().viewport(), &drop);
        QTRY_COMPARE(m_window->windowTitle(), "Other");
        QTRY_COMPARE(runtime().frame().focus.x, 400.0F);
        QCOMPARE(m_window->settings().recentWorlds,
                 (QStringList{m_folder->filePath("other.toml"), m_folder->filePath("world.toml")}));
        author().files().open({});
        QTRY_COMPARE(author().world().name, island()->name);
        QVERIFY(settle(m_window->game()));
    }

    void goesToCoordinatesCopiesThemAndKeepsBookmarks()
    {
        child<QLineEdit>("Go to")->setText("at = [40, -60.5]");
        QTest::keyClick(child<QLineEdit>("Go to"), Qt::Key_Return);
        QTRY_VERIFY(runtime().frame().focus == Vec2(40, -60.5F));
        child<QToolButton>("Copy")->click();
        QCOMPARE(QGuiApplication::clipboard()->text(), "at = [40, -60.5]\nturn = 0\n");

        child<QCheckBox>("Free camera")->click();
        const Vec3 position = runtime().inspection().freeCamera->position;
        author().addBookmark("Roof, east/side");
        QStringList messages;
        const SettingsFile file(m_folder->filePath("settings.ini"));
        file.write(m_window->settings(), messages);
        const QList<Bookmark> stored = file.read(messages).bookmarks;
        QVERIFY(stored == author().bookmarks());
        author().stopInspecting();
        author().visit(stored.at(0));
        QVERIFY(runtime().inspection().freeCamera->position == position);
    }

    void worldsFromTheFileMenuShareNoBookmarks()
    {
        const auto actions = m_window->findChildren<QAction*>();
        QAction* make = *std::ranges::find(actions, "New world…", &QAction::text);
        for (const char* file : {"first/world.toml", "second/world.toml"}) {
            const std::string before = author().world().id;
            make->trigger();
            QFileDialog* dialog = m_window->findChildren<QFileDialog*>().last();
            emit dialog->fileSelected(m_folder->filePath(file));
            dialog->reject();
            QTRY_VERIFY(author().world().id != before);
            QVERIFY(author().bookmarks().isEmpty());
            author().addBookmark("Well");
            QCOMPARE(author().bookmarks().size(), 1);
        }
    }

    void slidersOverrideStreamingUntilReset()
    {
        child<QSlider>("Build")->setValue(5);
        child<QSlider>("Keep")->setValue(1);
        QTRY_COMPARE(runtime().streamer().stateOfPiece(1), UnitState::Unbuilt);
        child<QToolButton>("Reset")->click();
        QTRY_COMPARE(runtime().streamer().stateOfPiece(1), UnitState::Built);
    }

    void aHotSpotLeadsToItsViewAndItsCauses()
    {
        author().checker().restart();
        m_window->switchTo(Layout::Qa);
        QCOMPARE(author().checker().state(), WorldChecker::State::Idle);
        m_window->switchTo(Layout::Author);
        child<QDockWidget>("budget")->raise();
        QTRY_COMPARE_WITH_TIMEOUT(author().checker().state(), WorldChecker::State::Done, 60'000);
        auto* map = m_window->findChild<BudgetMap*>();
        const WorstCase worst = (*map->surveyAt({-72, 40}))[Metric::Triangles];
        QTest::mouseClick(map, Qt::LeftButton, {}, map->worldToWidget().map(QPoint(-72, 40)));
        QTRY_VERIFY(runtime().frame().focus == worst.view.at);
        QVERIFY(std::abs(turnBetween(runtime().frame().camera.heading, worst.view.heading)) <
                0.001F);
        QCOMPARE(child<Table>("Responsible")->model()->index(0, 0).data(),
                 worst.contributors[0].name.c_str());
    }

    EXHAUSTIVE void theMapPaintsFewShapesForAHundredThousandPieces()
    {
        std::string rows;
        for (int row = 0; row < 250; ++row)
            rows += formatted(
                "[[row]]\nprefab = 'hut'\npoints = [[-1200, {0}], [1194, {0}]]\nevery = 6\n",
                row * 8 - 1004);
        save("world.toml", textWith(rows));
        QTRY_COMPARE_WITH_TIMEOUT(author().world().pieces.size(), 100'000U, 30'000);
        QVERIFY(settle(m_window->game()));
        auto* map = m_window->findChild<StreamingMap*>();
        map->showAll();
        map->repaint();
        QVERIFY(map->shapesPainted() > 0 && map->shapesPainted() <= 3000);
    }

private:
    AuthorWorkspace& author() { return m_window->author(); }
    Runtime& runtime() { return insideOf(m_window->game()); }
    Commands commands() { return runtime(); }

    template <typename T>
    T* child(const char* name) const
    {
        return m_window->findChild<T*>(name);
    }

    /// By renaming, as many editors do.
    void save(const char* name, const std::string& contents)
    {
        const QString draft =
            written(m_folder->filePath("draft"), QByteArray::fromStdString(contents));
        std::filesystem::rename(draft.toStdString(), m_folder->filePath(name).toStdString());
    }

    std::optional<QTemporaryDir> m_folder;
    std::unique_ptr<MainWindow> m_window;
};

const Suite kAuthoringSuite = Suite::of<AuthoringTest>();

} // namespace sf::test

#include "tst_Authoring.moc"
