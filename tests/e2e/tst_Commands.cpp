#include "e2e/Desktop.h"
#include "support/Suite.h"

#include <QDir>
#include <QDirIterator>
#include <QImage>
#include <QJsonArray>
#include <QTemporaryDir>

namespace sf::test {

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void censusNeedsNoDisplay()
    {
        const Finished census = run(PROGRAM, {"census", "--json", "--at", "Village"}, kNoDisplay);
        QCOMPARE(census.status, 0);
        const QJsonObject json = census.json();
        for (const char* key : {"triangles", "scene_nodes", "ground_cover_in_view", "things_total",
                                "pieces_built", "pieces_total", "lamps_total"})
            QVERIFY2(json[key].toInt() > 0, key);
        const QJsonObject passes = json["draw_calls_by_pass"].toObject();
        int drawCalls = 0;
        for (const auto& calls : passes)
            drawCalls += calls.toInt();
        QCOMPARE(json["draw_calls"].toInt(), drawCalls);
        QVERIFY(passes["colour"].toInt() > 0 && passes["shadow"].toInt() > 0);
        QCOMPARE_GE(json["things_in_view"].toInt(), 1000);
        QCOMPARE(json["light_slots"].toInt(), 8);
        QCOMPARE(json["regions"][0]["name"].toString(), "square");
    }

