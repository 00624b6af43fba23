#include "widgets/Table.h"

#include "widgets/TextCache.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QStyledItemDelegate>

namespace sf {
namespace {

constexpr int kPadding = 4;

/// Paints a cell's swatch or bar, and its text. It is several times cheaper than a styled cell.
class CellPainter final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        if (const QVariant background = index.data(Qt::BackgroundRole); background.isValid())
            painter->fillRect(option.rect, background.value<QColor>());
        if (option.state.testFlag(QStyle::State_HasFocus))
            painter->fillRect(option.rect, withAlpha(theme().text, 0.12F));

        QRect rect = option.rect.adjusted(kPadding, 0, -kPadding, 0);
        const auto colour = index.data(Qt::DecorationRole).value<QColor>();
        if (const QVariant share = index.data(TableModel::kShareRole); share.isValid()) {
            QRect bar = option.rect.adjusted(2, 2, -2, -2);
            painter->fillRect(bar, withAlpha(theme().line, 0.45F));
            bar.setWidth(qRound(bar.width() * share.toDouble()));
            painter->fillRect(bar, withAlpha(colour, 0.38F));
        } else if (colour.isValid()) {
            painter->fillRect(rect.left(), rect.center().y() - 3, 8, 8, colour);
            rect.setLeft(rect.left() + 13);
        }
        painter->setPen(index.data(Qt::ForegroundRole).value<QColor>());
        m_text.draw(*painter, rect, Qt::Alignment(index.data(Qt::TextAlignmentRole).toInt()),
                    index.data().toString());
    }

private:
    mutable TextCache m_text;
};

} // namespace

Table::Table(const QString& name, std::vector<TableModel::Column> columns)
    : m_model(std::move(columns))
{
    setObjectName(name);
    setAccessibleName(name);
    setModel(&m_model);
    setItemDelegate(new CellPainter(this));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::TabFocus);
    setTabKeyNavigation(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 2);

    QHeaderView& header = *horizontalHeader();
    header.setSectionsClickable(false);
    header.setMinimumSectionSize(1);
    header.setVisible(std::ranges::any_of(m_model.columns(), [](const TableModel::Column& column) {
        return !column.title.isEmpty();
    }));
    for (int index = 0; index < m_model.columnCount(); ++index) {
        const TableModel::Column& column = m_model.columns()[index];
        header.setSectionResizeMode(index, column.widest.isEmpty() ? QHeaderView::Stretch
                                                                   : QHeaderView::Fixed);
        header.resizeSection(index, std::max(fontMetrics().horizontalAdvance(column.widest),
                                             fontMetrics().horizontalAdvance(column.title)) +
                                        3 * kPadding);
    }
}

void Table::setRows(std::vector<TableModel::Row> rows)
{
    const bool resized = std::ssize(rows) != m_model.rowCount();
    m_model.setRows(std::move(rows));
    if (resized)
        updateGeometry();
}

void Table::setPlaceholder(const QString& text)
{
    if (std::exchange(m_placeholder, text) != text)
        viewport()->update();
}

void Table::setSortable(int column)
{
    QHeaderView& header = *horizontalHeader();
    header.setSectionsClickable(true);
    header.setHighlightSections(false);
    for (int index = 0; index < m_model.columnCount(); ++index) {
        const int titled =
            fontMetrics().horizontalAdvance(m_model.columns()[index].title + " ▾") + 3 * kPadding;
        if (!m_model.columns()[index].widest.isEmpty())
            header.resizeSection(index, std::max(header.sectionSize(index), titled));
    }
    connect(&header, &QHeaderView::sectionClicked, this, &Table::sortBy);
    sortBy(column);
}

void Table::sortBy(int column)
{
    m_descending = column == m_sortColumn ? !m_descending
                                          : m_model.columns()[column].alignment == Qt::AlignRight;
    m_sortColumn = column;
    m_model.markTitle(column, m_descending ? " ▾" : " ▴");
    emit sortChanged();
}

void Table::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && m_sortColumn >= 0 && currentIndex().isValid())
        sortBy(currentIndex().column());
    else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
             currentIndex().isValid())
        emit rowEntered(currentIndex().row());
    else
        QTableView::keyPressEvent(event);
}

void Table::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model.rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(theme().faint);
    painter.drawText(viewport()->rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     m_placeholder);
}

int Table::heightFor(int rows) const
{
    const QHeaderView& header = *horizontalHeader();
    return (header.isHidden() ? 0 : header.sizeHint().height()) +
           rows * verticalHeader()->defaultSectionSize();
}

QSize Table::sizeHint() const
{
    constexpr int kStretchingLetters = 12;
    int width = 0;
    for (int index = 0; index < m_model.columnCount(); ++index) {
        width += m_model.columns()[index].widest.isEmpty()
                     ? kStretchingLetters * fontMetrics().horizontalAdvance('n')
                     : columnWidth(index);
    }
    return {width, heightFor(m_model.rowCount())};
}

} // namespace sf
