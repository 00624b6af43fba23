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

    /// Shown while there are no rows.
    void setPlaceholder(const QString& text) { m_placeholder = text; }

    /// The height at which this many rows show without scrolling.
    int heightFor(int rows) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {sizeHint().width(), heightFor(2)}; }

signals:
    /// Enter was pressed on a row.
    void rowEntered(int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    TableModel m_model;
    QString m_placeholder;
};

} // namespace sf