    void refusesBadUsage_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("message");
        QTest::newRow("no display") << "" << "needs a display";
        QTest::newRow("unknown flag") << "census --colour" << "--colour";
        QTest::newRow("place") << "census --at moon" << "one of village";
        QTest::newRow("far place") << "census --at 9000,0" << "outside the world";
        QTest::newRow("vehicle") << "census --by boat" << "one of car, plane";
        QTest::newRow("no number") << "census --at nan,0" << "Give X,Z";
        QTest::newRow("time") << "census --time 25:00" << "such as 17:30";
        QTest::newRow("size") << "census --size 99999x2" << "from 64 to 8192";
        QTest::newRow("quality") << "census --quality ultra" << "auto, high, medium, low";
        QTest::newRow("world") << "census --world nowhere.toml" << "nowhere.toml: cannot read";
        QTest::newRow("route") << "bench moon" << "the routes are village";
        QTest::newRow("seconds") << "bench --seconds nan" << "--seconds";
        QTest::newRow("feature") << "census --without fog" << "ambient_occlusion";
        QTest::newRow("cycles") << "profile --cycles 2" << "--cycles";
        QTest::newRow("format") << "shot picture.doc" << "picture format";
        QTest::newRow("folder") << "shot no/such/folder.png" << "cannot write";
    }

    void refusesBadUsage()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, message);
        const Finished finished = run(PROGRAM, QProcess::splitCommand(arguments), kNoDisplay);
        QCOMPARE(finished.status, 2);
        QVERIFY2(finished.errors.contains(message), qPrintable(finished.errors));
        QCOMPARE(finished.output, "");
    }

    void namesADisplayThatCannotBeOpened()
    {
        const Finished bench = run(PROGRAM, {"bench"}, {{"DISPLAY", "not a display"}});
        QCOMPARE(bench.status, 2);
        QVERIFY(bench.errors.contains("cannot open the display"));
    }

    void theDocumentedWorldOpens()
    {
        QFile manual(SOURCE_FOLDER "/docs/worlds.md");
        QVERIFY(manual.open(QIODevice::ReadOnly));
        QFile world(m_folder.filePath("world.toml"));
        QVERIFY(world.open(QIODevice::WriteOnly));
        // The tutorial, as far as it needs no model.
        const QString text = QString::fromUtf8(manual.readAll());
        for (int example = 1; example <= 4; ++example)
            world.write(text.section("```toml", example, example).section("```", 0, 0).toUtf8());
        world.close();
        const Finished census = run(PROGRAM, {"census", "--json", "--world", m_folder.path()});
        QCOMPARE(census.errors, "");
        QCOMPARE_GT(census.json()["things_in_view"].toInt(), 20);
    }

    EXHAUSTIVE void shotStartsADisplayAndKeepsItsShaders()
    {
        QMap<QString, QString> environment = kNoDisplay;
        environment["XDG_CACHE_HOME"] = m_folder.filePath("cache");
        const auto shot = [&](const char* time) {
            const QString path = m_folder.filePath("shot.png");
            const Finished finished =
                run(PROGRAM, {"shot", path, "--size", "480x270", "--time", time}, environment);
            return finished.status == 0 && finished.errors.isEmpty() ? QImage(path) : QImage();
        };
        const QImage noon = shot("12:00");
        QCOMPARE(noon.size(), QSize(480, 270));
        const QColor sky = noon.pixelColor(300, 4);
        QCOMPARE_GT(sky.blue(), sky.red() + 60);
        QCOMPARE_LT(shot("23:00").pixelColor(300, 4).lightness(), sky.lightness() / 2);

        QDirIterator cached(m_folder.filePath("cache/steadyframe"), {"*.qsbc"}, QDir::Files,
                            QDirIterator::Subdirectories);
        QVERIFY(cached.hasNext());
    }

    void benchReportsAndStaysWarm_data()
    {
        QTest::addColumn<QString>("scale");
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("loop");
        QTest::newRow("basic render loop") << "1" << "offscreen" << "basic";
        if (!exhaustive())
            return;
        for (const char* mode : {"underlay", "offscreen"}) {
            for (const char* scale : {"1.25", "2"})
                QTest::addRow("%s at %s", mode, scale) << scale << mode << "threaded";
        }
    }

    void benchReportsAndStaysWarm()
    {
        QFETCH(QString, scale);
        QFETCH(QString, mode);
        QFETCH(QString, loop);
        const Finished bench = run(PROGRAM,
                                   {"bench", "hills", "--json", "--seconds", "4", "--size",
                                    "502x283", "--time", "18:40", "--render-mode", mode},
                                   {{"QT_SCALE_FACTOR", scale}, {"QSG_RENDER_LOOP", loop}});
        QCOMPARE(bench.errors, "");
        const QJsonObject json = bench.json();
        for (const char* key : {"new_pipelines", "new_render_targets", "draw_call_mismatches"})
            QVERIFY2(json[key] == 0, key);
        for (const char* key :
             {"frame_ms", "main_ms", "render_ms", "streaming_ms", "draw_calls", "triangles"})
            QVERIFY2(json[key]["p50"].toDouble() > 0 &&
                         json[key]["max"].toDouble() >= json[key]["p99"].toDouble(),
                     key);
        for (const char* key :
             {"frames", "avg_fps", "empty_frame_ms", "players_drawn", "peak_rss_mb"})
            QVERIFY2(json[key].toDouble() > 0, key);
        QVERIFY(json["gpu_ms"].isNull());
        QVERIFY(json["pop_ins"].isDouble());
        QCOMPARE_LT(json["startup_ms"]["loading_screen"].toInt(),
                    json["startup_ms"]["first_view"].toInt());
        QCOMPARE(json["render_mode"].toString(), mode);
    }

    void startsInAWorldsOwnVehicleByNameOrNumber()
    {
        const QString world = SOURCE_FOLDER "/tests/formats/2/content.toml";
        const QStringList census{"census", "--json", "--world", world, "--by"};
        const auto triangles = [&](const char* by) {
            return run(PROGRAM, census + QStringList{by}).json()["triangles"].toInt();
        };
        QCOMPARE(triangles("Buggy"), triangles("3"));
        QVERIFY(triangles("buggy") > 0 && triangles("buggy") != triangles("plane"));
    }

    EXHAUSTIVE void vulkanTimesEachPassWithNoValidationMessage()
    {
        const QString capture = m_folder.filePath("passes.sqlite");
        const Finished played =
            run(PROGRAM,
                {"bench", "--size", "320x180", "--quality", "medium", "--seconds", "2",
                 "--graphics", "vulkan", "--time-passes", "--capture", capture},
                {{"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"}});
        QVERIFY2(played.status == 0 && !(played.errors + played.output).contains("Validation"),
                 qPrintable(played.errors));
        const QJsonArray zones =
            run(PROGRAM, {"report", capture, "--json"}).json()["zones"].toArray();
        QVERIFY(std::ranges::any_of(zones, [](const QJsonValue& zone) {
            return zone["thread"] == "gpu" && zone["subject"] == "colour" &&
                   zone["self_ms"].toDouble() > 0;
        }));
    }

    void vulkanDrawsTheSamePictureWithNoValidationMessage()
    {
        const auto shot = [&](const char* graphics) {
            const QString path = m_folder.filePath("shot.png");
            const Finished finished = run(PROGRAM,
                                          {"shot", path, "--size", "480x270", "--at", "shore",
                                           "--time", "17:00", "--graphics", graphics},
                                          {{"VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"}});
            const QString said = finished.errors + finished.output;
            return QTest::qVerify(finished.status == 0 && !said.contains("Validation"), graphics,
                                  qPrintable(said), __FILE__, __LINE__)
                       ? QImage(path)
                       : QImage(480, 270, QImage::Format_RGB32);
        };
        QCOMPARE_LT(shareChanged(shot("opengl"), shot("vulkan")), 0.002);
    }

    void fallsBackToAnApiThatWorksUnlessOneWasNamed()
    {
        const QStringList bench{"bench",  "--json", "--seconds", "0.2",
                                "--size", "64x64",  "--quality", "low"};
        const Finished other = run(PROGRAM, bench, {{"MESA_GL_VERSION_OVERRIDE", "2.1"}});
        QCOMPARE(other.json()["graphics"], "vulkan");
        QVERIFY2(other.errors.contains("Drawing with Vulkan, since"), qPrintable(other.errors));
        const Finished named = run(PROGRAM, bench + QStringList{"--graphics", "vulkan"},
                                   {{"VK_ICD_FILENAMES", "/none"}});
        QCOMPARE(named.status, 1);
        QVERIFY(named.errors.contains("there is no Vulkan driver"));
    }

    void withoutLeavesPassesOut()
    {
        const QJsonValue passes = run(PROGRAM, {"census", "--json", "--without", "Shadow,bloom"})
                                      .json()["draw_calls_by_pass"];
        QCOMPARE(passes["shadow"], 0);
        QCOMPARE_GT(passes["ambient_occlusion"].toInt(), 0);
    }

    EXHAUSTIVE void profileReportsWhatItRanAndWhatItCouldNot()
    {
        const Finished profile = run(PROGRAM, {"profile", "--json", "--size", "320x180", "--cycles",
                                               "6", "--only", "shadow,reflection"});
        QCOMPARE(profile.errors, "");
        const QJsonObject json = profile.json();
        const QJsonValue shadow = json["experiments"][0];
        QCOMPARE(shadow["name"], "shadow");
        QVERIFY(shadow["with_ms"].toDouble() > 0 && shadow["noise_ms"].isDouble());
        QVERIFY(json["experiments"][1]["cost_ms"].isNull());
        QCOMPARE(json["experiments"][1]["verdict"], "no water in view");
        QCOMPARE(json["heaviest_meshes"].toArray().size(), 15);
    }

    EXHAUSTIVE void aBrokenShaderFailsShotAndBench()
    {
        const QDir broken(m_folder.filePath("shaders"));
        std::filesystem::copy(SOURCE_FOLDER "/resources/shaders", broken.filesystemPath());
        // No halo is drawn by day, so only the warm-up can find this.
        QFile shader(broken.filePath("halo.frag"));
        QVERIFY(shader.open(QIODevice::Append) && shader.write("not a shader") > 0);
        shader.close();
        const QString picture = m_folder.filePath("broken.png");
        for (const QStringList& command : {QStringList{"shot", picture}, QStringList{"bench"}}) {
            const Finished finished =
                run(PROGRAM, command, {{"STEADYFRAME_SHADERS", broken.path()}});
            QCOMPARE(finished.status, 1);
            QVERIFY(finished.errors.contains("a shader did not build: halo-instanced"));
        }
        QVERIFY(!QFile::exists(picture));
    }

private:
    QTemporaryDir m_folder;
};

const Suite kCommandsSuite = Suite::of<CommandsTest>();

} // namespace sf::test

#include "tst_Commands.moc"
