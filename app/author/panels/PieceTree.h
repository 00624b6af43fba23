#pragma once

#include "authoring/Explanation.h"
#include "streaming/StreamingReport.h"

#include <QAbstractItemModel>

namespace sf {

/// A world's regions with their pieces under them. It holds only their order: each cell is worked
/// out from the runtime when a view asks, so the size of the world costs nothing.
class PieceTree : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : int { Name, State, PriorityColumn, Distance, Triangles, Memory, Build, Rebuilds };
    static constexpr int kColumns = Rebuilds + 1;

    explicit PieceTree(const Runtime& runtime, QObject* parent = nullptr);

    /// Lists the runtime's world, with only the pieces that have each word of `search` in their
    /// name, prefab, region, priority or file.
    void list(const QString& search);

    /// Takes the regions' totals anew. Views must then repaint.
    void pull() { m_totals = regionTotals(m_runtime.streamer()); }

    std::optional<std::size_t> pieceAt(const QModelIndex& index) const;
    const Region* regionAt(const QModelIndex& index) const;
    QModelIndex indexOf(std::size_t piece) const;
    std::size_t piecesListed() const;
    std::vector<std::size_t> allListed() const
    {
        return m_pieces | std::views::join | std::ranges::to<std::vector>();
    }

    /// By the figures of this moment.
    void sort(int column, Qt::SortOrder order) override;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& = {}) const override { return kColumns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    using Key = std::pair<double, std::string_view>;

    void arrange();
    Key keyOfPiece(std::size_t index) const;
    Key keyOfRegion(std::size_t index) const;
    QString textOfPiece(std::size_t index, int column) const;
    QString textOfRegion(std::size_t index, int column) const;
    QModelIndex indexOfRegion(std::size_t region) const;

    const Runtime& m_runtime;
    WorldPtr m_world;
    std::vector<std::size_t> m_regions;             ///< In the order shown.
    std::vector<std::vector<std::size_t>> m_pieces; ///< By region, in the order shown.
    std::vector<RegionLoad> m_loads;
    std::vector<RegionTotals> m_totals;
    int m_sortColumn = -1;
    Qt::SortOrder m_order = Qt::AscendingOrder;
};

} // namespace sf
