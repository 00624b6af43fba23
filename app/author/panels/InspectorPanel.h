#pragma once

#include "author/AuthorWorkspace.h"
#include "author/panels/KeyTree.h"
#include "author/panels/SourceView.h"
#include "widgets/Panel.h"

namespace sf {

/// The selection's keys, where it is written, and why a piece is or is not built, drawn and lit.
class InspectorPanel : public Panel {
    Q_OBJECT

public:
    explicit InspectorPanel(AuthorWorkspace& author);

private:
    void refresh() override;
    void followSelection();
    void showSource(const Source& source);
    void listContents(QMenu& menu);
    void listBehaviours(QMenu& menu);

    AuthorWorkspace& m_author;
    QLabel* m_name = makeCaption("Selected");
    QLabel* m_facts = makeCaption("Facts");
    QLabel* m_reasons = makeCaption("Reasons");
    SourceView* m_source = new SourceView;
    KeyTree* m_keys = new KeyTree(m_author.editing());
    QToolButton* m_behaviours =
        makeButton(tr("Behaviour ▾"), tr("Give the piece's prefab something to do"));
    QTimer m_due; ///< Changes are followed once the frame that shows them is on its way.
    std::pair<std::vector<Entry>, std::optional<std::size_t>> m_shown;
};

} // namespace sf
