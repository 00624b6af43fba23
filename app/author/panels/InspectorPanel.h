#pragma once

#include "author/AuthorWorkspace.h"
#include "widgets/Panel.h"

class QLabel;

namespace sf {

class SourceView;

/// Why the selected piece is or is not built, drawn and lit, and where it is written.
class InspectorPanel : public Panel {
    Q_OBJECT

public:
    explicit InspectorPanel(AuthorWorkspace& author);

protected:
    void refresh() override;

private:
    void followSelection();

    AuthorWorkspace& m_author;
    QLabel* m_name;
    QLabel* m_facts;
    QLabel* m_reasons;
    SourceView* m_source;
};

} // namespace sf
