#include "app/Files.h"
#include "e2e/Author.h"
#include "support/Suite.h"

namespace sf::test {

/// The tutorial of the manual, from an empty folder to a walk through the gate.
class TownTest : public QObject {
    Q_OBJECT

private slots:
    EXHAUSTIVE void aWalledTownIsBuiltUnderMontBlancWithMouseAndKeyboard()
    {
        const auto heights = outsideFile("heights/alps-montblanc.png");
        const auto kit = outsideFile("models/kaykit");
        if (!heights || !kit)
            QSKIP("The outside files are absent.");
        std::filesystem::copy(*kit, m_folder.filePath("kaykit").toStdString(),
                              std::filesystem::copy_options::recursive);
        m_author = std::make_unique<Author>();
        m_author->press("ctrl+n");
        m_author->type(m_folder.filePath("world.toml"));
        m_author->press("shift+i");
        m_author->type(QString::fromStdString(*heights));
        m_author->photograph("import");
        m_author->press("Return");
        QVERIFY(m_author->world().onGround({}).y > 250);
        for (const auto step : {&TownTest::shapeTheLand, &TownTest::buildTheTown,
                                &TownTest::digTheCellar, &TownTest::saveIt, &TownTest::playIt}) {
            (this->*step)();
            if (QTest::currentTestFailed())
                return m_author->photograph("failure");
        }
    }

    void cleanup() { m_author.reset(); }

private:
    static constexpr Vec2 kSite{-144, -720};

    Vec3 at(float east, float south) const
    {
        return m_author->world().onGround(kSite + Vec2(east, south));
    }

    std::vector<Piece> piecesOf(std::string_view prefab) const
    {
        const World& world = m_author->world();
        return world.pieces | std::views::filter([&](const Piece& piece) {
                   return world.prefabs[piece.prefab].name == prefab;
               }) |
               std::ranges::to<std::vector>();
    }

    void shapeTheLand()
    {
        Author& author = *m_author;
        author.chooseFrom("Select", {"Place", "start"});
        author.setKey("at", "-144, -720");
        author.point(author.window().geometry().center());
        author.press("f");
        author.zoom(-16);
        author.press("Escape t alt+4 bracketright bracketright bracketright bracketright "
                     "bracketright bracketright");
        author.hold(at(0, 0), at(0, 4));
        QVERIFY(play(author.window().game(), [this] {
            return std::abs(at(-32, -32).y - at(32, 32).y) +
                       std::abs(at(-32, 32).y - at(32, -32).y) <
                   0.01F;
        }));
        author.send("mouseup 1");
        author.press("Escape 1");
        for (const Vec3 point : {at(0, 30), at(0, 48), at(-25, 62), at(-70, 66)})
            author.click(point);
        author.press("Return 3");
        for (const Vec3 point : {at(70, -75), at(52, -20), at(50, 30), at(30, 76)})
            author.click(point);
        author.press("Return");
        author.photograph("land");
        QCOMPARE(author.world().roads.size(), 1U);
        QVERIFY(author.world().terrain.waterAt(flat(at(52, -20))) > at(52, -20).y);
        author.press("Escape");
        author.zoom(2);
    }

