#include "author/panels/PieceTree.h"

#include "text/Format.h"
#include "widgets/Theme.h"

namespace sf {
namespace {

// A region's index has the id 0, and a piece's has its region's number plus one.
constexpr quintptr kOfARegion = 0;

template <typename KeyOf>
void sortBy(std::vector<std::size_t>& items, Qt::SortOrder order, const KeyOf& keyOf)
{
    auto keys = items | std::views::transform(keyOf) | std::ranges::to<std::vector>();
    if (order == Qt::AscendingOrder)
        std::ranges::sort(std::views::zip(keys, items));
    else
        std::ranges::sort(std::views::zip(keys, items), std::greater());
}

bool matches(const World& world, const Piece& piece, const QStringList& words)
{
    const std::array<std::string_view, 5> fields{
        piece.name, world.prefabs[piece.prefab].name, world.regions[piece.region].name,
        kPriorityNames[std::to_underlying(piece.priority)],
        std::string_view(piece.source.file).substr(piece.source.file.rfind('/') + 1)};
    return std::ranges::all_of(words, [&](const QString& word) {
        return std::ranges::any_of(fields, [&](std::string_view field) {
            return QString::fromUtf8(field).contains(word, Qt::CaseInsensitive);
        });
    });
}

} // namespace

PieceTree::PieceTree(const Runtime& runtime, QObject* parent)
    : QAbstractItemModel(parent), m_runtime(runtime)
{
    list({});
}

void PieceTree::list(const QString& search)
{
    beginResetModel();
    m_world = m_runtime.simulation().world();
    m_loads = regionLoads(*m_world);
    m_pieces.assign(m_world->regions.size(), {});
    const QStringList words = search.split(' ', Qt::SkipEmptyParts);
    for (const auto& [index, piece] : std::views::enumerate(m_world->pieces)) {
        if (matches(*m_world, piece, words))
            m_pieces[piece.region].push_back(index);
    }
    m_regions.clear();
    for (std::size_t region = 0; region < m_pieces.size(); ++region) {
        if (words.isEmpty() || !m_pieces[region].empty())
            m_regions.push_back(region);
    }
    pull();
    arrange();
    endResetModel();
}

void PieceTree::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_order = order;
    emit layoutAboutToBeChanged();
    const QModelIndexList before = persistentIndexList();
    std::vector<std::pair<std::optional<std::size_t>, const Region*>> meant;
    for (const QModelIndex& index : before)
        meant.emplace_back(pieceAt(index), regionAt(index));
    arrange();
    for (const auto& [index, item] : std::views::zip(before, meant)) {
        const QModelIndex moved = item.first ? indexOf(*item.first)
                                             : indexOfRegion(item.second - m_world->regions.data());
        changePersistentIndex(index, moved.siblingAtColumn(index.column()));
    }
    emit layoutChanged();
}

void PieceTree::arrange()
{
    if (m_sortColumn < 0)
        return;
    sortBy(m_regions, m_order, [this](std::size_t region) { return keyOfRegion(region); });
    for (std::vector<std::size_t>& pieces : m_pieces)
        sortBy(pieces, m_order, [this](std::size_t piece) { return keyOfPiece(piece); });
}

PieceTree::Key PieceTree::keyOfPiece(std::size_t index) const
{
    const Piece& piece = m_world->pieces[index];
    const PieceFigures figures = figuresOf(m_runtime.streamer(), index);
    const std::array<double, kColumns> values{0,
                                              1.0 * std::to_underlying(figures.state),
                                              1.0 * std::to_underlying(piece.priority),
                                              figures.distance,
                                              1.0 * figures.triangles,
                                              1.0 * figures.bytes,
                                              figures.buildMs.value_or(-1),
                                              1.0 * figures.rebuilds};
    return {values[m_sortColumn], piece.name};
}

PieceTree::Key PieceTree::keyOfRegion(std::size_t index) const
{
    const Region& region = m_world->regions[index];
    std::array<double, kColumns> values{};
    values[State] = m_totals[index].built;
    values[Distance] = region.pieces > 0 ? region.bounds.distanceTo(m_runtime.frame().focus) : 0;
    values[Triangles] = m_loads[index].triangles;
    values[Memory] = m_loads[index].bytes;
    return {values[m_sortColumn], region.name};
}

std::optional<std::size_t> PieceTree::pieceAt(const QModelIndex& index) const
{
    if (!index.isValid() || index.internalId() == kOfARegion)
        return std::nullopt;
    return m_pieces[index.internalId() - 1][index.row()];
}

const Region* PieceTree::regionAt(const QModelIndex& index) const
{
    return index.isValid() && index.internalId() == kOfARegion
               ? &m_world->regions[m_regions[index.row()]]
               : nullptr;
}

