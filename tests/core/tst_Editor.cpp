#include "authoring/Check.h"
#include "authoring/Price.h"
#include "core/Desk.h"
#include "core/Solo.h"
#include "document/Merge.h"
#include "editing/Behaviours.h"
#include "editing/tools/BrushTool.h"
#include "editing/tools/DrawTool.h"
#include "editing/tools/PlaceTool.h"
#include "editing/tools/SelectTool.h"
#include "support/Suite.h"

namespace sf::test {
namespace {

MemoryFiles filesWith(const std::string& body)
{
    std::string text = textWith(body, 512);
    return {{"world.toml", text.replace(0, 10, "format = 2")}};
}

std::vector<Finding> warningsAt(const Desk& desk)
{
    return checkLayout(desk.editor.catalogue().world());
}

} // namespace

class EditorTest : public QObject {
    Q_OBJECT

private slots:
    void movingAnIslandPieceChangesOneLine()
    {
        Desk desk({{"world.toml", fileText(SOURCE_FOLDER "/resources/worlds/new/extension.toml")}});
        const std::vector<Piece> before = desk.world().pieces;
        const std::size_t index =
            std::ranges::find_if(before,
                                 [&](const Piece& piece) {
                                     return desk.world().prefabs[piece.prefab].name == "well";
                                 }) -
            before.begin();
        desk.selectPiece(index);
        for (int times = 1; times <= 2; ++times) {
            QVERIFY2(desk.perform(nudging(desk.editor, {2, 0, 0})), desk.refusal.c_str());
            QCOMPARE(desk.document.unsaved().size(), 1U);
            const std::vector<Hunk> hunks = differences(desk.files.at("world.toml"), desk.text());
            QCOMPARE(hunks.size(), 1U);
            QCOMPARE(hunks[0].count, 0U);
            QCOMPARE(std::ranges::count(hunks[0].text, '\n'), 1);
            QCOMPARE(desk.world().pieces[index].anchor(),
                     before[index].anchor() + Vec2(2 * times, 0));
            QCOMPARE(desk.world().pieces[index].id, before[index].id);
        }
        QVERIFY(desk.perform(deleting(desk.editor, desk.editor.selection())));
        QCOMPARE(desk.world().pieces.size(), before.size() - 1);
    }

    void aRunOfPiecesMeetsEndToEndAndADraggedOneMeetsItsFace()
    {
        Desk desk(filesWith(piece("hut", {-20.3F, 30.2F})));
        PlaceTool place(desk.editor, {"hut"});
        Desk::drag(place, {10, 10}, {22, 10});
        place.release(Desk::at({22, 10}));
        QVERIFY(desk.reread());
        const std::vector<Piece>& pieces = desk.world().pieces;
        QVERIFY(pieces.size() >= 4);
        for (std::size_t index = 2; index < pieces.size(); ++index)
            QCOMPARE(pieces[index].bounds.min.x, pieces[index - 1].bounds.max.x);

        SelectTool select(desk.editor, Gizmo::Mode::Move, [] { return std::span<const Entity>(); });
        Desk::click(select, {10, 10});
        Desk::drag(select, {10, 10}, {-16.1F, 30.1F});
        select.release(Desk::at({-16.1F, 30.1F}));
        QVERIFY(desk.reread());
        QCOMPARE(desk.document.lastStep()->name, "Move hut");
        QVERIFY(glm::distance(desk.world().pieces[1].anchor(), {-16.3F, 30.2F}) < 0.002F);
    }

    void everyKindThatIsDrawnOrAddedMakesASoundWorld()
    {
        for (const char* name :
             {"road", "paving", "river", "lake", "interior", "hole", "region", "place", "vehicle",
              "goal", "trigger", "wilds", "crowd", "route"}) {
            Desk desk(filesWith(""));
            const Kind& kind = Kind::named(name);
            DrawTool tool(desk.editor, kind);
            if (kind.line != Kind::Line::None) {
                for (const Vec2 point : {Vec2(20, 20), Vec2(60, 25), Vec2(50, 70)})
                    Desk::click(tool, point);
                tool.confirm();
            } else {
                Desk::drag(tool, {20, 20}, {50, 45});
                tool.release(Desk::at({50, 45}));
            }
            QVERIFY2(desk.document.modified() && desk.reread(), (name + desk.refusal).c_str());
            QVERIFY2(desk.perform(nudging(desk.editor, {3, 0, 0})), (name + desk.refusal).c_str());
        }
        for (const char* name : {"dialogue", "quest", "rule", "scatter"}) {
            Desk desk(filesWith(""));
            QVERIFY2(desk.perform(adding(desk.editor, Kind::named(name))), desk.refusal.c_str());
        }
        for (std::size_t index = 0; index < kBehaviourTitles.size(); ++index) {
            Desk desk(filesWith(piece("hut", {20, 20})));
            QVERIFY2(
                desk.perform(giving(desk.editor, *desk.editor.entryOfPiece(0), Behaviour(index))),
                desk.refusal.c_str());
        }
    }