    void buildTheTown()
    {
        Author& author = *m_author;
        author.takeFromLibrary("wall_straight");
        author.clickOn("Kit scale");
        author.type("5");
        author.takeFromLibrary("wall_straight");
        author.drag(at(25, -27), at(-25, -27));
        author.drag(at(-27, -25), at(-27, 25));
        author.drag(at(-25, 27), at(-5, 27));
        author.drag(at(5, 27), at(25, 27));
        author.press("t");
        author.hold(at(27, 25), at(27, -25));
        QTRY_VERIFY_WITH_TIMEOUT(author.session().priceTag().price(), 120'000);
        author.photograph("walls");
        author.send("mouseup 1");
        author.press("t");
        QCOMPARE(piecesOf("wall_straight").size(), 19U);
        for (const auto& [name, spot] : {std::pair("building_castle_blue", at(-10, -13)),
                                         {"building_windmill_blue", at(14, -16)},
                                         {"building_home_A_blue", at(-16, 16)},
                                         {"wall_straight_gate", at(0, 27)}}) {
            author.takeFromLibrary(name);
            author.click(spot);
        }
        author.chooseFrom("Behaviour", {"open and shut"});
        author.takeFromLibrary("Knight");
        author.click(at(6, 33));
        author.chooseFrom("Behaviour", {"guard"});
        author.press("Escape");
    }

    void digTheCellar()
    {
        Author& author = *m_author;
        author.press("5");
        author.drag(at(8, -2), at(20, 10));
        author.press("6");
        author.drag(at(-6, 2), at(9, 6));
        QCOMPARE(author.world().hollows.all().size(), 2U);
        const float depth =
            at(0, 0).y - author.world().hollows.floorAt(at(14, 4) - kUp * 2.0F).value_or(0);
        const auto below = [&](float east, float south) { return at(east, south) - kUp * depth; };
        author.chooseFrom("Select", {"Interior", "room"});
        author.takeFromLibrary("floor_tile_large");
        for (const float south : {0.0F, 4.0F, 8.0F})
            author.drag(below(10, south), below(18, south));
        author.takeFromLibrary("wall");
        author.drag(below(8, -1.5F), below(20, -1.5F));
        author.drag(below(20, 9.5F), below(8, 9.5F));
        author.drag(below(19.5F, -2), below(19.5F, 10));
        for (const auto& [name, spot] :
             {std::pair("chest", below(17, 4)), {"barrel_large", below(17, 7.5F)}}) {
            author.takeFromLibrary(name);
            author.click(spot);
        }
        author.press("Escape t");
        author.takeFromLibrary("torch_mounted");
        author.click(below(12, -1) + kUp * 2.5F);
        author.chooseFrom("Behaviour", {"lamp"});
        author.takeFromLibrary("torch_mounted");
        author.click(below(16, -1) + kUp * 2.5F);
        author.press("Escape");
        author.photograph("cellar");
        QCOMPARE(std::ranges::count(piecesOf("floor_tile_large"), true, &Piece::indoors), 9);
        QCOMPARE(std::ranges::count(piecesOf("torch_mounted"), true, &Piece::indoors), 2);
        QCOMPARE(author.world().lamps.size(), 2U);
    }

    void saveIt()
    {
        Author& author = *m_author;
        author.press("u t");
        author.zoom(-8);
        author.press("8");
        author.drag(at(-31, -31), at(31, 30));
        author.press("8");
        author.drag(at(-31, 31), at(31, 44));
        QVERIFY(author.window().windowTitle().endsWith("•"));
        author.press("ctrl+s t");
        author.photograph("town");
        QVERIFY(!author.window().windowTitle().endsWith("•"));
        const WorldPtr saved = loadWorld({m_folder.path()}).reading.playable().value();
        QCOMPARE(saved->fingerprint, author.world().fingerprint);
        QCOMPARE(findNamed(saved->regions, "region")->pieces, saved->pieces.size() - 1);
        QCOMPARE(findNamed(saved->regions, "region-2")->pieces, 1U);
        if (qEnvironmentVariableIsSet("PICTURES"))
            written(qEnvironmentVariable("PICTURES") + "/world.toml",
                    contentsOf(m_folder.filePath("world.toml")));
    }

    void playIt()
    {
        Author& author = *m_author;
        const auto walkTo = [&](float south) {
            author.send("keydown w");
            const bool there = play(author.window().game(), [&] {
                return author.runtime().player().pose().avatar.feet.z < kSite.y + south;
            });
            author.send("keyup w");
            return there;
        };
        author.point(at(0, 38));
        author.press("F12");
        QVERIFY(!author.session().editing());
        QVERIFY(walkTo(29.5F));
        author.press("f");
        author.photograph("gate");
        QVERIFY(walkTo(20));
        QVERIFY(std::ranges::contains(author.runtime().entities().pool().all(),
                                      Entity::Kind::Person, &Entity::kind));
        author.press("F12");
        QVERIFY(author.session().editing());
    }

    QTemporaryDir m_folder;
    std::unique_ptr<Author> m_author;
};

const Suite kTownSuite = Suite::of<TownTest>();

} // namespace sf::test

#include "tst_Town.moc"
