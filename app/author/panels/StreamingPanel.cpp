#include "author/panels/StreamingPanel.h"

#include "author/panels/StreamingMap.h"
#include "streaming/StreamingReport.h"
#include "text/Format.h"

namespace sf {
namespace {

constexpr int kMostRowsInSight = 14;

TableModel::Row rowOf(const QString& name, const RegionTotals& totals)
{
    const float share =
        static_cast<float>(totals.built) / static_cast<float>(std::max(totals.pieces, 1));
    return {{{name},
             {formatCount(totals.built) + " / " + formatCount(totals.pieces),
              theme().of(UnitState::Built), share},
             {formatCount(totals.waiting)},
             {formatMebibytes(totals.bytes)}},
            totals.built + totals.waiting > 0 ? TableModel::Emphasis::Plain
                                              : TableModel::Emphasis::Faint};
}

QString keyToStates()
{
    QStringList entries;
    for (const UnitState state :
         {UnitState::Built, UnitState::Building, UnitState::Queued, UnitState::Unbuilt}) {
        entries << QString("<font color='%1'>■</font>&nbsp;%2")
                       .arg(theme().of(state).name(), nameOf(state));
    }
    entries << QString("□&nbsp;%1").arg(tr("Region"));
    return entries.join("&nbsp; ");
}

} // namespace

StreamingPanel::StreamingPanel(AuthorWorkspace& author)
    : Panel(260ms),
      m_runtime(author.runtime()),
      m_map(new StreamingMap(author.editing())),
      m_totals(new Table(
          "Regions",
          {Table::text(tr("Region")),
           Table::figures(tr("Built"), "0000/0000",
                          tr("Those that are built, of all that there are or are in range")),
           Table::figures(tr("Queue"), "000", tr("In range, and waiting or being built")),
           Table::figures(tr("MiB"), "00.00", tr("The memory of what is built"))}))
{
    m_key->setTextFormat(Qt::RichText);
    m_key->setWordWrap(true);
    m_totals->setMaximumHeight(m_totals->heightFor(kMostRowsInSight));
    setColumn({{m_map, 3}, m_key, {m_totals, 2}}, 4);

    connect(m_map, &Map::clicked, this, [this, &author](Vec2 point) {
        EditSession& session = author.editing();
        if (!session.active())
            return author.select(m_map->pieceAt(point));
        const Pointer pointer = Pointer::onMap(point, m_map->metresPerPoint());
        session.tool().press(pointer);
        session.tool().release(pointer);
        session.touch();
    });
    connect(m_map, &Map::doubleClicked, this, [this, &author](Vec2 point) {
        if (m_runtime.past())
            author.setFreeCamera(true);
        if (const std::optional<std::size_t> piece = m_map->pieceAt(point))
            author.visit(*piece);
        else if (author.world().bounds().distanceTo(point) == 0)
            author.visit(Place{.at = point});
    });
    connect(&author, &AuthorWorkspace::selectionChanged, this, [this, &author] {
        if (author.selected())
            m_map->reveal(author.world().pieces[*author.selected()].anchor());
    });
}

void StreamingPanel::refresh()
{
    const PastFrame* past = m_runtime.past();
    m_map->takeStatus();
    m_map->setVisible(!past || past->located());
    m_key->setText(past && past->state && !past->whole()
                       ? tr("Its pieces and regions are those of another world, or of this one "
                            "before an edit.")
                       : keyToStates());
    if (past && !past->state) {
        m_key->setText(tr("What was built is not known."));
        m_totals->setPlaceholder(stringOf(past->lack));
        return m_totals->setRows({});
    }

    const StreamingStatus& status = m_map->status();
    const std::vector<RegionTotals> regions =
        m_map->knowsPieces() ? regionTotals(m_runtime.streamer().batchIndex(), status)
                             : std::vector<RegionTotals>();
    RegionTotals all;
    for (const RegionTotals& region : regions) {
        all.pieces += region.pieces;
        all.built += region.built;
        all.waiting += region.waiting;
        all.bytes += region.bytes;
    }
    using enum UnitKey::Kind;
    std::vector rows{m_map->knowsPieces() ? rowOf(tr("All pieces"), all)
                                          : rowOf(tr("Batches"), unitTotals(status, Pieces)),
                     rowOf(tr("Terrain tiles"), unitTotals(status, Terrain)),
                     rowOf(tr("Scatter cells"), unitTotals(status, Scatter)),
                     rowOf(tr("Grass cells"), unitTotals(status, Cover))};
    rows.front().emphasis = TableModel::Emphasis::Current;
    for (const RegionTotals& region : regions)
        rows.push_back(rowOf(stringOf(region.name), region));
    m_totals->setRows(std::move(rows));
}

} // namespace sf