    void groupingKeepsTheShapeAndARegionCarriesWhatIsInIt()
    {
        Desk desk(filesWith(piece("hut", {10, 0}) + piece("hut", {20, 0}, "above = 2") +
                            "[[region]]\nname = 'yard'\norigin = [10, 10]\nturn = 90\n"));
        desk.editor.select({*desk.editor.entryOfPiece(0), *desk.editor.entryOfPiece(1)});
        QVERIFY(desk.perform(grouping(desk.editor, "pair")));
        QVERIFY(desk.perform(movingToRegion(desk.editor, desk.named("region", "yard"))));
        QCOMPARE(desk.world().pieces.size(), 1U);
        QVERIFY(glm::distance(desk.world().pieces[0].bounds.max, {22, 6, 2}) < 0.01F);
        desk.editor.select({desk.named("region", "yard")});
        QVERIFY(desk.perform(nudging(desk.editor, {5, 3, 0})));
        QVERIFY(glm::distance(desk.world().pieces[0].bounds.max, {27, 9, 2}) < 0.01F);
    }

    void aRegionThatIsTooLargeIsNotCopiedEmpty()
    {
        std::string yard = "[[region]]\nname = 'yard'\npiece = [\n";
        for (std::size_t index = 0; index <= Editor::kMostSelected; ++index)
            yard +=
                formatted("{{ prefab = 'hut', at = [{}, {}] }},\n", index % 50 * 5, index / 50 * 5);
        Desk desk(filesWith(yard + "]"));
        desk.editor.select({desk.named("region", "yard")});
        QVERIFY_THROWS_EXCEPTION(Error, copied(desk.editor));
    }

    void aStrokeIsOneStepAndPaintsOnlyItsOwnTile()
    {
        Desk desk(filesWith(""));
        const Brush brush;
        BrushTool tool(desk.editor, brush);
        tool.press(Desk::at({100, 100}));
        for (int frame = 0; frame < 20; ++frame) {
            tool.hold(0.05F);
            QVERIFY2(desk.reread(), desk.refusal.c_str());
        }
        tool.release(Desk::at({100, 100}));
        QVERIFY(desk.reread());
        const WorldPtr saved = readFiles(desk.saved()).value();
        QVERIFY(saved->terrain.heightAt({100, 100}) > 1);
        QCOMPARE(saved->terrain.heightAt({130, 100}), 0);
        QCOMPARE(desk.saved().size(), 2U);
        desk.editor.undo();
        QVERIFY(!desk.document.modified());
    }

    void aProblemIsMendedByItsFixOrAccepted()
    {
        Desk desk(filesWith(piece("hut", {20, 0}, "above = 5") + piece("hut", {40, 0}) +
                            piece("hut", {40, 0})));
        QCOMPARE(warningsAt(desk).size(), 2U);
        for (const bool accepted : {true, false}) {
            for (std::size_t left = 2; left > 0; --left) {
                QCOMPARE(warningsAt(desk).size(), left);
                const Problem problem = warningsAt(desk).front().problem;
                const Entry entry = desk.editor.entryAt(problem.source).value();
                QVERIFY(desk.perform(accepted
                                         ? accepting(desk.editor, entry, *problem.concern)
                                         : fixing(desk.editor, entry, *problem.concern).value()));
            }
            QVERIFY(warningsAt(desk).empty());
            QCOMPARE(desk.world().pieces.size(), accepted ? 3U : 2U);
            desk.editor.undo();
            desk.editor.undo();
            QVERIFY(desk.reread());
        }
    }

