#include "author/panels/ProblemsPanel.h"

#include "author/panels/SourceView.h"
#include "editing/Edits.h"

namespace sf {

ProblemsPanel::ProblemsPanel(AuthorWorkspace& author) : Panel(310ms), m_author(author)
{
    m_summary->setToolTip(
        tr("An error stops the world from being played or fails a check; a warning does not"));
    setNames(m_list, "Problems", tr("Problems"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setWordWrap(true);
    m_list->setSpacing(2);
    m_list->setIconSize({8, 8});
    m_list->setMinimumHeight(1);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollMode(QListView::ScrollPerPixel);
    connect(m_list, &QListWidget::itemSelectionChanged, this, [this] {
        if (!m_list->selectedItems().isEmpty())
            choose(m_list->row(m_list->selectedItems().front()));
    });
    connect(m_list, &QListWidget::activated, this,
            [this](const QModelIndex& index) { visit(index.row()); });
    // A finding's piece is an index, which is not valid in another world.
    connect(&author.game(), &FrameLoop::worldReplaced, this, &ProblemsPanel::list);

    connect(m_fix, &QToolButton::clicked, this, [this] {
        if (const std::optional<Proposal> remedy = fix())
            m_author.editing().perform(*remedy);
    });
    connect(m_accept, &QToolButton::clicked, this, [this] {
        const Editor& editor = m_author.editing().editor();
        if (const Finding* finding = chosen())
            m_author.editing().perform(accepting(editor, editor.entryAt(finding->problem.source),
                                                 *finding->problem.concern));
    });
    setColumn({makeRow({{m_summary, 1}, m_fix, m_accept, m_bar}), m_list}, 4);
}

void ProblemsPanel::refresh()
{
    m_bar->follow();
    if (m_revision != m_author.checker().revision())
        list();
    m_summary->setText(summary());
    offerRemedies();
}

/// Null unless it is a warning of the document as that now stands.
const Finding* ProblemsPanel::chosen() const
{
    const Editor& editor = m_author.editing().editor();
    const int row =
        m_list->selectedItems().isEmpty() ? -1 : m_list->row(m_list->selectedItems().front());
    return row >= 0 && editor.ready() && editor.upToDate() && !m_findings[row].outdated &&
                   m_findings[row].problem.concern
               ? &m_findings[row]
               : nullptr;
}

std::optional<Proposal> ProblemsPanel::fix() const
{
    const Editor& editor = m_author.editing().editor();
    const Finding* finding = chosen();
    const std::optional<Entry> entry =
        finding ? editor.entryAt(finding->problem.source) : std::nullopt;
    return entry ? fixing(editor, *entry, *finding->problem.concern) : std::nullopt;
}

void ProblemsPanel::offerRemedies()
{
    const std::optional<Proposal> remedy = fix();
    m_fix->setVisible(remedy.has_value());
    m_fix->setText(remedy ? stringOf(remedy->name) : tr("Fix"));
    m_accept->setVisible(chosen() != nullptr);
}

void ProblemsPanel::list()
{
    m_revision = m_author.checker().revision();
    const std::vector<Finding> before = std::exchange(m_findings, m_author.checker().findings());
    if (std::ranges::equal(before, m_findings, {}, &Finding::problem, &Finding::problem))
        return;
    const QSignalBlocker blocker(m_list);
    m_list->clear();
    for (const Finding& finding : m_findings) {
        const auto& [source, message, severity, concern] = finding.problem;
        auto* item = new QListWidgetItem(
            QString("%1  %2: %3")
                .arg(briefly(source), severity == Severity::Error ? tr("error") : tr("warning"),
                     message),
            m_list);
        item->setData(Qt::DecorationRole,
                      severity == Severity::Error ? theme().budget : theme().lamp);
    }
}

QString ProblemsPanel::summary() const
{
    const WorldChecker& checker = m_author.checker();
    const QString counts = stringOf(tallyOf(m_findings));
    if (checker.state() == WorldChecker::State::Cancelled)
        return tr("%1; not all views were checked").arg(counts);
    return checker.state() == WorldChecker::State::Done
               ? counts
               : tr("%1 so far, at %2%").arg(counts).arg(qRound(100 * checker.progress()));
}

void ProblemsPanel::choose(int row)
{
    const Finding finding = m_findings[row];
    m_author.select(finding.piece);
    emit m_author.sourceChosen(finding.problem.source);
    offerRemedies();
}

void ProblemsPanel::visit(int row)
{
    const Finding& finding = m_findings[row];
    if (finding.view)
        m_author.showView(*finding.view);
    else if (finding.piece)
        m_author.visit(*finding.piece);
    else
        openInEditor(finding.problem.source);
}

} // namespace sf
