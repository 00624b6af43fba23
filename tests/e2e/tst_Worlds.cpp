#include "app/Files.h"
#include "author/ImageCodec.h"
#include "base/Text.h"
#include "core/Solo.h"
#include "e2e/Program.h"
#include "files/NewWorld.h"
#include "files/WorldFile.h"
#include "support/Models.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QJsonArray>

namespace sf::test {
namespace {

const QByteArray kMarketWorld = R"(format = 1
name = "Market day"
extends = "island"
[[region]]
name = "market"
origin = [110, 110]
place = [{ name = "market", at = [0, 24] }]
scene = [{ model = "market.glb", at = [0, 0] }]
)";

const QByteArray kGlassAndRoute = R"([prefab.glass]
parts = [{ shape = "box", size = [2, 2, 0.1], colour = "#4488ff", opacity = 0.4 }]
[[piece]]
prefab = "glass"
at = [-8, 0]
[[route]]
name = "through"
points = [[-4, 9], [-4, -20]]
)";

const QRegularExpression kExample("```(toml|sh)\n(.*?)```",
                                  QRegularExpression::DotMatchesEverythingOption);

} // namespace

class WorldsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QVERIFY(QDir::setCurrent(m_folder.emplace().path())); }
    void cleanup() { QDir::setCurrent(QDir::rootPath()); }

    EXHAUSTIVE void newWorldsAreSoundAndNeverReplaceOne()
    {
        QCOMPARE(steadyframe({"new", "mon île"}).status, 0);
        QCOMPARE(steadyframe({"check", "mon île", "--strict"}).output, "No problems\n");
        QCOMPARE(steadyframe({"new", "mon île", "--from", "island"}).status, 2);
        QVERIFY(contentsOf("mon île/world.toml").contains("Hamlet"));
        QCOMPARE(steadyframe({"new", "b", "--from", "island"}).status, 0);
        QCOMPARE(steadyframe({"check", "--world", "b", "--strict"}).status, 0);
        QCOMPARE(steadyframe({"census", "--world", "b", "--json"}).json()["pieces_total"].toInt(),
                 std::ssize(island()->pieces) + 4);
    }

    void checkExitsByWhatItFinds()
    {
        QCOMPARE(steadyframe({"check", "lost.toml"}).status, 2);
        const QByteArray floating =
            textWith("[[piece]]\nprefab = 'hut'\nat = [9, 9, 9]\n", 64).c_str();
        written("world.toml", floating);
        QCOMPARE(steadyframe({"check", "."}).status, 0);
        QCOMPARE(steadyframe({"check", ".", "--strict"}).status, 1);
        written("world.toml", floating + "[prefab.a]\nmodel = 'lost.glb'");
        const Finished checked = steadyframe({"check", ".", "--json"});
        QCOMPARE(checked.status, 1);
        const QJsonArray problems = checked.json()["problems"].toArray();
        QCOMPARE(problems.size(), 2);
        QCOMPARE(problems[0]["severity"], "error");
        QCOMPARE(problems[0]["file"], "world.toml");
        QCOMPARE(problems[0]["line"], floating.count('\n') + 2);
        QCOMPARE(problems[1]["severity"], "warning");
    }

    void upgradesTheFirstReleasesWorldInPlace()
    {
        const QByteArray original = contentsOf(SOURCE_FOLDER "/tests/formats/1/world.toml");
        written("world.toml", original);
        const WorldPtr before = loadWorld({"."}).reading.playable().value();
        QCOMPARE(steadyframe({"upgrade", "."}).output, "Wrote world.toml\n");
        const WorldPtr after = loadWorld({"."}).reading.playable().value();
        QVERIFY(wasGivenItsIdLater(*after));
        const QString stored = SOURCE_FOLDER "/tests/formats/2/world.toml";
        QCOMPARE(contentsOf("world.toml").replace(after->id, loadWorld({stored}).reading.world->id),
                 contentsOf(stored));
        for (const auto [was, is] : std::views::zip(before->pieces, after->pieces)) {
            QVERIFY(was.placement.position == is.placement.position);
            QVERIFY(was.id == is.id || !after->prefabs[is.prefab].variesInColour());
        }
        QCOMPARE(steadyframe({"upgrade", "."}).output, "Nothing needs to change.\n");
        written("world.toml", original + "trun = 4");
        QCOMPARE(steadyframe({"upgrade", "."}).status, 2);
        QCOMPARE(contentsOf("world.toml"), original + "trun = 4");
    }

    void aWorldWithAnErrorStartsOnlyInTheAuthorLayout()
    {
        written("world.toml", textWith("trun = 4", 64).c_str());
        const QStringList shot{"shot", "a.png", "--window", "--world", ".", "--layout"};
        QCOMPARE(steadyframe(shot + QStringList{"qa"}).status, 2);
        QCOMPARE(steadyframe(shot + QStringList{"author"}).status, 0);
    }

    EXHAUSTIVE void highDrawsOnPlainOpenGl33()
    {
        QMap<QString, QString> plain{
            {"MESA_GL_VERSION_OVERRIDE", "3.3"},
            {"MESA_GLSL_VERSION_OVERRIDE", "330"},
            {"MESA_EXTENSION_OVERRIDE", "-GL_ARB_texture_gather -GL_ARB_gpu_shader5"}};
        plain.insert(kNoDisplay);
        QVERIFY(QImage(4, 4, QImage::Format_RGB32).save("paint.png"));
        written("a.glb",
                QByteArray::fromStdString(glbOf(squareCorners(), texturedBy("paint.png"))));
        written("world.toml",
                textWith("[prefab.a]\nmodel = 'a.glb'" + piece("a", {0, -4}), 64).c_str());
        const Finished shot =
            run(PROGRAM, {"shot", "a.png", "--world", ".", "--size", "320x180"}, plain);
        QVERIFY2(shot.status == 0, qPrintable(shot.errors));
    }

    void followsALinkOutOfItsFolderOnlyIfAllowed()
    {
        QVERIFY(QDir().mkdir("w") &&
                QFile::link(m_folder->filePath(written("else.toml", "")), "w/more.toml"));
        written("w/world.toml", ("include = ['more.toml']\n" + textWith("", 64)).c_str());
        QVERIFY(steadyframe({"check", "w"}).output.contains("a link to outside"));
        QCOMPARE(steadyframe({"check", "w", "--allow-outside"}).status, 0);
    }

    void otherPeoplesModelsHaveTheirTrianglesAndSizes()
    {
        const QDir models(SOURCE_FOLDER "/../shared/data/models");
        if (!models.exists())
            QSKIP("the outside models are not here");
        const QStringList rows =
            QString(contentsOf(models.filePath("expected.csv"))).trimmed().split('\n').mid(1);
        QString text = textWith("", 64).c_str();
        for (const QString& row : rows)
            text += QString("[prefab.'%1']\nmodel = '%2'\n")
                        .arg(row.section(',', 0, 0), models.filePath(row.section(',', 0, 0)));
        written("world.toml", text.toUtf8());
        QMap<QString, QJsonObject> prefabs;
        for (const QJsonValue prefab : steadyframe({"check", ".", "--json", "--allow-outside"})
                                           .json()
                                           .value("prefabs")
                                           .toArray())
            prefabs[prefab["name"].toString()] = prefab.toObject();
        QCOMPARE(prefabs.size(), rows.size() + 2);
        for (const QString& row : rows) {
            const QStringList fields = row.split(',');
            QCOMPARE(prefabs[fields[0]]["triangles"].toInt(), fields[1].toInt());
            for (int axis = 0; axis < 3; ++axis)
                QVERIFY(std::abs(prefabs[fields[0]].value("size")[axis].toDouble() -
                                 fields[2 + axis].toDouble()) < 0.0011);
        }
    }

    EXHAUSTIVE void aMarketFromBlenderIsAddedToTheIslandAndWalkedThrough()
    {
        // Blender looks for its Python beside the first python3 on the path.
        const QString script = SOURCE_FOLDER "/tests/e2e/market.py";
        const Finished blender = run("blender",
                                     {"-b", "--factory-startup", "--python-exit-code", "1", "-P",
                                      script, "--", "market.glb"},
                                     {{"PATH", "/usr/bin:/bin"}});
        QVERIFY2(blender.status == 0, qPrintable(blender.errors));
        written("world.toml", kMarketWorld);
        QCOMPARE(steadyframe({"check", ".", "--strict"}).output, "No problems\n");
        const WorldPtr world = loadWorld({"."}, readPicture).reading.playable().value();
        const auto instancedStall = [&](const Piece& piece) {
            return piece.name.starts_with("Stall") && world->prefabs[piece.prefab].instanced;
        };
        // Four are mirrored, two of each design, which is too few to instance.
        QCOMPARE(std::ranges::count_if(world->pieces, instancedStall), 36);
        QCOMPARE(findNamed(world->regions, "market")->pieces, 47);
        QCOMPARE(world->lamps.size(), island()->lamps.size() + 3);

        // Under the arch and up the aisle, and then into a stall.
        Solo solo(world);
        solo.settle();
        Commands(solo.runtime).setControls({.forward = 1});
        solo.play(10.5);
        QVERIFY(glm::distance(flat(solo.feet()), Vec2(110, 96.4F)) < 1);
        Commands(solo.runtime).setControls({.right = -1});
        solo.play(3);
        QVERIFY(solo.feet().x > 107 && solo.feet().x < 108);

        QCOMPARE(steadyframe({"export", ".", "here.glb", "--at", "market"}).status, 0);
        verifyValid("here.glb");
        QCOMPARE(steadyframe({"export", ".", "market.glb"}).status, 2);
    }

    EXHAUSTIVE void exportsTheWholeIslandValidly()
    {
        QCOMPARE(steadyframe({"export", "island", "all.glb", "--json"}).json()["pieces"].toInt(),
                 std::ssize(island()->pieces));
        verifyValid("all.glb");
    }

    EXHAUSTIVE void exportsWhatAQualityBuildsValidly()
    {
        for (const char* quality : {"high", "low"}) {
            const QString file = QString(quality) + ".glb";
            QCOMPARE(
                steadyframe({"export", "island", file, "--at", "village", "--quality", quality})
                    .status,
                0);
            verifyValid(file);
        }
        QCOMPARE_LT(contentsOf("low.glb").size(), contentsOf("high.glb").size());
    }

    void theExampleOfContentIsSound()
    {
        const QString example =
            kExample.match(contentsOf(SOURCE_FOLDER "/docs/content.md")).captured(2);
        written("world.toml", textWith(example.toStdString(), 512).c_str());
        QCOMPARE(steadyframe({"check", ".", "--strict"}).output, "No problems\n");
        QVERIFY(findNamed(loadWorld({"."}).reading.world->content->breeds, "king_crab"));
    }

    EXHAUSTIVE void whatMovesBuildsNoPipelineAndIsCountedAsItIsDrawn()
    {
        QVERIFY(QDir().mkpath("models"));
        for (const auto& [name, text] : examplesOf("moving.md"))
            written(name.c_str(), QByteArray::fromStdString(text));
        written("world.toml", contentsOf("world.toml") + kGlassAndRoute);
        const QJsonObject bench =
            steadyframe({"bench", "--world", ".", "--size", "480x270", "--seconds", "5", "--json"})
                .json();
        QCOMPARE_GT(bench["frames"].toInt(), 0);
        QCOMPARE(bench["new_pipelines"].toInt(-1), 0);
        QCOMPARE(bench["draw_call_mismatches"].toInt(-1), 0);
    }

    void anExportReadsBackTheSame()
    {
        written("a.toml", textWith(piece("hut", {9, -7}, "turn = 30\nscale = 2"), 64).c_str());
        QCOMPARE(steadyframe({"export", "a.toml", "a.glb"}).status, 0);
        written("b.toml", textWith("[[scene]]\nmodel = 'a.glb'\nat = [0, 0]").c_str());
        const Box there = loadWorld({"a.toml"}).reading.world->pieces[0].bounds;
        const WorldPtr back = loadWorld({"b.toml"}).reading.playable().value();
        QVERIFY(glm::distance(findNamed(back->pieces, "hut")->bounds.max, there.max) < 0.05F);
    }

    /// An example that has no `format` is added to the world before it.
    EXHAUSTIVE void theManualsExamplesWork()
    {
        QVERIFY(QDir().mkpath("hamlet/models"));
        for (const char* name : {"hamlet/models/statue.glb", "hamlet/models/market.glb"})
            written(name, QByteArray::fromStdString(glbOf(boxCorners({Vec3(0), Vec3(2)}))));
        QByteArray world;
        int examples = 0;
        const QString manual = contentsOf(SOURCE_FOLDER "/docs/worlds.md");
        for (const auto& example : kExample.globalMatch(manual)) {
            ++examples;
            const QByteArray text = example.captured(2).toUtf8();
            QStringList commands{"./run check hamlet --strict"};
            if (example.captured(1) == "sh")
                commands = QString(text).trimmed().split('\n');
            else
                written("hamlet/world.toml",
                        world = (text.startsWith("format") ? "" : world) + text);
            for (const QString& command : commands) {
                QStringList words = QProcess::splitCommand(command.section('#', 0, 0)).mid(1);
                if (words.contains("--layout"))
                    words = QStringList{"shot", "a.png", "--window", "--world"} + words;
                const Finished done = steadyframe(words);
                QVERIFY2(done.status == 0, text + done.output + done.errors.toUtf8());
            }
        }
        QCOMPARE_GE(examples, 10);
    }

private:
    static Finished steadyframe(const QStringList& arguments)
    {
        return run(PROGRAM, arguments, kNoDisplay);
    }

    static void verifyValid(const QString& file)
    {
        const Finished validator = run("node", {SOURCE_FOLDER "/tests/e2e/validate.mjs", file});
        QVERIFY2(validator.status == 0, validator.output + validator.errors.toUtf8());
    }

    std::optional<QTemporaryDir> m_folder;
};

const Suite kWorldsSuite = Suite::of<WorldsTest>();

} // namespace sf::test

#include "tst_Worlds.moc"
