#pragma once

#include <QAbstractTableModel>
#include <QColor>

#include <optional>

namespace sf {

/// Rows of ready-made cells. New rows replace the old in place, and signal only what differs.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// A cell's share from 0 to 1, for drawing as a bar.
    static constexpr int kShareRole = Qt::UserRole;

    struct Column {
        QString title;
        QString widest; ///< Text as wide as the column must be; empty for the one that stretches.
        Qt::Alignment alignment = Qt::AlignRight;
        QString tip; ///< Defines its figures.
    };

    struct Cell {
        QString text;
        QColor colour; ///< Of its bar, or of a swatch if it has no share.
        std::optional<float> share;

        bool operator==(const Cell&) const = default;
    };

    enum class Emphasis { Plain, Faint, Current };

    struct Row {
        std::vector<Cell> cells;
        Emphasis emphasis = Emphasis::Plain;
        QString tip; ///< Defines its figures, in place of the columns' tips.

        bool operator==(const Row&) const = default;
    };

    /// A row that holds one named figure.
    static Row figure(const Cell& name, const Cell& value, const QString& tip)
    {
        return {{name, value}, Emphasis::Plain, tip};
    }

    explicit TableModel(std::vector<Column> columns, QObject* parent = nullptr);

    void setRows(std::vector<Row> rows);
    void setTitle(int column, const QString& title);
    /// Puts `mark` after one column's title, and takes it from any other.
    void markTitle(int column, const QString& mark);
    const std::vector<Column>& columns() const { return m_columns; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<Column> m_columns;
    std::vector<Row> m_rows;
    std::pair<int, QString> m_mark{-1, {}};
};

} // namespace sf
