#include "base/Digest.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "world/Upgrade.h"
#include "world/WorldChange.h"

#include <QFile>
#include <QRegularExpression>

namespace sf::test {
namespace {

const std::string kHouses = R"(
[palette]
walls = ["#100000", "#200000", "#300000", "#400000", "#500000", "#600000", "#700000"]
roofs = ["#001000", "#002000", "#003000", "#004000", "#005000"]
[prefab.house]
parts = [{ shape = "box", size = [2, 2, 2], colour = "walls" },
         { shape = "gable", size = [2, 1, 2], at = [0, 2, 0], colour = "roofs" }]
)";

/// A piece, a region's pieces and a jittered row, all `east` metres from where they began.
std::string street(int format, float east, const std::string& before = {})
{
    std::string text = textWith(kHouses + before + piece("house", {10 + east, 0}) +
                                formatted(R"(
[[region]]
name = "côté"
piece = [{{ name = "é", prefab = "house", at = [{0}, 20] }}, {{ prefab = "house", at = [{0}, 30] }}]

[[row]]  # A comment.
    prefab = ["house", "hut"]
    points = [[{0}, 50], [{0}, 90]]
    every = 8
    jitter = 1
)",
                                          east));
    return text.replace(0, 10, formatted("format = {}", format));
}

WorldPtr worldOf(const std::string& text)
{
    const auto world = readFiles({{"world.toml", text}});
    if (!world)
        qFatal("%s", world.error().text().c_str());
    return *world;
}

/// Of each piece: its colours, and where it stands less `moved`.
std::vector<Seed> looksOf(const World& world, Vec3 moved = {})
{
    std::vector<Seed> looks;
    for (const Piece& piece : world.pieces) {
        Mesh mesh;
        world.prefabs[piece.prefab].addTo(mesh, Detail::Near, {}, piece.id);
        looks.push_back(Digest::of(
            mesh.digest(), glm::ivec3(glm::round((piece.placement.position - moved) * 20.0F))));
    }
    return looks;
}

MemoryFiles upgraded(MemoryFiles files, const std::string& main = "world.toml")
{
    const auto read = [&](const FilePath& path) -> std::expected<std::string, std::string> {
        return files.at(path.text());
    };
    for (const auto& [name, text] : upgradeWorld(main, {read}, "0123456789abcdef").value())
        files[name] = text;
    return files;
}

std::string upgradedText(const std::string& text)
{
    return upgraded({{"world.toml", text}})["world.toml"];
}

std::string withReplaced(const std::string& text, const char* from, const char* to)
{
    return QString::fromStdString(text).replace(from, to).toStdString();
}

} // namespace

class PieceIdsTest : public QObject {
    Q_OBJECT

private slots:
    void movingPiecesKeepsTheirLook()
    {
        const WorldPtr before = worldOf(street(2, 0));
        QCOMPARE(looksOf(*worldOf(street(2, 1)), {1, 0, 0}), looksOf(*before));
        std::set<Seed> ids;
        for (const Piece& piece : before->pieces)
            ids.insert(piece.id);
        QCOMPARE(ids.size(), before->pieces.size());
    }

    void formatOneKeepsTheIdsOfTheFirstRelease()
    {
        const WorldPtr world = worldOf(street(1, 0));
        QCOMPARE(world->pieces[1].id, mixed(mixed(mixed(7, "côté"), "house"), Cell(0, 3000)));
    }

    void anIdOutlastsWhatComesBeforeIt()
    {
        const std::string mine = piece("house", {40, 40}, "id = 'mine'");
        const auto idOfLast = [](const std::string& body) {
            return worldOf(withReplaced(textWith(kHouses + body), "format = 1", "format = 2"))
                ->pieces.back()
                .id;
        };
        QCOMPARE(idOfLast(piece("house", {}) + mine), idOfLast(mine));
    }

    void theSelectionStaysOnItsPieceWhenOneIsPutBeforeIt()
    {
        const WorldPtr before = worldOf(street(2, 0));
        const WorldPtr after = worldOf(street(2, 0, piece("house", {-50, 0})));
        QCOMPARE(successorOf(*before, 2, *after), 3U);
        QCOMPARE(successorOf(*before, 2, *worldOf(street(2, 5))), 2U);
    }

    void anUpgradeKeepsTheLookThroughLaterMoves_data()
    {
        QTest::addColumn<std::string>("text");
        QTest::newRow("plain") << street(1, 0);
        QTest::newRow("Windows") << "\xEF\xBB\xBF" + withReplaced(street(1, 0), "\n", "\r\n");
        QTest::newRow("format 2") << street(2, 0);
    }

    void anUpgradeKeepsTheLookThroughLaterMoves()
    {
        QFETCH(std::string, text);
        const std::vector<Seed> looks = looksOf(*worldOf(text));
        const std::string after = upgradedText(text);
        QCOMPARE(looksOf(*worldOf(after)), looks);
        QCOMPARE(worldOf(after)->id, "0123456789abcdef");
        QCOMPARE(upgradedText(after), after);

        const std::string moved =
            withReplaced(withReplaced(after, "[10, 0]", "[11, 0]"), "[0, ", "[1, ");
        const WorldPtr world = worldOf(withReplaced(moved, "at = [1, 2, 0]", "at = [0, 2, 0]"));
        QCOMPARE(looksOf(*world, {1, 0, 0}), looks);

        // All that it adds is ids.
        QString bare = QString::fromStdString(after);
        bare.remove(QRegularExpression(R"(ids? = (".{16}"|\[[^\]]*\])(, |\r?\n *))"));
        QCOMPARE(bare, QString::fromStdString(text).replace("format = 1", "format = 2"));
    }

    void upgradingTheIslandChangesNoPiece()
    {
        MemoryFiles files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(
                 SOURCE_FOLDER "/resources/worlds/island")) {
            if (QFile file(entry.path()); entry.is_regular_file() && file.open(QIODevice::ReadOnly))
                files[FilePath(entry.path().native())
                          .relativeTo(SOURCE_FOLDER "/resources/worlds/island")
                          .text()] = file.readAll().toStdString();
        }
        const MemoryFiles after = upgraded(files);
        QVERIFY(after.at("world.toml").contains("format = 2"));
        QCOMPARE(looksOf(*readFiles(after).value()), looksOf(*island()));
    }
};

const Suite kPieceIdsSuite = Suite::of<PieceIdsTest>();

} // namespace sf::test

#include "tst_PieceIds.moc"