    void thePriceOfADragIsTheCensusOnceItIsDropped()
    {
        Desk desk(filesWith(
            piece("lamp", {34, 30}) + piece("hut", {60, 40}) +
            "[[region]]\nname = 'yard'\norigin = [30, 30]\narea = [[-20, -20], [20, 20]]\n"));
        Pricer pricer;
        for (const char* prefab : {"lamp", "cottage", "oak"}) {
            PlaceTool tool(desk.editor, {prefab});
            tool.hover(Desk::at({30, 32 - 9.0F * (desk.world().pieces.size() - 2)}));
            const Proposal proposal = tool.proposal().value();
            const WorldPtr before = desk.editor.catalogue().world();
            const WorldPtr tried =
                readAll(desk.files, {.unsaved = desk.editor.trial(proposal).value()}).world;
            const Price price = *pricer.priceOf(before, tried, proposal.subject, proposal.region);

            QVERIFY(desk.perform(proposal));
            const WorldPtr after = readFiles(desk.saved()).value();
            for (const auto& [world, cost] :
                 {std::pair(before, price.ofView.before), {after, price.ofView.after}}) {
                Surveyor fresh(world);
                const DrawLoad load = fresh.look(price.view);
                QCOMPARE(cost.drawCalls, load.drawCalls);
                QCOMPARE(cost.triangles, load.triangles);
                QCOMPARE(cost.memory, fresh.memory(price.view).amount);
            }
            QVERIFY(price.ofView.after != price.ofView.before);
            QVERIFY(prefab != std::string_view("lamp") || price.ofView.after.lamps == 2);
            QCOMPARE(price.region, "yard");
            QCOMPARE(price.ofRegion.after.triangles, regionLoads(*after).front().triangles);
        }
    }

    EXHAUSTIVE void onlyTheSurveysThatAnEditReachesAreTakenAgain()
    {
        const auto surveysOf = [](const WorldPtr& world, std::span<const ViewSample> kept) {
            std::vector<ViewSample> all;
            sweep(
                world, 1, {}, [&](ViewSample sample, float) { all.push_back(std::move(sample)); },
                kept);
            return all;
        };
        const std::string far = piece("hut", {-700, -700});
        const WorldPtr before = worldWith(far + piece("hut", {700, 700}), 1600);
        const WorldPtr after =
            worldWith(far + piece("hut", {690, 700}) + piece("lamp", {700, 690}), 1600);
        std::vector<ViewSample> patched = outOfReach(surveysOf(before, {}), *before, *after);
        const std::vector<ViewSample> fresh = surveysOf(after, {});
        QVERIFY(patched.size() > fresh.size() / 3 && patched.size() < fresh.size());
        patched.append_range(surveysOf(after, patched));
        const auto figuresOf = [](const std::vector<ViewSample>& samples) {
            std::multiset<std::tuple<float, float, std::size_t, std::int64_t>> figures;
            for (const ViewSample& sample : samples) {
                for (const auto [metric, worst] : std::views::enumerate(sample.worst))
                    figures.emplace(sample.standpoint.at.x, sample.standpoint.at.y, metric,
                                    worst.amount);
            }
            return figures;
        };
        QVERIFY(figuresOf(patched) == figuresOf(fresh));
    }

    void anEditLeavesTheRoomRunning()
    {
        Desk desk(filesWith("[prefab.ball]\nparts = [{ shape = 'box', size = [1, 1, 1], colour = "
                            "'#ffffff' }]\nbody = { mass = 5 }\n" +
                            piece("ball", {4, 4}, "above = 6") + piece("hut", {30, 0})));
        Solo solo(desk.editor.catalogue().world());
        solo.settle();
        solo.play(3);
        const int connection = solo.link.connection();
        const auto lowest = [&] {
            return solo.runtime.entities().pool().all().back().transform.position.y;
        };
        desk.selectPiece(1);
        QVERIFY(desk.perform(nudging(desk.editor, {2, 0, 0})));
        solo.replace(desk.editor.catalogue().world());
        solo.play(0.2);
        QCOMPARE(solo.link.connection(), connection);
        QCOMPARE_LT(lowest(), 1);
    }
};

const Suite kEditorSuite = Suite::of<EditorTest>();

} // namespace sf::test

#include "tst_Editor.moc"
