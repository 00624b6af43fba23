#include "author/panels/InspectorPanel.h"

#include "authoring/Explanation.h"
#include "text/Format.h"

namespace sf {

InspectorPanel::InspectorPanel(AuthorWorkspace& author) : Panel(290ms), m_author(author)
{
    QFont bold = font();
    bold.setBold(true);
    m_name->setFont(bold);
    m_facts->setToolTip(
        tr("Prefab, region and priority; then the triangles and memory of its mesh, "
           "and whether that is shared by instances or merged with its neighbours"));
    m_facts->setForegroundRole(QPalette::PlaceholderText);
    for (QLabel* label : {m_facts, m_reasons}) {
        label->setWordWrap(true);
        label->setAlignment(Qt::AlignTop);
        label->setMinimumHeight(1);
    }
    m_source->hide();
    setColumn({m_name, m_facts, m_reasons, {m_source, 1}, kSpacer});

    connect(&author, &AuthorWorkspace::selectionChanged, this, &InspectorPanel::followSelection);
    connect(&author.game(), &FrameLoop::worldReplaced, this, &InspectorPanel::followSelection);
    connect(&author, &AuthorWorkspace::sourceChosen, this, [this](const Source& source) {
        m_source->show();
        m_source->display(source);
        refresh();
    });
}

void InspectorPanel::followSelection()
{
    const std::optional<std::size_t> piece = m_author.selected();
    m_source->setVisible(piece.has_value());
    refresh();
    if (piece)
        m_source->display(m_author.world().pieces[*piece].source);
}

void InspectorPanel::refresh()
{
    const std::optional<std::size_t> index = m_author.selected();
    m_name->setVisible(index.has_value());
    m_reasons->setVisible(index.has_value());
    m_facts->setVisible(index || m_source->isHidden());
    if (!index) {
        m_facts->setText(
            tr("Click a piece in the world, on the map or in the list, to see why it is "
               "built and what it costs. Double-click to go there."));
        return;
    }
    const World& world = m_author.world();
    const Piece& piece = world.pieces[*index];
    const Prefab& prefab = world.prefabs[piece.prefab];
    const PieceFigures figures = figuresOf(m_author.runtime().streamer(), *index);
    m_name->setText(stringOf(piece.name));
    m_facts->setText(tr("%1 in %2, %3\n%4 triangles, %5, %6")
                         .arg(prefab.name, world.regions[piece.region].name,
                              nameIn(kPriorityNames, piece.priority),
                              formatCount(figures.triangles), formatBytes(figures.bytes),
                              prefab.instanced || (prefab.armature && prefab.parts.empty())
                                  ? tr("instanced")
                                  : tr("merged")));
    QStringList reasons;
    for (const std::string& reason : explain(m_author.runtime(), *index))
        reasons << "• " + stringOf(reason);
    m_reasons->setText(reasons.join('\n'));
}

} // namespace sf
