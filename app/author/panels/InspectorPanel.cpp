#include "author/panels/InspectorPanel.h"

#include "authoring/Explanation.h"
#include "editing/Behaviours.h"
#include "text/Format.h"
#include "widgets/Actions.h"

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
    QToolButton* contents =
        makeButton(tr("Select ▾"),
                   tr("The world's regions, roads, places, quests and all else but its pieces"));
    for (const auto& [button, list] : {std::pair(contents, &InspectorPanel::listContents),
                                       {m_behaviours, &InspectorPanel::listBehaviours}}) {
        connect(button, &QToolButton::clicked, this, [this, button, list] {
            auto* menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            if (m_author.editing().editor().ready())
                (this->*list)(*menu);
            menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
        });
    }
    setColumn({makeRow({{m_name, 1}, m_behaviours, contents}),
               m_facts,
               {m_keys, 5},
               m_reasons,
               {m_source, 2},
               kSpacer},
              4);

    m_due.setSingleShot(true);
    m_due.setInterval(60ms);
    connect(&m_due, &QTimer::timeout, this, &InspectorPanel::followSelection);
    connect(&author.editing(), &EditSession::changed, this, [this] {
        if (isVisible() && !m_due.isActive())
            m_due.start();
    });
    connect(&author, &AuthorWorkspace::selectionChanged, this, [this] {
        if (m_author.editing().editor().ready() && !m_author.editing().editor().upToDate())
            return;
        followSelection();
    });
    connect(&author.game(), &FrameLoop::worldReplaced, &m_due, qOverload<>(&QTimer::start));
    connect(&author, &AuthorWorkspace::sourceChosen, this, [this](const Source& source) {
        showSource(source);
        refresh();
    });
}

void InspectorPanel::showSource(const Source& source)
{
    const Texts& texts = m_author.files().documents().document().texts();
    m_source->show();
    m_source->display(source, texts.contains(source.file) ? texts.at(source.file) : nullptr);
}

void InspectorPanel::followSelection()
{
    const Editor& editor = m_author.editing().editor();
    const std::optional<std::size_t> piece = m_author.selected();
    if (std::exchange(m_shown, {editor.selection(), piece}) !=
        std::pair(editor.selection(), piece)) {
        if (!editor.selection().empty())
            showSource(editor.sourceOf(editor.selection().back()));
        else if (piece)
            showSource(m_author.world().pieces[*piece].source);
        else
            m_source->hide();
    }
    refresh();
}

void InspectorPanel::listContents(QMenu& menu)
{
    constexpr qsizetype kMostOfAKind = 200;
    Editor& editor = m_author.editing().editor();
    for (const Kind& kind : Kind::all()) {
        QMenu* inner = nullptr;
        for (const std::size_t index : editor.catalogue().others()) {
            const Catalogue::Row& row = editor.catalogue().rows()[index];
            if (row.kind != &kind || (inner && inner->actions().size() == kMostOfAKind))
                continue;
            inner = inner ? inner : menu.addMenu(capitalised(stringOf(kind.title)));
            const QString name = row.name.empty() ? QString::number(inner->actions().size() + 1)
                                                  : asMenuText(stringOf(row.name));
            inner->addAction(name, this,
                             [this, &editor, entry = editor.catalogue().entryOf(index)] {
                                 if (!editor.ready())
                                     return;
                                 editor.select({entry});
                                 if (entry.kind->placed() && m_author.editing().active())
                                     m_author.editing().frameSelection();
                             });
        }
    }
}

void InspectorPanel::listBehaviours(QMenu& menu)
{
    EditSession& session = m_author.editing();
    for (const auto [index, title] : std::views::enumerate(kBehaviourTitles)) {
        menu.addAction(stringOf(title), this, [&session, index] {
            if (!session.editor().selection().empty())
                session.perform(giving(session.editor(), session.editor().selection().back(),
                                       static_cast<Behaviour>(index)));
        });
    }
}

void InspectorPanel::refresh()
{
    const std::optional<std::size_t> index = m_author.selected();
    const Editor& editor = m_author.editing().editor();
    const std::vector<Entry>& selection = editor.selection();
    m_keys->setVisible(editor.ready());
    m_keys->follow();
    m_behaviours->setVisible(!selection.empty() && selection.back().kind->is("piece"));
    m_reasons->setVisible(index.has_value());
    m_facts->setVisible(index || (!editor.ready() && m_source->isHidden()));
    if (!index) {
        m_name->setText(selection.empty() ? stringOf(m_author.world().name)
                                          : stringOf(editor.titleOf(selection)));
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
