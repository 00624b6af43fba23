#pragma once

#include "widgets/TableModel.h"
#include "widgets/Theme.h"

#include <QTableView>

namespace sf {

/// A compact, read-only view of a TableModel of its own.
class Table : public QTableView {
    Q_OBJECT

public:
    Table(const QString& name, std::vector<TableModel::Column> columns);

    /// A left-aligned column that stretches.
    static TableModel::Column text(const QString& title = {}, const QString& tip = {})
    {
        return {title, {}, Qt::AlignLeft, tip};
    }

    /// A right-aligned column that is as wide as `widest`.
    static TableModel::Column figures(const QString& title, const QString& widest,
                                      const QString& tip)
    {
        return {title, widest, Qt::AlignRight, tip};
    }

    void setRows(std::vector<TableModel::Row> rows);
    void setTitle(int column, const QString& title) { m_model.setTitle(column, title); }

    /// Shown while there are no rows.
    void setPlaceholder(const QString& text);

    /// Lets a click on a title choose the order, which the owner then gives the rows. Figures start
    /// from the highest.
    void setSortable(int column);

    /// Puts `items` in that order. `keyOf(item, column)` gives what is compared.
    void sort(auto& items, const auto& keyOf) const
    {
        std::ranges::stable_sort(items, [&](const auto& one, const auto& other) {
            return keyOf(m_descending ? other : one, m_sortColumn) <
                   keyOf(m_descending ? one : other, m_sortColumn);
        });
    }

    /// The height at which this many rows show without scrolling.
    int heightFor(int rows) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {sizeHint().width(), heightFor(2)}; }

signals:
    /// Enter was pressed on a row.
    void rowEntered(int row);
    void sortChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void sortBy(int column);

    TableModel m_model;
    QString m_placeholder;
    int m_sortColumn = -1;
    bool m_descending = true;
};

} // namespace sf
