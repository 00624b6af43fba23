#include "base/Random.h"
#include "core/Desk.h"
#include "document/Merge.h"
#include "support/Suite.h"

namespace sf::test {
namespace {

const MemoryFiles kAwkwardFiles{
    {"world.toml", R"(# Île de Noël: 世界
format = 2
name   = "Château # pas un commentaire"
size = 8192
include = ["parts/été.toml"]
place = [ {name='départ',at=[0,0]} ]   # où l'on arrive
piece = [
    # première
    { prefab = "hut", at = [10, 10] },   # à garder
    {prefab='hut',at=[2_0,1e1],turn=+45},{ prefab = "post", at = [ 3.50 , -4 ] }
]

[prefab.hut]
parts = [{ shape = "box", size = [4, 3, 2], colour = "walls" }]
[palette]
walls = ["#cc8844", "#4488cc"]

[prefab."post"]   # [[piece]]
parts = [{ shape = "box", size = [1, 5, 1], colour = "#222222" }]

  [[ region ]]
  name = 'forêt'
  origin = [60, -40]
  turn = 30

	[[region.piece]]
	prefab	=	"post"
	at = [
	   1,   # est
	   2,
	]
	# sous la pièce

	[[region.piece]]
	'prefab' = """hut"""
	"at" = [12, 2] # déjà
	scale = 1.50)"},
    {"parts/été.toml",
     "\xEF\xBB\xBF# été\r\n[[piece]]\r\nprefab = \"hut\" # là\r\nat = [-30, 5]\r\n\r\n"
     "[[region]]\r\nname = \"lac\"\r\norigin = [-80, 80]\r\n"
     "piece = [{ prefab = \"post\", at = [0, 0] }]\r\n"}};

Proposal randomEdit(Desk& desk, Random& random)
{
    const auto below = [&](std::size_t count) { return random.below(count); };
    const auto count = desk.world().pieces.size();
    desk.editor.select(
        {*desk.editor.entryOfPiece(below(count)), *desk.editor.entryOfPiece(below(count))});
    const Vec3 pivot = *desk.editor.geometryOf(desk.editor.selection().back()).pivot();
    switch (below(9)) {
    case 0:
        return moving(desk.editor, {.pivot = pivot, .turn = random.between(-3, 3)});
    case 1:
        return moving(desk.editor, {.pivot = pivot, .scale = random.between(0.8F, 1.2F)});
    case 2:
        return moving(desk.editor, {.pivot = pivot, .tilt = glm::angleAxis(0.3F, Vec3(1, 0, 0))});
    case 3:
        return count > 4 ? deleting(desk.editor, desk.editor.selection())
                         : duplicating(desk.editor);
    case 4:
        return pasting(copied(desk.editor), Vec2(random.between(-90, 90), random.between(-90, 90)));
    case 5:
        return movingToRegion(desk.editor, desk.named("region", below(2) ? "lac" : "forêt"));
    case 6:
        return setting(desk.editor, desk.editor.selection(), {"name"},
                       below(2) ? Value::of("l'\"été\" #1") : Value());
    default:
        return nudging(desk.editor, {random.between(-5, 5), below(2), random.between(-5, 5)});
    }
}

/// The top file's text after one change of a value in it.
std::string afterSetting(const std::string& text, const KeyPath& path, const std::string& value)
{
    Document document;
    document.adopt("a", std::make_shared<const std::string>(text));
    const Value before = Value::parseFile(text);
    Value after = before;
    after.set(path, value.empty() ? Value() : Value::parse(value));
    Document::Transaction changes(document);
    TomlEdit(changes).change({"a"}, before, after);
    changes.commit("Set");
    return document.text("a");
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void anEditTouchesOnlyWhatDiffers()
    {
        QCOMPARE(afterSetting("at = [ 1.50 ,2 ]  # here\r\n", {"at"}, "[1.5, 7]"),
                 "at = [ 1.50 ,7 ]  # here\r\n");
        QCOMPARE(afterSetting("[t]\r\n  a = 1 # one\r\n\r\n[u]\r\n", {"t", "b"}, "2"),
                 "[t]\r\n  a = 1 # one\r\n  b = 2\r\n\r\n[u]\r\n");
        QCOMPARE(afterSetting("t = { a = 1 }", {"t", "b"}, "2"), "t = { a = 1, b = 2 }");
        QCOMPARE(afterSetting("t = { a = 1, b = 2 }", {"t", "a"}, ""), "t = { b = 2 }");
        QCOMPARE(afterSetting("t.a = 1\nz = 0\n", {"t", "b"}, "2"), "t.a = 1\nt.b = 2\nz = 0\n");
    }

    void aNewTableGoesAfterTheCommentsOfTheLast()
    {
        for (const auto& [before, after] :
             {std::pair("[[t]]\na = 1\n# b = 2\n", "[[t]]\na = 1\n# b = 2\n\n[[t]]\na = 2\n"),
              {"[[t]]\na = 1\n# of u\n[u]\n", "[[t]]\na = 1\n\n[[t]]\na = 2\n# of u\n[u]\n"}})
            QCOMPARE(afterSetting(before, {"t"}, "[{ a = 1 }, { a = 2 }]"), after);
    }

    void randomEditsReadBackAsShownAndUndoToTheSameBytes()
    {
        for (Seed seed = 1; seed <= 12; ++seed) {
            Random random(seed);
            Desk desk(kAwkwardFiles);
            std::vector<MemoryFiles> history{desk.saved()};
            for (int step = 0; step < 25; ++step) {
                if (!desk.editor.perform(randomEdit(desk, random))) {
                    QCOMPARE(desk.refusal, "");
                    continue;
                }
                Sketch shown;
                desk.editor.draw(shown, nullptr);
                QVERIFY2(desk.reread(), (desk.refusal + '\n' + desk.text()).c_str());
                history.push_back(desk.saved());
                const WorldPtr fresh = readFiles(history.back()).value();
                QCOMPARE(fresh->fingerprint, desk.world().fingerprint);
                QVERIFY(shown.ghosts.size() >= desk.editor.selection().size());
                for (const Sketch::Ghost& ghost : shown.ghosts)
                    QVERIFY(std::ranges::any_of(fresh->pieces, [&](const Piece& piece) {
                        return glm::distance(piece.placement.matrix() * Vec4(1, 2, 3, 1),
                                             ghost.placement.matrix() * Vec4(1, 2, 3, 1)) < 0.01F;
                    }));
            }
            const std::string& windows = history.back().at("parts/été.toml");
            QCOMPARE(std::ranges::count(windows, '\n'), std::ranges::count(windows, '\r'));
            QVERIFY(desk.text().contains("# où l'on arrive") && history.size() > 15);
            for (const MemoryFiles& earlier : history | std::views::reverse) {
                QVERIFY(desk.saved() == earlier);
                desk.editor.undo();
            }
            QVERIFY(!desk.document.modified());
            while (desk.document.nextStep())
                desk.editor.redo();
            QVERIFY(desk.saved() == history.back());
        }
    }

    void stepsThatOutrunTheReaderGiveTheSameText()
    {
        Desk patient(kAwkwardFiles);
        Desk hasty(kAwkwardFiles);
        for (Desk* desk : {&patient, &hasty}) {
            desk->selectPiece(0);
            for (int step = 0; step < 6; ++step) {
                QVERIFY(desk->editor.perform(nudging(desk->editor, {1.25F, 0, 0}, 0.5F * step)));
                QVERIFY(desk == &hasty || desk->reread());
            }
        }
        QCOMPARE(hasty.text(), patient.text());
    }

    void changesToOtherLinesMergeAndThoseToTheSameDoNot()
    {
        const std::string base = "a = 1\nb = 2\nc = 3\nd = 4\n";
        QCOMPARE(
            merged(base, "a = 9\nb = 2\nc = 3\nd = 4\n", "a = 1\nb = 2\nc = 3\nd = 8\ne = 0\n"),
            "a = 9\nb = 2\nc = 3\nd = 8\ne = 0\n");
        QVERIFY(!merged(base, "a = 9\nb = 2\nc = 3\nd = 4\n", "a = 7\nb = 2\nc = 3\nd = 4\n"));
        QCOMPARE(merged(base, "a = 9\n", "a = 9\n"), "a = 9\n");
    }

    void aStepThatFailsHalfWayLeavesNothing()
    {
        Desk desk(kAwkwardFiles);
        QVERIFY(
            !desk.editor.perform(pasting("[[piece]]\nprefab = 'hut'\nat = [1, 1]\n[oops]", {})));
        QVERIFY(desk.refusal.contains("oops"));
        QVERIFY(!desk.document.modified() && !desk.document.lastStep());
    }
};

const Suite kDocumentSuite = Suite::of<DocumentTest>();

} // namespace sf::test

#include "tst_Document.moc"
