#include "widgets/TableModel.h"

#include "widgets/Theme.h"

namespace sf {

TableModel::TableModel(std::vector<Column> columns, QObject* parent)
    : QAbstractTableModel(parent), m_columns(std::move(columns))
{
}

void TableModel::setRows(std::vector<Row> rows)
{
    const int before = rowCount();
    const int after = static_cast<int>(rows.size());
    if (after < before) {
        beginRemoveRows({}, after, before - 1);
        m_rows.resize(rows.size());
        endRemoveRows();
    }
    for (int row = 0; row < std::min(before, after); ++row) {
        if (m_rows[row] == rows[row])
            continue;
        m_rows[row] = std::move(rows[row]);
        emit dataChanged(index(row, 0), index(row, columnCount() - 1));
    }
    if (after > before) {
        beginInsertRows({}, before, after - 1);
        std::move(rows.begin() + before, rows.end(), std::back_inserter(m_rows));
        endInsertRows();
    }
}

void TableModel::setTitle(int column, const QString& title)
{
    if (std::exchange(m_columns[column].title, title) != title)
        emit headerDataChanged(Qt::Horizontal, column, column);
}

void TableModel::markTitle(int column, const QString& mark)
{
    m_mark = {column, mark};
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || index.column() >= std::ssize(m_rows[index.row()].cells))
        return {};
    const Row& row = m_rows[index.row()];
    const Cell& cell = row.cells[index.column()];
    switch (role) {
    case Qt::DisplayRole:
        return cell.text;
    case Qt::ToolTipRole:
    case Qt::AccessibleDescriptionRole:
        return row.tip.isEmpty() ? m_columns[index.column()].tip : row.tip;
    case Qt::DecorationRole:
        return cell.colour.isValid() ? cell.colour : QVariant();
    case kShareRole:
        return cell.share ? *cell.share : QVariant();
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case Qt::ForegroundRole:
        return row.emphasis == Emphasis::Faint ? theme().faint : theme().text;
    case Qt::BackgroundRole:
        return row.emphasis == Emphasis::Current ? theme().accent : QVariant();
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return (m_columns[section].alignment | Qt::AlignVCenter).toInt();
    if (role == Qt::ToolTipRole)
        return m_columns[section].tip;
    return role == Qt::DisplayRole
               ? m_columns[section].title + (section == m_mark.first ? m_mark.second : QString())
               : QVariant();
}

} // namespace sf
