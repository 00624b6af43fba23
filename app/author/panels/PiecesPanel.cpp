#include "author/panels/PiecesPanel.h"

#include "text/Format.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace sf {

PiecesPanel::PiecesPanel(AuthorWorkspace& author) : Panel(410ms), m_author(author)
{
    m_count->setToolTip(tr("The pieces that match, of all in the world"));
    setNames(m_search, "Search", tr("Search"));
    m_search->setPlaceholderText(
        tr("Search by name, prefab, region, priority or file. Enter selects all"));
    m_search->setClearButtonEnabled(true);
    setNames(m_tree, "Pieces", tr("Regions and pieces"));
    m_tree->setModel(m_model);
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setMinimumHeight(1);
    QHeaderView& header = *m_tree->header();
    header.setSortIndicator(-1, Qt::AscendingOrder);
    m_tree->setSortingEnabled(true);
    header.setStretchLastSection(false);
    const std::array widest{"village hall hall", "000 / 000", "00% of budget", "Distance",
                            "Triangles",         "00.00 MiB", "0.00 ms",       "Rebuilt"};
    for (const auto [column, text] : std::views::enumerate(widest))
        header.resizeSection(column, fontMetrics().horizontalAdvance(text) + 18);
    header.setMinimumSectionSize(header.sectionSize(PieceTree::Rebuilds));
    header.setSectionResizeMode(PieceTree::Name, QHeaderView::Stretch);
    fitStateColumn();

    setColumn({makeRow({{m_search, 1}, m_count}), m_tree}, 4);

    connect(m_search, &QLineEdit::textChanged, this, &PiecesPanel::list);
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { m_author.selectAll(m_model->allListed()); });
    connect(&author.game(), &FrameLoop::worldReplaced, this, &PiecesPanel::list);
    connect(&author, &AuthorWorkspace::selectionChanged, this, &PiecesPanel::showSelection);
    connect(m_tree, &QTreeView::activated, this, &PiecesPanel::visit);
    connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) {
                if (m_following || chosen.isEmpty())
                    return;
                const QScopedValueRollback following(m_following, true);
                m_author.select(m_model->pieceAt(chosen.front().topLeft()));
                if (const Region* region = m_model->regionAt(chosen.front().topLeft()))
                    m_author.selectRegion(*region);
            });
}

void PiecesPanel::refresh()
{
    m_model->pull();
    m_count->setText(tr("%1 of %2")
                         .arg(formatCount(m_model->piecesListed()),
                              formatCount(std::ssize(m_author.world().pieces))));
    m_tree->viewport()->update();
}

void PiecesPanel::list()
{
    constexpr std::size_t kMostOpened = 2000;
    std::set<std::string> open;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (m_tree->isExpanded(m_model->index(row, 0)))
            open.insert(m_model->regionAt(m_model->index(row, 0))->name);
    }
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_model->list(m_search->text());
    fitStateColumn();
    const bool all = !m_search->text().isEmpty() && m_model->piecesListed() <= kMostOpened;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const QModelIndex index = m_model->index(row, 0);
        m_tree->setExpanded(index, all || open.contains(m_model->regionAt(index)->name));
    }
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(scrolled);
    showSelection();
    refresh();
}

void PiecesPanel::fitStateColumn()
{
    const QString all = formatCount(std::max<qint64>(std::ssize(m_author.world().pieces), 100));
    m_tree->setColumnWidth(PieceTree::State,
                           fontMetrics().horizontalAdvance(all + " / " + all) + 18);
}

void PiecesPanel::showSelection()
{
    if (m_following)
        return;
    const QScopedValueRollback following(m_following, true);
    const QModelIndex index =
        m_author.selected() ? m_model->indexOf(*m_author.selected()) : QModelIndex();
    m_tree->setCurrentIndex(index);
    m_tree->scrollTo(index);
}

void PiecesPanel::visit(const QModelIndex& index)
{
    if (const std::optional<std::size_t> piece = m_model->pieceAt(index))
        m_author.visit(*piece);
    else if (const Region* region = m_model->regionAt(index); region && region->pieces > 0)
        m_author.visit(Place{.at = region->bounds.centre()});
}

} // namespace sf