QModelIndex PieceTree::indexOf(std::size_t piece) const
{
    const std::size_t region = m_world->pieces[piece].region;
    const std::vector<std::size_t>& pieces = m_pieces[region];
    const auto found = std::ranges::find(pieces, piece);
    return found == pieces.end() ? QModelIndex()
                                 : createIndex(found - pieces.begin(), 0, region + 1);
}

QModelIndex PieceTree::indexOfRegion(std::size_t region) const
{
    return createIndex(std::ranges::find(m_regions, region) - m_regions.begin(), 0, kOfARegion);
}

std::size_t PieceTree::piecesListed() const
{
    return std::ranges::fold_left(m_pieces | std::views::transform(std::ranges::size), 0UZ,
                                  std::plus());
}

QModelIndex PieceTree::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, parent.isValid() ? m_regions[parent.row()] + 1 : kOfARegion);
}

QModelIndex PieceTree::parent(const QModelIndex& child) const
{
    return pieceAt(child) ? indexOfRegion(child.internalId() - 1) : QModelIndex();
}

int PieceTree::rowCount(const QModelIndex& parent) const
{
    if (!parent.isValid())
        return static_cast<int>(m_regions.size());
    return regionAt(parent) && parent.column() == 0
               ? static_cast<int>(m_pieces[m_regions[parent.row()]].size())
               : 0;
}

QString PieceTree::textOfPiece(std::size_t index, int column) const
{
    const Piece& piece = m_world->pieces[index];
    const PieceFigures figures = figuresOf(m_runtime.streamer(), index);
    switch (column) {
    case Name:
        return stringOf(piece.name);
    case State:
        return nameOf(figures.state);
    case PriorityColumn:
        return nameIn(kPriorityNames, piece.priority);
    case Distance:
        return formatMetres(figures.distance);
    case Triangles:
        return formatCount(figures.triangles);
    case Memory:
        return formatBytes(figures.bytes);
    case Build:
        return figures.buildMs ? formatMs(figures.buildMs) : "–";
    default:
        return formatCount(figures.rebuilds);
    }
}

QString PieceTree::textOfRegion(std::size_t index, int column) const
{
    const Region& region = m_world->regions[index];
    const RegionLoad& load = m_loads[index];
    switch (column) {
    case Name:
        return stringOf(region.name);
    case State:
        return formatCount(m_totals[index].built) + " / " + formatCount(region.pieces);
    case PriorityColumn:
        return region.budget
                   ? tr("%1% of budget").arg(std::ceil(100 * load.shareOf(*region.budget)))
                   : QString();
    case Distance:
        return region.pieces > 0 ? formatMetres(region.bounds.distanceTo(m_runtime.frame().focus))
                                 : QString();
    case Triangles:
        return formatCount(load.triangles);
    case Memory:
        return formatBytes(load.bytes);
    default:
        return {};
    }
}

QVariant PieceTree::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || m_world != m_runtime.simulation().world())
        return {};
    const std::optional<std::size_t> piece = pieceAt(index);
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role == Qt::DisplayRole)
        return piece ? textOfPiece(*piece, index.column())
                     : textOfRegion(m_regions[index.row()], index.column());
    if (piece && role == Qt::ForegroundRole && index.column() == State)
        return theme().of(figuresOf(m_runtime.streamer(), *piece).state);
    const Region* region = regionAt(index);
    if (!region || !region->budget)
        return role == Qt::ToolTipRole ? headerData(index.column(), Qt::Horizontal, role)
                                       : QVariant();
    if (role == Qt::ForegroundRole && m_loads[m_regions[index.row()]].shareOf(*region->budget) > 1)
        return theme().budget;
    if (role == Qt::ToolTipRole)
        return tr("Its budget is %1 triangles and %2 MiB")
            .arg(formatCount(region->budget->triangles))
            .arg(region->budget->mebibytes);
    return {};
}

QVariant PieceTree::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= kColumns)
        return {};
    if (role == Qt::TextAlignmentRole)
        return ((section < Distance ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
    if (role == Qt::ToolTipRole) {
        return std::array{tr("Regions, and the pieces in each"),
                          tr("Where it is in streaming; for a region, built of all"),
                          tr("What is built first; for a region, the share of its budget used"),
                          tr("From where streaming is centred"),
                          tr("At full detail"),
                          tr("Of its mesh"),
                          tr("The time that its last build took"),
                          tr("How often it has been built again")}[section];
    }
    if (role != Qt::DisplayRole)
        return {};
    return std::array{tr("Name"),      tr("State"),  tr("Priority"), tr("Distance"),
                      tr("Triangles"), tr("Memory"), tr("Build"),    tr("Rebuilt")}[section];
}

} // namespace sf
