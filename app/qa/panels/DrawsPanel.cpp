#include "qa/panels/DrawsPanel.h"

#include "text/Format.h"

namespace sf {
namespace {

enum DrawColumn : int { DrawPass, DrawName, DrawMaterial, DrawInstances, DrawTriangles };

} // namespace

DrawsPanel::DrawsPanel(FrameLoop& game)
    : Panel(1030ms),
      m_loop(game),
      m_table(new Table(
          "Draws",
          {{tr("Pass"), "ambient_occlusion", Qt::AlignLeft, tr("What it is drawn into")},
           Table::text(
               tr("Source"),
               tr("A tile of ground, a batch of pieces by its heaviest, or a prefab's copies")),
           {tr("Material"), "AmbientAcross  ", Qt::AlignLeft, tr("The shader that draws it")},
           Table::figures(tr("Instances"), "00,000", tr("How many copies the one call draws")),
           Table::figures(tr("Triangles"), "0,000,000", tr("Of all its copies, after culling"))}))
{
    m_table->setSortable(DrawTriangles);
    connect(m_table, &Table::sortChanged, this, &DrawsPanel::refresh);
    connect(m_table, &Table::clicked, this, [this](const QModelIndex& at) { choose(at.row()); });
    connect(m_table, &Table::rowEntered, this, &DrawsPanel::choose);
    connect(&game, &FrameLoop::worldReplaced, this, &Panel::hurry);
    setColumn({m_summary, {m_table, 1}}, 4);
}

const BatchIndex* DrawsPanel::batchIndex() const
{
    const BatchIndex& index = m_loop.runtime().streamer().batchIndex();
    return !m_loop.past() || m_loop.past()->countsIn(index) ? &index : nullptr;
}

void DrawsPanel::refresh()
{
    const PastFrame* past = m_loop.past();
    std::vector<DrawRecord> draws;
    if (!past)
        draws.assign_range(m_loop.runtime().lists() | std::views::join |
                           std::views::transform(&DrawRecord::of));
    else if (past->state)
        draws = past->state->draws;

    m_entries.clear();
    std::int64_t triangles = 0;
    for (const DrawRecord& draw : draws) {
        m_entries.push_back({draw, stringOf(draw.name(batchIndex()))});
        triangles += draw.allTriangles();
    }
    m_table->sort(m_entries, [](const Entry& entry, int column) {
        const DrawRecord& draw = entry.draw;
        const std::array<std::int64_t, 5> figures{std::to_underlying(draw.pass()), 0,
                                                  std::to_underlying(draw.shading), draw.instances,
                                                  draw.allTriangles()};
        return std::pair(column == DrawName ? entry.name : QString(), figures[column]);
    });

    const std::optional<DrawSource> outlined = m_loop.runtime().inspection().outlined;
    std::vector<TableModel::Row> rows;
    for (const auto& [draw, name] : m_entries) {
        const float share = static_cast<float>(draw.allTriangles()) /
                            static_cast<float>(std::max<std::int64_t>(triangles, 1));
        rows.push_back({{{stringOf(specOf(draw.pass()).name)},
                         {name},
                         {stringOf(specOf(draw.shading).name)},
                         {formatCount(draw.instances)},
                         {formatCount(draw.allTriangles()), theme().cpu, share}},
                        draw.source == outlined ? TableModel::Emphasis::Current
                                                : TableModel::Emphasis::Plain});
    }
    m_table->setRows(std::move(rows));
    m_table->setPlaceholder(past ? stringOf(past->lack) : QString());

    const QString sum = tr("%1 draw calls, %2 triangles.")
                            .arg(formatCount(std::ssize(draws)), formatCount(triangles));
    m_summary->setText(
        draws.empty()
            ? QString()
            : sum + ' ' +
                  (batchIndex() ? tr("Click one to outline it in the world.")
                                : tr("Their names are in the world that this was recorded in.")));
}

void DrawsPanel::choose(int row)
{
    const DrawRecord draw = m_entries[row].draw;
    const bool chosen = batchIndex() && draw.source.kind != DrawSource::Kind::Effect &&
                        m_loop.runtime().inspection().outlined != draw.source;
    m_loop.commands().inspect([&](Inspection& inspection) {
        inspection.outlined = chosen ? std::optional(draw.source) : std::nullopt;
    });
    emit pieceChosen(chosen ? draw.heaviestPiece(*batchIndex()) : std::nullopt);
    refresh();
}

} // namespace sf
