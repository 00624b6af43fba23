#pragma once

#include "author/AuthorWorkspace.h"
#include "author/panels/SourceView.h"
#include "widgets/Panel.h"

namespace sf {

/// Why the selected piece is or is not built, drawn and lit, and where it is written.
class InspectorPanel : public Panel {
    Q_OBJECT

public:
    explicit InspectorPanel(AuthorWorkspace& author);

private:
    void refresh() override;
    void followSelection();

    AuthorWorkspace& m_author;
    QLabel* m_name = makeCaption("Selected");
    QLabel* m_facts = makeCaption("Facts");
    QLabel* m_reasons = makeCaption("Reasons");
    SourceView* m_source = new SourceView;
};

} // namespace sf
